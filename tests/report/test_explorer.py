import math
import shutil

import pytest

import sqlpipe
from sqlpipe.report.choice import default_spaces


def usages(data, lemma):
    (word,) = (word for word in data["words"] if word["lemma"] == lemma)
    return word["usages"]


def cells(usage):
    return [cell for relation in usage["relations"] for cell in relation["cells"]]


def test_a_sketch_has_the_counts_of_the_corpus(explored, clauses):
    (eat,) = usages(explored(clauses, spaces=["both"]), "eat")
    assert [(relation["name"], relation["events"]) for relation in eat["relations"]] == [("obj", 5), ("subj", 5)]
    objects = eat["relations"][0]["cells"]
    assert [(cell["context"], cell["n"], len(cell["examples"])) for cell in objects] == [
        ("fish-n.obj", 3, 2),
        ("bone-n.obj", 1, 1),
        ("worm-n.obj", 1, 1),
    ]
    assert objects[0]["logDice"] == round(14 + math.log2(2 * 3 / (10 + 3)), 2)


def test_the_page_agrees_with_the_commands(explored, demo):
    data = explored(demo, words=12)
    assert len(data["words"]) == 12
    assert {word["wordClass"] for word in data["words"]} <= set("nvjr")
    assert [space["name"] for space in data["spaces"]] == ["deps", "joint", "dmrs", "window"]
    with sqlpipe.connect(demo, read_only=True) as database:
        for number, space in enumerate(database[each["name"]] for each in data["spaces"]):
            for usage in [usage for word in data["words"] if (usage := word["usages"][number])][:2]:
                similar = space.most_similar(usage["target"], topn=8).rows()
                assert usage["neighbours"] == [[word, pytest.approx(cosine, abs=6e-4)] for word, cosine in similar]
                rows = space.contexts(usage["target"], topn=None, weighting="logdice").rows()
                weights = {context: (n, round(weight, 2)) for context, n, weight in rows}
                for cell in cells(usage):
                    assert (cell["n"], cell["logDice"]) == weights[cell["context"]]
                    assert len(cell["examples"]) == min(2, cell["n"])


def test_a_word_is_found_under_each_space_s_own_term(explored, demo):
    found = usages(explored(demo, spaces=["deps", "dmrs"]), "eat")
    assert [usage["target"] for usage in found] == ["eat-v", "_eat_v_1"]


def test_a_union_is_explored_when_named(explored, clauses, tmp_path):
    with sqlpipe.connect(shutil.copy(clauses, tmp_path)) as database:
        database.build("joined", context="union", parts="subjects,objects")
    assert [space["name"] for space in explored(tmp_path / "clauses.duckdb")["spaces"]] == ["both"]
    (chase,) = usages(explored(tmp_path / "clauses.duckdb", spaces=["joined"]), "chase")
    assert {cell["context"]: len(cell["examples"]) for cell in cells(chase)}["subjects:dog-n.subj"] == 2


def test_untagged_text_is_explored_without_word_classes(explored, tmp_path):
    (tmp_path / "raw.txt").write_text("red fox runs\nred hen runs\nred sky\n")
    with sqlpipe.connect(tmp_path / "raw.duckdb") as database:
        database.load(tmp_path / "raw.txt")
        database.build("near", context="window", min_count=1)
    data = explored(tmp_path / "raw.duckdb", words=2)
    assert [(word["lemma"], word["frequency"]) for word in data["words"]] == [("red", 3), ("runs", 2)]
    assert {len(sentence["arcs"]) for sentence in data["sentences"].values()} == {0}


def test_default_spaces_are_the_least_alike_pair_and_the_largest_of_each_kind():
    def space(name, kind, size, labels="false"):
        return {"space": name, "context": kind, "cells": size, "settings": f'{{"labels": {labels}}}'}

    spaces = [space(name, "deps", 1) for name in "abc"]
    spaces += [space("narrow", "window", 5), space("wide", "window", 9), space("bare", "deps", 9)]
    spaces += [space("labelled", "deps", 2, "true")]
    contrasts = [
        {"space": first, "dataset": second, "score": score}
        for first, second, score in [("a", "c", 0.9), ("a", "b", 0.2), ("a", "dropped", 0.1), ("b", "c", None)]
    ]
    assert default_spaces(spaces, contrasts) == ["a", "b", "labelled", "bare", "wide"]
