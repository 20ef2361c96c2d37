"""A space's matrix or vectors in formats that other tools open."""

import json
from pathlib import Path

import numpy as np
import polars as pl

from sqlpipe.delimited import write_delimited
from sqlpipe.errors import UsageError
from sqlpipe.spaces.models import Lens
from sqlpipe.spaces.stored import StoredSpace, view_of
from sqlpipe.storage.warehouse import replacing

SUFFIXES = (".npz", ".mtx", ".parquet", ".tsv", ".csv", ".vec")


def export(space: StoredSpace, out: Path, lens: Lens) -> list[Path]:
    """Returns the files written: for scipy's formats, also NAME.labels.json with the rows' and columns' text."""
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES:
        raise UsageError(f"{out}: the name must end in one of {', '.join(SUFFIXES)}.")
    if suffix == ".vec" and lens.weighting not in (None, "ppmi"):
        raise UsageError("--weighting does not apply to .vec, which holds the SVD of the PPMI matrix.")
    if out.exists() and any(out.samefile(path) for path in space.session.files.values()):
        raise UsageError(f"{out} is the database itself.")
    vectors = space.vectors(lens.dim, lens.eig) if lens.dim is not None or suffix == ".vec" else None
    with replacing(out) as fresh:
        if suffix == ".vec":
            _write_vec(space, fresh, np.asarray(vectors))
        elif suffix in (".npz", ".mtx"):
            labels = _write_matrix(space, fresh, lens, vectors)
        else:
            _write_table(space, fresh, lens, vectors)
    if suffix not in (".npz", ".mtx"):
        return [out]
    with replacing(out.with_suffix(".labels.json")) as fresh:
        fresh.write_text(json.dumps(labels, ensure_ascii=False), encoding="utf-8")
    return [out, out.with_suffix(".labels.json")]


def _write_vec(space: StoredSpace, path: Path, vectors: np.ndarray) -> None:
    from sqlpipe.vectors.word2vec import write_word2vec

    # Readers of this format expect the commonest words first.
    order = np.argsort(-space.frequencies, kind="stable")
    write_word2vec(path, [space.targets[row] for row in order], vectors[order])


def _write_matrix(space: StoredSpace, path: Path, lens: Lens, vectors: np.ndarray | None) -> dict[str, list[str]]:
    from scipy import io, sparse

    matrix = space.weights(lens.weights) if vectors is None else sparse.csr_array(vectors)
    with path.open("wb") as file:
        if path.suffix.lower() == ".npz":
            sparse.save_npz(file, matrix)
        else:
            io.mmwrite(file, matrix, symmetry="general")
    return {"targets": space.targets, "contexts": space.contexts if vectors is None else _dimensions(vectors)}


def _write_table(space: StoredSpace, path: Path, lens: Lens, vectors: np.ndarray | None) -> None:
    is_parquet = path.suffix.lower() == ".parquet"
    if vectors is None:
        table = space.frame("read/named_cells", weighting=view_of(lens.weights))
        table = table.rename({"weight": "n" if lens.weights == "count" else lens.weights})
    elif is_parquet:
        table = pl.DataFrame({"target": space.targets, "vector": vectors})
    else:
        table = pl.DataFrame({"target": space.targets}).hstack(
            pl.DataFrame(vectors, _dimensions(vectors), orient="row")
        )
    if is_parquet:
        table.write_parquet(path)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        write_delimited(file, table.columns, table.iter_rows(), "," if path.suffix.lower() == ".csv" else "\t")


def _dimensions(vectors: np.ndarray) -> list[str]:
    return [f"d{number}" for number in range(1, vectors.shape[1] + 1)]
