import threading

import numpy as np
import pytest
import torch

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import GAMES, boards_of
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.learning.alphazero.learner import uses_muon
from othello_arena.learning.alphazero.model import Architecture, PolicyValueWeights
from othello_arena.learning.alphazero.network import Conv3x3, PolicyValueNetwork
from othello_arena.learning.alphazero.player import PlayerSettings
from othello_arena.learning.alphazero.samples import DedupReplayBuffer, Samples
from othello_arena.learning.alphazero.self_play import Trajectories, lambda_returns
from othello_arena.learning.learner import DivergedError, StepContext
from othello_arena.players.methods import load_method
from tests.learning.practice import Practice

CONNECT3 = GAMES["connect3"]
TINY = {"blocks": 1, "channels": 4, "hidden": 8, "batch": 16, "playouts": 4, "reuse": 1}


def steps(learner, count, rng):
    return [learner.step(StepContext(0.5, 0, 1000, rng, Cancel())) for _ in range(count)]


def test_it_trains_in_every_game_and_plays_exactly_the_games_asked_for(game):
    practice = Practice("alphazero", game.id, **TINY)
    before = practice.learner.snapshot()
    after = PolicyValueWeights.from_tensors(game, practice.run(20).learner.snapshot().tensors())
    assert all((old != after.parameters[name]).any() for name, old in before.parameters.items())
    assert set(practice.step.metrics) == {"policy_loss", "value_loss"}
    assert len(practice.learner.state()["games/boards"]) == 0


def test_its_policy_alone_learns_to_win_in_one(rng):
    small = {"blocks": 1, "channels": 16, "hidden": 32, "playouts": 8}
    practice = Practice("alphazero", "connect3", **small, batch=64, learning_rate=0.01)
    positions = [p for p in practice_positions(rng) if winning_moves(p)]

    def wins_found():
        moves = np.nanargmax(practice.player().policy(boards_of(*positions)), axis=1)
        return np.mean([m in winning_moves(p) for p, m in zip(positions, moves, strict=True)])

    assert wins_found() < 0.5
    practice.run(2500)
    assert wins_found() > 0.9


def practice_positions(rng):
    return [CONNECT3.start.of(*board) for board in random_positions(CONNECT3, 600, 6, rng).tolist()]


def winning_moves(position):
    moves = CONNECT3.legal_moves(position)
    return [move for move in moves if CONNECT3.outcome(CONNECT3.play(position, move))]


def test_a_restored_learner_goes_on_exactly_as_the_first_does():
    first, second = (Practice("alphazero", "othello4", replay=100, **TINY).learner for _ in "ab")
    steps(first, 21, np.random.default_rng(1))
    assert len(first.state()["turns/boards"]) > 0
    second.restore(first.state())
    for learner in (first, second):
        steps(learner, 20, np.random.default_rng(2))
    np.testing.assert_equal(first.state(), second.state())


def test_two_threads_learn_exactly_what_one_does():
    one, two = (Practice("alphazero", "othello4", threads=n, **TINY).run(40) for n in (1, 2))
    np.testing.assert_equal(one.learner.state(), two.learner.state())


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("games/boards", lambda boards: ~boards),
        ("games/boards", np.zeros_like),
        ("games/seats", lambda seats: seats + 2),
        ("turns/values", lambda values: values[1:]),
        ("network/0", lambda weights: weights[1:]),
        ("guide/1", lambda bias: bias * np.nan),
    ],
)
def test_a_damaged_state_is_refused(name, damage, rng):
    learner = Practice("alphazero", "othello4", **TINY).learner
    steps(learner, 3, rng)
    state = learner.state()
    with pytest.raises(ValueError, match=r"shape|NaN|cannot go on"):
        learner.restore(state | {name: damage(state[name])})


def test_muon_takes_the_filters_of_the_blocks_and_they_are_matrices(rng):
    network = PolicyValueNetwork(PolicyValueWeights.random(Architecture(CONNECT3, 2, 4, 8), rng))
    shapes = {name: p.shape for name, p in network.named_parameters() if uses_muon(name)}
    assert shapes == {f"blocks.{b}.conv{c}.weight": (4, 36) for b in (0, 1) for c in (1, 2)}


def test_a_filter_is_stored_by_row_then_column_then_channel():
    convolution, planes = Conv3x3(2, 1), torch.zeros(1, 2, 3, 3)
    convolution.load_state_dict({"weight": torch.arange(18)[None], "bias": torch.zeros(1)})
    planes[0, 1, 1, 1] = 1
    assert convolution(planes)[0, 0].tolist() == [[17, 15, 13], [11, 9, 7], [5, 3, 1]]


def test_a_network_of_another_board_is_refused(rng):
    tensors = PolicyValueWeights.random(Architecture(CONNECT3, 1, 4, 8), rng).tensors()
    with pytest.raises(ValueError, match="wrong shape"):
        PolicyValueWeights.from_tensors(GAMES["connect4"], tensors)


def test_a_huge_learning_rate_is_reported():
    with pytest.raises(DivergedError):
        Practice("alphazero", "connect3", learning_rate=1).run(3000)


def test_values_are_lambda_returns_for_the_side_to_move():
    trajectories = Trajectories(
        game_ids=np.array([7, 8, 7, 7, 7]),
        seats=np.int8([0, 0, 1, 1, 0]),
        proven=np.array([False, False, False, True, False]),
        **Samples.zeros(5)._replace(values=np.float32([0, 0.5, 0.5, 1, 0]))._asdict(),
    )
    values = lambda_returns(trajectories, {7: 1, 8: -1}, td_lambda=0.5).values
    assert values.tolist() == [-0.375, -0.25, 0.75, 1, 0.5]


def test_a_mirrored_policy_stays_on_the_legal_moves(game, rng):
    boards = random_positions(game, 100, 5, rng)
    legal = legal_cells(game, boards).astype(np.uint8)
    mirrored = Samples(boards, legal, np.zeros(100, np.float32)).augmented(game, rng)
    assert (mirrored.boards != boards).any(axis=1).mean() > 0.3
    assert (mirrored.policies == legal_cells(game, mirrored.boards)).all()


def test_the_replay_buffer_holds_each_position_once_and_forgets_the_oldest():
    def merge(*pairs, window=3):
        discs, values = np.array(pairs).T
        boards = np.uint64(discs)[:, None].repeat(2, axis=1)
        policies = np.uint8(200 * values)[:, None].repeat(64, axis=1)
        return replay.merge(Samples(boards, policies, np.float32(values)), window)

    def held():
        boards, policies, values = replay.state().values()
        assert (policies[:, 0] == 200 * values).all()
        return dict(zip(boards[:, 0].tolist(), values.tolist(), strict=True))

    replay = DedupReplayBuffer(3)
    assert (merge((1, 1), (2, 1), (1, 0.5)), held()) == (2, {1: 0.75, 2: 1})
    assert (merge((3, 0), (4, 0), (1, 0)), held()) == (3, {3: 0, 4: 0, 1: 0})
    assert (merge((4, 1), window=1), list(held().items())) == (1, [(4, 0.5), (1, 0)])
    assert (merge((5, 0), (4, 1)), held()) == (1, {1: 0, 4: 0.75, 5: 0})


def test_a_timed_player_answers_and_a_long_search_can_be_cancelled(rng):
    game, cancel = GAMES["othello"], Cancel()
    net, boards = PolicyValueWeights.random(Architecture(game, 1, 4, 8), rng), boards_of(game.start)
    quick, slow = (
        load_method("alphazero").create_player(game, net, PlayerSettings(seconds=s))
        for s in (0.001, 3600.0)
    )
    assert quick.choose(boards, rng, cancel)[0] in game.legal_moves(game.start)
    threading.Timer(0.05, cancel.cancel).start()
    with pytest.raises(CancelledError):
        slow.choose(boards, rng, cancel)
