"""Loads the examples, and forgets the methods that a test adds."""

import runpy

import pytest

from othello_arena.players.methods import BUILT_IN_METHODS, METHODS
from tests.processes import ROOT

EXAMPLES = ROOT / "examples"


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


@pytest.fixture
def added_methods():
    yield
    for name in METHODS.keys() - BUILT_IN_METHODS:
        del METHODS[name]
