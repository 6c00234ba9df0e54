"""`api.train`, with a user's rewards and networks."""

import json

import msgspec
import numpy as np
import pytest
import torch
from torch import nn

from othello_arena import api
from othello_arena.games.game import GAMES
from othello_arena.learning.dqn.graph import GRAPH, Graph, GraphModel, Operation, Value
from othello_arena.learning.dqn.graph_runner import GraphQFunction
from othello_arena.storage.model_file import read_info, read_tensors, write_model
from tests.processes import run_python

START = api.Board.read(game="connect3")
SMALL = {"channels": 4, "hidden": 16, "threads": 1}


def test_it_returns_the_curve_and_saves_only_a_named_model(home):
    curve = api.train("q-learning", "connect3", games=np.int64(3000), seed=1)
    assert (curve[0]["games"], curve[-1]["games"], len(curve) >= 20) == (0, 3000, True)
    assert {*curve[-1]} == {"games", "seconds", "rating", "rating_error", "entries", "epsilon"}
    assert curve.rating > curve[0]["rating"] + 100
    assert api.match(curve.player, "random", "connect3", seed=1).wins > 70
    assert (curve.path, list(home.rglob("*.safetensors"))) == (None, [])

    named = api.train("q-learning", "connect3", name="Pip", games=3000, seed=1)
    assert [point["rating"] for point in named] == [point["rating"] for point in curve]
    api.train("q-learning", "connect3", name="Pip", games=1000, resume=True)
    assert read_info(named.path).games == 4000


@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        ("sarsaa", {}, "no method 'sarsaa'. Methods: patterns"),
        ("q-learning", {"alpha": 1}, "no setting 'alpha'"),
        ("q-learning", {"resume": True}, "needs the name="),
        ("q-learning", {"seed": -1}, "seed= must be"),
        ("q-learning", {"reward": 1}, "takes a function"),
        ("q-learning", {"reward": lambda *_: None}, "finite number, not None"),
        ("q-learning", {"reward": lambda *_: 1e9}, "within ±10,000"),
        ("patterns", {"reward": max}, "reward= is for q-learning and dqn, not patterns"),
        ("q-learning", {"network": nn.ReLU()}, "network= is for dqn, not q-learning"),
        ("dqn", {"reward": max, "every_move": True}, "every_move must be off"),
        ("dqn", {"network": nn.Flatten}, "takes an instance"),
        ("dqn", {"network": nn.Linear(7, 5)}, r"\(batch, 3, 5, 5\) .* but it failed"),
        ("dqn", {"network": nn.Flatten()}, r"\(batch, 5\), but .* gave \(32, 75\)"),
    ],
)
def test_a_wrong_call_says_why(method, arguments, error):
    with pytest.raises(api.UserError, match=error):
        api.train(method, "connect3", games=10, **arguments)


def test_an_exception_in_the_reward_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        api.train("q-learning", "connect3", games=10, reward=lambda *_: 1 / 0)


@pytest.mark.parametrize("game", ["connect3", "othello4"])
@pytest.mark.parametrize("opponent", ["random", "self"])
def test_the_reward_sees_every_board_as_the_agent_does(game, opponent):
    results = set()

    def reward(before, move, after):
        played = before.play(move)
        reachable, frontier = {played.swapped}, [played]
        while frontier:  # the opponent's replies, and its further moves while the agent must pass
            for reply in (board := frontier.pop()).moves:
                reachable.add(following := board.play(reply))
                frontier += [following.swapped] * (following.moves == ["pass"])
        assert after in reachable
        assert after.moves != ["pass"]
        results.add(after.score and np.sign(after.score))
        return 0

    api.train("q-learning", game, games=60, opponent=opponent, reward=reward, seed=1)
    assert results >= {None, 1, -1}


@pytest.mark.parametrize(
    ("method", "settings"), [("q-learning", {}), ("dqn", SMALL | {"reuse": 8})]
)
def test_it_learns_what_the_reward_asks_for(method, settings):
    def leftmost(_before, move, _after):
        return -2.5 if move == "1" else -20.0

    curve = api.train(
        method,
        "connect3",
        games=400,
        reward=leftmost,
        discount=0,
        exploration=1,
        seed=1,
        **settings,
    )
    assert curve.player(START) == "1"


def test_a_run_with_a_reward_resumes_only_with_one(cli):
    run = {"name": "Pip", "games": 50, "reward": lambda *_: 3}
    path = api.train("q-learning", "connect3", **run).path
    assert read_tensors(path, "state")["values"].max() > 3
    before = path.read_bytes()
    status, _output, errors = cli(
        "train", "q-learning", "--game=connect3", "--name=Pip", "--resume"
    )
    assert (status, "given the same reward=" in errors, path.read_bytes()) == (1, True, before)
    assert api.train("q-learning", "connect3", resume=True, **run)[-1]["games"] == 100


class Residual(nn.Module):
    def __init__(self, width=8):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, width, 3, padding=1), nn.BatchNorm2d(width))
        self.inner = nn.Conv2d(width, width, 3, padding="same")
        self.head = nn.Sequential(nn.Dropout(0.01), nn.LazyLinear(6))

    def forward(self, planes):
        x = self.stem(planes.float()).relu_()
        x = x + torch.relu(self.inner(x))
        value, advantage = self.head(x.view(len(x), -1)).split([1, 5], dim=1)
        return value + advantage - advantage.mean(1, keepdim=True)


def test_an_own_network_learns_resumes_and_plays_where_its_class_is_unknown():
    run = {"name": "Net", "games": 500, "reuse": 4, "threads": 1, "seed": 1}
    torch.manual_seed(1)
    first = api.train("dqn", "connect3", network=Residual(), **run)
    assert first[-1]["rating"] > first[0]["rating"] + 100

    run |= {"resume": True, "games": 20}
    with pytest.raises(api.UserError, match="given the same network="):
        api.train("dqn", "connect3", **run)
    with pytest.raises(api.UserError, match="'network' cannot change"):
        api.train("dqn", "connect3", network=Residual(4), **run)
    curve = api.train("dqn", "connect3", network=Residual(), **run)
    resumed = next(point for point in curve if point["games"] > 500)
    assert resumed["rating"] > first[0]["rating"] + 100

    script = (
        "import json; from othello_arena import api;"
        "print(json.dumps(api.player('Net', 'connect3').scores(api.Board.read(game='connect3'))))"
    )
    _status, output, errors = run_python("-c", script)
    assert json.loads(output) == pytest.approx(curve.player.scores(START)), errors


@pytest.mark.parametrize(
    ("forward", "error"),
    [
        (lambda q: q.cumsum(1), "uses 'cumsum', which a model file cannot hold"),
        (lambda q: q if q.sum() > 0 else -q, "same operations to every board"),
    ],
)
def test_a_network_that_cannot_be_stored_is_refused_before_training(forward, error):
    network = nn.Sequential(nn.Flatten(), nn.Linear(75, 5))
    network.register_forward_hook(lambda _module, _planes, q: forward(q))
    with pytest.raises(api.UserError, match=error):
        api.train("dqn", "connect3", games=10, network=network)


def test_a_file_cannot_name_another_operation(cli):
    path = api.train("dqn", "connect3", name="Net", games=1, **SMALL).path
    call = {"name": "from_file", "overload": "default", "args": ["secret"], "kwargs": {}}
    packed = msgspec.msgpack.encode({"operations": [call], "output": {"number": 1}})
    write_model(path, read_info(path), {GRAPH: np.frombuffer(packed, np.uint8)}, {})
    status, _output, errors = cli("match", "Net", "random", "--game", "connect3")
    assert (status, "'from_file' is not allowed" in errors) == (1, True)


@pytest.mark.parametrize(
    ("operation", "error"),
    [
        (Operation("repeat", "default", [Value(0), [9999, 999, 1, 1]], {}), "too much memory"),
        (Operation("mul", "left_t", [[1], 10**12], {}), "needs a tensor"),
        (Operation("relu", "default", [Value(7)], {}), "out of range"),
        (Operation("relu", "default", [Value(0)], {}), "one Q for each action"),
    ],
)
def test_a_damaged_graph_is_refused_before_it_runs(operation, error):
    with pytest.raises(api.UserError, match=error):
        GraphQFunction(GAMES["connect3"], GraphModel(Graph([operation], Value(1)), []))
