"""From a cell back to the sentences that it counts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from sqlpipe.errors import InputError
from sqlpipe.spaces.steps import steps_to_events
from sqlpipe.spaces.stored import StoredSpace
from sqlpipe.spaces.workspace import CATALOG as WORKSPACE
from sqlpipe.spaces.workspace import Workspace
from sqlpipe.storage import sqlfiles
from sqlpipe.storage.corpus import corpus_sources, require_corpus
from sqlpipe.storage.session import as_dicts

Cell = tuple[str, str]
_SENTENCES_AT_ONCE = 30_000


@dataclass(frozen=True)
class Example:
    """One event of a cell. `words` is the sentence; the places index it, the ids are positions or nodes."""

    target: str
    context: str
    sentence_id: int
    node_id: int
    context_ids: tuple[int, ...]
    words: tuple[str, ...]
    target_places: tuple[int, ...]
    context_places: tuple[int, ...]

    @property
    def marked(self) -> str:
        return " ".join(
            f"[[{word}]]" if place in self.target_places else f"[{word}]" if place in self.context_places else word
            for place, word in enumerate(self.words)
        )


def find_examples(space: StoredSpace, wanted: Mapping[Cell, int]) -> list[Example]:
    """The first so many events of each cell, in the order of the corpus. Ask for no more than a cell's count."""
    if space.settings.context == "union":
        return _from_parts(space, wanted)
    session, plan = space.session, space.plan
    file_ids = [file_id for file_id, _ in plan.files]
    require_corpus(session, "Showing examples", file_ids)
    if len(session.table("stored_files", file_id=file_ids)) < len(file_ids):
        raise InputError(
            f"Files that {space.name} was counted on have been replaced or dropped. Build it with --refresh."
        )
    missing = {cell: count for cell, count in wanted.items() if count > 0}
    events: list[dict[str, Any]] = []
    with corpus_sources(session) as sources, Workspace.open(session, sources) as workspace:
        workspace.add(plan)
        session.execute(f"INSERT INTO {WORKSPACE}.{plan.schema}.terms FROM {plan.schema}.terms")
        for sentence_ids in _candidates(workspace, space, missing):
            workspace.pick(sentence_ids)
            for event in _events(workspace, space, missing):
                events.append(event)
                missing[event["target"], event["context"]] -= 1
            if not (missing := {cell: count for cell, count in missing.items() if count}):
                break
        workspace.pick(None)
        with workspace.using("main"):
            words = session.rows("examples/words", sentences=sorted({event["sentence_id"] for event in events}))
    by_sentence = defaultdict(list)
    for word in words:
        by_sentence[word["sentence_id"]].append(word)
    return [_example(event, by_sentence[event["sentence_id"]]) for event in events]


def _from_parts(union: StoredSpace, wanted: Mapping[Cell, int]) -> list[Example]:
    stored, found = {row["space"] for row in union.session.table("stored_spaces")}, []
    for row in union.session.table(f"{union.schema}.parts"):
        name, mark = row["part"], f"{row['part']}:"
        own = {(target, c.removeprefix(mark)): n for (target, c), n in wanted.items() if c.startswith(mark)}
        if not own:
            continue
        if name not in stored or (part := StoredSpace(union.session, name)).key != row["space_key"]:
            raise InputError(f"The examples of {union.name} come from its part {name}, which is gone or has changed.")
        found += [replace(example, context=mark + example.context) for example in find_examples(part, own)]
    return found


def _candidates(workspace: Workspace, space: StoredSpace, cells: Mapping[Cell, int]) -> Iterator[np.ndarray | None]:
    """Only a sentence that holds the target can yield its event; for a user's SELECT, any might."""
    if not cells:
        return
    if space.settings.context == "sql":
        yield None
        return
    select = sqlfiles.composed(sqlfiles.read("examples/candidates"), sqlfiles.folder("space"))
    with workspace.using(space.schema), space.session.joining_as_written():
        found = space.session.execute(select, {"targets": sorted({target for target, _ in cells})})
        sentence_ids = found.fetchnumpy()["sentence_id"]
    for start in range(0, len(sentence_ids), _SENTENCES_AT_ONCE):
        yield sentence_ids[start : start + _SENTENCES_AT_ONCE]


def _events(workspace: Workspace, space: StoredSpace, missing: Mapping[Cell, int]) -> list[dict[str, Any]]:
    cells = pa.Table.from_pylist([{"target": t, "context": c, "missing": count} for (t, c), count in missing.items()])
    steps = steps_to_events(space.settings.context, space.entry["context_sql"])
    with workspace.running(space.plan), space.session.registered("wanted_cells", cells):
        return as_dicts(space.session.execute(sqlfiles.composed(sqlfiles.read("examples/wanted_events"), steps)))


def _example(event: Mapping[str, Any], words: Sequence[Mapping[str, Any]]) -> Example:
    nodes = [word for word in words if word["is_node"]]
    shown = [word for word in words if not word["is_node"]] or nodes
    is_on_nodes = any(node["node_id"] == event["node_id"] for node in nodes) and shown is not nodes

    def places(ids: Sequence[int]) -> tuple[int, ...]:
        if is_on_nodes:
            return tuple(place for node_id in ids for place in _aligned(node_id, nodes, shown))
        return tuple(place for place, word in enumerate(shown) if word["node_id"] in ids)

    context_ids = tuple(event.get("context_ids") or ())
    return Example(
        event["target"],
        event["context"],
        event["sentence_id"],
        event["node_id"],
        context_ids,
        tuple(word["predicate"] or word["form"] for word in shown),
        places([event["node_id"]]),
        places(context_ids),
    )


def _aligned(node_id: int, nodes: Sequence[Mapping[str, Any]], tokens: Sequence[Mapping[str, Any]]) -> list[int]:
    """The nth node with a lemma is the nth token with it; the words of for+example or a long name are marked each."""
    lemma = next((node["lemma"] for node in nodes if node["node_id"] == node_id), "")
    rank = [node["node_id"] for node in nodes if node["lemma"] == lemma].index(node_id) if lemma else 0
    whole = [place for place, token in enumerate(tokens) if token["lemma"] == lemma]
    parts = lemma.replace("+", " ").replace("-", " ").split()
    matches = [whole] if whole else [[p for p, t in enumerate(tokens) if t["form"].lower() == part] for part in parts]
    return [found[min(rank, len(found) - 1)] for found in matches if found]
