import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings
from starlette.testclient import TestClient

from bunya.kit.memory import Memory
from bunya.web.app import create

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def memory():
    return Memory()


@pytest.fixture(autouse=True)
def _remembering(memory):
    """As in an engine, so that a figure that changes what it shares is caught."""
    with memory.in_use():
        yield


@pytest.fixture(scope="session")
def client():
    with TestClient(create()) as client:
        yield client
