"""What MRX and DMRX share. Each graph is parsed alone, so the root may be missing and a graph may be ill-formed."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError

from sqlpipe.errors import InputError
from sqlpipe.readers.batch import Batch, Job
from sqlpipe.readers.delphin.collector import Collector
from sqlpipe.readers.delphin.cutting import items, jobs
from sqlpipe.readers.delphin.graph import TOO_DEEP, BadItem, Graph, check_size, malformed
from sqlpipe.readers.limits import MAX_NESTING
from sqlpipe.readers.text import Chunk

_COMMENT = re.compile(r"<!--(?:[^-]++|-(?!-))*+-->")
_PROLOG = rf"\s++|<\?[^<>]*+>|<!DOCTYPE[^<>\[]*+(?:\[[^\]]*+\]\s*+)?>|{_COMMENT.pattern}"
_FIRST_TAG = re.compile(rf"(?:{_PROLOG})*+<([\w-]++)[\s>/]")
_OUTSIDE_GRAPHS = re.compile(rf"(?:{_PROLOG}|</?d?mrs-list[^<>]*+>)*+")

Decoder = Callable[[Element], Graph]


def recognises(head: str, tag: str) -> bool:
    return _first_tag(head) in (tag, f"{tag}-list")


def read(stream: TextIO, tag: str, decode: Decoder) -> Iterator[Job]:
    return jobs(stream, _boundary(tag), partial(_parse, tag, decode), partial(_is_cut_off, tag))


def child(element: Element, path: str) -> Element:
    found = element.find(path)
    if found is None:
        raise BadItem(f"<{element.tag}> has no <{path}>")
    return found


def predicate_of(element: Element) -> str:
    """The predicate that the first child of an <ep> or a <node> spells out."""
    spelling = element[0]
    if spelling.tag != "realpred":
        if spelling.tag not in ("pred", "spred", "gpred"):
            raise BadItem(f"<{element.tag}> has no predicate")
        return (spelling.text or "").strip()
    return "_" + "_".join(filter(None, (spelling.attrib["lemma"], spelling.get("pos"), spelling.get("sense"))))


def _first_tag(text: str) -> str | None:
    first = _FIRST_TAG.match(text)
    return first[1] if first else None


def _boundary(tag: str) -> re.Pattern[str]:
    return re.compile(rf"</{tag}\s*+>|[>\s](?=<{tag}[\s>/])")


def _is_cut_off(tag: str, start: str, end: str) -> bool:
    # A cut inside a graph is that graph's reject.
    return _first_tag(start) == f"{tag}-list" and end.endswith(f"</{tag}>")


def _parse(tag: str, decode: Decoder, chunk: Chunk) -> Batch:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), chunk.text)
    if "<!ENTITY" in text:
        raise InputError("the XML declares entities, which are not supported")
    collector = Collector()
    for line, item in items(Chunk(text, chunk.first_line), _boundary(tag)):
        if not _OUTSIDE_GRAPHS.fullmatch(item):
            collector.add(partial(_graph, tag, decode), item.rstrip().removesuffix(f"</{tag}-list>"), line)
    return collector.finish()


def _graph(tag: str, decode: Decoder, text: str) -> Graph:
    from defusedxml.ElementTree import fromstring

    check_size(characters=len(text))
    with malformed("XML"):
        try:
            root = fromstring(text, forbid_dtd=True)
        except ParseError as error:
            raise BadItem(f"ill-formed or cut-off XML: {str(error).partition(': line')[0]}") from None
        if root.tag != tag:
            raise BadItem(f"expected <{tag}>, not <{root.tag}>")
        _check_depth(root)
        return decode(root)


def _check_depth(root: Element) -> None:
    level = [root]
    for _ in range(MAX_NESTING):
        if not (level := [below for element in level for below in element]):
            return
    raise BadItem(TOO_DEEP)
