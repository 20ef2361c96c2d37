import shutil

import pytest

import sqlpipe
from sqlpipe.resources import SAMPLE


def test_results_come_with_intervals_and_plots(cli, demo, tmp_path):
    with sqlpipe.connect(demo) as database:
        result = database["deps"].evaluate(SAMPLE / "ratings.tsv", dim=5)
        for cut in (50, 200):
            space = database.build(f"cut_{cut}", context="window", corpus="sample-trees", max_contexts=cut, min_count=1)
            space.evaluate(SAMPLE / "ratings.tsv")
    outcome = cli("report", demo, tmp_path / "out.html", "--words", 0, "--plots", tmp_path / "new" / "plots")
    assert outcome.status == 0, outcome.err
    page = (tmp_path / "out.html").read_text(encoding="utf-8").replace("−", "-")
    assert f"{result.low:.3f} to {result.high:.3f}" in page
    assert page.count("<figure") == 2
    assert "max_contexts = 50" in page
    assert "cds" not in page.partition('id="spaces"')[2]
    assert "<script" not in page
    assert str(tmp_path) not in page
    assert sorted(path.name for path in (tmp_path / "new" / "plots").iterdir()) == [
        f"score-by-{name}.{suffix}" for name in ("contexts", "dimensions") for suffix in ("pdf", "svg")
    ]


def test_a_stored_contrast_is_tabled_plotted_and_explored_first(explored, clauses, tmp_path):
    (tmp_path / "roles.toml").write_text(
        '[defaults]\ncontext = "deps"\nmin_count = 1\ndirection = "out"\nlabels = false\n'
        '[spaces.who]\nrelations = "subj"\n[spaces.what]\nrelations = "obj"\n'
        '[[contrast]]\ntitle = "Roles"\npairs = [["who", "what"]]\nweighting = "count"\nmin_count = 1\n'
    )
    with sqlpipe.connect(shutil.copy(clauses, tmp_path)) as database:
        database.run(tmp_path / "roles.toml")
    data = explored(tmp_path / "clauses.duckdb", plots=tmp_path / "plots")
    assert [space["name"] for space in data["spaces"]][:2] == ["who", "what"]
    section = (tmp_path / "report.html").read_text(encoding="utf-8").partition('id="contrasts"')[2]
    # Of the five nouns around eat, one is both subject and object; of those around chase, none.
    assert f"<b>{(1 / 5 + 0) / 2:.3f}</b>" in section
    assert ">eat-v</text>" in section
    assert (tmp_path / "plots" / "contrast-who-what.pdf").is_file()


def test_the_same_database_gives_the_same_bytes(report, clauses):
    assert report(clauses).read_bytes() == report(clauses).read_bytes()


def test_an_empty_database_says_what_to_do(db, tmp_path):
    (page,) = db.report(tmp_path / "out.html")
    assert "There is no corpus" in page.read_text(encoding="utf-8")


def test_names_are_escaped(db, tmp_path):
    (tmp_path / "raw.txt").write_text("red fox\n")
    db.load(tmp_path / "raw.txt")
    select = "SELECT sentence_id, node_id, target, '<i>' AS context FROM items WHERE target IS NOT NULL"
    db.build("own", context=select, min_count=1)
    page = db.report(tmp_path / "out.html")[0].read_text(encoding="utf-8")
    assert "&lt;i&gt;" in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["out.pdf"], "must end in .html"),
        (["absent/out.html"], "no folder absent"),
        (["db.html"], "is the database"),
        (["out.html", "--space", "bth"], "Did you mean both"),
        (["out.html", "--plots", "db.html"], "takes a folder"),
    ],
)
def test_bad_arguments_write_nothing(cli, clauses, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(clauses, "db.html")
    outcome = cli("report", "db.html", *arguments)
    assert outcome.status != 0
    assert message in outcome.err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [clauses.read_bytes()]
