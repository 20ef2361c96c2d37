from sqlpipe.cli.flags import Db, Format, Layout, SpaceName, Topn, Weighting, Word, reading
from sqlpipe.cli.output import note, print_frame


def explain(
    db: Db,
    space: SpaceName,
    word1: Word,
    word2: Word,
    topn: Topn = 10,
    weighting: Weighting = None,
    layout: Format = Layout.table,
) -> None:
    """Show the contexts that make two words similar, and those that part them.

    Example: sqlpipe explain my.duckdb verbs eat drink
    """
    with reading(db) as database:
        explained = database[space].explain(word1, word2, topn=topn, weighting=weighting or "ppmi")
    print_frame(explained, layout)
    note(f"The shares sum to the cosine, {explained['share'].sum():.4f}.")
