from pathlib import Path
from typing import Annotated

from typer import Argument

from sqlpipe.cli.flags import Db, Dim, Eig, SpaceName, Weighting, reading
from sqlpipe.cli.output import note


def export(
    db: Db,
    space: SpaceName,
    out: Annotated[Path, Argument(help="Ends in .npz, .mtx, .parquet, .tsv, .csv or .vec.")],
    weighting: Weighting = None,
    dim: Dim = None,
    eig: Eig = None,
) -> None:
    """Write a space's weights, or with --dim (or to .vec) its vectors, for other tools.

    Example: sqlpipe export my.duckdb verbs verbs.npz
    """
    with reading(db) as database:
        written = database[space].export(out, weighting=weighting, dim=dim, eig=eig)
    note(f"Wrote {' and '.join(map(str, written))}.")
