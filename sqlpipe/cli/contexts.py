from typing import Annotated

from typer import Option

from sqlpipe.cli.flags import Db, Format, Layout, SpaceName, Topn, Weighting, Word, reading
from sqlpipe.cli.output import print_frame


def contexts(
    db: Db,
    space: SpaceName,
    word: Word,
    topn: Topn = 10,
    weighting: Weighting = None,
    by_relation: Annotated[
        bool, Option("--by-relation", help="A word sketch: the top contexts of each relation.")
    ] = False,
    context: Annotated[str | None, Option(help="Only this context.")] = None,
    examples: Annotated[
        int | None, Option(min=1, help="Show up to so many sentences for each, as [[target]] and [context].")
    ] = None,
    layout: Format = Layout.table,
) -> None:
    """List the contexts that a word lives in.

    Example: sqlpipe contexts my.duckdb verbs eat --examples 2
    """
    with reading(db) as database:
        found = database[space].contexts(
            word, topn=topn, weighting=weighting or "ppmi", by_relation=by_relation, context=context, examples=examples
        )
    print_frame(found, layout)
