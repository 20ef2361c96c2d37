"""Raw text to dependency trees, through spaCy."""

import textwrap
from collections.abc import Iterator
from functools import cache, partial
from importlib.util import find_spec
from typing import Any, TextIO

from sqlpipe.errors import InputError, missing_extra
from sqlpipe.readers.batch import Batch, Job
from sqlpipe.readers.columns import reader
from sqlpipe.readers.columns.layout import FIELDS, Layout
from sqlpipe.readers.plain import BOUNDARY
from sqlpipe.readers.text import Chunk, chunks

# The parser's memory grows with the length of a text, and a sentence must stay under the limit of words.
_PARAGRAPH_CHARACTERS = 10_000


def read(stream: TextIO, model: str) -> Iterator[Job]:
    if not find_spec("spacy"):
        raise InputError(missing_extra("--parser", "parse"))
    for chunk in chunks(stream, BOUNDARY, 100_000):
        yield partial(parse, chunk, model)


def parse(chunk: Chunk, model: str) -> Batch:
    paragraphs = [
        (paragraph, number)
        for number, line in enumerate(chunk.text.split("\n"), chunk.first_line)
        for paragraph in textwrap.wrap(" ".join(line.split()), _PARAGRAPH_CHARACTERS, break_on_hyphens=False)
    ]
    lines = []
    for document, number in _pipeline(model).pipe(paragraphs, as_tuples=True, batch_size=64):
        for sentence in document.sents:
            lines += [f"# sent_id = line {number}", f"# text = {sentence.text}"]
            lines += [_row(token, sentence.start - 1) for token in sentence]
            lines.append("")
    return reader.parse("\n".join(lines).encode(), chunk.first_line, Layout(FIELDS))


def _row(token: Any, offset: int) -> str:
    head = 0 if token.head.i == token.i else token.head.i - offset
    cells = (token.i - offset, token.text, token.lemma_, token.pos_, token.tag_, token.morph, head, token.dep_)
    return "\t".join(map(str, cells))


@cache
def _pipeline(model: str) -> Any:
    import spacy

    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except OSError:
        raise InputError(f"the spaCy model {model} is not installed; run: python -m spacy download {model}") from None
    if "parser" not in pipeline.pipe_names:
        raise InputError(f"the spaCy model {model} has no dependency parser")
    return pipeline
