import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import POINT, evaluate
from othello_arena.evaluation.ntuple.counts import COUNT_RANGE
from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import GAMES, Position, Side
from othello_arena.games.rules import PASS, symmetry_count, transform
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.jit.compiler import kernel
from othello_arena.jit.rng import seed_rng
from othello_arena.learning.common.td_self_play import Episode, TdParams, lambda_returns
from othello_arena.learning.learner import StepContext
from othello_arena.learning.patterns.learner import self_play_td
from othello_arena.learning.patterns.weights import VALUE, VISITS, Weights, td_update
from othello_arena.players.registry import create_player
from othello_arena.search.alphabeta.context import SearchTables
from tests.learning.practice import Practice

OTHELLO, SMALL = GAMES["othello"], GAMES["othello4"]
FIRST_STEP = 1.012
"""1 / sqrt(1 + visits / 200) + 0.012, with no visits."""


@kernel
def update(weights, rules, board, change):
    td_update(weights, rules, board[0], board[1], change)


@kernel
def _evaluate_symmetries(model, rules, boards, values):
    for row in range(len(boards)):
        for column in range(8):
            symmetry = column % symmetry_count(rules)
            me, opp = boards[row, 0], boards[row, 1]
            me, opp = transform(rules, me, symmetry), transform(rules, opp, symmetry)
            values[row, column] = evaluate(model, rules, me, opp) / POINT


def values_of(model, game, boards):
    """V in points, by board and symmetry. Symmetry 0 is the board itself."""
    values = np.zeros((len(boards), 8))
    _evaluate_symmetries(model, game.rules, boards, values)
    return values


def positions(game, rng, count=100):
    return random_positions(game, count, rng.integers(len(game.cells) - 4, size=count), rng)


def play_and_learn(game, weights, rng, alpha=0.0, td_lambda=0.6, exact=0):
    """One game at depth 1. Returns its record and its mean error."""
    (search,) = SearchTables(game.rules, weights.model, 1 << 12).contexts(Cancel(), selective=False)
    params = TdParams((u64(game.start.me), u64(game.start.opp)), alpha, td_lambda, 0.1, 1, exact)
    episode = Episode.zeros()
    error = self_play_td(search, weights, params, 1, episode, seed_rng(rng))
    return Episode(*(column[episode.signs != 0] for column in episode)), error


@pytest.mark.parametrize(
    ("td_lambda", "greedy", "expected"),
    [
        (0.0, [1, 1, 1, 1], [1, 2, -4, 6]),
        (1.0, [1, 1, 1, 1], [-10, 10, 10, -10]),
        (0.5, [1, 1, 1, 1], [0.25, 0.5, -1, -2]),
        (0.5, [1, 1, 0, 1], [1, -1, -4, -2]),
    ],
)
def test_the_lambda_return_by_hand(td_lambda, greedy, expected):
    """The mover of the second move moves again, and the last mover loses by 10."""
    episode = Episode.zeros()
    episode.search_values[:4], episode.signs[:4] = [1, 2, -4, 6], [-1, 1, -1, -1]
    episode.greedy[:4] = greedy
    lambda_returns(episode, 4, 10.0, td_lambda)
    assert episode.returns[:4].tolist() == expected


def test_an_episode_is_a_legal_game_whose_last_return_is_its_result(rng):
    weights, passes, greedy_endings = Weights.zeros(SMALL), 0, 0
    for _game in range(30):
        episode, _error = play_and_learn(SMALL, weights, rng, td_lambda=1.0)
        states = [Position(*board, Side.FIRST) for board in episode.states.tolist()]
        assert states[0] == SMALL.start
        for state, following, sign in zip(states, states[1:], episode.signs, strict=False):
            reached = [SMALL.play(state, move) for move in SMALL.legal_moves(state)]
            if sign == 1:
                reached = [SMALL.play(p, PASS) for p in reached if SMALL.legal_moves(p) == [PASS]]
            assert following[:2] in [position[:2] for position in reached]
        passes += (episode.signs == 1).sum()
        if len(moves := SMALL.legal_moves(states[-1])) == 1:
            assert episode.returns[-1] == SMALL.outcome(SMALL.play(states[-1], *moves)).score
            greedy_endings += 1
    assert min(passes, greedy_endings) > 5


def test_with_a_perfect_search_every_return_is_the_solved_value(rng):
    """That holds only if each exploratory move cuts the return."""
    solver, explored = create_player("engine:depth=16", SMALL), 0
    for _game in range(10):
        episode, error = play_and_learn(SMALL, Weights.zeros(SMALL), rng, exact=16)
        solved = np.nanmax(solver.score_moves(episode.states, Cancel()), axis=1)
        assert episode.returns == pytest.approx(solved)
        assert error == pytest.approx(np.abs(solved).mean())
        explored += (~episode.greedy).sum()
    assert explored > 10


def test_each_selected_weight_moves_by_a_step_that_shrinks_with_its_visits(rng):
    weights, (board,) = Weights.zeros(OTHELLO), random_positions(OTHELLO, 1, 30, rng)
    values, visits = weights.master_weights.T
    update(weights, OTHELLO.rules, board, 0.5)
    assert visits.sum() == weights.model.layout.pattern_count + 4
    assert not values[visits == 0].any()
    once = np.flatnonzero(visits == 1)
    assert len(once) > 30
    assert values[once] == pytest.approx(0.5 * FIRST_STEP)
    assert set(weights.model.weights[once]) == {130}  # 0.506 points, in 256ths

    visits[once] = 600
    update(weights, OTHELLO.rules, board, -1.0)
    assert values[once] == pytest.approx(0.506 - (1 / 2 + 0.012), abs=1e-6)
    assert set(visits[once]) == {601}


def test_a_weight_saturates_before_its_16_bits_overflow(rng):
    weights, (board,) = Weights.zeros(SMALL), random_positions(SMALL, 1, 5, rng)
    update(weights, SMALL.rules, board, 1000.0)
    assert set(weights.model.weights) == {0, 127 * POINT}


def test_a_game_is_learned_backward_with_errors_weighted_toward_close_positions(rng):
    weights = Weights.from_state(SMALL, Practice("patterns", SMALL.id).run(200).learner.state())
    expected = Weights.from_state(SMALL, weights.state())
    episode, _error = play_and_learn(SMALL, weights, rng, alpha=0.05)
    for board, target in zip(episode.states[::-1], episode.returns[::-1], strict=True):
        value = values_of(expected.model, SMALL, board[None])[0, 0]
        update(expected, SMALL.rules, board, 0.05 * (target - value) / (1 + (value / 8) ** 2))
    np.testing.assert_allclose(weights.master_weights, expected.master_weights, atol=1e-5)


def test_a_trained_model_values_symmetric_positions_alike(game, rng):
    model = Practice("patterns", game.id).run(100).learner.snapshot()
    values = values_of(model, game, positions(game, rng))
    assert np.ptp(values[:, 0]) > 1
    assert not np.ptp(values, axis=1).any()


def test_splitting_keeps_every_value_and_then_lets_the_phases_differ(rng):
    game = GAMES["othello6"]
    one = Weights.from_state(game, Practice("patterns", game.id).run(100).learner.state())
    three, boards = one.split(game, 3), positions(game, rng)
    np.testing.assert_equal(*(values_of(w.model, game, boards) for w in (one, three)))

    # A boundary between the three phases lies between these plies.
    early, late = (random_positions(game, 20, plies, rng) for plies in (9, 10))
    for weights, late_changes in ((one, True), (three, False)):
        before = values_of(weights.model, game, late)
        update(weights, game.rules, early[0], 1.0)
        assert (values_of(weights.model, game, late) != before).any() == late_changes

    six = three.split(game, 6)
    assert six.model.layout.phase_count == 6
    np.testing.assert_equal(*(values_of(w.model, game, boards) for w in (three, six)))


@pytest.mark.parametrize(
    ("id", "games", "phases"),
    [
        ("othello6", 19_999, 1),
        ("othello6", 20_000, 3),
        ("othello4", 500_000, 3),
        ("connect3", 0, 2),
    ],
)
def test_phases_follow_the_games_played_up_to_what_the_board_allows(id, games, phases):
    practice = Practice("patterns", id)
    practice.rounds = games
    assert practice.run(1).learner.snapshot().layout.phase_count == phases


@pytest.mark.parametrize("id", ["othello6", "connect4"])
def test_a_resumed_learner_equals_an_uninterrupted_one(id):
    def step(learner, games_before):
        rng = np.random.default_rng(games_before)
        learner.step(StepContext(0.5, games_before, 100, rng, Cancel()))

    first, resumed = (Practice("patterns", id).learner for _learner in range(2))
    for games_before in (0, 20_000):
        step(first, games_before)
    resumed.restore(first.state())
    for learner in (first, resumed):
        step(learner, 100_000)  # this splits the phases again, and searches deeper
    np.testing.assert_equal(resumed.state(), first.state())
    np.testing.assert_array_equal(resumed.snapshot().weights, first.snapshot().weights)


def test_stored_weights_out_of_range_are_clipped():
    state = Practice("patterns", SMALL.id).run(5).learner.state()
    state["ledger"][:, VALUE], state["ledger"][:, VISITS] = 1e9, -500
    weights = Weights.from_state(SMALL, state)
    assert set(weights.model.weights) == {0, 127 * POINT}
    assert not weights.master_weights[:, VISITS].any()


def test_a_snapshot_is_unaffected_by_later_steps_and_survives_its_tensors():
    practice = Practice("patterns", SMALL.id).run(50)
    snapshot = practice.learner.snapshot()
    stored = NTupleNetwork.from_tensors(SMALL, snapshot.tensors())
    assert (practice.run(50).learner.snapshot().weights != stored.weights).any()
    np.testing.assert_array_equal(snapshot.weights, stored.weights)


def test_threads_share_the_weights_and_play_exactly_the_games_asked_for():
    practice = Practice("patterns", "connect3", threads=3).run(100)
    # Each game visits the last count's weight for an empty board once. Hogwild may lose a few.
    visits = Weights.from_state(practice.game, practice.learner.state()).master_weights[:, VISITS]
    empty_board = practice.learner.snapshot().layout.phase_starts[25] + 3 * COUNT_RANGE + 25
    assert 80 < visits[empty_board] <= 100


def test_a_cancelled_step_learns_nothing_from_its_broken_game(rng):
    learner, cancel = Practice("patterns", SMALL.id).learner, Cancel()
    cancel.cancel()
    with pytest.raises(CancelledError):
        learner.step(StepContext(0.0, 0, 10, rng, cancel))
    assert len(learner.state()["ledger"]) == 0


def test_it_learns_to_predict_the_solved_value_of_4x4_positions(rng):
    boards = random_positions(SMALL, 300, rng.integers(1, 9, size=300), rng)
    scores = create_player("engine:depth=16", SMALL).score_moves(boards, Cancel())
    model = Practice("patterns", SMALL.id).run(5000).learner.snapshot()
    predicted = values_of(model, SMALL, boards)[:, 0]
    assert np.corrcoef(predicted, np.nanmax(scores, axis=1))[0, 1] > 0.8


@pytest.mark.parametrize("id", ["othello6", "connect4"])
def test_it_learns_to_beat_its_untrained_self(id):
    practice = Practice("patterns", id)
    untrained = practice.player()
    assert practice.run(3000).wins_against(untrained, 100) > 0.75
