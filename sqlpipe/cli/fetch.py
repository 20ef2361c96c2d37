from typing import Annotated

from typer import Argument

from sqlpipe.cli.flags import Format, Layout
from sqlpipe.cli.output import note, print_rows


def fetch(
    names: Annotated[list[str] | None, Argument(metavar="[NAME]...", help="With none, list the catalogue.")] = None,
    layout: Format = Layout.table,
) -> None:
    """Download corpora and datasets of the catalogue. Their names also work wherever a path does.

    Example: sqlpipe fetch wescience simlex-999
    """
    from sqlpipe import catalogue

    if not names:
        columns = ["name", "kind", "description", *(() if layout == Layout.table else ("citation", "terms"))]
        print_rows(columns, ([getattr(entry, c) for c in columns] for entry in catalogue.entries().values()), layout)
        return
    rows = []
    for name in names:
        rows += [(name, str(path)) for path in catalogue.fetch(name)]
        note(f"{name}: {catalogue.entries()[name.lower()].credit}")
    print_rows(["name", "path"], rows, layout)
