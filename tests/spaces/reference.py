"""The definitions of docs/contexts.md in plain Python, sharing no code with sqlpipe."""

from collections import Counter, defaultdict
from math import log

CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j", "ADV": "r", "ADP": "i", "PRON": "p"}


def conllu_sentences(path):
    """Each sentence as (lemma, UPOS) pairs, without punctuation."""
    blocks = path.read_text("utf-8").split("\n\n")
    rows = [[line.split("\t") for line in block.split("\n") if line.split("\t")[0].isdigit()] for block in blocks]
    return [
        [((row[1] if row[2] == "_" else row[2]).lower(), row[3]) for row in sentence if row[3] != "PUNCT"]
        for sentence in rows
        if sentence
    ]


def skipped_terms(sentences, min_count, drop_rarest=0.0):
    frequencies = Counter(term for sentence in sentences for term in sentence)
    skipped, mass = {term for term, n in frequencies.items() if n < min_count}, 0
    for term, n in sorted(frequencies.items(), key=lambda item: (item[1], item[0])):
        if (mass := mass + n) <= drop_rarest * frequencies.total():
            skipped.add(term)
    return skipped


def window_counts(sentences, size, skipped, bridge):
    counts = Counter()
    for sentence in sentences:
        words = [term for term in sentence if term not in skipped] if bridge else sentence
        for i, target in enumerate(words):
            for j, context in enumerate(words):
                if 0 < abs(i - j) <= size and not {target, context} & skipped:
                    counts[target, context] += 1
    return counts


def neighbour_counts(terms, links, is_skipped, *, bridge, direction="both", first_link=lambda label: True):
    """Of one graph. `terms` maps node to term; `links` are (from, label, to)."""
    steps = defaultdict(list)
    for start, label, end in links:
        if direction != "in":
            steps[start].append((label, end))
        if direction != "out":
            steps[end].append((label, start))
    counts = Counter()
    for node in (node for node in terms if not is_skipped(node)):
        waiting, reached = [end for label, end in steps[node] if first_link(label)], {node}
        while waiting:
            if (other := waiting.pop()) in reached:
                continue
            reached.add(other)
            if not is_skipped(other):
                counts[terms[node], terms[other]] += 1
            elif bridge:
                waiting += [end for _, end in steps[other]]
    return counts


def marginals(counts):
    targets, contexts = Counter(), Counter()
    for (target, context), n in counts.items():
        targets[target] += n
        contexts[context] += n
    return targets, contexts


def cut(counts, max_contexts):
    _, contexts = marginals(counts)
    kept = set(sorted(contexts, key=lambda context: (-contexts[context], context))[:max_contexts])
    return {cell: n for cell, n in counts.items() if cell[1] in kept}


def ppmi(counts, cds, neg):
    targets, contexts = marginals(counts)
    smoothed = sum(n**cds for n in contexts.values())
    weights = {(t, c): log(n * smoothed / (targets[t] * contexts[c] ** cds) / neg) for (t, c), n in counts.items()}
    return {cell: weight for cell, weight in weights.items() if weight > 1e-9}
