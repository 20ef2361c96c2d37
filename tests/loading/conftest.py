import shutil

import pytest

import sqlpipe
from tests.loading.corpora import write


@pytest.fixture(scope="session")
def _blank(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "blank.duckdb"
    sqlpipe.connect(path).close()
    return path


@pytest.fixture
def db(_blank, tmp_path):
    """As the common fixture, but copied, which is quicker than making the views each time."""
    with sqlpipe.connect(shutil.copy(_blank, tmp_path / "test.duckdb"), jobs=1) as database:
        yield database


@pytest.fixture
def load(db, tmp_path):
    """Loads this content from a file whose name tells nothing."""
    return lambda content, name="input", **options: db.load(write(tmp_path / name, content), **options)
