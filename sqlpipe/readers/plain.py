"""Raw text, split into sentences and words with no parser: enough for windows."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

import polars as pl

from sqlpipe.readers.batch import SCHEMAS, Batch, Job, table
from sqlpipe.readers.columns.markup import tag_attributes
from sqlpipe.readers.limits import MAX_SENTENCE_WORDS
from sqlpipe.readers.text import Chunk, chunks

# Some corpora are one enormous line; such a line may be cut at a space.
BOUNDARY = re.compile(r"\n|^[^\n]{50000,} ", re.MULTILINE)
_TAG_LINE = re.compile(r"^<(/?)(doc|text|p|s)( [^\n]*)?>[ \t]*$", re.MULTILINE | re.IGNORECASE)
_SENTENCE_END = r"""([.!?]["'”’)\]]*)\s+(["'“‘(\[]*\p{Lu})"""
_WORD = r"\d+(?:[.,:]\d+)+|\w+(?:['’-]\w+)*|[^\s\p{Cc}\p{Cf}]"


def read(stream: TextIO) -> Iterator[Job]:
    for chunk in chunks(stream, BOUNDARY, 3_000_000):
        yield partial(parse, chunk)


def without_tags(chunk: Chunk) -> tuple[list[str], dict[int, dict[str, str]]]:
    """The lines, with those that are only a tag left empty, and the attributes of each document by its line."""
    lines, documents = chunk.text.split("\n"), {}
    for index, line in enumerate(lines):
        if line.startswith("<") and (tag := _TAG_LINE.match(line)):
            lines[index] = ""
            if not tag[1] and tag[2].lower() in ("doc", "text"):
                documents[chunk.first_line + index] = tag_attributes(tag[3] or "")
    return lines, documents


def parse(chunk: Chunk) -> Batch:
    lines, documents = without_tags(chunk)
    sentences = (
        pl.DataFrame({"text": lines})
        .with_row_index("line", chunk.first_line)
        .with_columns(pl.col("text").str.replace_all("\N{SOFT HYPHEN}", "", literal=True))
        .with_columns(pl.col("text").str.replace_all(_SENTENCE_END, "$1\n$2").str.split("\n"))
        .explode("text")
        .with_columns(pl.col("text").str.strip_chars(), form=pl.col("text").str.extract_all(_WORD))
        .filter(pl.col("form").list.len() > 0)
    )
    sentences = _cut_long(sentences).with_row_index("sentence_id")
    tokens = sentences.select("sentence_id", "form", position=pl.int_ranges(1, pl.col("form").list.len() + 1))
    tokens = tokens.explode("form", "position")
    forms = tokens["form"].to_arrow().dictionary_encode()
    spellings = pl.Series(forms.dictionary, dtype=pl.String)
    is_punctuation = spellings.str.contains(r"^\p{P}+$")
    filled = {
        "documents": table(
            "documents",
            sentence_id=sentences["line"].to_numpy().searchsorted(list(documents)),
            document=[attributes.pop("id", None) for attributes in documents.values()],
            metadata=[attributes or None for attributes in documents.values()],
        ),
        "sentences": table(
            "sentences",
            sentence_id=sentences["sentence_id"].to_numpy(),
            item=[f"line {line}" for line in sentences["line"]],
            text=sentences["text"].to_list(),
        ),
        "words": table(
            "words",
            word_id=range(len(forms.dictionary)),
            form=forms.dictionary,
            lemma=spellings.str.replace_all("’", "'", literal=True).to_list(),
            pos=["PUNCT" if flag else None for flag in is_punctuation],
        ),
        "tokens": table(
            "tokens",
            sentence_id=tokens["sentence_id"].to_numpy(),
            position=tokens["position"].to_numpy(),
            word_id=forms.indices,
        ),
    }
    return Batch({name: filled[name] if name in filled else table(name) for name in SCHEMAS})


def _cut_long(sentences: pl.DataFrame) -> pl.DataFrame:
    """Unpunctuated text has no sentence ends, so a run past the limit is cut, not rejected."""
    if not (sentences["form"].list.len() > MAX_SENTENCE_WORDS).any():
        return sentences
    pieces = [
        (line, text if len(piece) == len(forms) else " ".join(piece), piece)
        for line, text, forms in sentences.iter_rows()
        for piece in (forms[start : start + MAX_SENTENCE_WORDS] for start in range(0, len(forms), MAX_SENTENCE_WORDS))
    ]
    return pl.DataFrame(pieces, schema=sentences.schema, orient="row")
