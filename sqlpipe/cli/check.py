from sqlpipe.cli.flags import Db, Format, Jobs, Layout, MemoryLimit, reading
from sqlpipe.cli.output import print_frame
from sqlpipe.errors import StorageError


def check(db: Db, layout: Format = Layout.table, jobs: Jobs = None, memory_limit: MemoryLimit = None) -> None:
    """Test the stored data for lost, doubled or inconsistent rows.

    Example: sqlpipe check my.duckdb
    """
    with reading(db, jobs, memory_limit) as database:
        rules = database.check()
    print_frame(rules, layout)
    if broken := (rules["violations"] > 0).sum():
        raise StorageError(f"{db} breaks {broken} of {len(rules)} rules.")
