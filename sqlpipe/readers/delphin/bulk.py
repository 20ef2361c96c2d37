"""A fast, strict reader of SimpleMRS as parsers write it. It gives up on anything else, which pydelphin then reads."""

import re
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from sqlpipe.readers.delphin.bulk_links import Arguments, Unsure, link_nodes
from sqlpipe.readers.delphin.graph import (
    FIRST_NODE_ID,
    MAX_GRAPH_CHARACTERS,
    Graph,
    feature_text,
    normal_predicate,
    offset,
)
from sqlpipe.readers.delphin.repairs import BREAKS
from sqlpipe.readers.limits import MAX_NESTING


def _compile(pattern: str) -> re.Pattern[str]:
    """In these patterns `~` is the gap between two tokens."""
    return re.compile(pattern.replace("~", r"[ \n]++"), re.ASCII | re.DOTALL)


_STRING = rf'"[^"\\{BREAKS}]*+(?:\\[^{BREAKS}][^"\\{BREAKS}]*+)*"'
_PREDICATE = rf"""[^ "'<[{BREAKS}][^ <{BREAKS}]*+|"[^ "'\\{BREAKS}][^"\\{BREAKS}]*+\""""
_VARIABLE = r"[xeiuph]\d{1,9}"
_PROPERTIES = r"\[[^]]*+\]"
_NAME = r"(?!LBL:|CARG:)[A-Z][A-Z0-9.-]*+"

_HEAD = _compile(
    rf"[ \n]*+\[~(?:<-?\d{{1,9}}:-?\d{{1,9}}>~)?(?:({_STRING})~)?(?:L?TOP:~(h\d++)~)?"
    rf"(?:INDEX:~({_VARIABLE})~(?:({_PROPERTIES})~)?)?RELS:~<~"
)
# The last alternative takes all that follows the last predication, so `findall` can skip nothing.
_PREDICATION = _compile(
    rf"\[~({_PREDICATE})(?:<(-?\d{{1,9}}):(-?\d{{1,9}})>)?~LBL:~(h\d++)~"
    rf"(?:CARG:~({_STRING})~)?ARG0:~(([xeiup])\d{{1,9}})~(?:({_PROPERTIES})~)?"
    rf"([^][]*+(?:{_PROPERTIES}[^][]*+)*)\]~|(.+)"
)
_TAIL = _compile(
    r">~(?:HCONS:~<~((?:h\d++~qeq~h\d++~)*)>~)?"
    rf"(?:ICONS:~<~((?:{_VARIABLE}~(?:{_PROPERTIES}~)?[a-z-]++~{_VARIABLE}~(?:{_PROPERTIES}~)?)*)>~)?\][ \n]*+"
)
_ARGUMENT = _compile(rf"CARG:~({_STRING})~|({_NAME}):~({_VARIABLE})~(?:({_PROPERTIES})~)?|(.+)")
_DESCRIBED_VARIABLE = _compile(rf"({_VARIABLE})~({_PROPERTIES})")
_PROPERTY_LIST = _compile(rf"\[~[a-z]~(?:{_NAME}:~[A-Za-z0-9+*-][\w+*-]*+~)*\]")
_ESCAPE = re.compile(r"\\(.)")

# Corpora repeat the same few thousand predicates, property lists and argument lists.
_remembered = lru_cache(maxsize=1 << 16)
_predicate = _remembered(normal_predicate)
_offset = _remembered(offset)


class _Roles(NamedTuple):
    """A predication from after its ARG0."""

    arguments: Arguments
    described: tuple[tuple[str, str | None], ...]  # variables whose properties are given here, with their features
    carg: str | None
    is_quantifier: bool


def bulk_graph(mrs: str) -> Graph | None:
    """The DMRS that pydelphin would make of this MRS, or None."""
    try:
        return _graph(mrs)
    except Unsure:
        return None


def _graph(mrs: str) -> Graph:
    head = len(mrs) <= MAX_GRAPH_CHARACTERS and _HEAD.match(mrs)
    if not head:
        raise Unsure
    found = _PREDICATION.findall(mrs, head.end())
    tail = found and _TAIL.fullmatch(found.pop()[-1])
    # A graph of this size can pass no limit, so all limits are checked on the slow path.
    if not tail or not 0 < len(found) <= MAX_NESTING:
        raise Unsure
    text, top, index, index_properties = head.groups()
    hcons, icons = tail.groups("")
    predicates, starts, ends, labels, early_cargs, variables, sorts, properties, roles, _ = zip(*found, strict=True)
    arguments, described, late_cargs, is_quantifier = zip(*map(_roles, roles), strict=True)

    descriptions = [*filter(itemgetter(1), zip(variables, map(_features, properties), strict=True))]
    for pairs in filter(None, described):
        descriptions += pairs
    if index_properties:
        descriptions.append((index, _features(index_properties)))
    if "[" in icons:
        descriptions += [(variable, _features(listed)) for variable, listed in _DESCRIBED_VARIABLE.findall(icons)]
    features_of = dict(descriptions)
    if len(features_of) < len(descriptions) and len(features_of) < len(set(descriptions)):
        raise Unsure  # pydelphin merges differing lists

    # A quantifier binds its ARG0, and takes neither its sort nor its properties.
    own = [None if bound else variable for variable, bound in zip(variables, is_quantifier, strict=True)]
    features = list(map(features_of.get, own))
    handles = hcons.split()
    qeqs = dict(zip(handles[::3], handles[2::3], strict=True))
    links, top_node = link_nodes(labels, own, features, arguments, qeqs, top)
    cargs = late_cargs
    if any(early_cargs):
        if any(late is not None for late in late_cargs):
            raise Unsure
        cargs = tuple(_unquote(carg) if carg else None for carg in early_cargs)
    return Graph(
        range(FIRST_NODE_ID, FIRST_NODE_ID + len(found)),
        list(map(_predicate, predicates)),
        cargs,
        [variable and sort for variable, sort in zip(own, sorts, strict=True)],
        features,
        list(map(_offset, starts)),
        list(map(_offset, ends)),
        links,
        top_node,
        (text and _unquote(text)) or None,
    )


@_remembered
def _roles(text: str) -> _Roles:
    arguments = {}
    described = []
    carg = None
    for constant, role, variable, properties, unread in _ARGUMENT.findall(text):
        if unread or role == "ARG0":
            raise Unsure
        if constant:
            carg = _unquote(constant)
            continue
        arguments[role] = variable
        if properties:
            described.append((variable, _features(properties)))
    return _Roles(tuple(arguments.items()), tuple(described), carg, "RSTR" in arguments)


@_remembered
def _features(properties: str) -> str | None:
    if properties and not _PROPERTY_LIST.fullmatch(properties):
        raise Unsure
    tokens = properties.replace(":", "").split()[2:-1]
    return feature_text(zip(tokens[::2], tokens[1::2], strict=True))


def _unquote(string: str) -> str:
    return _ESCAPE.sub(r"\1", string[1:-1]) if "\\" in string else string[1:-1]
