from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sqlpipe.cli.flags import Db, Jobs, MemoryLimit, reading
from sqlpipe.cli.output import note


def share(
    db: Db,
    out: Annotated[Path, Argument(help="The copy to write.")],
    space: Annotated[
        list[str] | None, Option(help="Only this space, and the files that it counts. May be repeated.")
    ] = None,
    corpus: Annotated[bool, Option("--corpus/--no-corpus", help="Include the sentences and tokens.")] = True,
    replace: Annotated[bool, Option("--replace", help="Replace OUT if it exists.")] = False,
    jobs: Jobs = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Write a compact copy for a collaborator with any DuckDB client.

    Example: sqlpipe share my.duckdb verbs.duckdb --space verbs --no-corpus
    """
    spaces = [name.strip() for names in space or () for name in names.split(",")]
    with reading(db, jobs, memory_limit) as database:
        database.share(out, spaces=spaces or None, corpus=corpus, replace=replace)
    note(f"Wrote {out} ({out.stat().st_size / 1e6:,.1f} MB).")
