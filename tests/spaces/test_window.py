import random

import pytest

import sqlpipe
from tests.spaces import reference
from tests.trees import cells, load


@pytest.mark.parametrize("seed", range(8))
def test_random_corpora_and_settings_match_the_reference(db, seed):
    draw = random.Random(seed)
    words = [f"w{n}" for n in range(25)]
    sentences = [draw.choices(words, [1 / n for n in range(1, 26)], k=draw.randint(1, 12)) for _ in range(40)]
    load(db, *(" ,/PUNCT ".join(sentence) for sentence in sentences))
    size, bridge, cds, neg = draw.randint(1, 4), seed % 2 == 1, draw.choice([0.5, 0.75, 1]), draw.choice([1, 1.3])
    cuts = {"min_count": draw.randint(1, 4), "drop_rarest": draw.choice([0, 0.1, 0.23])}
    most = draw.choice([None, 7])
    db.build(
        "s", context="window", unit="lemma", window=size, bridge=bridge, cds=cds, neg=neg, max_contexts=most, **cuts
    )

    skipped = reference.skipped_terms(sentences, **cuts)
    expected = reference.cut(reference.window_counts(sentences, size, skipped, bridge), most)
    assert cells(db, "s") == expected
    assert cells(db, "s", "ppmi") == pytest.approx(reference.ppmi(expected, cds, neg))


def test_classes_and_the_floor_for_targets(db):
    load(db, "Dog bark/VERB loud/ADV", "dog run/VERB", "cat run/VERB")
    db.build("s", context="window", pos="n", context_pos="v,r", min_count=1, min_target_count=2)
    assert cells(db, "s") == {("dog-n", "bark-v"): 1, ("dog-n", "loud-r"): 1, ("dog-n", "run-v"): 1}


def test_subsampling_keeps_the_stated_share_whatever_the_load_order(tmp_path):
    halves = [f"the rare{n}" for n in range(1500)], [f"rare{n} the" for n in range(1500, 3000)]
    found = []
    for order, jobs, seed in ((halves, 1, 0), (halves[::-1], 2, 0), (halves, 1, 1)):
        with sqlpipe.connect(tmp_path / f"{len(found)}.duckdb", jobs=jobs) as db:
            for half in order:
                load(db, *half)
            db.build("s", context="window", unit="lemma", min_count=1, subsample=0.02, seed=seed)
            found.append(cells(db, "s"))
            assert cells(db, "s", "counting") == found[-1]
    assert found[0] == found[1] != found[2]
    # sqrt(0.02 * 6000 / 3000) = 0.2 of 3,000, with a standard deviation of 22.
    assert sum(target == "the" for target, _ in found[0]) == pytest.approx(600, abs=70)


def test_frames_show_function_words_and_hide_content_words(db):
    load(db, "to/PART eat/VERB the/DET apple ./PUNCT")
    db.build("s", context="frames", pos="v,n", min_count=1)
    assert set(cells(db, "s")) == {
        *(("eat-v", frame) for frame in ("#+to-x+____", "to-x+____+the-x", "____+the-x+NOUN")),
        *(("apple-n", frame) for frame in ("VERB+the-x+____", "the-x+____+#", "____+#+#")),
    }


def test_known_answers_on_ewt(db, data):
    report = db.load(data / "ud" / "en_ewt-ud-dev.conllu")
    assert (report.sentences, report.tokens) == (2001, 25147)
    space = db.build("s", context="window", unit="lemma", window=2, min_count=5, cds=0.75, neg=3)
    counts, ppmi = cells(db, "s"), cells(db, "s", "ppmi")
    assert (len(counts), sum(counts.values()), counts["good", "very"]) == (20847, 46776, 8)
    assert len(ppmi) == 12758
    assert sum(ppmi.values()) == pytest.approx(17780.478, abs=1e-3)
    assert ppmi["good", "very"] == pytest.approx(0.752057, abs=1e-6)
    assert space.compare("good", "great")["cosine"][0] == pytest.approx(0.174026, abs=1e-6)


def test_counts_and_ppmi_equal_hyperhyper(db, data, tmp_path):
    from hyperhyper import Bunch, Corpus
    from hyperhyper.pmi import PPMIEmbedding

    path = data / "ud" / "en_ewt-ud-dev.conllu"
    sentences = [[lemma for lemma, _ in sentence] for sentence in reference.conllu_sentences(path)]
    corpus = Corpus.from_sents(sentences, preproc_func=list)
    bunch = Bunch(tmp_path / "bunch", corpus)
    plain = {"window": 2, "dynamic_window": None, "subsample": None, "delete_oov": False}
    words = {index: word for word, index in corpus.vocab.token2id.items()}

    def named(matrix, floor=0):
        found = matrix.tocoo()
        return {(words[t], words[c]): n for t, c, n in zip(found.row, found.col, found.data, strict=True) if n > floor}

    db.load(path)
    db.build("s", context="window", unit="lemma", window=2, min_count=1, cds=0.75, neg=3)
    assert cells(db, "s") == named(bunch.pair_counts(**plain))
    theirs = PPMIEmbedding(bunch.pmi_matrix(cds=0.75, pair_args=plain), normalize=False, neg=3).m
    assert cells(db, "s", "ppmi") == pytest.approx(named(theirs), abs=1e-5)
