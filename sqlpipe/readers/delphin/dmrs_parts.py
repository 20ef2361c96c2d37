"""What the DMRS formats share, the conventions of old releases included."""

from collections.abc import Iterable, Mapping

from sqlpipe.readers.delphin.graph import Graph, Node, checked_graph, feature_text, normal_predicate

_TOP_LINK_START = 0
_OLD_VALUES = {"plus": "+", "minus": "-"}

RawLink = tuple[int, str | None, str, int]


def dmrs_node(
    node_id: int, predicate: str, carg: str | None, sortinfo: Mapping[str, str], start: int | None, end: int | None
) -> Node:
    values = {name.upper(): str(value).lower() for name, value in sortinfo.items()}
    sort = values.pop("CVARSORT", None) or None
    features = feature_text((name, _OLD_VALUES.get(value, value)) for name, value in values.items())
    return Node(node_id, normal_predicate(predicate), carg, sort, features, start, end)


def dmrs_graph(
    nodes: list[Node], raw_links: Iterable[RawLink], top: int | str | None, text: str | None, item: str | None
) -> Graph:
    has_node_zero = any(node.id == _TOP_LINK_START for node in nodes)
    links = []
    for start, role, post, end in raw_links:
        if start == _TOP_LINK_START and not (has_node_zero and role):
            top = end if top is None else top
        else:
            role = (role or "").upper()
            links.append((start, "MOD" if role in ("", "NIL") else role, post.upper(), end))
    return checked_graph(nodes, links, None if top is None else int(top), text, item)
