"""Loading sources into the warehouse, one transaction each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from sqlpipe.errors import InputError, UsageError, did_you_mean
from sqlpipe.progress import bar, log
from sqlpipe.readers.options import ReadOptions
from sqlpipe.readers.sources import Source, fingerprint, storable
from sqlpipe.storage.parsing import Findings, Parser, describe
from sqlpipe.storage.segments import following, shifted
from sqlpipe.storage.session import Session
from sqlpipe.storage.warehouse import CORPUS_TABLES

SCHEMES = ("ud2", "ud1", "clearnlp", "stanford", "wacky", "conll2009")  # the first wins a tie


@dataclass(frozen=True)
class LoadReport:
    files: int = 0
    skipped: int = 0
    sentences: int = 0
    tokens: int = 0
    nodes: int = 0
    links: int = 0
    rejects: int = 0
    slow_graphs: int = 0  # graphs that the bulk MRS reader left to pydelphin


@dataclass(frozen=True)
class Request:
    source: Source
    corpus: str
    is_named: bool  # the user chose the corpus's name
    credit: str | None = None
    is_stream: bool = False


@dataclass(frozen=True)
class Pending:
    request: Request
    sha256: str
    replaces: list[int]


# Stores a source's segments, given the ids to start from.
Fill = Callable[[dict[str, int]], None]


def check_scheme(scheme: str | None) -> None:
    if scheme not in (None, *SCHEMES):
        raise UsageError(f"--scheme: {scheme!r} is none of {', '.join(SCHEMES)}.{did_you_mean(str(scheme), SCHEMES)}")


def still_to_load(
    session: Session, requests: Sequence[Request], hashes: Iterable[str] | None = None, *, replace: bool
) -> list[Pending]:
    """Leave out what is loaded already, or named twice. A file is known by its bytes, wherever it lies."""
    by_hash: dict[str, list[dict[str, Any]]] = {}
    by_path: dict[str | None, list[dict[str, Any]]] = {}
    # A file that was rejected whole is tried again, as the flags may now be right.
    failed = {row["file_id"] for row in session.table("files", sentences=0) if row["rejects"]}
    for row in session.table("stored_files"):
        by_hash.setdefault(row["sha256"], []).append(row)
        by_path.setdefault(row["path"], []).append(row)
    pending: dict[str, Pending] = {}
    for request, sha256 in zip(requests, hashes or (fingerprint(r.source) for r in requests), strict=True):
        label = request.source.label
        same, changed = (
            [row for row in rows if not request.is_named or row["corpus"] == request.corpus]
            for rows in (by_hash.get(sha256, []), by_path.get(storable(request.source.path.resolve()), []))
        )
        may_replace = replace or all(row["file_id"] in failed for row in same + changed)
        if sha256 in pending:
            log.info("%s: skipped, the same as %s", label, pending[sha256].request.source.label)
        elif same and not may_replace:
            log.info("%s: skipped, already loaded in corpus %s (--replace loads it again)", label, same[0]["corpus"])
        elif changed and not may_replace:
            raise InputError(f"{label} has changed since it was loaded. Add --replace to load it in place of the old.")
        else:
            old = same + changed
            if old:
                request = Request(**vars(request) | {"corpus": old[0]["corpus"]})
            replaces = [row["file_id"] for row in old if row["corpus"] == request.corpus]
            pending[sha256] = Pending(request, sha256, replaces)
    return list(pending.values())


def load_here(
    session: Session, pending: Sequence[Pending], options: ReadOptions, *, scheme: str | None, strict: bool
) -> dict[int, Findings]:
    loaded = {}
    sources = [each.request.source for each in pending]
    with (
        Parser(sources, options, jobs=session.limits.jobs, strict=strict) as parser,
        bar("load", unit="sentences") as seen,
    ):
        for number, each in enumerate(pending, 1):
            seen.set_description(f"load {number}/{len(pending)}", refresh=False)
            findings = Findings()

            def fill(segment: dict[str, int], source: Source = each.request.source, found: Findings = findings) -> None:
                for batch in parser.batches(source, found):
                    segment = store_segment(session, segment, batch.tables)
                    seen.update(len(batch.tables["sentences"]))

            loaded[store_file(session, each, findings, fill, scheme=scheme)] = findings
    return loaded


def store_segment(session: Session, segment: dict[str, int], tables: Mapping[str, pa.Table]) -> dict[str, int]:
    sizes = {name: len(tables[name]) for name in CORPUS_TABLES}
    if not sizes["sentences"]:
        return segment
    for name in CORPUS_TABLES:
        if sizes[name]:
            session.append(f"stored_{name}", shifted(tables[name], segment))
    session.insert("stored_segments", segment | sizes)
    return following(segment, sizes)


def store_file(
    session: Session,
    pending: Pending,
    findings: Findings,
    fill: Fill,
    *,
    scheme: str | None,
    location: str = "database",
) -> int:
    request, source = pending.request, pending.request.source
    with session.transaction():
        start = session.rows("load/next_ids")[0]
        fill(start)
        is_replacement = bool(pending.replaces and session.table("stored_segments", file_id=pending.replaces))
        _report_faults(source, findings, is_replacement=is_replacement)
        if scheme and findings.sentences and not findings.labels:
            raise UsageError(f"{source.label}: --scheme applies to dependency labels, and this file has none.")
        remove_files(session, pending.replaces)
        file = {
            "file_id": start["file_id"],
            "corpus": request.corpus,
            "file": source.label if request.is_stream else storable(source.path.absolute().name),
            "path": None if request.is_stream else storable(source.path.resolve()),
            "sha256": pending.sha256,
            "format": ", ".join(findings.formats) or None,
            "scheme": (scheme or _scheme(session, source, findings.labels)) if findings.labels else None,
            "salt": findings.salt,
            "location": location,
            "credit": request.credit,
        }
        session.insert("stored_files", file)
        if findings.rejects:
            rejects = pa.Table.from_pylist([{"file_id": start["file_id"], **reject} for reject in findings.rejects])
            session.append("stored_rejects", rejects)
    return start["file_id"]


def remove_files(session: Session, file_ids: list[int]) -> None:
    if not file_ids:
        return
    segment_ids = [row["segment_id"] for row in session.table("stored_segments", file_id=file_ids)]
    for name in CORPUS_TABLES if segment_ids else ():
        session.delete(f"stored_{name}", segment_id=segment_ids)
    for name in ("segments", "rejects", "files"):
        session.delete(f"stored_{name}", file_id=file_ids)


def report(session: Session, loaded: Mapping[int, Findings], skipped: int) -> LoadReport:
    files = session.table("files", file_id=list(loaded)) if loaded else []
    totals = {key: sum(file[key] for file in files) for key in ("sentences", "tokens", "nodes", "links", "rejects")}
    return LoadReport(len(files), skipped, **totals, slow_graphs=sum(found.slow_graphs for found in loaded.values()))


def _report_faults(source: Source, findings: Findings, *, is_replacement: bool) -> None:
    if findings.rejects:
        first = describe(findings.rejects[0])
        log.warning("%s: %d rejected; the first: %s", source.label, len(findings.rejects), first)
    if not findings.sentences:
        if is_replacement:
            raise InputError(f"{source.label}: no sentence could be read, so the old version was kept.")
        log.warning("%s: no sentence was loaded", source.label)


def _scheme(session: Session, source: Source, labels: Mapping[str, int]) -> str:
    best = session.rows("load/scheme", labels=list(labels), counts=list(labels.values()), schemes=list(SCHEMES))
    scheme = best[0]["scheme"] if best else "unknown"
    if scheme == "unknown":
        commonest = ", ".join(sorted(labels, key=lambda label: -labels[label])[:6])
        log.warning(
            "%s: its labels (%s, ...) are of an unknown scheme, or of several. Windows will work; relations will not.",
            source.label,
            commonest,
        )
    return scheme
