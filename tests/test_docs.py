"""The docs' fenced examples run, and their references agree with the product."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import sqlpipe
from sqlpipe.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page, languages):
    return re.findall(rf"^```({languages})\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def run_examples(page, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    outputs = []
    for language, code in examples(page, "sh|python"):
        command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        outputs.append(done.stdout)
    return "".join(outputs)


def test_the_readme_runs(data, tmp_path):
    printed = run_examples("README.md", tmp_path)
    assert "attributive vs predicative" in printed and "_use_v_1" in printed and "wordsim-353" in printed
    assert (tmp_path / "my.html").exists() and (tmp_path / "agents.duckdb").exists()


@pytest.mark.parametrize(
    ("page", "expected"), [("python", "apple-n.obj"), ("contexts", "apple-n"), ("sharing", "drink-v")]
)
def test_examples_run_after_the_demo(page, expected, demo):
    assert expected in run_examples(f"docs/{page}.md", demo.parent)


def test_the_example_recipe_runs(data, demo):
    assert "simlex-999" in run_examples("docs/recipes.md", demo.parent)


def test_each_query_of_the_cookbook_has_an_answer(demo):
    queries = [query for _, query in examples("docs/cookbook.md", "sql")]
    assert len(queries) >= 15
    with sqlpipe.connect(demo, read_only=True) as db:
        assert [query for query in queries if db.query(query).is_empty()] == []


def test_the_reference_has_every_command_and_flag_and_no_other():
    page, commands = text_of("docs/cli.md"), get_command(app).commands
    rows = {name: row for row, name in re.findall(r"^(\| `([a-z]+) [\[D].*)", page, re.MULTILINE)}
    assert set(rows) == set(commands)
    shared, of_build = page.split("## Flags that commands share")[1].split("## build")
    shared_flags = set(re.findall(r"`(--[a-z-]+)`", shared))
    for name, command in commands.items():
        listed = set(re.findall(r"`(--[a-z-]+)`", of_build if name == "build" else rows[name]))
        options = [{*each.opts, *each.secondary_opts} for each in command.params if each.opts[0].startswith("--")]
        assert [option for option in options if not option & (listed | shared_flags)] == [], name
        assert listed <= set().union(*options), name


def test_the_views_have_the_columns_listed(demo):
    rows = re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", text_of("docs/sql.md"), re.MULTILINE)
    with sqlpipe.connect(demo, read_only=True) as db:
        public = db.query("SELECT view_name FROM duckdb_views() WHERE schema_name = 'main' AND NOT internal")
        assert set(public["view_name"]) <= dict(rows).keys()
        for view, columns in rows:
            assert ", ".join(db.query(f"DESCRIBE {view}", space="deps")["column_name"]) == columns


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
