from typing import Annotated, Any

from typer import Context, Option

from sqlpipe.cli.flags import Cluster, Db, Jobs, MemoryLimit, Scratch, SpaceName, writing
from sqlpipe.cli.output import note


def build(
    invocation: Context,
    db: Db,
    space: SpaceName,
    context: Annotated[
        str | None, Option(help="window, deps, joint, dmrs, frames, union, or a .sql file with your own SELECT.")
    ] = None,
    parts: Annotated[str | None, Option(help="For a union: its spaces and their weights, as deps,window:0.5.")] = None,
    corpus: Annotated[str | None, Option(help="Only these corpora, parted by commas.")] = None,
    documents: Annotated[
        str | None, Option(help="Only documents whose id matches this pattern, such as 'news-*'.")
    ] = None,
    metadata: Annotated[list[str] | None, Option(help="Only sentences with this KEY=VALUE. May be repeated.")] = None,
    unit: Annotated[
        str | None, Option(help="form, lemma, lemma-pos (the default) or predicate (the default for dmrs).")
    ] = None,
    pos: Annotated[str | None, Option(help="Classes of targets, from n,v,j,r,i,p,x. Default: all.")] = None,
    context_pos: Annotated[str | None, Option(help="Classes of contexts. Default: all; for joint, n.")] = None,
    skip_pos: Annotated[
        str | None, Option(help="Classes to skip as rare words are, so that --bridge closes their gaps.")
    ] = None,
    window: Annotated[int | None, Option(help="Places on each side. Default: 2.")] = None,
    relations: Annotated[
        str | None, Option(help="Only these: subj,obj or ARG1,ARG2/NEQ; obj:in for one direction.")
    ] = None,
    direction: Annotated[str | None, Option(help="both (the default), out or in.")] = None,
    labels: Annotated[
        bool | None, Option("--labels/--no-labels", help="Name the relation in a context. Default: for deps.")
    ] = None,
    bridge: Annotated[
        bool | None, Option("--bridge/--no-bridge", help="Reach over skipped words. Default: for dmrs.")
    ] = None,
    passives: Annotated[str | None, Option(help="active (the default: a passive's subject is obj) or surface.")] = None,
    carry: Annotated[
        bool | None,
        Option("--carry/--no-carry", help="Carry arguments through conjunction, control and relative clauses."),
    ] = None,
    function_words: Annotated[
        bool | None,
        Option(
            "--function-words/--no-function-words",
            help="Add determiners, auxiliaries, prepositions and particles as contexts.",
        ),
    ] = None,
    back_off: Annotated[
        bool | None, Option("--back-off/--no-back-off", help="Count each filler of a joint context alone too.")
    ] = None,
    adjective_rule: Annotated[
        str | None, Option(help="How dmrs tells attributive from predicative: tense (the default) or label.")
    ] = None,
    batched: Annotated[
        bool | None,
        Option("--batched/--no-batched", help="Your SELECT looks at one sentence at a time, so it may run in batches."),
    ] = None,
    min_count: Annotated[int | None, Option(help="Skip terms rarer than this. Default: 5.")] = None,
    min_target_count: Annotated[int | None, Option(help="A higher floor for targets alone.")] = None,
    drop_rarest: Annotated[
        float | None, Option(help="Skip the rarest terms that make up this share of the corpus.")
    ] = None,
    subsample: Annotated[float | None, Option(help="Subsample frequent terms at this threshold, such as 1e-5.")] = None,
    max_contexts: Annotated[int | None, Option(help="Keep only this many of the most frequent contexts.")] = None,
    cds: Annotated[float | None, Option(help="Context-distribution smoothing. Default: 0.75.")] = None,
    neg: Annotated[float | None, Option(help="Shift PMI by ln(neg). Default: 1.")] = None,
    seed: Annotated[int | None, Option(help="Seed of the subsampling. Default: 0.")] = None,
    replace: Annotated[bool, Option("--replace", help="Replace a space of this name.")] = False,
    refresh: Annotated[
        bool, Option("--refresh", help="Keep the space's options, except those given, and bring it up to date.")
    ] = False,
    cluster: Cluster = None,
    scratch: Scratch = None,
    jobs: Jobs = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Count contexts into a space.

    Example: sqlpipe build my.duckdb verbs --context deps --pos v --relations subj,obj
    """
    own = ("db", "space", "jobs", "memory_limit")
    options: dict[str, Any] = {key: value for key, value in invocation.params.items() if key not in own}
    options["metadata"] = metadata or None
    with writing(db, jobs, memory_limit) as database:
        built = database.build(space, **options).info()
    note("Space {space}: {targets:,} targets, {contexts:,} contexts, {cells:,} cells.".format_map(built))
