"""Equal samples of two usages of a word, and a permutation test of their difference."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from sqlpipe.errors import UsageError
from sqlpipe.evaluation.statistics import benjamini_hochberg
from sqlpipe.progress import bar
from sqlpipe.vectors.measures import paired

SHUFFLES = 199
_MOST_SHUFFLES = 100_000
_CELLS_AT_ONCE = 2_000_000
_COLUMNS = ("rap", "jaccard", "sample", "rap_shuffled", "jaccard_shuffled", "p")


def balanced(
    targets: Sequence[str], one: csr_array, other: csr_array, background: np.ndarray | None, shuffles: int, seed: int
) -> dict[str, np.ndarray]:
    """`one` and `other` are counts. Given each context's `background` mass, samples are weighted by PPMI."""
    if not 1 <= shuffles <= _MOST_SHUFFLES:
        raise UsageError(f"--shuffles must be from 1 to {_MOST_SHUFFLES:,}, not {shuffles}.")
    chances = None if background is None else background / background.sum()
    rows = []
    with bar("contrast", total=len(targets), unit="words") as progress:
        for row, target in enumerate(targets):
            # A word's draws do not depend on which other words were asked for.
            random = np.random.default_rng([seed, crc32(target.encode())])
            counts = one[[row]], other[[row]]
            used = np.union1d(counts[0].indices, counts[1].indices)
            first, second = (np.zeros(len(used), np.int64) for _ in counts)
            for dense, sparse in zip((first, second), counts, strict=True):
                dense[np.searchsorted(used, sparse.indices)] = sparse.data
            rows.append(_test(first, second, None if chances is None else chances[used], shuffles, random))
            progress.update()
    columns = dict(zip(_COLUMNS, np.array(rows).reshape(-1, len(_COLUMNS)).T, strict=True))
    return columns | {"sample": columns["sample"].astype(np.int64), "p_corrected": benjamini_hochberg(columns["p"])}


def _test(
    first: np.ndarray, second: np.ndarray, chances: np.ndarray | None, shuffles: int, random: np.random.Generator
) -> tuple[float, ...]:
    """If the usages do not differ, the two samples are just one more random split of their own pool."""
    size = int(min(first.sum(), second.sum()))
    first, second = (random.multivariate_hypergeometric(counts, size) for counts in (first, second))
    drawn = np.flatnonzero(first + second)
    pool, chances = (first + second)[drawn], None if chances is None else chances[drawn]

    def similarities(halves: np.ndarray) -> np.ndarray:
        sides = [csr_array(_weighted(half, size, chances)) for half in (halves, pool - halves)]
        return np.stack([paired(measure, *sides) for measure in ("rap", "jaccard")])

    rap, jaccard = similarities(first[np.newaxis, drawn])[:, 0]
    step = max(_CELLS_AT_ONCE // len(pool), 1)
    splits = (random.multivariate_hypergeometric(pool, size, min(step, shuffles - n)) for n in range(0, shuffles, step))
    shuffled = np.hstack([similarities(halves) for halves in splits])
    as_unlike = np.count_nonzero(shuffled[0] <= rap + 1e-12)
    return rap, jaccard, size, *shuffled.mean(axis=1), (as_unlike + 1) / (shuffles + 1)


def _weighted(counts: np.ndarray, size: int, chances: np.ndarray | None) -> np.ndarray:
    return counts if chances is None else np.log(np.maximum(counts / size / chances, 1))
