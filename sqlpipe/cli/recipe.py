import tomllib
from typing import Annotated

from typer import Argument

from sqlpipe.cli.flags import Format, Layout
from sqlpipe.cli.output import print_rows
from sqlpipe.errors import UsageError


def recipe(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="With none, list the bundled recipes.")] = None,
    layout: Format = Layout.table,
) -> None:
    """Print a bundled recipe, to copy and edit.

    Example: sqlpipe recipe verb-similarity > mine.toml
    """
    from sqlpipe.experiments.recipe import bundled, find_recipe
    from sqlpipe.readers.text import read_whole

    if name is None:
        rows = [(each, tomllib.loads(read_whole(path))["description"]) for each, path in bundled().items()]
        print_rows(["name", "description"], rows, layout)
    elif layout != Layout.table:
        raise UsageError("--format applies to the list of recipes, not to one recipe.")
    else:
        print(read_whole(find_recipe(name)), end="")
