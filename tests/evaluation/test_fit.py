import pytest

from sqlpipe import NotFoundError, UsageError
from tests.trees import clause, load

EVENTS = {
    "mechanic": ["check engine", "check engine", "check brake", "fix engine", "fix brake", "fix c++"],
    "journalist": ["check fact", "check fact", "check quote", "print fact", "print quote", "print story"],
}


@pytest.fixture
def joint(db):
    load(db, *(clause(subject, *event.split()) for subject, events in EVENTS.items() for event in events))
    db.build("deps", context="deps", min_count=1)
    return db.build("joint", context="joint", min_count=1)


def test_the_subject_changes_what_a_verb_expects(joint):
    for subject, checked, unseen in (
        ("mechanic", ["engine-n", "brake-n"], ["c++-n", "story-n"]),
        ("journalist", ["fact-n", "quote-n"], ["story-n", "c++-n"]),
    ):
        rows = joint.expect("check", given={"subj": subject}, topn=None)
        assert rows.select("filler", "n", "n_given").rows()[:2] == list(zip(checked, [2, 1], [2, 1], strict=True))
        # Nobody checks these two, so what else the subject does must decide.
        assert rows.filter(n=0)["filler"].to_list() == unseen


def test_joint_contexts_and_deps_agree_on_one_role(db, joint):
    from_frames, from_deps = (space.expect("fix", role="obj", topn=None) for space in (joint, db["deps"]))
    assert from_frames["filler"].to_list() == from_deps["filler"].to_list()
    assert from_frames["fit"].to_list() == pytest.approx(from_deps["fit"].to_list())
    assert joint.expect("print", role="subj", topn=1)["filler"].to_list() == ["journalist-n"]


def test_rated_pairs_and_triples(db, joint, tmp_path):
    (tmp_path / "pairs.txt").write_text("fix engine 9\nfix fact 2\nprint story 8\nfly kite 5\n")
    counted = db["deps"].evaluate(tmp_path / "pairs.txt", task="fit-obj", measure="count-fit")
    assert counted.pairs["score"].to_list() == [pytest.approx(0.693147), 0, pytest.approx(0.693147), None]
    (tmp_path / "triples.txt").write_text(
        "subject verb object rating\nmechanic check engine 7\nmechanic check fact 2\n"
        "journalist check engine 1\njournalist check fact 6\n"
    )
    knowing, blind = (joint.evaluate(tmp_path / "triples.txt", measure=m).pairs["score"] for m in (None, "verb-fit"))
    assert min(knowing[0], knowing[3]) > max(knowing[1], knowing[2])
    assert (blind[0], blind[1]) == (blind[2], blind[3])


def test_what_a_space_cannot_tell(db, joint):
    with pytest.raises(UsageError, match="only to joint contexts"):
        db["deps"].expect("check", given={"subj": "mechanic"})
    with pytest.raises(NotFoundError, match="role 'sbj'"):
        joint.expect("check", given={"sbj": "mechanic"})
    with pytest.raises(UsageError, match="labelled deps"):
        db.build("window", context="window", min_count=1).expect("check")
