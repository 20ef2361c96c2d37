import shutil
from contextlib import closing

import pytest

import sqlpipe
from sqlpipe.resources import SAMPLE
from tests.cluster.servers import Servers


@pytest.fixture(scope="session")
def _servers(tmp_path_factory):
    with closing(Servers(tmp_path_factory.mktemp("servers"))) as servers:
        yield servers


@pytest.fixture
def servers(_servers):
    """A scheduler with two workers."""
    return _servers.ready()


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """The sample's trees cut into two files, and its graphs: three batches that share many cells."""
    folder = tmp_path_factory.mktemp("corpus")
    sentences = (SAMPLE / "trees.conllu").read_text().strip().split("\n\n")
    for half in (0, 1):
        (folder / f"trees{half}.conllu").write_text("\n\n".join(sentences[half::2]) + "\n\n")
    return [*sorted(folder.iterdir()), SAMPLE / "graphs.ace"]


@pytest.fixture(scope="session")
def _loaded(tmp_path_factory, files):
    path = tmp_path_factory.mktemp("loaded") / "loaded.duckdb"
    with sqlpipe.connect(path) as db:
        db.load(files, corpus="sample")
        db.build("expected", context="window", min_count=2)
    return path


@pytest.fixture
def loaded(_loaded, tmp_path):
    """A database made with no cluster: `files`, and the space `expected` (window, min_count=2)."""
    with sqlpipe.connect(shutil.copy(_loaded, tmp_path / "loaded.duckdb")) as db:
        yield db
