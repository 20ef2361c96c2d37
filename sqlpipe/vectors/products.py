"""Sparse products on several threads. scipy releases the GIL, and each row's sum is the same however rows are split."""

from concurrent.futures import Executor
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array


class RowSlabs:
    """A sparse matrix cut into runs of rows with about as many cells each."""

    def __init__(self, matrix: csr_array, pool: Executor, count: int) -> None:
        cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, count + 1)[1:-1])
        self._slabs = [matrix[start:stop] for start, stop in pairwise([0, *cuts, matrix.shape[0]])]
        self._pool = pool

    def times(self, dense: np.ndarray) -> np.ndarray:
        dense = np.ascontiguousarray(dense)
        return np.concatenate(list(self._pool.map(lambda slab: slab @ dense, self._slabs)))

    def times_sparse(self, other: csr_array) -> np.ndarray:
        return np.concatenate(list(self._pool.map(lambda slab: (slab @ other).toarray(), self._slabs)))


def gram_matrix(matrix: csr_array, pool: Executor, jobs: int) -> np.ndarray:
    """matrix · matrixᵀ as a dense array."""
    size = matrix.shape[0]
    columns = matrix.T.tocsr()
    # A column costs the square of its cells in a sparse product, so the fuller ones go through BLAS.
    is_full = np.diff(columns.indptr) > size / 16
    sparse, full = columns[~is_full], columns[is_full]
    gram = RowSlabs(sparse.T.tocsr(), pool, jobs).times_sparse(sparse)
    for start in range(0, full.shape[0], 2048):
        dense = full[start : start + 2048].toarray()
        gram += dense.T @ dense
    return gram
