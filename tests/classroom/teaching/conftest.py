import pytest

from playtest_lab.classroom import experiments
from tests.labs import set_lab


@pytest.fixture
def assigned(store, room):
    return set_lab(store, room)


@pytest.fixture(scope="module", autouse=True)
def _end_workers():
    yield
    experiments.shut_down()
