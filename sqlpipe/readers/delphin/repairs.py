"""Rewriting real SimpleMRS that pydelphin refuses, or silently misreads, into what it reads."""

import re

BREAKS = r"\t-\r\x1c-\x1e\x85\u2028\u2029"  # the tab, and all that ends a line for pydelphin
_BREAK = re.compile(f"[{BREAKS}]")
_STRING = r'"(?:[^"\\]|\\.){0,500}"'
_ROLE_END = r"(?= ++[A-Z][\w.-]{0,50}: | *+\])"
_SPAN = r"<(?:-?\d++[:#]-?\d++|@\d++|\d++(?: ++\d++)*)>"
_TROUBLE = re.compile(
    rf"CARG: *+{_STRING}{_ROLE_END}"  # a sound constant, matched so that nothing inside it is
    rf'|CARG: *+"(?P<unescaped>.{{0,500}}?)"{_ROLE_END}'
    r'|CARG: ++(?P<unquoted>[^ "\]][^ \]]*+)'
    rf"""|\[ ++(?P<predicate>[^ "'][^ ]*?)(?=(?:{_SPAN})? ++(?:{_STRING} ++)?LBL:)"""
)


def repaired(mrs: str) -> str:
    """On one line, with every predicate and constant a well-formed string."""
    return _TROUBLE.sub(_quote, _BREAK.sub(" ", mrs))


def _quote(match: re.Match[str]) -> str:
    if match.lastgroup is None:
        return match[0]
    escaped = match[match.lastgroup].replace("\\", "\\\\").replace('"', '\\"')
    return f'[ "{escaped}"' if match.lastgroup == "predicate" else f'CARG: "{escaped}"'
