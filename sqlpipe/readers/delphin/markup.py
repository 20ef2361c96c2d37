"""WeScience mark-up: `⌊>anchor>⌋`, `⌊=Heading¦2=⌋`, `⌊λshown¦argument¦Templateλ⌋`."""

import re
from itertools import accumulate, chain

# Tags come off one by one, as a pair often spans sentences or words. A mathematical floor, ⌊x⌋, stays.
_SIGN = r"(?:[^\w\s⌊⌋]|[_δλπτ])"
_TAG = re.compile(f"(⌊{_SIGN}|{_SIGN}⌋)")
_TAG_OR_ARGUMENTS = re.compile(rf"(¦.*?(?:[λ=]⌋|\Z)|⌊{_SIGN}|{_SIGN}⌋)", re.DOTALL)


def has_markup(text: str) -> bool:
    return "⌊" in text or "⌋" in text


def without_markup(text: str) -> str:
    return "".join(_parts(text)[::2]) if has_markup(text) else text


def without_markup_and_origins(text: str) -> tuple[str, list[int]]:
    """The clean text, and where each of its characters stood: spans count the mark-up."""
    parts = _parts(text)
    edges = [0, *accumulate(map(len, parts))]
    return "".join(parts[::2]), list(chain.from_iterable(map(range, edges[::2], edges[1::2])))


def _parts(text: str) -> list[str]:
    """Text and mark-up by turns."""
    has_arguments = "¦" in text and ("λ⌋" in text or "=⌋" in text or "⌊λ" in text)
    return (_TAG_OR_ARGUMENTS if has_arguments else _TAG).split(text)
