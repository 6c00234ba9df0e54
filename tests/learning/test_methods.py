"""The table of methods, and what every method's checkpoint must do."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from othello_arena.learning.learner import get_method
from othello_arena.players.methods import register_method
from othello_arena.storage.model_file import read_info, read_tensors
from tests.learning.practice import Practice
from tests.processes import run_python

NETWORK = {"channels": 4, "hidden": 8}


def with_outside_method(*arguments):
    command = "-m", "tests.learning.outside_method", *arguments, "--game", "othello6", "--json"
    status, output, errors = run_python(*command)
    assert status == 0, errors
    return output


def test_a_method_from_outside_is_trained_listed_resumed_and_played():
    train = "train", "cells", "--name", "mine", "--games", 1000
    path = Path(json.loads(with_outside_method(*train, "--epsilon", 0.7, "--seed", 1))["path"])
    visits = read_tensors(path, "state")["visits"].sum()
    assert "Plays on its favourite cells." in with_outside_method("players")

    assert json.loads(with_outside_method(*train, "--resume"))["games"] == 2000
    assert read_info(path).settings["epsilon"] == 0.7
    assert read_tensors(path, "state")["visits"].sum() == pytest.approx(2 * visits, rel=0.05)

    match = json.loads(with_outside_method("match", "mine", "random", "--games", 400, "--seed", 1))
    assert match["wins"] > 2 * match["losses"]


def test_a_registered_method_cannot_replace_another():
    dqn = get_method("dqn")
    with pytest.raises(ValueError, match="already a method named 'dqn'"):
        register_method(replace(dqn, title="Mine"))
    assert get_method("dqn") is dqn


@pytest.mark.parametrize("command", [["match", "patterns", "random", "--games", "2"], ["players"]])
def test_playing_or_listing_imports_no_torch_and_no_learner(command):
    script = f"""
import re, sys
from othello_arena.cli.main import main
status = main({command!r} + ["--game", "othello4"])
heavy = re.compile(r"torch|othello_arena\\.learning\\.\\w+\\.(learner|network)")
print(status, "othello_arena.learning.patterns" in sys.modules, end=" ")
print(list(filter(heavy.fullmatch, sys.modules)))
"""
    _status, output, errors = run_python("-c", script)
    assert output.endswith("0 True []\n"), errors


def test_a_torch_methods_kernels_compile_without_torch():
    script = """
import sys
import numpy as np
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import StepContext, all_methods
context = StepContext(0.0, 0, 1, np.random.default_rng(0), Cancel())
for method in all_methods():
    method.compile_kernels(GAMES["othello4"], context)
print("torch" in sys.modules)
"""
    assert run_python("-c", script) == (0, "False\n", "")


def numbered(numbers, *prefixes):
    return {f"{prefix}/{number}" for prefix in prefixes for number in numbers}


def within(prefix, names):
    return {f"{prefix}/{name}" for name in names.split()}


def layers(count):
    return {f"{part}{number}" for part in ("weight", "bias") for number in range(count)}


ADAM = "step", "exp_avg", "exp_avg_sq"
TABLE = {"keys", "values", "initial", "merged"}
STORED_NAMES = {
    "patterns": ({"weights", "weights_places"}, {"ledger", "ledger_places"}),
    "q-learning": (TABLE, TABLE | {"visits", "moves"}),
    "genetic": ({"weights"}, {"genes", "champion", "scales"}),
    "dqn": (
        layers(4) | {"normalised"},
        numbered(range(10), "online", "target", *ADAM)
        | within("replay", "states moves rewards next_states signs")
        | {"counts", "design"},
    ),
    "alphazero": (
        layers(8),
        numbered(range(16), "network", "guide")
        | numbered(range(12), *ADAM)
        | numbered(range(12, 16), "momentum_buffer")
        | within("replay", "boards policies values")
        | within("games", "numbers boards seats")
        | within("turns", "numbers seats proven boards policies values")
        | {"counts"},
    ),
}


@pytest.mark.parametrize("method", STORED_NAMES)
def test_tensors_keep_the_names_that_users_files_have(method):
    learner = Practice(method, "othello4").learner
    assert ({*learner.snapshot().tensors()}, {*learner.state()}) == STORED_NAMES[method]


@pytest.mark.parametrize(
    ("method", "settings", "name", "value"),
    [
        ("q-learning", {}, "merge", False),
        ("genetic", {}, "hidden", 8),
        ("genetic", {}, "population", 30),
        ("genetic", {}, "scaled", False),
        ("genetic", {}, "x_squares", False),
        ("dqn", NETWORK, "hidden", 9),
        ("dqn", NETWORK, "channels", 5),
        ("dqn", NETWORK | {"convolutions": 1}, "channels", 6),
        ("dqn", NETWORK, "convolutions", 1),
        ("dqn", NETWORK, "convolutions", 3),
        ("dqn", NETWORK, "dueling", False),
        ("dqn", NETWORK, "normalise", False),
        ("alphazero", NETWORK, "blocks", 1),
        ("alphazero", NETWORK, "blocks", 3),
        ("alphazero", NETWORK, "channels", 5),
        ("alphazero", NETWORK, "hidden", 9),
    ],
)
def test_resuming_names_the_setting_that_cannot_change(method, settings, name, value):
    state = Practice(method, "othello4", **settings).learner.state()
    with pytest.raises(ValueError, match=f"^'{name}' cannot change$"):
        Practice(method, "othello4", **settings | {name: value}).learner.restore(state)


def test_the_command_line_names_that_setting_and_leaves_the_file_alone(cli):
    train = "train", "dqn", "--game", "othello4", "--name", "net", "--episodes", 1, "--json"
    path = Path(json.loads(cli(*train, "--channels", 4, "--hidden", 8)[1])["path"])
    before = path.read_bytes()
    status, _output, errors = cli(*train, "--resume", "--hidden", 16)
    assert (status, path.read_bytes()) == (1, before)
    assert "'hidden' cannot change" in errors


@pytest.mark.parametrize("method", ["dqn", "alphazero"])
def test_other_settings_may_change_on_resuming(method):
    state = Practice(method, "othello4", batch=8, **NETWORK).run(5).learner.state()
    resumed = Practice(method, "othello4", batch=4, replay=500, learning_rate=0.1, **NETWORK)
    resumed.learner.restore(state)
    np.testing.assert_equal(resumed.learner.state() | {"counts": state["counts"]}, state)
