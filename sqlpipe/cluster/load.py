"""Loading on a cluster: workers parse, and the client gives each finished file its place in the database."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import sqlpipe
from sqlpipe.cluster import copies
from sqlpipe.cluster.connection import Cluster, connected
from sqlpipe.cluster.reading import Reading, hash_source
from sqlpipe.cluster.scratch import Scratch, StrPath, remove
from sqlpipe.progress import bar
from sqlpipe.readers.options import ReadOptions
from sqlpipe.readers.sources import Source, naming
from sqlpipe.spaces.plan import digest
from sqlpipe.storage import shards
from sqlpipe.storage.corpus import name_for_shards, stored_path
from sqlpipe.storage.load import Pending, Request, still_to_load, store_file, store_segment
from sqlpipe.storage.parsing import Findings
from sqlpipe.storage.segments import following
from sqlpipe.storage.session import CATALOG, Session

# Each stripe cuts the whole file, so past this many only spaCy's work is still worth sharing out.
_MOST_STRIPES = 8

Sizes = Sequence[dict[str, int]]  # the rows of each table in each of a file's shards


def load_on_cluster(
    session: Session,
    asked: Sequence[Request],
    options: ReadOptions,
    *,
    cluster: Any,
    scratch: StrPath | None,
    scheme: str | None,
    strict: bool,
    replace: bool,
    leave_in_parquet: bool,
) -> dict[int, Findings]:
    folders, loaded = Scratch.of(session.files[CATALOG], scratch), {}
    sizes = {request.source: _size(request.source) for request in asked}
    with folders.working("load") as work, connected(cluster, session.limits, work) as workers:
        reachable = {request.source: _for_workers(request, work) for request in asked}
        hashing = [workers.submit("hash", partial(hash_source, reachable[request.source])) for request in asked]
        pending = still_to_load(session, asked, [workers.result(each) for each in hashing], replace=replace)
        bytes_a_slot = sum(sizes[each.request.source] for each in pending) / workers.slots or 1
        started = []
        for each in pending:
            folder = work / digest(sqlpipe.__version__, each.sha256, options)
            reading = Reading(reachable[each.request.source], options, strict, folder)
            started.append((each, folder, _start(workers, reading, sizes[each.request.source] / bytes_a_slot)))
        store = _leave_in_parquet if leave_in_parquet else _take_in
        with bar("load", total=len(pending), unit="files") as progress:
            for each, folder, future in started:
                findings, shard_sizes = workers.result(future)
                loaded[store(session, folders, each, folder, findings, shard_sizes, scheme)] = findings
                progress.update()
        copies.remove_outdated(session, folders, {})
    return loaded


def _size(source: Source) -> int:
    with naming(source.label):
        return sum(path.stat().st_size for path in (source.path.iterdir() if source.path.is_dir() else [source.path]))


def _for_workers(request: Request, work: Path) -> Source:
    path = request.source.path.absolute()
    return Source(
        Path(shutil.copy(path, work / f"stream-{path.name}")) if request.is_stream else path, request.source.label
    )


def _start(workers: Cluster, reading: Reading, slots: float) -> Any:
    """`slots` is the file's share of the cluster, by its size."""
    stripes = max(round(slots if reading.options.parser else min(slots, _MOST_STRIPES)), 1)
    parsing = [workers.submit("parse", partial(reading.parse, stripe, stripes)) for stripe in range(stripes)]
    return workers.submit("finish", reading.finish, *parsing)


def _take_in(
    session: Session,
    scratch: Scratch,
    pending: Pending,
    folder: Path,
    findings: Findings,
    sizes: Sizes,
    scheme: str | None,
) -> int:
    """Copy the shards into the database, and keep them as the copy that a build on the cluster reads."""
    stored = {}

    def fill(segment: dict[str, int]) -> None:
        for number, rows in enumerate(sizes, 1):
            if rows["sentences"]:
                shard = stored[segment["segment_id"]] = folder / str(number)
                segment = store_segment(session, segment, {n: shards.read_table(shard, n, rows[n]) for n in rows})

    file_id = store_file(session, pending, findings, fill, scheme=scheme)
    # Renamed first, as a folder that lacks some of its shards must never pass for finished work.
    spent = folder.rename(folder.with_name(name_for_shards()))
    for segment_id, path in copies.copy_paths(session, scratch, list(stored)).items():
        if not path.exists():
            (spent / stored[segment_id].name).rename(path)
    remove(spent)
    return file_id


def _leave_in_parquet(
    session: Session,
    scratch: Scratch,
    pending: Pending,
    folder: Path,
    findings: Findings,
    sizes: Sizes,
    scheme: str | None,
) -> int:
    scratch.corpus.mkdir(exist_ok=True)
    home = scratch.corpus / name_for_shards()

    def fill(segment: dict[str, int]) -> None:
        for number, rows in enumerate(sizes, 1):
            if rows["sentences"]:
                session.insert("stored_segments", segment | rows | {"shard": stored_path(session, home / str(number))})
                segment = following(segment, rows)

    folder.rename(home)
    try:
        return store_file(session, pending, findings, fill, scheme=scheme, location="parquet")
    except Exception:
        home.rename(folder)
        raise
