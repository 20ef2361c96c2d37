"""Which spaces and words the explorer holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sqlpipe.spaces.stored import StoredSpace

CONTENT_CLASSES = ("n", "v", "j", "r")
_KIND_ORDER = ("deps", "dmrs", "joint", "window")

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Word:
    """A lemma in one word class, which finds eat-v in one space and _eat_v_1 in another."""

    lemma: str
    word_class: str
    frequency: int
    targets: tuple[str | None, ...]  # one for each explored space


def default_spaces(spaces: Sequence[Row], contrasts: Sequence[Row]) -> list[str]:
    """The two of the first stored contrast, then the space with the most cells of each kind."""
    names = {space["space"] for space in spaces}
    pairs = ([contrast["space"], contrast["dataset"]] for contrast in contrasts)
    chosen = next((pair for pair in pairs if names.issuperset(pair)), [])
    largest: dict[str, str] = {}
    for space in sorted(spaces, key=lambda space: (-space["cells"], space["space"])):
        largest.setdefault(space["context"], space["space"])
    kinds = dict.fromkeys([*_KIND_ORDER, *sorted(largest)])
    return list(dict.fromkeys([*chosen, *(largest[kind] for kind in kinds if kind in largest)]))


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
