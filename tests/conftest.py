import os
from pathlib import Path

import pytest
from hypothesis import settings

from tagstress.formats.gold import read_gold
from tests.samples import GOLD_FILE
from tests.servers import Server

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def server():
    """Real gunicorn with the default settings and two workers."""
    with Server("--workers", "2") as running:
        yield running


@pytest.fixture(scope="session")
def gold():
    return read_gold(GOLD_FILE.read_bytes())


@pytest.fixture(scope="session")
def public_data():
    if "TAGSTRESS_DATA" not in os.environ:
        pytest.skip("TAGSTRESS_DATA does not name the public data")
    return Path(os.environ["TAGSTRESS_DATA"])
