"""Turning graphs into the rows of a batch."""

from collections.abc import Callable
from functools import cache
from itertools import count, repeat
from typing import TypeVar

from sqlpipe.readers.batch import Batch, BatchBuilder, Reject
from sqlpipe.readers.delphin.bulk import bulk_graph
from sqlpipe.readers.delphin.graph import BadItem, Graph
from sqlpipe.readers.delphin.node_words import node_functions, node_word
from sqlpipe.readers.delphin.surface import Sense, align, sense_of, split_words, surface_word

_Source = TypeVar("_Source")
_LONGEST_REASON = 300


class Collector:
    def __init__(self) -> None:
        builder = self._builder = BatchBuilder()
        self._slow_graphs = 0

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
        batch.slow_graphs = self._slow_graphs
        return batch

    def _add_graph(self, graph: Graph, item: str | None, text: str | None) -> None:
        surface = split_words(text) if text else None  # may refuse the item, so it comes before any row
        rows = self._builder.rows
        sentence_id = self._builder.add_sentence(item, surface.text if surface else None, graph.top)
        functions = map(node_functions(graph).get, graph.ids)
        entries = map(self._node_entry, graph.predicates, graph.cargs, graph.sorts, graph.features, functions)
        word_ids, senses = zip(*entries, strict=True) if graph.ids else ((), ())
        rows["nodes"] += zip(repeat(sentence_id), graph.ids, word_ids, graph.starts, graph.ends)
        rows["links"] += [(sentence_id, start, role, post, end) for start, role, post, end in graph.links]
        if surface:
            token_ids = map(self._token_word_id, surface.forms, align(surface, graph, senses))
            rows["tokens"] += zip(repeat(sentence_id), count(1), token_ids, repeat(None), repeat(None))


def rejected(line: int | None, reason: str) -> Batch:
    """A job for a fault that is found in cutting the input."""
    collector = Collector()
    collector.reject(None, line, reason)
    return collector.finish()
