"""Small corpora written in a line, and a space's cells as a dict."""

from itertools import count

_numbers = count()


def conllu(*sentences):
    """Words are parted by spaces, and are lemma, lemma/UPOS or lemma/UPOS/head/label."""
    lines = []
    for sentence in sentences:
        for position, word in enumerate(sentence.split(), 1):
            lemma, pos, head, label = (*word.split("/"), *("NOUN", "_", "_")[word.count("/") :])
            lines.append("\t".join([str(position), lemma, lemma, pos, "_", "_", head, label, "_", "_"]))
        lines.append("")
    return "\n".join(lines) + "\n"


def clause(subject, verb, obj):
    return f"{subject}/NOUN/2/nsubj {verb}/VERB/0/root {obj}/NOUN/2/obj"


def load(db, *sentences, corpus="test"):
    path = db.path.with_name(f"sentences-{next(_numbers)}.conllu")
    path.write_text(conllu(*sentences), encoding="utf-8")
    return db.load(path, corpus=corpus)


def cells(db, space, view="counts"):
    return {(row[0], row[1]): row[2] for row in db.query(f"FROM {view}", space=space).iter_rows()}
