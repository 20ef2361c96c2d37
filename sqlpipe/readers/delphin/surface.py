"""A sentence's surface words, each with the lemma and part of speech of the node that spans it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sqlpipe.readers.batch import Word
from sqlpipe.readers.delphin.graph import BadItem, Graph
from sqlpipe.readers.delphin.markup import has_markup, without_markup_and_origins
from sqlpipe.readers.limits import MAX_SENTENCE_WORDS

# \w leaves out combining accents, Indic vowel signs and kana voicing marks.
_LETTER = r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u3099\u309a]"
_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_TOKEN = re.compile(rf"({_LETTER}+(?:(?=[.,:'’])(?:\.|(?<=\d)[,:](?=\d)|(?!{_CLITIC})['’]){_LETTER}+)*|\b{_CLITIC}|\S)")
_has_letter = re.compile(r"[^\W_]").search
_is_placeholder = re.compile(r"<[a-z]+/").search  # the ERG's <math/>, <code/> and <ipa/> are no word's lemma
_LONGEST_EXPRESSION = 12  # in tokens; a node that spans more stands for a phrase, not for its words


class Sense(NamedTuple):
    """What a node offers the word that it spans."""

    lemma: str
    pos: str


class Surface(NamedTuple):
    text: str
    forms: list[str]
    starts: Sequence[int]  # of each form, as spans count: with the mark-up
    ends: Sequence[int]


def sense_of(node: Word) -> Sense | None:
    is_abstract = not node.carg and not (node.predicate or "").startswith("_")
    return None if is_abstract or _is_placeholder(node.lemma) else Sense(node.lemma, node.pos or "X")


def split_words(text: str) -> Surface:
    origins = None
    if has_markup(text):
        text, origins = without_markup_and_origins(text)
    parts = _TOKEN.split(text, MAX_SENTENCE_WORDS + 1)
    forms = parts[1::2]
    if len(forms) > MAX_SENTENCE_WORDS:
        raise BadItem(f"the sentence has more than the limit of {MAX_SENTENCE_WORDS:,} words")
    edges = list(accumulate(map(len, parts)))
    starts, ends = edges[:-1:2], edges[1::2]
    if origins is None:
        return Surface(text.strip(), forms, starts, ends)
    return Surface(" ".join(text.split()), forms, [origins[i] for i in starts], [origins[i - 1] + 1 for i in ends])


def align(surface: Surface, graph: Graph, node_senses: Iterable[Sense | None]) -> list[Sense | None]:
    """For each form, the sense of the node that spans it."""
    forms = surface.forms
    starts, ends = _in_units_of_spans(surface, graph)
    senses: list[Sense | None] = [None] * len(forms)
    for sense, start, end in zip(node_senses, graph.starts, graph.ends, strict=True):
        if sense is None or start is None or end is None:
            continue
        first, last = bisect_left(starts, start), bisect_right(ends, end)
        if last - first == 1:
            rival = senses[first]
            senses[first] = sense if rival is None else _combine(rival, sense, forms[first])
        elif last - first <= _LONGEST_EXPRESSION:
            for index, share in _shares(sense, forms, range(first, last)):
                rival = senses[index]
                senses[index] = share if rival is None else _combine(rival, share, forms[index])
    return senses


@lru_cache(maxsize=1 << 16)
def surface_word(form: str, sense: Sense | None) -> Word:
    if not _has_letter(form):
        return Word(form, form, "PUNCT")
    if sense is None:
        return Word(form, form, "X")
    lemma, pos = sense
    lower = form.lower()
    if pos == "DET" and lower.startswith(lemma) and len(form) > len(lemma) + 1:  # `_some_q` is half of "something"
        return Word(form, form, "X")
    if "+" in lemma[1:-1]:  # `_data+base_n_1` on "databases", but also `_in+order+to_x` on "to"
        closed = lemma.replace("+", "")
        lemma = closed if lower.startswith(closed.lower()) else form
    return Word(form, lemma, pos)


def _in_units_of_spans(surface: Surface, graph: Graph) -> tuple[Sequence[int], Sequence[int]]:
    """Jacy's spans count space-parted tokens, which shows in their all ending too soon to be characters."""
    if max(filter(None, graph.ends), default=0) > surface.text.count(" ") + 1:
        return surface.starts, surface.ends
    gaps = (start > end for start, end in zip(surface.starts[1:], surface.ends, strict=False))
    tokens = list(accumulate(gaps, initial=0))[: len(surface.forms)]
    return tokens, [token + 1 for token in tokens]


def _shares(sense: Sense, forms: list[str], spanned: range) -> list[tuple[int, Sense]]:
    """Which of several tokens get something from a node: its span may take in punctuation, or other words."""
    words = [index for index in spanned if _has_letter(forms[index])]
    if len(words) == 1:
        return [(words[0], sense)]
    stem = sense.lemma.lower()
    if own := [index for index in words if forms[index].lower().startswith(stem)]:
        return [(min(own, key=lambda index: len(forms[index])), sense)]
    if sense.pos == "PROPN":
        return [(index, Sense(forms[index], "PROPN")) for index in words]
    return []


def _combine(first: Sense, second: Sense, form: str) -> Sense:
    """The sense of a word that two nodes span."""
    for prefix, stem in ((first, second), (second, first)):
        if prefix.lemma.endswith("-"):  # `_un-_a_rvrs` and `_tie_v_1`: "untied" is no form of "tie"
            joined = form.lower().startswith(prefix.lemma[:-1]) and not form.lower().startswith(stem.lemma)
            return Sense(prefix.lemma[:-1] + stem.lemma, stem.pos) if joined else stem
    return second if first.pos in ("DET", "ADP") else first
