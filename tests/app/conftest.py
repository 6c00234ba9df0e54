import pytest

from tests.app.harness import Harness


@pytest.fixture
def app():
    harness = Harness()
    yield harness
    harness.close()
