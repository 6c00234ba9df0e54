import numpy as np
import pytest
import torch

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.encoding import actions, encode
from othello_arena.games.game import GAMES, boards_of
from othello_arena.games.notation import read_position
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.common.transitions import all_action_transitions
from othello_arena.learning.dqn import network
from othello_arena.learning.dqn.model import Architecture, QNetworkWeights
from othello_arena.learning.learner import DivergedError
from othello_arena.players.trained import player_of
from tests.learning.practice import Practice

CONNECT3 = GAMES["connect3"]
TINY = {"channels": 4, "hidden": 8, "batch": 16}


def test_a_position_is_encoded_as_it_is_drawn():
    boards = boards_of(read_position(CONNECT3, "112"))
    own, theirs, playable = encode(CONNECT3, boards)[0]
    assert np.argwhere(own).tolist() == [[3, 0]]
    assert np.argwhere(theirs).tolist() == [[4, 0], [4, 1]]
    assert np.argwhere(playable).tolist() == [[2, 0], [3, 1], [4, 2], [4, 3], [4, 4]]
    assert actions(CONNECT3)[[CONNECT3.cell_at(3, 0), CONNECT3.cell_at(3, 4)]].tolist() == [3, 3]


def test_the_classic_network_has_the_published_shape():
    tensors = Practice("dqn", "connect3", "classic").learner.snapshot().tensors()
    shapes = [tensors[f"weight{layer}"].shape for layer in range(4)]
    assert shapes == [(32, 3, 3, 3), (64, 32, 3, 3), (256, 1600), (5, 256)]


def test_classic_warms_up_and_then_updates_once_a_move():
    practice = Practice("dqn", "connect3", "classic", warm_up=40, channels=4, hidden=8).run(1)
    assert "loss" not in practice.step.metrics
    moves, updates = practice.run(30).learner.state()["counts"]
    assert updates == moves - 40 > 0
    assert practice.run(1).step.metrics["epsilon"] == pytest.approx(0.9999**moves)


@pytest.mark.parametrize("preset", ["default", "classic"])
def test_both_presets_train_in_every_game(game, preset):
    practice = Practice("dqn", game.id, preset, warm_up=0, reuse=4, **TINY)
    before = practice.learner.snapshot()
    after = QNetworkWeights.from_tensors(game, practice.run(2).learner.snapshot().tensors())
    assert (before.parameters["head.bias"] != after.parameters["head.bias"]).any()


def test_the_default_learns_connect3():
    practice = Practice("dqn", "connect3", channels=16, hidden=64, learning_rate=0.005).run(8000)
    assert practice.wins_against_random(1000) > 0.93


def constant_net(q_by_column):
    net = QNetworkWeights.random(Architecture(CONNECT3, (2,), 8, False), np.random.default_rng(0))
    zeros = {name: np.zeros_like(parameter) for name, parameter in net.parameters.items()}
    return net._replace(parameters=zeros | {"head.bias": np.float16(q_by_column)})


def test_a_full_column_is_never_played_however_high_its_q(rng):
    player = player_of(CONNECT3, "dqn", constant_net([1, 0, 0, 0.5, 0]))
    boards = boards_of(CONNECT3.start, read_position(CONNECT3, "11111"))
    assert [CONNECT3.move_name(move) for move in player.choose(boards, rng, Cancel())] == ["1", "4"]


def test_a_full_column_is_left_out_of_the_target():
    """Before it learns, Q is 0 for all but the first column, which is full."""
    practice = Practice("dqn", "connect3", convolutions=1, mirror=False, dueling=False, **TINY)
    state = practice.learner.state()
    for n, parameter in enumerate(constant_net([1, 0, 0, 0, 0]).parameters.values()):
        state[f"online/{n}"] = state[f"target/{n}"] = np.float32(parameter)
    practice.learner.restore(state)
    _origins, moves = all_action_transitions(CONNECT3, boards_of(read_position(CONNECT3, "1111")))
    assert practice.learner.td_targets(moves) == pytest.approx([0, -0.97, -0.97, -0.97, -0.97])


def test_the_target_network_changes_only_at_its_period():
    for period, copied in ((1, True), (1000, False)):
        practice = Practice("dqn", "connect3", target_period=period, **TINY)
        first, last = practice.learner.state(), practice.run(20).learner.state()
        assert (first["online/5"] != last["online/5"]).any()
        np.testing.assert_array_equal(last["target/5"], (last if copied else first)["online/5"])


def test_weights_that_overflow_still_give_legal_moves(rng):
    huge = QNetworkWeights.random(Architecture(CONNECT3, (8,) * 8, 8, False), rng)
    for parameter in huge.parameters.values():
        parameter[:] = np.sign(parameter) * 60_000
    boards = random_positions(CONNECT3, 50, 20, rng)
    moves = player_of(CONNECT3, "dqn", huge).choose(boards, rng, Cancel())
    origins, legal = all_action_transitions(CONNECT3, boards)
    assert all(move in legal.moves[origins == row] for row, move in enumerate(moves))


def test_a_snapshot_scores_moves_as_the_network_that_was_learning(rng):
    practice = Practice("dqn", "connect3", target_period=1, discount=1, **TINY).run(50)
    _origins, moves = all_action_transitions(CONNECT3, random_positions(CONNECT3, 10, 2, rng))
    best = np.nanmax(practice.player().score_moves(moves.next_states, Cancel()), axis=1)
    assert np.ptp(best) > 0.03
    assert -best == pytest.approx(practice.learner.td_targets(moves), abs=0.01)


def test_a_wild_learning_rate_is_reported():
    with pytest.raises(DivergedError):
        Practice("dqn", "connect3", learning_rate=1).run(500)


@pytest.mark.parametrize(
    "damage",
    [
        {"weight1": np.zeros((8, 49), np.float16)},
        {"bias2": np.zeros(7, np.float16)},
        {"bias0": np.float16([0, np.inf])},
        {"bias0": np.zeros(0, np.float16), "weight0": np.zeros((0, 3, 3, 3), np.float16)},
        {"extra": np.zeros(1), "more": np.zeros(1)},
    ],
)
def test_damaged_weights_are_refused(damage):
    sound = constant_net([0] * 5).tensors()
    QNetworkWeights.from_tensors(CONNECT3, sound)
    with pytest.raises(ValueError, match=r"wrong|infinity|missing"):
        QNetworkWeights.from_tensors(CONNECT3, sound | damage)


def test_the_dueling_head_adds_one_value_to_every_advantage():
    head = network.DuelingHead(2, 3)
    parameters = {"weight": [[1, 0], [0, 1], [0, 0]], "bias": [0, 0, 5]}
    parameters |= {"value.weight": [[10, 100]], "value.bias": [1000]}
    head.load_state_dict({name: torch.tensor(values) for name, values in parameters.items()})
    assert head(torch.tensor([[1.0, 2.0]])).tolist() == [[1211, 1212, 1215]]


def test_a_layer_that_the_architecture_does_not_list_is_named(monkeypatch):
    class Deeper(network.QNetwork):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.second_hidden = torch.nn.Linear(8, 8)

    monkeypatch.setattr(network, "QNetwork", Deeper)
    with pytest.raises(RuntimeError, match="second_hidden"):
        Practice("dqn", "connect3", **TINY)
