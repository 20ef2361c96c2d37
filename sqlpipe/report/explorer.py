"""What the word explorer knows: sketches, neighbours and examples, in the shape that explorer.js reads."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa

from sqlpipe.errors import InputError, QueryError
from sqlpipe.progress import bar, log
from sqlpipe.report.choice import Word, frequent_words
from sqlpipe.report.sentences import Sentences
from sqlpipe.spaces.examples import Cell, Example, find_examples
from sqlpipe.spaces.models import Lens, SpaceModel
from sqlpipe.spaces.stored import StoredSpace
from sqlpipe.spaces.words import LABEL, has_labels

RELATIONS = 6
CONTEXTS_OF_A_RELATION = 5
CONTEXTS_WITHOUT_RELATIONS = 12
NEIGHBOURS = 8
EXAMPLES = 2
_ROWS_AT_ONCE = 50

Json = dict[str, Any]


def explorer_data(spaces: Sequence[StoredSpace], word_count: int) -> Json:
    words = frequent_words(spaces, word_count)
    usages, examples, described = [], [], []
    with bar("Exploring", total=len(spaces), unit="spaces") as progress:
        for number, space in enumerate(spaces):
            targets = [target for word in words if (target := word.targets[number]) is not None]
            usages.append(_usages(space, targets))
            found, why_none = _examples(space, usages[-1])
            examples.append(found)
            described.append({"name": space.name, "kind": space.entry["context"], "whyNoSentences": why_none})
            progress.update()
    sentences = Sentences(spaces[0].session, [example for found in examples for example in found])
    for usage, found in zip(usages, examples, strict=True):
        cells = _cells(usage)
        for example in sorted(found, key=lambda example: len(example.words)):
            cells[example.target, example.context]["examples"].append(sentences.marks(example))
    entries = [_entry(word, usages) for word in words]
    labels = [_only_label(space) for space in spaces]
    for number, space in enumerate(spaces):
        _add_counts(space, number, entries, labels)
    return {"spaces": described, "words": entries, "sentences": sentences.by_id}


def _entry(word: Word, usages: Sequence[Mapping[str, Json]]) -> Json:
    own = [None if target is None else usage[target] for target, usage in zip(word.targets, usages, strict=True)]
    return {"lemma": word.lemma, "wordClass": word.word_class, "frequency": word.frequency, "usages": own}


def _usages(space: StoredSpace, targets: Sequence[str]) -> dict[str, Json]:
    rows = [space.row_of[target] for target in targets]
    events = space.column("targets", "n")
    usages: dict[str, Json] = {
        target: {"target": target, "events": events[row], "neighbours": near, "relations": []}
        for target, row, near in zip(targets, rows, _neighbours(space, rows), strict=True)
    }
    sizes = {"relations": RELATIONS, "each": CONTEXTS_OF_A_RELATION, "alone": CONTEXTS_WITHOUT_RELATIONS}
    leading = space.rows("report/sketches", rows=rows, has_labels=has_labels(space), label=LABEL.pattern, **sizes)
    for (target, relation, total), group in groupby(
        leading, lambda row: (row["target"], row["relation"], row["relation_events"])
    ):
        cells = [
            {
                "context": row["context"],
                "n": row["n"],
                "logDice": round(row["logdice"], 2),
                "examples": [],
                "counts": [],
            }
            for row in group
        ]
        usages[target]["relations"].append({"name": relation, "events": total, "cells": cells})
    return usages


def _neighbours(space: StoredSpace, rows: Sequence[int]) -> list[list[tuple[str, float]]]:
    """As `similar` ranks them, but for many words in one pass over the matrix."""
    unit = SpaceModel(space, Lens()).unit_rows()
    found = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        asked = list(rows[start : start + _ROWS_AT_ONCE])
        for row, cosines in zip(asked, (unit @ unit[asked].T).toarray().T.round(12), strict=True):
            cosines[row] = 0
            nearest = np.argsort(-cosines, kind="stable")[:NEIGHBOURS]
            found.append([(space.targets[other], round(cosines[other], 3)) for other in nearest if cosines[other]])
    return found


def _cells(usages: Mapping[str, Json]) -> dict[Cell, Json]:
    return {
        (target, cell["context"]): cell
        for target, usage in usages.items()
        for relation in usage["relations"]
        for cell in relation["cells"]
    }


def _examples(space: StoredSpace, usages: Mapping[str, Json]) -> tuple[list[Example], str | None]:
    try:
        return find_examples(space, {key: min(EXAMPLES, cell["n"]) for key, cell in _cells(usages).items()}), None
    except (InputError, QueryError) as error:
        log.warning("The report has no sentences for %s. %s", space.name, error)
        return [], str(error)


def _only_label(space: StoredSpace) -> str | None:
    if not has_labels(space):
        return None
    labels = {match and match[0] for match in map(LABEL.search, space.contexts)}
    return labels.pop() if len(labels) == 1 else None


def _add_counts(space: StoredSpace, number: int, entries: Sequence[Json], labels: Sequence[str | None]) -> None:
    """Append to every shown cell, of any space, the count that its word has for that context in this one.

    As in a contrast, two spaces of one label each (subj against obj) are compared without it.
    """
    shown: dict[Cell, list[Json]] = defaultdict(list)
    for entry in entries:
        own = entry["usages"][number]
        for usage, label in zip(entry["usages"], labels, strict=True):
            for cell in (cell for relation in usage["relations"] for cell in relation["cells"]) if usage else ():
                cell["counts"].append(0)
                context = cell["context"]
                if label and labels[number]:
                    context = context.removesuffix(label) + labels[number]
                if own:
                    shown[own["target"], context].append(cell)
    columns = [[target for target, _ in shown], [context for _, context in shown]]
    wanted = pa.table(columns, schema=pa.schema({"target": pa.string(), "context": pa.string()}))
    with space.session.registered("wanted_cells", wanted):
        for row in space.rows("report/counts"):
            for cell in shown[row["target"], row["context"]]:
                cell["counts"][number] = row["n"]
