"""The lemma and part of speech of a DMRS node."""

from functools import lru_cache

from sqlpipe.readers.batch import Word
from sqlpipe.readers.delphin.graph import Graph
from sqlpipe.readers.delphin.markup import without_markup

_POS_LETTERS = frozenset("nvajrscpqxud")
_UPOS_OF_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "p": "ADP", "q": "DET", "c": "CCONJ"}
_UPOS_OF_TAG_PREFIX = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "CD": "NUM"}
_NAMES = ("named", "named_n", "mofy", "dofw", "dofm", "season", "holiday", "yofc", "year_range", "era", "timezone_p")
_NUMBERS = ("card", "basic_card", "ord", "fraction", "numbered_hour", "basic_numbered_hour", "minute")
_UPOS_OF_CONSTANT = dict.fromkeys(_NAMES, "PROPN") | dict.fromkeys(_NUMBERS, "NUM")
_UNKNOWN_WORD = "_u_unknown"

QUANTIFIES = "quantifies"
MODIFIES_EVENT_OR_SCOPE = "modifies an event or a scope"


def node_functions(graph: Graph) -> dict[int, str]:
    """What the links tell about a node's part of speech, for the nodes where they tell something."""
    sort_of = dict(zip(graph.ids, graph.sorts, strict=True))
    functions = {}
    for start, role, post, end in graph.links:
        if role == "RSTR":
            functions[start] = QUANTIFIES
        elif role == "ARG1" and (sort_of[end] == "e" or post == "H" or post == "HEQ") and start not in functions:
            functions[start] = MODIFIES_EVENT_OR_SCOPE
    return functions


@lru_cache(maxsize=1 << 16)
def node_word(predicate: str, carg: str | None, sort: str | None, features: str | None, function: str | None) -> Word:
    predicate = without_markup(predicate) or predicate
    carg = without_markup(carg or "") or None
    if predicate.startswith("_"):
        lemma, xpos, pos = _analyse_surface(predicate)
    elif carg:
        lemma, xpos, pos = carg, None, _UPOS_OF_CONSTANT.get(predicate, "X")
    else:
        lemma, xpos, pos = predicate, None, "PRON" if predicate == "pron" else "X"
    if function == QUANTIFIES:
        pos = "DET"
    elif function == MODIFIES_EVENT_OR_SCOPE and xpos == "a":
        pos = "ADV"
    lemma = carg or lemma or predicate
    return Word(lemma, lemma, pos, xpos, features, predicate, carg, sort, _tense(features))


def _analyse_surface(predicate: str) -> tuple[str, str | None, str]:
    """Lemma, POS letter or tag, and UPOS."""
    if predicate.endswith(_UNKNOWN_WORD):
        body = predicate[1 : -len(_UNKNOWN_WORD)]
        word, slash, tag = body.rpartition("/")
        if not slash:
            return body, "u", "X"
        tag = tag.upper()
        return word, tag, _UPOS_OF_TAG_PREFIX.get(tag[:3]) or _UPOS_OF_TAG_PREFIX.get(tag[:2], "X")
    parts = predicate[1:].split("_")
    for index in range(1, len(parts)):
        if parts[index] in _POS_LETTERS:
            return "_".join(parts[:index]), parts[index], _UPOS_OF_LETTER.get(parts[index], "X")
    return parts[0], None, "X"


def _tense(features: str | None) -> str | None:
    return f"|{features or ''}".partition("|TENSE=")[2].partition("|")[0] or None
