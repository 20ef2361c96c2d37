"""Which column holds what, told from the start of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sqlpipe.errors import InputError, UsageError, did_you_mean
from sqlpipe.readers.columns.tags import UPOS_OF_TAG

FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel")
_SYNONYMS = {"word": "form", "pos": "xpos", "tag": "xpos", "label": "deprel"}
_CONLLU = (*FIELDS, "_", "_")
_WACKY = ("form", "lemma", "xpos", "id", "head", "deprel")
_GLOBAL_COLUMNS = re.compile(r"^#\s*global\.columns\s*=(.*)$", re.MULTILINE | re.IGNORECASE)
_STRUCTURE = re.compile(r"^<(s|text|doc)( [^\t\n]*)?>\s*$", re.MULTILINE | re.IGNORECASE)
_WORD_TAGS = frozenset(tag for tag in UPOS_OF_TAG if tag.isalpha())
_WORD_ID = re.compile(r"\d+([-.]\d+)?")


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...]  # a field of FIELDS, or anything else for a column to ignore
    vertical: bool = False  # structure is marked by <tags>, not by comments

    def index(self, field: str) -> int | None:
        return self.columns.index(field) if field in self.columns else None


def detect(head: str) -> str | None:
    """The name of the layout, if the text has one."""
    rows = _rows(head)
    if _GLOBAL_COLUMNS.search(head):
        return "conllu"
    numbered = [row for row in rows if len(row) >= 8 and _WORD_ID.fullmatch(row[0].strip())]
    if numbered and 2 * len(numbered) >= len(rows):
        return "conll2009" if _is_2009(numbered) else "conllu"
    if rows and _mostly([_is_wacky(row) for row in rows]):
        return "wacky"
    return "vertical" if _STRUCTURE.search(head) and (rows or not looks_columnar(head)) else None


def layout_of(name: str, head: str, columns: Sequence[str] | None) -> Layout:
    vertical = name in ("wacky", "vertical")
    if columns:
        return Layout(named_columns(columns), vertical)
    if name == "wacky":
        return Layout(_WACKY, vertical)
    if name == "vertical":
        return Layout(_cwb_columns(_rows(head)), vertical)
    if name == "conll2009":
        return Layout(_2009_columns(_rows(head)))
    if declared := _GLOBAL_COLUMNS.search(head):
        names = tuple(declared[1].lower().split())
        if "form" not in names:
            raise InputError("global.columns names no FORM column")
        return Layout(names)
    # CoNLL-X is often written without its last two columns.
    widths = Counter(len(row) for row in _rows(head))
    return Layout(_CONLLU[:8] if widths and set(widths) == {8} else _CONLLU)


def named_columns(columns: Sequence[str]) -> tuple[str, ...]:
    lowered = (column.strip().lower() for column in columns)
    names = tuple(_SYNONYMS.get(name, name) for name in lowered)
    for name in names:
        if name not in (*FIELDS, "_", "-"):
            hint = did_you_mean(name, FIELDS)
            raise UsageError(f"--columns: {name!r} is none of {', '.join(FIELDS)} or _ (to ignore a column).{hint}")
        if name in FIELDS and names.count(name) > 1:
            raise UsageError(f"--columns names {name} twice.")
    if "form" not in names:
        raise UsageError("--columns must name a form column.")
    return names


def is_prose_in_tags(head: str) -> bool:
    """Whether the tags of vertical text hold whole sentences, as in WikiExtractor's output."""
    if not _STRUCTURE.search(head):
        return False
    lines = [line.strip() for line in head.split("\n") if line.strip() and not line.startswith("<")]
    in_prose = sum(len(line) for line in lines if "\t" not in line and (" " in line or len(line) > 40))
    return 2 * in_prose > sum(map(len, lines)) and not looks_columnar(head)


def looks_columnar(head: str) -> bool:
    """Whether this is a table of words that no layout fits, which must not pass for prose."""
    lines = [line for line in head.split("\n") if line.strip() and not line.startswith(("#", "<"))]
    ids = [re.match(r"\W{0,3}(\d{1,5})\W", line) for line in lines]
    counted = [bool(a and b and int(b[1]) in (1, int(a[1]) + 1)) for a, b in pairwise(ids)]
    return (
        _mostly(["\t" in line.strip() for line in lines])
        or (_mostly(counted) and "_" in head)
        or any(_is_tagged_table([line.split(separator) for line in lines]) for separator in (",", ";", None))
    )


def _is_tagged_table(rows: list[list[str]]) -> bool:
    """Whether the rows are equally wide, and a column after the first holds POS tags."""
    if len(rows) < 3:
        return False
    width = Counter(map(len, rows)).most_common(1)[0][0]
    return any(
        _mostly([len(row) == width and row[column].strip('" ') in _WORD_TAGS for row in rows])
        for column in range(1, min(width, 6))
    )


def _is_wacky(row: list[str]) -> bool:
    return len(row) >= 6 and row[3].isdecimal() and row[4].isdecimal() and not "".join(row[6:]).strip()


def _rows(head: str) -> list[list[str]]:
    lines = head.split("\n")
    whole = lines[:-1] or lines  # the last line may be cut
    return [line.split("\t") for line in whole if "\t" in line.strip() and not line.startswith("#")]


def _mostly(votes: Sequence[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _is_2009(rows: list[list[str]]) -> bool:
    return _mostly(
        [len(row) >= 12 and not row[6].isdecimal() and (row[8].isdecimal() or row[9].isdecimal()) for row in rows]
    )


def _2009_columns(rows: list[list[str]]) -> tuple[str, ...]:
    """Each field has a gold and a predicted column; the gold one counts where it is filled."""
    columns = ["id", "form"]
    for field in ("lemma", "xpos", "feats", "head", "deprel"):
        gold = any(row[len(columns)] != "_" for row in rows if len(row) > len(columns))
        columns += [field, "_"] if gold else ["_", field]
    return tuple(columns)


def _cwb_columns(rows: list[list[str]]) -> tuple[str, ...]:
    """Form, tag and lemma, where one of the columns after the form plainly holds its lemma."""
    if not rows:
        return ("form",)
    for columns in (("form", "xpos", "lemma"), ("form", "lemma", "xpos")):
        lemma = columns.index("lemma")
        if _mostly([len(row) >= 3 and row[0].lower().startswith(row[lemma].lower()[:3] or "\t") for row in rows]):
            return columns
    raise InputError(
        "cannot tell what the columns of this vertical text hold; name them, as in --columns form,xpos,lemma"
    )
