import base64
import gzip
import json
import re

import pytest

import sqlpipe

MARK_UP = "</script><script>alert(1)</script><img/src=x>$_$"
# Subject, verb and object. The lemmas of "cats eat fish" are cat, eat and fish.
CLAUSES = [
    ("cat", "eat", "fish"),
    ("cat", "eat", "fish"),
    ("cat", "eat", "fish"),
    ("dog", "eat", "bone"),
    ("fish", "eat", "worm"),
    ("dog", "chase", "cat"),
    ("dog", "chase", MARK_UP),
]


@pytest.fixture(scope="session")
def clauses(tmp_path_factory):
    """A database of CLAUSES, not to be changed, with the spaces both, subjects and objects."""
    folder = tmp_path_factory.mktemp("clauses")
    (folder / "clauses.conllu").write_text(
        "".join(
            f"1\t{subject}s\t{subject}\tNOUN\t_\t_\t2\tnsubj\t_\t_\n"
            f"2\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n"
            f"3\t{thing}\t{thing}\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"
            for subject, verb, thing in CLAUSES
        )
    )
    with sqlpipe.connect(folder / "clauses.duckdb") as database:
        database.load(folder / "clauses.conllu", corpus="clauses")
        database.build("both", context="deps", min_count=1)
        for name, relation in (("subjects", "subj"), ("objects", "obj")):
            database.build(name, context="deps", min_count=1, relations=relation, direction="out")
    return folder / "clauses.duckdb"


@pytest.fixture
def mark_up():
    return MARK_UP


@pytest.fixture
def report(tmp_path):
    """Writes the report of a database, and gives its path."""

    def write(path, **options):
        with sqlpipe.connect(path, read_only=True) as database:
            return database.report(tmp_path / "report.html", **options)[0]

    return write


@pytest.fixture
def explored(report):
    """The data that the explorer of a database's report holds."""

    def read(path, **options):
        packed = re.search(r'<script id="data"[^>]*>([^<]*)', report(path, **options).read_text(encoding="utf-8"))[1]
        return json.loads(gzip.decompress(base64.b64decode(packed)))

    return read
