"""The Python interface to a space."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sqlpipe.errors import NotFoundError, UsageError
from sqlpipe.handle import Handle, public
from sqlpipe.spaces.lexicon import find_targets
from sqlpipe.spaces.models import Lens, SpaceModel
from sqlpipe.spaces.plan import schema_of
from sqlpipe.spaces.stored import Matrix, StoredSpace
from sqlpipe.storage.session import Session

if TYPE_CHECKING:
    import polars as pl

    from sqlpipe.evaluation.evaluate import Evaluation


class Space(Handle):
    """Wherever there is a `dim`, SVD vectors are used if it is given, and the weighted contexts if not."""

    def __init__(self, session: Session, path: Path, name: str, *, read_only: bool) -> None:
        super().__init__(session, path, read_only=read_only)
        self.name, self.schema = name, schema_of(name)

    def __repr__(self) -> str:
        return f"<Space {self.name} of {self.path}>"

    @property
    def _stored(self) -> StoredSpace:
        return StoredSpace(self._session, self.name)

    @public
    def info(self) -> Mapping[str, Any]:
        """Its row of the view `spaces`: sizes, sparsity, settings and whether it is stale."""
        return self._session.table("main.spaces", space=self._stored.name)[0]

    @public
    def matrix(self, *, weighting: str = "ppmi") -> Matrix:
        stored = self._stored
        return Matrix(stored.weights(weighting), stored.targets, stored.contexts)

    @public
    def targets(self) -> list[str]:
        """The rows of `matrix` and `vectors`."""
        return self._stored.targets

    @public
    def vectors(self, *, dim: int | None = None, eig: float | None = None) -> np.ndarray:
        return self._stored.vectors(dim, eig)

    @public
    def svd(self, *, dim: int = 300, eig: float = 0.5, seed: int = 0) -> int:
        """Store U·Σ^eig of the PPMI matrix. Returns its dimensions, which a small matrix limits."""
        from sqlpipe.spaces.reduce import reduce

        self._require_writable("svd")
        Lens(dim=dim, eig=eig)
        return reduce(self._stored, dim=dim, eig=eig, seed=seed)

    @public
    def most_similar(
        self,
        word: str,
        *,
        topn: int | None = 10,
        weighting: str | None = None,
        measure: str | None = None,
        dim: int | None = None,
        eig: float | None = None,
    ) -> "pl.DataFrame":
        """Rows: target, similarity."""
        from sqlpipe.spaces import words

        words.check_topn(topn)
        model = SpaceModel(self._stored, Lens(weighting=weighting, measure=measure, dim=dim, eig=eig))
        return words.most_similar(model, find_targets(model.space, [word])[0], topn)

    @public
    def contexts(
        self,
        word: str,
        *,
        topn: int | None = 10,
        weighting: str = "ppmi",
        by_relation: bool = False,
        context: str | None = None,
        examples: int | None = None,
    ) -> "pl.DataFrame":
        """Rows: context, n, weight. With `examples`, a row for each of so many sentences behind each cell."""
        from sqlpipe.spaces import words

        words.check_topn(topn)
        stored = self._stored
        (target,) = find_targets(stored, [word])
        ranked = words.contexts(stored, target, weighting)
        if context is not None and (ranked := ranked.filter(context=context)).is_empty():
            raise NotFoundError(f"{target} has no {weighting} for the context {context!r}; try --weighting count.")
        shown = words.sketch(stored, ranked, topn) if by_relation else ranked[:topn]
        if examples is None:
            return shown
        if examples < 1:
            raise UsageError(f"--examples must be at least 1, not {examples}.")
        return words.with_examples(stored, target, shown, examples)

    @public
    def compare(
        self,
        word1: str,
        word2: str,
        *,
        weighting: str | None = None,
        measure: str | None = None,
        dim: int | None = None,
        eig: float | None = None,
    ) -> "pl.DataFrame":
        """One row: cosine, rap, jaccard, any other `measure`, and the two targets."""
        from sqlpipe.spaces import words

        model = SpaceModel(self._stored, Lens(weighting=weighting, measure=measure, dim=dim, eig=eig))
        return words.compare(model, *find_targets(model.space, [word1, word2]))

    @public
    def explain(self, word1: str, word2: str, *, topn: int | None = 10, weighting: str = "ppmi") -> "pl.DataFrame":
        """Rows: kind, context, weight1, weight2, share, distinctness. The shares sum to the cosine."""
        from sqlpipe.spaces import words

        words.check_topn(topn)
        stored = self._stored
        first, second = find_targets(stored, [word1, word2])
        return words.explain(stored, first, second, weighting, topn)

    @public
    def expect(
        self,
        verb: str,
        *,
        role: str = "obj",
        given: Mapping[str, str] | None = None,
        vectors: str | None = None,
        dim: int | None = None,
        eig: float | None = None,
        topn: int | None = 10,
    ) -> "pl.DataFrame":
        """The likely fillers of a role, `given` other roles' words. Rows: filler, fit, n, prototype."""
        from sqlpipe.evaluation.expect import expect
        from sqlpipe.spaces.words import check_topn

        check_topn(topn)
        return expect(SpaceModel(self._stored, Lens(dim=dim, eig=eig, vectors=vectors)), verb, role, given or {}, topn)

    @public
    def evaluate(
        self,
        dataset: str | PathLike[str],
        *,
        weighting: str | None = None,
        measure: str | None = None,
        dim: int | None = None,
        eig: float | None = None,
        vectors: str | None = None,
        oov: str = "skip",
        seed: int = 0,
        task: str | None = None,
        pos: str | None = None,
        score_column: str | int | None = None,
        encoding: str = "utf-8",
        store: bool | None = None,
    ) -> "Evaluation":
        """Score the space on a file or a dataset of the catalogue. A writable database keeps it in `results`."""
        from sqlpipe.evaluation.results import evaluate_named

        if store:
            self._require_writable("storing a result")
        model = SpaceModel(self._stored, Lens(weighting=weighting, measure=measure, dim=dim, eig=eig, vectors=vectors))
        reading = {"task": task, "pos": pos, "score_column": score_column, "encoding": encoding}
        store = not self.read_only if store is None else store
        return evaluate_named(self._session, model, dataset, oov=oov, seed=seed, store=store, **reading)

    @public
    def export(
        self,
        out: str | PathLike[str],
        *,
        weighting: str | None = None,
        dim: int | None = None,
        eig: float | None = None,
    ) -> list[Path]:
        """Write .npz, .mtx, .parquet, .tsv, .csv or .vec. Returns the files written."""
        from sqlpipe.spaces.export import export

        return export(self._stored, Path(out), Lens(weighting=weighting, dim=dim, eig=eig))
