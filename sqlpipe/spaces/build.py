"""Building spaces: count in the workspace, then store each space in one transaction."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlpipe.errors import EmptySpaceError
from sqlpipe.spaces import layout
from sqlpipe.spaces.counting import Counter
from sqlpipe.spaces.plan import Plan
from sqlpipe.spaces.workspace import CATALOG as WORKSPACE
from sqlpipe.spaces.workspace import Workspace
from sqlpipe.storage import sqlfiles
from sqlpipe.storage.corpus import corpus_sources, require_corpus
from sqlpipe.storage.session import Session


def build(session: Session, plans: Sequence[Plan], counter: Counter) -> dict[str, EmptySpaceError]:
    """Bring these spaces up to date, sharing the passes over the corpus. Returns why some would be empty."""
    stored = {row["space"]: row for row in session.table("stored_spaces")}
    groups: dict[str, list[Plan]] = {}
    for plan in plans:
        if plan.name not in stored or stored[plan.name]["counts_key"] != plan.counts_key:
            groups.setdefault(plan.events_key, []).append(plan)
        elif stored[plan.name]["settings"] != plan.settings.to_json():
            _reweight(session, plan)
    if not groups:
        return {}
    empty: dict[str, EmptySpaceError] = {}
    require_corpus(session, "Counting", sorted({file_id for plan in plans for file_id, _ in plan.files}))
    with corpus_sources(session) as sources, Workspace.open(session, sources) as workspace:
        leaders = [group[0] for group in groups.values()]
        for plan in leaders:
            workspace.add(plan)
        counter.count_words(workspace, leaders)
        funnels = {plan.name: _choose_terms(workspace, plan) for plan in leaders}
        promising = [
            plan for plan in leaders if funnels[plan.name]["possible_targets"] or plan.settings.context == "sql"
        ]
        counter.count_events(workspace, promising)
        for leader, group in zip(leaders, groups.values(), strict=True):
            if leader not in promising or not _cut_and_store(workspace, group):
                empty |= {plan.name: EmptySpaceError(_why_empty(plan, funnels[leader.name])) for plan in group}
            session.execute(f"DROP SCHEMA {WORKSPACE}.{leader.schema} CASCADE")
    return empty


def _reweight(session: Session, plan: Plan) -> None:
    """Only cds or neg has changed. The views read them from `settings`, but vectors are of the old PPMI."""
    with session.transaction(), session.using(plan.schema):
        session.update("settings", {"cds": plan.settings.cds, "neg": plan.settings.neg})
        session.update("stored_spaces", {"settings": plan.settings.to_json()}, space=plan.name)
        layout.drop_vectors(session, plan.name)


def _choose_terms(workspace: Workspace, plan: Plan) -> dict[str, Any]:
    session = workspace.session
    with workspace.using(plan.schema):
        for table in ("terms", "forms"):
            session.execute(f"INSERT INTO {table} BY NAME\n{sqlfiles.read(f'build/{table}')}")
        funnel = session.rows("build/funnel")[0]
        session.execute("DROP TABLE partial_words")
    if funnel["terms"]:
        workspace.encode_terms(plan)
    return funnel


def _cut_and_store(workspace: Workspace, group: Sequence[Plan]) -> bool:
    session = workspace.session
    return all(cut_and_store(session, group[0].schema, plan) for plan in group)


def cut_and_store(session: Session, staged: str, plan: Plan) -> bool:
    """Store the space whose cells are the table `summed` of the workspace's schema `staged`, unless it has none."""
    with session.using(staged, WORKSPACE):
        session.delete("settings")
        session.insert("settings", plan.settings.row())
        for table in ("contexts", "targets", "cells"):
            session.execute(f"CREATE OR REPLACE TABLE {table} AS\n{sqlfiles.read(f'build/{table}')}")
        if plan.settings.context == "union":
            session.execute(f"INSERT INTO part_targets\n{sqlfiles.read('union/part_targets')}")
        sizes = session.rows("build/sizes")[0]
    if not sizes["cells"]:
        return False
    entry = {
        "space": plan.name,
        "context": plan.settings.context,
        "corpora": plan.settings.corpus and list(plan.settings.corpus),
        "settings": plan.settings.to_json(),
        "context_sql": plan.context_sql,
        "counts_key": plan.counts_key,
    }
    with session.transaction():
        layout.store_space(session, f"{WORKSPACE}.{staged}", entry | sizes, plan.files)
    return True


def _why_empty(plan: Plan, funnel: Mapping[str, int]) -> str:
    settings = plan.settings
    if not funnel["occurrences"]:
        chosen = settings.documents or settings.metadata
        cause = "no sentence matches --documents and --metadata" if chosen else "the corpus has only punctuation"
    elif not funnel["terms"]:
        cause = f"no term reaches --min-count {settings.min_count} (the highest count is {funnel['highest_frequency']})"
    elif not funnel["possible_targets"]:
        cause = f"none of the {funnel['terms']:,} terms that reach --min-count passes --pos and --min-target-count"
    elif settings.context == "sql":
        cause = "the SELECT yields no row whose word passes --min-count, --pos and --subsample"
    else:
        narrowing = ("relations", "context_pos", "skip_pos", "subsample", "pos")
        flags = ["--" + key.replace("_", "-") for key in narrowing if getattr(settings, key)] + ["--min-count"]
        what = "lexical verb has an argument" if settings.context == "joint" else "target has a context"
        cause = f"no {what} that passes {', '.join(flags)}"
    return f"Space {plan.name} would be empty, so nothing was stored: {cause}."
