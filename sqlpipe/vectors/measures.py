"""Similarity and inclusion between rows of weights, whose columns are in the order of their contexts' text."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array, issparse

from sqlpipe.errors import UsageError, did_you_mean
from sqlpipe.vectors import ranks
from sqlpipe.vectors.overlap import Overlap, canonical, overlap, ratio
from sqlpipe.vectors.ranks import rankings

__all__ = ["DIRECTIONAL", "MEASURES", "against", "paired", "rankings"]

Rows: TypeAlias = csr_array | np.ndarray

DIRECTIONAL = ("weeds", "clarke", "invcl")  # how far the left row is included in the right
MEASURES = ("cosine", "rap", "jaccard", "apsyn", "lin", "pds", *DIRECTIONAL)


def paired(
    measure: str,
    left: Rows,
    right: Rows,
    *,
    k: int = 100,
    l: int = 1000,  # noqa: E741 (the poster's name)
    context_totals: np.ndarray | None = None,
) -> np.ndarray:
    """Row i of `left` against row i of `right`. An empty row scores 0.

    `rap` looks for the top k contexts among the top l; `jaccard` and `apsyn` use the top l. `pds` takes counts,
    and `context_totals`, each column's count in the whole space. Only `cosine` takes dense vectors.
    """
    if left.shape != right.shape:
        raise ValueError(f"cannot pair rows of shapes {left.shape} and {right.shape}")
    return _scores(measure, left, right, k, l, context_totals)


def against(
    measure: str,
    row: Rows,
    matrix: Rows,
    *,
    k: int = 100,
    l: int = 1000,  # noqa: E741
    context_totals: np.ndarray | None = None,
) -> np.ndarray:
    """As `paired`, with `row` on the left of every row of `matrix`."""
    if row.shape not in ((matrix.shape[1],), (1, matrix.shape[1])):
        raise ValueError(f"expected one row of {matrix.shape[1]} columns, not shape {row.shape}")
    return _scores(measure, row, matrix, k, l, context_totals)


def _scores(measure: str, left: Rows, right: Rows, top: int, depth: int, totals: np.ndarray | None) -> np.ndarray:
    if measure not in MEASURES:
        raise UsageError(
            f"--measure: {measure!r} is not one of {', '.join(MEASURES)}.{did_you_mean(measure, MEASURES)}"
        )
    if min(top, depth) < 1:
        raise UsageError(f"k and l must be at least 1, not {top} and {depth}.")
    if not (issparse(left) and issparse(right)):
        if measure != "cosine":
            raise UsageError(f"--measure {measure} needs weighted contexts; reduced vectors take only cosine.")
        return _dense_cosine(np.atleast_2d(left), np.atleast_2d(right))
    if measure == "rap":
        shared = overlap(rankings(left, max(top, depth)), rankings(right, max(top, depth)))
        return ranks.reciprocal_average_precision(shared, top, depth)
    if measure in ("jaccard", "apsyn"):
        shared = overlap(rankings(left, depth), rankings(right, depth))
        return ranks.jaccard(shared) if measure == "jaccard" else ranks.apsyn(shared)
    shared = overlap(canonical(left), canonical(right))
    if measure == "cosine":
        return _cosine(shared)
    if any(rows.data.min(initial=0) < 0 for rows in (shared.left_rows, shared.right_rows)):
        raise UsageError(f"--measure {measure} needs a weighting with no negative weights.")
    if measure == "pds":
        return _pds(shared, totals)
    return {"lin": _lin, "weeds": _weeds, "clarke": _clarke, "invcl": _invcl}[measure](shared)


def _dense_cosine(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    def dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.einsum("...i,...i->...", first, second, dtype=np.float64)

    return ratio(dot(left, right), np.sqrt(dot(left, left) * dot(right, right))).clip(-1, 1)


def _cosine(shared: Overlap) -> np.ndarray:
    squares = shared.left_rows.power(2).sum(axis=1) * shared.right_rows.power(2).sum(axis=1)
    return ratio(shared.total(shared.left * shared.right), np.sqrt(squares)).clip(-1, 1)


def _lin(shared: Overlap) -> np.ndarray:
    """Lin 1998: the share of both rows' weight that lies in shared contexts."""
    return _share(
        shared.total(shared.left + shared.right), shared.left_rows.sum(axis=1) + shared.right_rows.sum(axis=1)
    )


def _pds(shared: Overlap, context_totals: np.ndarray | None) -> np.ndarray:
    """Melamud et al. 2014: √(p(u|v) p(v|u)). The two sums differ only in dividing by n(v) or by n(u)."""
    if context_totals is None or len(context_totals) != shared.right_rows.shape[1]:
        raise ValueError("pds needs context_totals, one for each column")
    both = shared.total(ratio(shared.left * shared.right, np.asarray(context_totals)[shared.column]))
    return ratio(both, np.sqrt(shared.left_rows.sum(axis=1) * shared.right_rows.sum(axis=1)))


def _weeds(shared: Overlap) -> np.ndarray:
    """Weeds precision: the share of the left row's weight that lies in shared contexts."""
    return _share(shared.total(shared.left), shared.left_rows.sum(axis=1))


def _clarke(shared: Overlap) -> np.ndarray:
    """ClarkeDE: the share of the left row's weight that the right row matches."""
    return _share(shared.total(np.minimum(shared.left, shared.right)), shared.left_rows.sum(axis=1))


def _invcl(shared: Overlap) -> np.ndarray:
    """Lenci and Benotto 2012: the left row is included in the right, and the right is not in the left."""
    backward = _share(shared.total(np.minimum(shared.left, shared.right)), shared.right_rows.sum(axis=1))
    return np.sqrt(_clarke(shared) * (1 - backward))


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Sums taken in another order differ in their last digit; full inclusions must tie at exactly 1."""
    share = ratio(part, whole)
    return np.where(share > 1 - 1e-12, 1.0, share)
