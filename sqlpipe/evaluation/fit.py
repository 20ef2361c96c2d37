"""Thematic fit: how well a word fills a role of a head, given the head's other arguments."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array, issparse

from sqlpipe.errors import NotFoundError, UsageError
from sqlpipe.spaces.models import SpaceModel
from sqlpipe.spaces.stored import StoredSpace

NAMED_ROLES = ("subj", "obj", "iobj", "attributive", "predicative")
# Chosen on a quarter of SP-10K's heads; docs/beyond.md has the method.
WEIGHTS = {"count": 1.0, "prototype": 7.0, "analogy": 1.0}
_KERNEL_POWER = 4
_LEAST_CHANCE = 1e-6
_FILLER = r"\+?(.+?\.(?:subj|obj|comp))(?:\+|$)"


def has_roles(space: StoredSpace) -> bool:
    settings = space.settings
    is_labelled = settings.context == "deps" and settings.labels and not settings.bridge
    return is_labelled or (settings.context == "joint" and not settings.back_off)


def classes_of(role: str) -> tuple[str, str]:
    """Of the head and of the filler."""
    return ("n", "j") if role in ("attributive", "predicative") else ("v", "n")


class Slot:
    """Counts of heads by fillers, both as rows of the space that gives the vectors, and what follows from them."""

    def __init__(self, counts: csr_array, unit_vectors: Any) -> None:
        self.counts, self._vectors = counts, unit_vectors
        self.head_totals, self._filler_totals = counts.sum(axis=1), counts.sum(axis=0)

    def evidence(self, head: int) -> dict[str, np.ndarray]:
        """For every filler: its count, its nearness to the head's typical fillers, and its chance with like heads."""
        seen, total = self.counts[[head]], self._filler_totals.sum()
        local_mi = seen.data * np.log(seen.data * total / (self.head_totals[head] * self._filler_totals[seen.indices]))
        prototype = np.sqrt(local_mi.clip(0)).astype(self._vectors.dtype) @ self._vectors[seen.indices]
        own = self._vectors[[head]]
        likeness = (self._vectors @ (own.toarray() if issparse(own) else own)[0]).clip(0) ** _KERNEL_POWER
        pooled = (likeness / np.sqrt(self.head_totals.clip(1))) @ self.counts
        return {
            "count": np.log1p(seen.toarray()[0]),
            "prototype": self._vectors @ prototype / (np.linalg.norm(prototype) or 1),
            "analogy": np.log(pooled / (pooled.sum() or 1) + _LEAST_CHANCE),
        }

    def prior(self) -> np.ndarray:
        return np.log(self._filler_totals / (self._filler_totals.sum() or 1) + _LEAST_CHANCE)


class Expectations:
    """`space` tells who does what to whom; `words` gives the vectors, and its targets are the heads and fillers."""

    def __init__(self, space: StoredSpace, words: SpaceModel) -> None:
        if not has_roles(space):
            raise UsageError(f"Thematic fit needs labelled deps or joint contexts with no back-off, not {space.name}.")
        self.space, self.words = space, words
        self.slot, self._shared_slot, self._fills = cache(self._slot), cache(self._shared), cache(self._incidence)

    def evidence(self, head: int, role: str, given: Mapping[str, int]) -> dict[str, np.ndarray]:
        """A given argument is one more head: it has its own fillers of `role`, whatever the verb."""
        found = self.slot(role).evidence(head)
        for other, word in given.items():
            shared = self._shared_slot(other, role)
            added = shared.evidence(word)
            added["analogy"] -= shared.prior()  # The filler's own frequency is counted once, with the verb.
            found = {name: found[name] + added[name] for name in found}
        if given:
            found["count"] += np.log1p(self.together(head, role, given))
        return found

    def together(self, head: int, role: str, given: Mapping[str, int]) -> np.ndarray:
        """How often each filler was seen with the head and all the given arguments at once."""
        frames = self._counts[[head]].toarray()[0]
        for other, word in given.items():
            frames = frames * (self._fills(other)[:, [word]].toarray()[:, 0] > 0)
        return frames @ self._fills(role)

    def _slot(self, role: str) -> Slot:
        if not self._fills(role).nnz:
            raise NotFoundError(f"Space {self.space.name} has no context with the role {role!r}.")
        return Slot(self._counts @ self._fills(role), self._vectors)

    def _shared(self, other: str, role: str) -> Slot:
        if self.space.settings.context != "joint":
            raise UsageError(f"Other arguments are known only to joint contexts, and {self.space.name} has none.")
        frames = self._fills(other).multiply(self.space.context_totals[:, np.newaxis])
        return Slot(csr_array(frames.T @ self._fills(role)), self._vectors)

    def _incidence(self, role: str) -> csr_array:
        """Contexts by words: which word fills this role in each."""
        joiner = "-i_" if self.space.settings.unit == "lemma-pos" else "_"
        prefix, suffix = ("", f".{role}") if role in NAMED_ROLES else (role + joiner, ".comp")
        filler = pl.col("filler")
        found = self._fillers.filter(filler.str.starts_with(prefix) & filler.str.ends_with(suffix)).select(
            "context_id",
            word=filler.str.strip_prefix(prefix)
            .str.strip_suffix(suffix)
            .replace_strict(self.words.row_of, default=None),
        )
        contexts, words = (column.to_numpy() for column in found.drop_nulls())
        shape = (len(self.space.contexts), len(self.words.targets))
        return csr_array((np.ones(len(words)), (contexts, words)), shape=shape)

    @cached_property
    def _fillers(self) -> pl.DataFrame:
        filler = pl.col("filler")
        contexts = pl.DataFrame({"filler": self.space.contexts}).with_row_index("context_id")
        if self.space.settings.context != "joint":
            return contexts
        parted = contexts.with_columns(filler.str.replace(r"(^|\+)____", "").str.extract_all(_FILLER)).explode("filler")
        return parted.with_columns(filler.str.strip_prefix("+").str.strip_suffix("+"))

    @cached_property
    def _counts(self) -> csr_array:
        """The space's counts, with a row for each target of `words`."""
        pairs = [(row, self.space.row_of[word]) for word, row in self.words.row_of.items() if word in self.space.row_of]
        places = tuple(np.array(pairs, int).reshape(-1, 2).T)
        moved = csr_array((np.ones(len(pairs)), places), shape=(len(self.words.targets), len(self.space.targets)))
        return moved @ self.space.weights("count")

    @cached_property
    def _vectors(self) -> Any:
        return self.words.unit_rows()


def combined(evidence: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.sum([weight * evidence[name] for name, weight in WEIGHTS.items()], axis=0)
