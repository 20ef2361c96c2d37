"""The distinct words of a chunk, from the cells that describe them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sqlpipe.readers.batch import table
from sqlpipe.readers.columns.grid import Grid, Indices
from sqlpipe.readers.columns.layout import Layout
from sqlpipe.readers.columns.tags import UPOS, UPOS_OF_TAG

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_NO_VALUE = ("_", "")
_NO_LEMMA = (*_NO_VALUE, "<unknown>", "@card@", "@ord@", "-PRON-")


def read_words(grid: Grid, lines: Indices, layout: Layout) -> tuple[NDArray[np.int32], pa.Table]:
    """Each line's word id, and the `words` table."""
    places = {f: i for f in ("form", "lemma", "upos", "xpos", "feats") if (i := layout.index(f)) is not None}
    first = min(places.values())
    word_ids, spans = grid.cells(lines, first, max(places.values()))
    if layout.vertical:
        for entity, character in _ENTITIES.items():
            spans = pc.replace_substring(spans, entity, character)
    cells = pc.split_pattern(spans, "\t")

    def column(field: str, missing: tuple[str, ...] = _NO_VALUE) -> pa.Array:
        if field not in places:
            return pa.nulls(len(spans), pa.string())
        values = pc.utf8_trim(pc.list_element(cells, places[field] - first), " ")
        return pc.if_else(pc.is_in(values, pa.array(missing)), None, values)

    form = pc.coalesce(column("form", ("",)), pc.list_element(cells, places["form"] - first))
    lemma = pc.coalesce(column("lemma", _NO_LEMMA), form)
    coarse, fine = column("upos"), column("xpos")
    words = table(
        "words",
        word_id=np.arange(len(spans), dtype=np.int32),
        form=form,
        lemma=lemma,
        pos=_upos(form, lemma, coarse, fine),
        xpos=fine,
        features=column("feats"),
    )
    return word_ids, words


def _upos(form: pa.Array, lemma: pa.Array, coarse: pa.Array, fine: pa.Array) -> pa.Array:
    coarse, fine = pc.ascii_upper(coarse), pc.ascii_upper(fine)
    given = pc.is_in(coarse, pa.array(UPOS))
    if pc.all(given).as_py():
        return coarse
    tags, meanings = pa.array(UPOS_OF_TAG.keys()), pa.array(UPOS_OF_TAG.values())
    pos = pc.coalesce(*(meanings.take(pc.index_in(tag, tags)) for tag in (coarse, fine)))
    # These tag sets do not tell the copula from a lexical verb.
    pos = pc.if_else(pc.and_(pc.equal(pos, "VERB"), pc.equal(pc.ascii_lower(lemma), "be")), "AUX", pos)
    tagged = pc.or_(pc.is_valid(coarse), pc.is_valid(fine))
    unknown = pc.if_else(pc.match_substring_regex(form, r"^\pP+$"), "PUNCT", pc.if_else(tagged, "X", None))
    return pc.if_else(given, coarse, pc.coalesce(pos, unknown))
