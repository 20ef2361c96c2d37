"""The links of an MRS's DMRS, by the rules of `delphin.dmrs.from_mrs`. Predications are known by their index."""

from collections.abc import Sequence

from sqlpipe.readers.delphin.graph import FIRST_NODE_ID, Link

Arguments = tuple[tuple[str, str], ...]  # role and variable, without ARG0 and CARG


class Unsure(Exception):
    """The graph is odd in a way that only pydelphin can settle."""


def link_nodes(
    labels: Sequence[str],
    variables: Sequence[str | None],
    features: Sequence[str | None],
    arguments: Sequence[Arguments],
    qeqs: dict[str, str],
    top: str | None,
) -> tuple[list[Link], int | None]:
    """The links and the top node. `variables` holds each predication's ARG0, or None for a quantifier."""
    owner = last_owner = {variable: index for index, variable in enumerate(variables) if variable}
    if len(owner) + variables.count(None) < len(variables):
        # Of predications that share an ARG0, the first stands for it in scopes, but links end on the last.
        owner = {variable: variables.index(variable) for variable in last_owner}
    scopes: dict[str, list[int]] = {}
    for index, label in enumerate(labels):
        if label in scopes:
            scopes[label].append(index)
        else:
            scopes[label] = [index]

    head_of = {}
    shared_labels = []
    for label, members in scopes.items():
        if len(members) > 1:
            members = _representatives(members, owner, labels, arguments, scopes, qeqs)
            if len(members) > 1:
                members.sort(key=lambda index: _rank(variables[index], features[index]))
                shared_labels += [(FIRST_NODE_ID + i, "MOD", "EQ", FIRST_NODE_ID + members[0]) for i in members[1:]]
        head_of[label] = FIRST_NODE_ID + members[0]

    links = []
    for index, pairs in enumerate(arguments):
        for role, variable in pairs:
            if variable in owner:
                post = "EQ" if labels[owner[variable]] == labels[index] else "NEQ"
                links.append((FIRST_NODE_ID + index, role, post, FIRST_NODE_ID + last_owner[variable]))
            elif variable in qeqs:
                if qeqs[variable] in head_of:
                    links.append((FIRST_NODE_ID + index, role, "H", head_of[qeqs[variable]]))
            elif variable in head_of:
                links.append((FIRST_NODE_ID + index, role, "HEQ", head_of[variable]))
    return links + shared_labels, head_of.get(qeqs.get(top, top)) if top else None


def _representatives(
    members: list[int],
    owner: dict[str, int],
    labels: Sequence[str],
    arguments: Sequence[Arguments],
    scopes: dict[str, list[int]],
    qeqs: dict[str, str],
) -> list[int]:
    """The members of a scope that take as an argument no other member, and nothing that another member outscopes."""
    label = labels[members[0]]
    chosen = []
    for index in members:
        target_labels = []
        for _, variable in arguments[index]:
            if variable in owner:
                target = owner[variable]
                if labels[target] == label and target != index:
                    break
                target_labels.append(labels[target])
        else:
            if target_labels:
                others = [other for other in members if other != index]
                if not _labels_below(others, arguments, scopes, qeqs).isdisjoint(target_labels):
                    continue
            chosen.append(index)
    if not chosen:
        raise Unsure
    return chosen


def _labels_below(
    pending: list[int], arguments: Sequence[Arguments], scopes: dict[str, list[int]], qeqs: dict[str, str]
) -> set[str]:
    below: set[str] = set()
    while pending:
        for _, variable in arguments[pending.pop()]:
            label = variable if variable in scopes else qeqs.get(variable)
            if label in scopes:
                if label in below:
                    raise Unsure  # in a cycle, pydelphin's answer depends on where it enters
                below.add(label)
                pending += scopes[label]
    return below


def _rank(variable: str | None, features: str | None) -> int:
    """Quantifiers and instances head a scope first, then tensed events, then other events."""
    if variable is None or variable[0] == "x":
        return 0
    if variable[0] != "e":
        return 3
    listed = f"|{features}|"
    return 1 if "|TENSE=" in listed and "|TENSE=untensed|" not in listed else 2
