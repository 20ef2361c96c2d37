"""Truncated SVD of a sparse matrix, through the eigenvectors of the Gram matrix of its shorter side."""

import os
from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from sqlpipe.errors import UsageError
from sqlpipe.vectors.lanczos import smallest_size, top_eigenpairs
from sqlpipe.vectors.products import RowSlabs, gram_matrix

DENSE_UP_TO = 2_000
# A Gram matrix squares the values. These shares of the largest value are what each precision can then resolve.
FLOAT32_RESOLVES = 1e-2
NUMERICALLY_ZERO = 1e-6
NEGLIGIBLE_MASS = 1e-5  # a group of rows that owns a direction has squares that sum to 1


def truncated_svd(
    matrix: csr_array, dim: int, *, seed: int = 0, jobs: int | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The left singular vectors (float32, rows × k) and the values, descending, for k = min(dim, rows, columns).

    Signs are fixed by the largest entries. Past the matrix's rank, values and columns are zero. A row that is
    empty, or has no part in any of the k directions, is exactly zero. `jobs` threads share the sparse products.
    """
    if dim < 1:
        raise UsageError(f"--dim must be at least 1, not {dim}.")
    count = min(dim, *matrix.shape)
    vectors, values = np.zeros((matrix.shape[0], count), np.float32), np.zeros(count)
    core, rows, scale = _core(matrix)
    if core.nnz:
        jobs = jobs or _default_threads()
        with ThreadPoolExecutor(jobs) as pool:
            left, found = _decompose(core, min(count, *core.shape), seed, pool, jobs)
        _clear_unrepresented_rows(left, core)
        _fix_signs(left)
        vectors[rows, : len(found)] = left
        values[: len(found)] = found * scale
    return vectors, values


def _default_threads() -> int:
    """More than the cores, because idle BLAS threads spin for a while and would hold up an evenly split product."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(4 * cores, 64)


def _core(matrix: csr_array) -> tuple[csr_array, np.ndarray, float]:
    """The non-empty rows and columns, scaled so that squares cannot overflow; those rows' numbers; the scale."""
    core = csr_array(matrix, dtype=np.float64, copy=True)
    core.eliminate_zeros()
    scale = float(np.abs(core.data).max(initial=0))
    if not np.isfinite(scale):
        raise UsageError("the matrix holds a weight that is not a finite number.")
    rows = _fullest_first(np.diff(core.indptr))
    columns = _fullest_first(np.bincount(core.indices))
    core = core[rows]
    index_type = np.int32 if max(core.nnz, *core.shape) < 2**31 else np.int64
    new_column = np.zeros(core.shape[1], index_type)
    new_column[columns] = np.arange(len(columns))
    cells = (core.data / (scale or 1), new_column[core.indices], core.indptr.astype(index_type))
    return csr_array(cells, shape=(len(rows), len(columns))), rows, scale


def _fullest_first(cells: np.ndarray) -> np.ndarray:
    """This order keeps the most used part of a dense operand in the processor's cache."""
    return np.argsort(-cells, kind="stable")[: np.count_nonzero(cells)]


def _decompose(matrix: csr_array, count: int, seed: int, pool: Executor, jobs: int) -> tuple[np.ndarray, np.ndarray]:
    """Vectors and values of the directions that are not numerically zero."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide = matrix.T.tocsr() if is_tall else matrix
    if wide.shape[0] <= max(DENSE_UP_TO, smallest_size(count)):
        squares, vectors = np.linalg.eigh(gram_matrix(wide, pool, jobs))
        squares, vectors = squares[::-1][:count], vectors[:, ::-1][:, :count]
    else:
        squares, vectors = _lanczos(wide, count, np.float32, seed, pool, jobs)
        if squares[-1] < FLOAT32_RESOLVES**2 * squares[0]:
            squares, vectors = _lanczos(wide, count, np.float64, seed, pool, jobs)
    rank = np.count_nonzero(squares > NUMERICALLY_ZERO**2 * squares[0])
    values, vectors = np.sqrt(squares[:rank], dtype=np.float64), vectors[:, :rank]
    if is_tall:
        vectors = RowSlabs(matrix.astype(vectors.dtype), pool, jobs).times(vectors)
        vectors /= values
    return vectors.astype(np.float32, copy=False), values


def _lanczos(
    wide: csr_array, count: int, dtype: type[np.floating], seed: int, pool: Executor, jobs: int
) -> tuple[np.ndarray, np.ndarray]:
    wide = csr_array((wide.data.astype(dtype), wide.indices, wide.indptr), shape=wide.shape)
    forward, backward = RowSlabs(wide, pool, jobs), RowSlabs(wide.T.tocsr(), pool, jobs)
    return top_eigenpairs(
        lambda block: forward.times(backward.times(block)), wide.shape[0], count, dtype=dtype, seed=seed
    )


def _clear_unrepresented_rows(vectors: np.ndarray, matrix: csr_array) -> None:
    """Rows cut off from the rest by sharing no context are left with noise, which a cosine would magnify."""
    masses = np.einsum("ij,ij->i", vectors, vectors)
    if masses.min() > NEGLIGIBLE_MASS:
        return
    rows, nodes = matrix.shape[0], sum(matrix.shape)
    starts = np.pad(matrix.indptr, (0, matrix.shape[1]), mode="edge")
    _, parts = connected_components(csr_array((matrix.data, matrix.indices + rows, starts), shape=(nodes, nodes)))
    vectors[np.bincount(parts[:rows], masses)[parts[:rows]] <= NEGLIGIBLE_MASS] = 0


def _fix_signs(vectors: np.ndarray) -> None:
    sizes = np.abs(vectors)
    # The first of the nearly largest entries, so that rounding does not choose between two of opposite sign.
    leaders = np.argmax(sizes >= 0.99 * sizes.max(axis=0), axis=0)
    vectors *= np.sign(vectors[leaders, np.arange(len(leaders))])
