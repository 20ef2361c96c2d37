from sqlpipe.cli.flags import Db, Dim, Eig, Format, Layout, Measure, SpaceName, Weighting, Word, reading
from sqlpipe.cli.output import print_frame


def compare(
    db: Db,
    space: SpaceName,
    word1: Word,
    word2: Word,
    weighting: Weighting = None,
    measure: Measure = None,
    dim: Dim = None,
    eig: Eig = None,
    layout: Format = Layout.table,
) -> None:
    """Give two words' cosine, RAP and Jaccard, and any other --measure. --dim affects only the cosine.

    Example: sqlpipe compare my.duckdb verbs eat devour
    """
    with reading(db) as database:
        print_frame(
            database[space].compare(word1, word2, weighting=weighting, measure=measure, dim=dim, eig=eig), layout
        )
