from typing import Annotated

from typer import Argument, Option

from sqlpipe.cli.flags import Db, writing
from sqlpipe.cli.output import note


def drop(
    db: Db,
    space: Annotated[str | None, Argument(help="The space to remove, with its results.")] = None,
    corpus: Annotated[str | None, Option(help="Remove this corpus instead.")] = None,
) -> None:
    """Remove a space or a corpus. The file keeps its size; `share` writes a compact one.

    Example: sqlpipe drop my.duckdb verbs
    """
    with writing(db) as database:
        database.drop(space, corpus=corpus)
    note(f"Dropped {space or corpus}.")
