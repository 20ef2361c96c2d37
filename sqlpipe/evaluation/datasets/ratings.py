"""Files with a score for each pair or triple of words."""

from sqlpipe.evaluation.datasets import names
from sqlpipe.evaluation.datasets.columns import TRIPLE, Columns, find_columns
from sqlpipe.evaluation.datasets.header import split_header
from sqlpipe.evaluation.datasets.model import Item
from sqlpipe.evaluation.datasets.scores import is_number, read_scores
from sqlpipe.evaluation.datasets.table import SPACE, Row, Table
from sqlpipe.evaluation.datasets.words import class_at, word_at

_LABEL_NAMES = {"entailment": "type|relation|label", "fit-triples": "typicality|label"}


def read_ratings(table: Table, task: str | None, score_column: str | int | None) -> tuple[str, list[Item]]:
    """The task, told from the header if it is None, and the items."""
    header, rows = split_header(table, score_column)
    column_names = names.names_of(header)
    task = task or _task(column_names)
    if not rows:
        return task, []
    columns = find_columns(header, rows, task, score_column)
    scores = read_scores(rows, columns.score)
    _check_widths(header, rows, columns, table.delimiter)
    labels = names.columns_named(column_names, _LABEL_NAMES[task]) if task in _LABEL_NAMES else []
    label_column = next((column for column in labels if column != columns.score), None)
    return task, [
        Item(
            words=tuple(word_at(row, column) for column in columns.words),
            classes=tuple(class_at(row, column) for column in columns.classes) or (None,) * len(columns.words),
            score=score,
            label=None if label_column is None else _label(row.cell(label_column), task),
            line=row.line,
        )
        for row, score in zip(rows, scores, strict=True)
    ]


def _task(column_names: list[str]) -> str:
    if names.one_column_each(column_names, TRIPLE):
        return "fit-triples"
    if any(names.one_column_each(column_names, pair) for pair in (("type", "avgscore"), ("hyponym", "hypernym"))):
        return "entailment"
    return "similarity"


def _label(cell: str, task: str) -> str | None:
    return (cell.upper() if task == "fit-triples" else cell.lower()) or None


def _check_widths(header: Row | None, rows: list[Row], columns: Columns, delimiter: str) -> None:
    """A delimiter inside a cell (7,35 among commas, `route 66` among spaces) moves what follows, maybe unnoticed."""
    if delimiter not in (",", SPACE) or (header and header.cells[-1].endswith("..")):  # HyperLex ends in SCORES..
        return
    width = len(header.cells) if header else min(len(row.cells) for row in rows)
    for row in rows:
        if len(row.cells) > width and is_number(row.cell(columns.score + 1)):
            raise row.error(
                f"{len(row.cells)} cells where {width} are expected; put quotes round a cell that holds {delimiter!r}"
            )
