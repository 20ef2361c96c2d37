"""UPOS for corpora that carry only Penn Treebank or TreeTagger tags."""

UPOS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905

_TAGS = {
    "ADJ": "JJ JJR JJS",
    "ADP": "IN TO RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC CONJ",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS PRT",
    "PRON": "PRP PRP$ PP PP$ WP WP$ EX",
    "PROPN": "NNP NNPS NP NPS",
    "PUNCT": "SENT HYPH NFP -LRB- -RRB- . , : ( ) `` '' \"",
    "SCONJ": "IN/THAT",
    "SYM": "$ #",
    "VERB": " ".join(stem + ending for stem in ("VB", "VH", "VV") for ending in ("", "D", "G", "N", "P", "Z")),
}
UPOS_OF_TAG = {tag: upos for upos, tags in _TAGS.items() for tag in tags.split()} | {upos: upos for upos in UPOS}
