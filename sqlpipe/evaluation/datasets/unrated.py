"""Files with no scores: labelled relations, analogies and multiple-choice questions."""

import re
from collections.abc import Callable, Iterable

from sqlpipe.evaluation.datasets import names
from sqlpipe.evaluation.datasets.header import aligned
from sqlpipe.evaluation.datasets.model import Item
from sqlpipe.evaluation.datasets.scores import is_number
from sqlpipe.evaluation.datasets.table import SPACE, Row, Table
from sqlpipe.evaluation.datasets.words import word_at

_RELATION = re.compile(r"attri|coord|event|hyper|mero|random(-[nvj])?", re.IGNORECASE)
_RELATION_NAMES = ("concept|word1", "relatum|word2", "relation")
_CHOICE_NAMES = ("target|question|stem", "correct(answer)?|answer")
_DISTRACTOR = r"(distract(or|er)?|wrong|foil)\d*"
_ANALOGY_HEADERS = (["word1", "word2", "word3", "word4"], ["a", "b", "c", "d"], ["a", "a", "b", "b"])


def detect(table: Table) -> str | None:
    """The task, or None for what should be a rating file."""
    rows = table.rows[:200]
    if _header(table, _CHOICE_NAMES):
        return "choice"
    if _most(rows, lambda row: any(map(is_number, row.cells))) or _header(table, (names.SCORE, names.FIRST)):
        return None
    if _header(table, _RELATION_NAMES) or _most(rows, lambda row: _RELATION.fullmatch(row.cell(2))):
        return "relations"
    rows = [row for row in rows if _section(row) is None]
    if _most(rows, lambda row: any(character.isdigit() for character in "".join(row.cells))):
        return None
    if table.delimiter == "|":
        return "choice"
    has_sections = len(rows) < len(table.rows[:200])
    if (has_sections or table.delimiter in (SPACE, "\t")) and _most(rows, lambda row: len(row.cells) == 4):
        return "analogy"
    return None


def read_relations(table: Table) -> list[Item]:
    """BLESS's concept, class, relation, relatum; or two words and their relation."""
    if found := _header(table, _RELATION_NAMES):
        header, rows = found
        columns = names.one_column_each(names.names_of(header), _RELATION_NAMES) or []
    else:
        rows = table.rows
        width = 4 if _most(rows, lambda row: len(row.cells) == 4) else 3
        columns = [0, 3, 2] if width == 4 else [0, 1, 2]
        for row in rows:
            _check_width(row, width)
    return [_item(row, columns[:2], word_at(row, columns[2])) for row in rows]


def read_analogies(table: Table) -> list[Item]:
    items, label = [], None
    for row in table.rows[names.names_of(table.rows[0]) in _ANALOGY_HEADERS :]:
        if (section := _section(row)) is not None:
            label = section or None
        else:
            _check_width(row, 4)
            items.append(_item(row, range(4), label))
    return items


def read_choices(table: Table) -> list[Item]:
    """With no header, the correct answer follows the target. Questions may differ in their number of distractors."""
    found = _header(table, _CHOICE_NAMES)
    column_names, rows = (names.names_of(found[0]), found[1]) if found else ([], table.rows)
    asked = names.one_column_each(column_names, _CHOICE_NAMES) or [0, 1]
    named = names.columns_named(column_names, _DISTRACTOR)
    items = []
    for row in rows:
        if named and len(row.cells) > len(column_names):
            _check_width(row, len(column_names))
        distractors = [column for column in named or range(max(asked) + 1, len(row.cells)) if row.cell(column)]
        if not distractors:
            raise row.error("a question needs a target, the correct answer and at least one distractor")
        item = _item(row, asked + distractors, None)
        if item.words[1] in item.words[2:]:
            raise row.error(f"the correct answer {item.words[1]!r} is among the distractors too")
        items.append(item)
    return items


READERS = {"relations": read_relations, "analogy": read_analogies, "choice": read_choices}


def _header(table: Table, patterns: tuple[re.Pattern[str] | str, ...]) -> tuple[Row, list[Row]] | None:
    """The first row of several cells, if it has these names, and the rows after it. `question,answer,7.5` is data."""
    for place, row in enumerate(table.rows):
        if len(row.filled) >= 3:
            if any(map(is_number, row.cells)) or not names.one_column_each(names.names_of(row), patterns):
                return None
            rows = table.rows[place + 1 :]
            is_rated = patterns == _CHOICE_NAMES and _most(rows, lambda row: sum(map(_is_word, row.cells)) < 3)
            return None if is_rated else (aligned(row, rows), rows)
    return None


def _is_word(cell: str) -> bool:
    return bool(cell) and not is_number(cell)


def _most(rows: list[Row], test: Callable[[Row], object]) -> bool:
    return 2 * sum(bool(test(row)) for row in rows) > len(rows)


def _section(row: Row) -> str | None:
    return " ".join(row.filled)[1:].strip() if row.cells[0].startswith(":") else None


def _check_width(row: Row, width: int) -> None:
    if len(row.cells) != width:
        raise row.error(f"{len(row.cells)} cells where {width} are expected")


def _item(row: Row, columns: Iterable[int], label: str | None) -> Item:
    words = tuple(word_at(row, column) for column in columns)
    return Item(words, (None,) * len(words), None, label, row.line)
