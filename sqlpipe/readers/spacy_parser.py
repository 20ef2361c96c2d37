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
from sqlpipe.readers.plain import BOUNDARY, without_tags
from sqlpipe.readers.text import Chunk, chunks

# The parser's memory grows with the length of a text, and a sentence must stay under the limit of words.
_PARAGRAPH_CHARACTERS = 10_000


def read(stream: TextIO, model: str) -> Iterator[Job]:
    if not find_spec("spacy"):
        raise InputError(missing_extra("--parser", "parse"))
    for chunk in chunks(stream, BOUNDARY, 100_000):
        yield partial(parse, chunk, model)


def parse(chunk: Chunk, model: str) -> Batch:
    texts, documents = without_tags(chunk)
    paragraphs = [
        (paragraph, number)
        for number, line in enumerate(texts, chunk.first_line)
        for paragraph in textwrap.wrap(" ".join(line.split()), _PARAGRAPH_CHARACTERS, break_on_hyphens=False)
    ]
    by_line = {number: _document_comments(attributes) for number, attributes in documents.items()}
    for paragraph, number in _pipeline(model).pipe(paragraphs, as_tuples=True, batch_size=64):
        lines = by_line.setdefault(number, [])
        for sentence in paragraph.sents:
            lines += [f"# sent_id = line {number}", f"# text = {sentence.text}"]
            lines += [_row(token, sentence.start - 1) for token in sentence]
            lines.append("")
    conllu = "\n".join(line for number in sorted(by_line) for line in by_line[number])
    return reader.parse(conllu.encode(), chunk.first_line, Layout(FIELDS))


def _document_comments(attributes: dict[str, str]) -> list[str]:
    values = {key: " ".join(value.split()) for key, value in attributes.items()}
    start = f"# newdoc id = {values.pop('id')}" if "id" in values else "# newdoc"
    return [start, *(f"# meta::{key} = {value}" for key, value in values.items())]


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
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        raise InputError(f"{model} cannot be loaded as a spaCy model: {error}") from None
    if "parser" not in pipeline.pipe_names:
        raise InputError(f"the spaCy model {model} has no dependency parser")
    return pipeline
