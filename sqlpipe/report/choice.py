"""Which spaces and words the explorer holds."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sqlpipe.spaces.stored import StoredSpace

CONTENT_CLASSES = ("n", "v", "j", "r")
_KIND_ORDER = ("deps", "joint", "dmrs", "window")

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Word:
    """A lemma in one word class, which finds eat-v in one space and _eat_v_1 in another."""

    lemma: str
    word_class: str
    frequency: int
    targets: tuple[str | None, ...]  # one for each explored space


def default_spaces(spaces: Sequence[Row], contrasts: Sequence[Row]) -> list[str]:
    """The two that a stored contrast found least alike, then the space with the most cells of each kind.

    Spaces with labels are a kind of their own, as only they give a sketch by relation. A union repeats its parts.
    """
    names = {space["space"] for space in spaces}
    scored = sorted((row for row in contrasts if row["score"] is not None), key=lambda row: row["score"])
    pairs = ([row["space"], row["dataset"]] for row in scored)
    chosen = next((pair for pair in pairs if names.issuperset(pair)), [])
    counted = [space for space in spaces if space["context"] != "union"]
    largest: dict[tuple[int, str, bool], str] = {}
    for space in sorted(counted or spaces, key=lambda space: (-space["cells"], space["space"])):
        kind = space["context"]
        rank = _KIND_ORDER.index(kind) if kind in _KIND_ORDER else len(_KIND_ORDER)
        largest.setdefault((rank, kind, not json.loads(space["settings"]).get("labels")), space["space"])
    return list(dict.fromkeys([*chosen, *(name for _, name in sorted(largest.items()))]))


def frequent_words(spaces: Sequence[StoredSpace], count: int) -> list[Word]:
    """The spaces take turns to name their next commonest word, so that one of adjectives alone is not left empty."""
    vocabularies = [_vocabulary(space) for space in spaces]
    turns = zip_longest(*(_content_words(vocabulary)[:count] for vocabulary in vocabularies))
    keys = list(dict.fromkeys(key for turn in turns for key in turn if key))[:count]
    words = []
    for key in keys:
        found = [vocabulary.get(key) for vocabulary in vocabularies]
        frequency = max(row["frequency"] for row in found if row)
        words.append(Word(key[0], key[1], frequency, tuple(row["target"] if row else None for row in found)))
    return sorted(words, key=lambda word: (-word.frequency, word.lemma, word.word_class))


def _vocabulary(space: StoredSpace) -> dict[tuple[str, str], Row]:
    rows = space.frame("report/vocabulary").unique(["lemma", "word_class"], keep="first", maintain_order=True)
    return {(row["lemma"], row["word_class"]): row for row in rows.iter_rows(named=True)}


def _content_words(vocabulary: Mapping[tuple[str, str], Row]) -> list[tuple[str, str]]:
    """Untagged text has no word classes, and then every word counts."""
    return [key for key in vocabulary if key[1] in CONTENT_CLASSES] or list(vocabulary)
