from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sqlpipe.cli.flags import Db, Encoding, Format, Jobs, Layout, MemoryLimit, ScoreColumn, Seed, writing
from sqlpipe.cli.output import note, print_frame, print_records
from sqlpipe.errors import StorageError


def tune(
    db: Db,
    dataset: Annotated[str, Argument(metavar="DATASET", help="Similarity ratings: a file or a catalogue name.")],
    pos: Annotated[str | None, Option(help="The word class: n, v, j or r. Default: those of the dataset.")] = None,
    space: Annotated[
        str | None, Option(help="Search this labelled deps space. Default: one that is built for it, tune_POS.")
    ] = None,
    corpus: Annotated[str | None, Option(help="Only these corpora, parted by commas.")] = None,
    min_count: Annotated[int | None, Option(help="Skip terms rarer than this. Default: 5.")] = None,
    beam: Annotated[int, Option(help="Sets of relations kept at each step.")] = 3,
    folds: Annotated[int, Option(help="Folds of the cross-validation.")] = 5,
    reduce: Annotated[bool, Option("--svd/--no-svd", help="Try reductions too.")] = True,
    out: Annotated[Path, Option(help="The recipe to write.")] = Path("tuned.toml"),
    replace: Annotated[bool, Option("--replace", help="Replace that file if it exists.")] = False,
    score_column: ScoreColumn = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    layout: Format = Layout.table,
    jobs: Jobs = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Search for the relations, weighting and reduction that suit a dataset, and write them as a recipe.

    Example: sqlpipe tune my.duckdb simverb-dev --out verbs.toml
    """
    if out.exists() and (not replace or out.is_dir() or (db.exists() and out.samefile(db))):
        raise StorageError(f"{out} exists. Name another file with --out, or add --replace.")
    if not out.parent.is_dir():
        raise StorageError(f"{out}: the folder {out.parent} does not exist.")
    with writing(db, jobs, memory_limit) as database:
        found = database.tune(
            dataset,
            pos=pos,
            space=space,
            corpus=corpus,
            min_count=min_count,
            beam=beam,
            folds=folds,
            reduce=reduce,
            score_column=score_column,
            encoding=encoding,
            seed=seed,
        )
    found.save(out)
    summary = {"dataset": found.dataset, "cross_validated": found.score}
    summary |= {key: getattr(found, key) for key in ("low", "high", "baseline", "covered", "total")}
    if layout == Layout.table:
        print_frame(found.relations, layout)
        print()
        print_records([summary], layout)
    else:
        print_records([summary | row for row in found.relations.to_dicts()], layout)
    winner = found.winner
    reduction = f"{winner.dim} dimensions, eig {winner.eig:g}" if winner.dim else "no SVD"
    note(f"Wrote {out}: {len(winner.relations)} relations, cds {winner.cds:g}, neg {winner.neg:g}, {reduction}.")
