from typing import Annotated

from typer import Argument, Option

import sqlpipe
from sqlpipe.cli.flags import Cluster, Db, Encoding, Jobs, MemoryLimit, Scratch
from sqlpipe.cli.output import note


def load(
    db: Db,
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files, folders, catalogue names, or - for stdin.")],
    corpus: Annotated[str | None, Option(help="The corpus to put them in. Default: each path's name.")] = None,
    source_format: Annotated[str | None, Option("--from", help="The format. Default: told from the content.")] = None,
    encoding: Encoding = "utf-8",
    columns: Annotated[
        str | None, Option(help="Names of the columns: id, form, lemma, upos, xpos, feats, head, deprel or _.")
    ] = None,
    scheme: Annotated[
        str | None, Option(help="ud2, ud1, stanford, clearnlp, wacky or conll2009. Default: told from the labels.")
    ] = None,
    parser: Annotated[str | None, Option(help="Parse raw text with this spaCy model.")] = None,
    strict: Annotated[bool, Option("--strict", help="Stop at the first bad item.")] = False,
    replace: Annotated[bool, Option("--replace", help="Load files again, in place of their earlier versions.")] = False,
    cluster: Cluster = None,
    scratch: Scratch = None,
    leave_in_parquet: Annotated[
        bool, Option("--leave-in-parquet", help="With --cluster: keep the corpus in the scratch folder, not in DB.")
    ] = False,
    jobs: Jobs = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Load parsed or raw text, making the database if need be.

    Example: sqlpipe load my.duckdb corpus.conllu.gz
    """
    with sqlpipe.connect(db, jobs=jobs, memory_limit=memory_limit) as database:
        report = database.load(
            paths,
            corpus=corpus,
            format=source_format,
            encoding=encoding,
            columns=columns,
            scheme=scheme,
            parser=parser,
            strict=strict,
            replace=replace,
            cluster=cluster,
            scratch=scratch,
            leave_in_parquet=leave_in_parquet,
        )
    graphs = f", {report.nodes:,} nodes, {report.links:,} links" if report.nodes else ""
    skipped = f"; {report.skipped:,} skipped" if report.skipped else ""
    see = " (see the view rejects)" if report.rejects else ""
    note(
        f"Loaded {report.files:,} file{'s' * (report.files != 1)}: {report.sentences:,} sentences, "
        f"{report.tokens:,} tokens{graphs}; {report.rejects:,} rejected{see}{skipped}."
    )
