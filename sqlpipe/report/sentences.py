"""The explorer's sentences, each held once with its tree or DMRS."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from sqlpipe.spaces.examples import Example
from sqlpipe.spaces.workspace import Workspace
from sqlpipe.storage.corpus import corpus_sources
from sqlpipe.storage.session import Session


class Sentences:
    """Arcs and marks count vertices from 0: the nodes of a DMRS, or else the words."""

    def __init__(self, session: Session, examples: Sequence[Example]) -> None:
        words = {example.sentence_id: example.words for example in examples}
        self.by_id: dict[int, dict[str, Any]] = {}
        self._places: dict[int, dict[int, int]] = {}
        for row in _structures(session, sorted(words)):
            sentence_id = row["sentence_id"]
            place = self._places[sentence_id] = {vertex: place for place, vertex in enumerate(row["ids"])}
            self.by_id[sentence_id] = {
                "corpus": row["corpus"],
                "words": words[sentence_id],
                "nodes": row["predicates"],
                "top": place.get(row["top_node"]),
                "arcs": [(place[a], place[b], label) for a, b, label in row["arcs"] if a in place and b in place],
            }

    def marks(self, example: Example) -> dict[str, Any]:
        place = self._places[example.sentence_id]
        ids = {"target": (example.node_id,), "context": example.context_ids}
        return {
            "id": example.sentence_id,
            "words": {"target": example.target_places, "context": example.context_places},
            "vertices": {role: [place[vertex] for vertex in own if vertex in place] for role, own in ids.items()},
        }


def _structures(session: Session, sentence_ids: Sequence[int]) -> list[dict[str, Any]]:
    if not sentence_ids:
        return []
    with corpus_sources(session) as sources, Workspace.open(session, sources) as workspace:
        workspace.pick(pa.array(sentence_ids, pa.int64()))
        with workspace.using("main"):
            return session.rows("report/structures")
