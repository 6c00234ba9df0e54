"""`api.add_method`: what a user's class gains, and what it is told of its mistakes."""

import json
import pickle
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest
import torch

from othello_arena import api
from othello_arena.api.own_method.packing import pack, unpack
from othello_arena.games.game import GAMES
from othello_arena.lab.finished_runs import run_key
from othello_arena.learning.learner import get_method
from othello_arena.learning.training import runner
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.rating_schedule import RatingSchedule
from othello_arena.players.methods import METHODS
from othello_arena.settings import fields
from othello_arena.storage.model_file import read_info, read_tensors
from tests.api.examples import added_methods

pytestmark = pytest.mark.usefixtures(added_methods.__name__)


class ActionValues:
    """Learns each action's mean result.

    The card leaves this paragraph out.
    """

    def __init__(
        self, board, rng, step=0.01, greed: Annotated[float, api.option("Greed", "?", 0, 1)] = 0
    ):
        self.values, self.step = np.zeros(len(board.mask)), step

    def learn(self, env):
        env.reset()
        played, over = [], False
        while not over:
            played.append(random.choice(env.board.actions))
            _, reward, over, _, _ = env.step(played[-1])
        self.values[played] += self.step * (reward - self.values[played])
        return {"spread": self.values.std()}

    def scores(self, board):
        return self.values

    def save(self):
        return self.values

    def load(self, saved):
        self.values = saved


def variant(**members):
    return type("Mine", (ActionValues,), members)


def test_a_class_gives_a_name_a_description_and_settings():
    assert api.add_method(ActionValues, games="connect4") is ActionValues
    method = get_method("action-values")
    assert (method.description, method.games) == (
        "Learns each action's mean result.",
        ("connect4",),
    )
    assert [(f.name, f.label, f.kind, f.default) for f in fields(method.settings)][1:] == [
        ("opponent", "Opponent", str, "random"),
        ("step", "Step", float, 0.01),
        ("greed", "Greed", float, 0),
    ]


def test_it_trains_resumes_and_plays_by_command(cli):
    api.add_method(ActionValues)
    train = "train", "action-values", "--game", "connect3", "--name", "Pip", "--json"
    status, output, errors = cli(*train, "--games", 1500, "--step", 0.005, "--seed", 1)
    assert status == 0, errors
    path = Path(json.loads(output)["path"])
    values = unpack(read_tensors(path, "state")["saved"])
    assert json.loads(cli(*train, "--games", 1, "--resume")[1])["games"] == 1501
    assert unpack(read_tensors(path, "state")["saved"]) == pytest.approx(values, abs=0.01)
    assert read_info(path).settings["step"] == 0.005
    match = cli("match", "Pip", "random", "--game", "connect3", "--json", "--seed", 1)[1]
    assert json.loads(match)["wins"] > 65

    del METHODS["action-values"]
    status, _output, errors = cli("match", "Pip", "random", "--game", "connect3")
    assert (status, "'action-values', is not loaded" in errors) == (1, True)


def test_a_seed_fixes_a_run_that_uses_the_global_generator():
    first, second, other = (
        [(p["rating"], p.get("spread"), p.get("reward")) for p in curve]
        for curve in (api.train(ActionValues, "connect3", games=40, seed=s) for s in (1, 1, 2))
    )
    assert first == second != other


def test_a_seed_fixes_a_run_however_often_it_is_saved(monkeypatch):
    def start_at_random(self, board, rng):
        self.values, self.step = np.array([random.random() for _ in board.mask]), 0.01

    def learned(name):
        curve = api.train(variant(__init__=start_at_random), "connect3", name=name, **run)
        return unpack(read_tensors(curve.path, "state")["saved"]).tolist()

    run = {"games": 3000, "seed": 1}
    usual = learned("Pip")
    monkeypatch.setattr(runner, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(RatingSchedule, "affordable", True)
    assert learned("Pop") == usual


def test_a_class_is_trained_as_it_is_now():
    learner = variant(num_envs=2, learn=lambda self, envs: {"games": 1, "size": envs.num_envs})
    api.add_method(learner, "wide")
    learner.num_envs = 3
    assert api.train(learner, "connect3", games=1)[-1]["size"] == 3
    assert "mine" not in METHODS


def test_a_sweep_reuses_no_run_of_a_class_whose_source_is_unknown():
    def key(learner):
        api.add_method(learner, "mine")
        return run_key(RunConfig(get_method("mine"), GAMES["connect3"], "", keep=False), 10)

    cell = {}
    exec(compile("def learn(self, env): return helper(env)", "<cell>", "exec"), cell)
    assert key(variant(learn=cell["learn"])) is None
    assert key(variant()) == key(variant()) is not None
    assert key(dataclass(variant(), init=False, repr=False)) is not None


def test_listing_its_models_runs_none_of_its_code(cli):
    api.train(variant(), "connect3", name="Pip", games=5)
    api.add_method(variant(__init__=lambda self, board, rng: pytest.fail("it ran")))
    assert "Pip" in cli("players", "--game", "connect3")[1]


def test_a_pickled_method_adds_itself_where_it_arrives():
    api.add_method(ActionValues, "mine", ["othello4"])
    packed = pickle.dumps(METHODS.pop("mine"))
    assert pickle.loads(packed) is get_method("mine")
    assert get_method("mine").games == ("othello4",)


def test_it_may_play_by_itself_and_count_its_games():
    learner = variant(learn=lambda self, env: {"games": 7})
    assert api.train(learner, "connect3", games=70)[-1]["games"] == 70


@pytest.mark.parametrize(
    ("learner", "error"),
    [
        (ActionValues(api.Board.read(), None), "takes a class"),
        (type("Empty", (), {}), r"Empty needs a method __init__\(self, board, rng\)"),
        (variant(scores=None), r"Mine needs a method scores\(self, board\)"),
        (variant(learn=lambda self: None), r"Mine.learn is called as learn\(self, env\)"),
        (variant(__init__=lambda self, board, rng, alpha: None), "Every setting needs a default"),
        (variant(__init__=lambda self, board, rng, seed=0: None), "a setting named 'seed'"),
        (variant(__init__=lambda self, board, rng, sizes=(): None), "'sizes' must be a number"),
        (variant(num_envs=0), "num_envs must be"),
        (type("DQN", (ActionValues,), {}), "already a method named 'dqn'"),
    ],
)
def test_a_class_that_breaks_the_contract_is_refused(learner, error):
    with pytest.raises(api.UserError, match=error):
        api.add_method(learner)


@pytest.mark.parametrize(
    ("members", "error"),
    [
        ({"learn": lambda self, env: 1 / 0}, r"learn failed in test_own_method.py, line \d+: Zero"),
        ({"learn": lambda self, env: 0.5}, "a dict of names and numbers, not 0.5"),
        ({"learn": lambda self, env: {"loss": np.nan}}, "returned nan for 'loss'"),
        ({"learn": lambda self, env: {"rating": 1}}, "cannot name a measure 'rating'"),
        ({"learn": lambda self, env: None}, "never finishes a game"),
        (
            {"scores": lambda self, board: "3"},
            "must return 5 numbers, one for each action, not '3'",
        ),
        ({"scores": lambda self, board: None}, "not None"),
        ({"scores": lambda self, board: np.zeros(4)}, r"not ndarray\[4\]"),
        ({"scores": lambda self, board: [np.nan] * 5}, "NaN for a legal move"),
        ({"save": lambda self: None}, "not write a file"),
        ({"save": lambda self: [torch.nn.ReLU()]}, "returned a ReLU, .* state_dict"),
        ({"load": lambda self, saved: None}, r"differently after save\(\) and load\(\)"),
        ({"opponent": "self"}, "an opponent other than 'self'"),
    ],
)
def test_a_mistake_in_training_is_named(members, error):
    with pytest.raises(api.UserError, match=error):
        api.train(variant(**members), "connect3", games=50)


def test_illegal_actions_are_pointed_out():
    def learn(_self, env):
        env.reset()
        while not env.step(0)[2]:
            pass

    with pytest.warns(UserWarning, match="illegal actions"):
        api.train(variant(learn=learn), "othello4", games=5)


def test_what_is_saved_comes_back_the_same():
    board = api.Board.read("f5")
    plain = {
        (board, 3): [1.5, None, "x", b"y", -(2**70)],
        "set": {True},
        2: (np.float32(0.5), -np.inf),
    }
    assert unpack(pack(plain)) == plain
    array, tensor = unpack(
        pack([np.eye(2, 3, dtype=np.int16).T, torch.ones((), requires_grad=True)])
    )
    np.testing.assert_array_equal(array, np.eye(3, 2, dtype=np.int16), strict=True)
    assert (array.flags.writeable, torch.equal(tensor, torch.ones(()))) == (True, True)


def test_damaged_data_is_refused(rng):
    sound = pack({"q": np.ones(2), api.Board.read(): (1, "a")})
    refused = 0
    for place in range(len(sound)):
        damaged = sound.copy()
        damaged[place] = rng.integers(256)
        try:
            unpack(damaged)
        except ValueError, api.UserError:
            refused += 1
    assert refused > len(sound) / 3
