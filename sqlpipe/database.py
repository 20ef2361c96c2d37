"""The Python interface to a database. Each method matches a command, and imports what it needs when called."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, Unpack

from sqlpipe import machine
from sqlpipe.errors import NotFoundError, QueryError, UsageError, did_you_mean
from sqlpipe.handle import Handle, public
from sqlpipe.progress import log
from sqlpipe.space import Space
from sqlpipe.spaces.settings import BuildOptions
from sqlpipe.spaces.stored import StoredSpace
from sqlpipe.storage.query import Parameters, querying
from sqlpipe.storage.session import as_frame, explained
from sqlpipe.storage.warehouse import open_warehouse

if TYPE_CHECKING:
    import polars as pl

    from sqlpipe.evaluation.evaluate import Evaluation
    from sqlpipe.experiments.study import Study
    from sqlpipe.experiments.tune import Tuning
    from sqlpipe.spaces.counting import Counter
    from sqlpipe.storage.load import LoadReport

StrPath = str | PathLike[str]
Cluster = Any  # "local", the address of a Dask scheduler, or a distributed.Client


def connect(
    path: StrPath,
    *,
    read_only: bool = False,
    create: bool = True,
    jobs: int | None = None,
    memory_limit: str | None = None,
) -> "Database":
    """Open a database, making it if it is missing. A writer keeps every other program out until it closes."""
    file, limits = Path(path).expanduser(), machine.limits(jobs, memory_limit)
    with explained(file):
        return Database(
            open_warehouse(file, read_only=read_only, create=create, limits=limits), file, read_only=read_only
        )


class Database(Handle):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @public
    def close(self) -> None:
        self._session.close()

    @public
    def __getitem__(self, name: str) -> Space:
        stored = StoredSpace(self._session, name)
        if stored.is_stale:
            log.warning("Space %s is stale: the corpus has changed since it was built. Build it with --refresh.", name)
        return Space(self._session, self.path, stored.name, read_only=self.read_only)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.spaces()

    @public
    def spaces(self) -> list[str]:
        return sorted(row["space"] for row in self._session.table("stored_spaces"))

    @public
    def load(
        self,
        *paths: StrPath | Sequence[StrPath],
        corpus: str | None = None,
        format: str | None = None,
        encoding: str = "utf-8",
        columns: str | Sequence[str] | None = None,
        scheme: str | None = None,
        parser: str | None = None,
        strict: bool = False,
        replace: bool = False,
        cluster: Cluster = None,
        scratch: StrPath | None = None,
        leave_in_parquet: bool = False,
    ) -> "LoadReport":
        """Load files, folders, archives, profiles or catalogue corpora; "-" is standard input."""
        from sqlpipe.readers import formats
        from sqlpipe.readers.options import ReadOptions
        from sqlpipe.storage import load
        from sqlpipe.storage.requests import requests

        self._require_writable("load")
        if cluster is None and (scratch or leave_in_parquet):
            raise UsageError("--scratch and --leave-in-parquet apply only with --cluster.")
        named = tuple(columns.replace(",", " ").split() if isinstance(columns, str) else columns or ())
        options = ReadOptions(format=format and format.lower(), encoding=encoding, columns=named or None, parser=parser)
        formats.check_options(options)
        load.check_scheme(scheme)
        arguments = [each for path in paths for each in ([path] if isinstance(path, str | PathLike) else path)]
        with TemporaryDirectory(prefix=".sqlpipe-input-", dir=self.path.parent) as spool:
            asked = requests(arguments, corpus, options, Path(spool))
            if cluster is None:
                pending = load.still_to_load(self._session, asked, replace=replace)
                loaded = load.load_here(self._session, pending, options, scheme=scheme, strict=strict)
            else:
                from sqlpipe.cluster.load import load_on_cluster

                loaded = load_on_cluster(
                    self._session,
                    asked,
                    options,
                    cluster=cluster,
                    scratch=scratch,
                    scheme=scheme,
                    strict=strict,
                    replace=replace,
                    leave_in_parquet=leave_in_parquet,
                )
        if loaded and (stale := [row["space"] for row in self._session.table("spaces", stale=True)]):
            log.warning("Now stale, until built with --refresh: %s", ", ".join(sorted(stale)))
        return load.report(self._session, loaded, skipped=len(asked) - len(loaded))

    @public
    def build(
        self,
        name: str,
        *,
        replace: bool = False,
        refresh: bool = False,
        cluster: Cluster = None,
        scratch: StrPath | None = None,
        **options: Unpack[BuildOptions],
    ) -> Space:
        """Count a space. `refresh` keeps its stored options, except those given, and takes in the current corpus."""
        from sqlpipe.spaces.build import build
        from sqlpipe.spaces.request import plan_request
        from sqlpipe.spaces.union import UnionPlan, build_union

        self._require_writable("build")
        plan = plan_request(self._session, name, dict(options), replace=replace, refresh=refresh)
        if isinstance(plan, UnionPlan):
            if cluster is not None or scratch is not None:
                raise UsageError("--cluster and --scratch do not apply to a union, which counts nothing.")
            build_union(self._session, plan)
            return self[name]
        with self._counter(cluster, scratch) as counter:
            for error in build(self._session, [plan], counter).values():
                raise error
        return self[name]

    @public
    def run(
        self,
        recipe: StrPath,
        *,
        corpus: str | Sequence[str] | None = None,
        settings: BuildOptions | None = None,
        replace: bool = False,
        cluster: Cluster = None,
        scratch: StrPath | None = None,
    ) -> "Study":
        """Run a bundled recipe or a TOML file. What is already built or scored is not done again.

        `settings` take the place of the recipe's own in every space that they apply to.
        """
        from sqlpipe.experiments.recipe import read_recipe
        from sqlpipe.experiments.run import run_recipe

        self._require_writable("run")
        asked = read_recipe(recipe, {**(settings or {}), **({"corpus": corpus} if corpus else {})})
        with self._counter(cluster, scratch) as counter:
            return run_recipe(self._session, asked, counter, replace=replace)

    @public
    def tune(
        self,
        dataset: StrPath,
        *,
        pos: str | None = None,
        space: str | None = None,
        corpus: str | Sequence[str] | None = None,
        min_count: int | None = None,
        beam: int = 3,
        folds: int = 5,
        reduce: bool = True,
        score_column: str | int | None = None,
        encoding: str = "utf-8",
        seed: int = 0,
    ) -> "Tuning":
        """Search the relations of `space`, or of a space tune_POS that is counted once and then reused."""
        from sqlpipe.evaluation.benchmark import open_benchmark
        from sqlpipe.experiments.tune import check_request, tune

        benchmark = open_benchmark(dataset, pos=pos, score_column=score_column, encoding=encoding)
        check_request(benchmark, beam=beam, folds=folds)
        if space is None:
            classes = sorted({c for item in benchmark.dataset.items for each in item.classes for c in each or "nvjr"})
            counted: dict[str, Any] = {
                "context": "deps",
                "function_words": True,
                "corpus": corpus,
                "min_count": min_count,
            }
            space = self.build("tune_" + "".join(classes), replace=True, pos=classes or None, **counted).name
        elif corpus or min_count is not None:
            raise UsageError("--corpus and --min-count do not apply with --space, which has its own.")
        stored = StoredSpace(self._session, self[space].name)
        return tune(stored, benchmark, beam=beam, folds=folds, reduce=reduce, seed=seed)

    @public
    def contrast(
        self,
        space1: str,
        space2: str,
        *words: str,
        weighting: str | None = None,
        min_count: int = 1,
        balance: bool = False,
        shuffles: int | None = None,
        seed: int = 0,
        distinctive: int = 0,
    ) -> "pl.DataFrame":
        """How alike each word's contexts are in two spaces. Rows: target, n1, n2, rap, jaccard, and more on request."""
        from sqlpipe.evaluation.contrast import contrast

        first, second = (StoredSpace(self._session, self[name].name) for name in (space1, space2))
        return contrast(
            first,
            second,
            words,
            weighting=weighting,
            min_count=min_count,
            balance=balance,
            shuffles=shuffles,
            seed=seed,
            distinctive=distinctive,
        )

    @public
    def report(
        self, out: StrPath, *, spaces: Sequence[str] | None = None, words: int = 200, plots: StrPath | None = None
    ) -> list[Path]:
        """Write one self-contained page, and its plots into the folder `plots`. Returns the files written."""
        from sqlpipe.report.page import write_report

        return write_report(self._session, Path(out), spaces=spaces, words=words, plots=Path(plots) if plots else None)

    @public
    def query(
        self, sql: str, params: Parameters = None, *, space: str | None = None, write: bool = False
    ) -> "pl.DataFrame":
        """With `space`, bare names such as ppmi mean that space's views. No query can reach another file."""
        import polars as pl

        with querying(self._session, sql, params, schema=self._schema(space), write=write) as result:
            try:
                return pl.DataFrame() if result is None else as_frame(result)
            except pl.exceptions.PolarsError as error:
                raise QueryError(f"The result does not fit a polars frame: {error}") from None

    @contextmanager
    def stream(
        self, sql: str, params: Parameters = None, *, space: str | None = None, write: bool = False
    ) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
        """As `query`, but yields the column names and an iterator of rows, for results larger than memory."""
        with (
            explained(self.path),
            querying(self._session, sql, params, schema=self._schema(space), write=write) as result,
        ):
            yield ([], iter(())) if result is None else (result.columns, iter(result.iter_rows()))

    @public
    def info(self) -> Mapping[str, "pl.DataFrame"]:
        """The views corpora, spaces and results."""
        return {
            view: as_frame(self._session.select(f"FROM {view} ORDER BY ALL"))
            for view in ("corpora", "spaces", "results")
        }

    @public
    def drop(self, space: str | None = None, *, corpus: str | None = None) -> None:
        """Remove a space with its results, or a corpus. The file keeps its size and may keep the text."""
        from sqlpipe.evaluation.results import remove_results
        from sqlpipe.spaces.layout import remove_space
        from sqlpipe.storage.load import remove_files

        self._require_writable("drop")
        if (space is None) == (corpus is None):
            raise UsageError("Name either a space or a --corpus to drop.")
        with self._session.transaction():
            if space is not None:
                name = StoredSpace(self._session, space).name
                remove_space(self._session, name)
                remove_results(self._session, space=name)
            elif files := self._session.table("stored_files", corpus=corpus):
                remove_files(self._session, [file["file_id"] for file in files])
            else:
                known = [row["corpus"] for row in self._session.table("corpora")]
                raise NotFoundError(f"No corpus is named {corpus!r}.{did_you_mean(str(corpus), known)}")

    @public
    def check(self) -> "pl.DataFrame":
        """Each rule that the stored data must keep, with the number of its violations."""
        from sqlpipe.storage.checks import check

        return check(self._session)

    @public
    def share(
        self, out: StrPath, *, spaces: Sequence[str] | None = None, corpus: bool = True, replace: bool = False
    ) -> Path:
        """Write a compact copy with no local path in it; with `corpus=False`, also with no sentence or token."""
        from sqlpipe.storage.share import share

        # The copy needs a connection of its own, and a file can be open only once.
        self._session.close()
        try:
            with explained(out):
                chosen = [spaces] if isinstance(spaces, str) else spaces
                share(self.path, Path(out), chosen, corpus=corpus, replace=replace, limits=self._session.limits)
        finally:
            self._session.reopen()
        return Path(out)

    @public
    def evaluate_vectors(
        self, path: StrPath, dataset: StrPath, *, measure: str | None = None, **options: Any
    ) -> "Evaluation":
        """Score a word2vec file from elsewhere. The options are those of `Space.evaluate` that concern the dataset."""
        from sqlpipe.evaluation.results import evaluate_named
        from sqlpipe.spaces.models import file_model

        options.setdefault("store", not self.read_only)
        return evaluate_named(self._session, file_model(Path(path), measure), dataset, **options)

    def _counter(self, cluster: Cluster, scratch: StrPath | None) -> "AbstractContextManager[Counter]":
        if cluster is not None:
            from sqlpipe.cluster.counting import cluster_counter

            return cluster_counter(self._session, cluster, scratch)
        if scratch is not None:
            raise UsageError("--scratch applies only with --cluster.")
        from sqlpipe.spaces.counting import LocalCounter

        return nullcontext(LocalCounter())

    def _schema(self, space: str | None) -> str:
        return "main" if space is None else self[space].schema
