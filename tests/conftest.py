import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

REAL_DATA = os.environ.get("SQLPIPE_DATA") and Path(os.environ["SQLPIPE_DATA"]).resolve()


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora and rating files."""
    if not REAL_DATA:
        pytest.skip("needs the real data: set SQLPIPE_DATA to its folder")
    return REAL_DATA
