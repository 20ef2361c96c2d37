"""What tests do when a program or model that they need is not installed."""

import os

import pytest


def missing(reason):
    """Skip, or fail where every tool is meant to be there (SQLPIPE_REQUIRE_TOOLS, which CI sets)."""
    if os.environ.get("SQLPIPE_REQUIRE_TOOLS"):
        pytest.fail(f"{reason} (SQLPIPE_REQUIRE_TOOLS is set)", pytrace=False)
    pytest.skip(reason)
