"""What a call of `build` asks for, given the space of that name that may exist already."""

import json
from typing import Any

from sqlpipe.errors import UsageError
from sqlpipe.progress import log
from sqlpipe.spaces.plan import Plan, make_plan, space_name
from sqlpipe.spaces.settings import read_context
from sqlpipe.spaces.stored import StoredSpace
from sqlpipe.spaces.union import plan_union
from sqlpipe.storage.session import Session


def plan_request(session: Session, name: str, options: dict[str, Any], *, replace: bool, refresh: bool) -> Plan:
    if replace and refresh:
        raise UsageError("Give --replace or --refresh, not both.")
    name, context = space_name(name), options.pop("context", None)
    if refresh:
        if context is not None:
            raise UsageError("--context does not apply with --refresh, which keeps the space's own; use --replace.")
        entry = StoredSpace(session, name).entry
        kept = json.loads(entry["settings"])
        kind = kept.pop("context")
        # A built-in context is read afresh, so that a refresh takes in its corrections.
        context_sql = entry["context_sql"] if kind == "sql" else read_context(kind)[1]
        given = {key: value for key, value in options.items() if value is not None}
        return _plan(session, name, kind, context_sql, kept | given)
    if context is None:
        raise UsageError("--context is needed: window, deps, joint, dmrs, frames, union or a .sql file.")
    plan = _plan(session, name, *read_context(context), options)
    for entry in [] if replace else session.table("stored_spaces", space=name):
        if (entry["counts_key"], entry["settings"]) != (plan.counts_key, plan.settings.to_json()):
            raise UsageError(
                f"Space {name} already exists. Add --replace to replace it, or use --refresh to recount it."
            )
        log.warning("Space %s already exists, just as asked for; nothing was changed", name)
    return plan


def _plan(session: Session, name: str, kind: str, context_sql: str, options: dict[str, Any]) -> Plan:
    if kind == "union":
        return plan_union(session, name, options)
    return make_plan(session, name, kind, context_sql, options)
