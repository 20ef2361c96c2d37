"""Telling a text's format from its content, and choosing its reader."""

import re
from collections.abc import Iterator
from typing import TextIO

from sqlpipe.errors import InputError, UsageError, did_you_mean
from sqlpipe.readers.batch import Job
from sqlpipe.readers.columns import layout, reader
from sqlpipe.readers.delphin.formats import CODECS
from sqlpipe.readers.options import ReadOptions

HEAD_CHARACTERS = 65_536
COLUMN_FORMATS = ("conllu", "conllx", "conll2009", "wacky", "vertical")
FORMATS = (*COLUMN_FORMATS, "profile", *CODECS, "text")
_NO_COMMENT = re.compile(r"^[^#\n]", re.MULTILINE)
_STRUCTURED = re.compile(r"\s*(?:<[?!]?\w|\{\s*\"|\[\s*[{\[\"])")


class OtherMarkupError(InputError):
    """XML or JSON that holds no corpus, such as the statistics beside a treebank."""


def check_options(options: ReadOptions) -> None:
    if options.format not in (None, *FORMATS):
        hint = did_you_mean(str(options.format), FORMATS)
        raise UsageError(f"--from: {options.format!r} is none of {', '.join(FORMATS)}.{hint}")
    if options.columns:
        layout.named_columns(options.columns)


def detect(head: str, options: ReadOptions) -> str:
    if options.format:
        return options.format
    if name := next((name for name, codec in CODECS.items() if codec.recognises(head)), None):
        return name
    if layout.is_prose_in_tags(head) and not options.columns:
        return "text"
    if name := layout.detect(head):
        return name
    if options.columns:
        return "conllu" if layout.named_columns(options.columns)[0] == "id" else "vertical"
    if layout.looks_columnar(head):
        raise InputError(
            "looks like a table, but no known layout fits: CoNLL needs eight or more columns parted by tabs. "
            "Name other tab-separated columns with --columns, or read it as prose with --from text"
        )
    if len(head) > HEAD_CHARACTERS // 2 and not _NO_COMMENT.search(head):
        raise InputError("starts with nothing but comments or blank lines; name the format with --from")
    if _STRUCTURED.match(head):
        raise OtherMarkupError(
            "is XML or JSON in no known format; name the format with --from (text reads it as prose)"
        )
    return "text"


def read(name: str, head: str, stream: TextIO, options: ReadOptions) -> Iterator[Job]:
    if options.parser and name != "text":
        raise UsageError(f"--parser applies to raw text, and this is {name}")
    if options.columns and name not in COLUMN_FORMATS:
        raise UsageError(f"--columns does not apply to {name}")
    if name in COLUMN_FORMATS:
        return reader.read(stream, layout.layout_of(name, head, options.columns))
    if name in CODECS:
        return iter(CODECS[name].read(stream))
    if name == "profile":
        raise InputError("is a file, and a profile is a folder")
    # Imported late, as they bring in polars.
    from sqlpipe.readers import plain, spacy_parser

    return spacy_parser.read(stream, options.parser) if options.parser else plain.read(stream)
