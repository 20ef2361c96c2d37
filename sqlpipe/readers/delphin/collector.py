"""Turning graphs into the rows of a batch."""

import gc
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from sqlpipe.readers.batch import SCHEMAS, Batch, BatchBuilder, Reject, table
from sqlpipe.readers.delphin.bulk import bulk_graph
from sqlpipe.readers.delphin.graph import BadItem, Graph
from sqlpipe.readers.delphin.node_words import node_functions, node_word
from sqlpipe.readers.delphin.surface import Sense, align, sense_of, split_words, surface_word

_Source = TypeVar("_Source")
_LONGEST_REASON = 300
_FILLED_COLUMNS = {"nodes": 5, "links": 5, "tokens": 3}  # tokens have no head and no label


class Collector:
    def __init__(self) -> None:
        builder = self._builder = BatchBuilder()
        self._slow_graphs = 0
        # Columns, not the builder's rows: making a tuple for each row and transposing them is far slower.
        self._columns: dict[str, list[list[Any]]] = {
            name: [[] for _ in range(n)] for name, n in _FILLED_COLUMNS.items()
        }

        @cache
        def node_entry(
            predicate: str, carg: str | None, sort: str | None, features: str | None, function: str | None
        ) -> tuple[int, Sense | None]:
            word = node_word(predicate, carg, sort, features, function)
            return builder.word_id(word), sense_of(word)

        @cache
        def token_word_id(form: str, sense: Sense | None) -> int:
            return builder.word_id(surface_word(form, sense))

        self._node_entry = node_entry
        self._token_word_id = token_word_id

    def add(
        self,
        decode: Callable[[_Source], Graph | None],
        source: _Source,
        line: int,
        item: str | None = None,
        text: str | None = None,
    ) -> None:
        """Add the graph that `decode` makes of `source`, if it has one, or else a reject."""
        try:
            graph = decode(source)
            if graph is not None:
                item = item or graph.item
                self._add_graph(graph, item, text or graph.text)
        except BadItem as error:
            self.reject(item, line, str(error))

    def decode_simplemrs(self, mrs: str) -> Graph:
        graph = bulk_graph(mrs)
        if graph is None:
            from sqlpipe.readers.delphin import reference  # imports pydelphin, which most batches do without

            self._slow_graphs += 1
            return reference.simplemrs_graph(mrs)
        return graph

    def reject(self, item: str | None, line: int | None, reason: str) -> None:
        printable = reason[:_LONGEST_REASON].encode(errors="replace").decode()
        self._builder.rejects.append(Reject(item, line, printable))

    def finish(self) -> Batch:
        batch = self._builder.finish()
        for name, columns in self._columns.items():
            batch.tables[name] = table(name, **dict(zip(SCHEMAS[name].names, columns, strict=False)))
        batch.slow_graphs = self._slow_graphs
        return batch

    def _add_graph(self, graph: Graph, item: str | None, text: str | None) -> None:
        surface = split_words(text) if text else None  # may refuse the item, so it comes before any row
        sentence_id = self._builder.add_sentence(item, surface.text if surface else None, graph.top)
        senses: Sequence[Sense | None] = ()
        if graph.ids:
            functions = map(node_functions(graph).get, graph.ids)
            entries = map(self._node_entry, graph.predicates, graph.cargs, graph.sorts, graph.features, functions)
            word_ids, senses = zip(*entries, strict=True)
            self._extend("nodes", sentence_id, graph.ids, word_ids, graph.starts, graph.ends)
        if graph.links:
            self._extend("links", sentence_id, *zip(*graph.links, strict=True))
        if surface:
            token_ids = map(self._token_word_id, surface.forms, align(surface, graph, senses))
            self._extend("tokens", sentence_id, range(1, len(surface.forms) + 1), token_ids)

    def _extend(self, name: str, sentence_id: int, first: Sequence[Any], *others: Iterable[Any]) -> None:
        for column, values in zip(self._columns[name], ([sentence_id] * len(first), first, *others), strict=True):
            column += values


def without_collection(parse: Callable[[_Source], Batch], source: _Source) -> Batch:
    """Run a job with the cycle collector off: it would spend an eighth of the time walking the caches."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return parse(source)
    finally:
        if was_enabled:
            gc.enable()


def rejected(line: int | None, reason: str) -> Batch:
    """A job for a fault that is found in cutting the input."""
    collector = Collector()
    collector.reject(None, line, reason)
    return collector.finish()
