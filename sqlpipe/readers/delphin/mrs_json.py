"""MRS-JSON."""

from collections.abc import Iterator
from typing import Any, TextIO

from sqlpipe.readers.batch import Job
from sqlpipe.readers.delphin import json_items
from sqlpipe.readers.delphin.graph import Graph, check_size, normal_predicate


def recognises(head: str) -> bool:
    return json_items.representation(head) == "mrs"


def read(stream: TextIO) -> Iterator[Job]:
    return json_items.read(stream, "mrs", decode)


def decode(mrs: dict[str, Any] | str) -> Graph:
    from sqlpipe.readers.delphin import reference

    if isinstance(mrs, str):  # the web API's answer to mrs=simple
        return reference.simplemrs_graph(mrs)
    check_size(nodes=len(mrs["relations"]))
    # pydelphin puts predicates and names in normal form only when it reads SimpleMRS.
    for relation in mrs["relations"]:
        relation["predicate"] = normal_predicate(relation["predicate"])
        relation["arguments"] = _upper_keys(relation.get("arguments", {}))
    for variable in mrs.get("variables", {}).values():
        variable["properties"] = _upper_keys(variable.get("properties", {}))
    return reference.mrs_json_graph({"top": None, **mrs, "identifier": json_items.identifier(mrs)})


def _upper_keys(values: dict[str, Any]) -> dict[str, str]:
    return {name.upper(): str(value) if isinstance(value, int) else value for name, value in values.items()}
