import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.common.columns import take
from othello_arena.learning.common.transitions import OWN_TURN, TERMINAL, all_action_transitions
from othello_arena.learning.q_learning import METHOD
from othello_arena.learning.q_learning.growing_table import BYTES_PER_ENTRY
from othello_arena.learning.q_learning.learner import QParams, learn
from othello_arena.learning.q_learning.model import WIN_POINTS, QTable
from othello_arena.learning.q_learning.player import table_player
from othello_arena.players.alphabeta_player import SearchSettings
from othello_arena.players.registry import create_player
from othello_arena.settings import fields
from tests.learning.practice import Practice

SMALL = GAMES["othello4"]


def q_values(table, boards, game=SMALL):
    return table_player(game, table, SearchSettings()).score_moves(boards, Cancel()) / WIN_POINTS


def new_params(initial=0.0, afterstates=False, decay_alpha=False, backward=False):
    table = QTable.zeros(initial, afterstates).grown(8)
    return QParams(
        SMALL.rules, table, np.zeros(8, np.uint32), 0.3, decay_alpha, 0.9, backward, 0.0, 0
    )


def two_turns(reward):
    """A made-up game: a move from the start, and one from a later position that ends it."""
    later = random_positions(SMALL, 1, 2, np.random.default_rng(0))
    origins, moves = all_action_transitions(SMALL, np.concatenate([boards_of(SMALL.start), later]))
    episode = take(moves, np.searchsorted(origins, [0, 1]))
    episode.next_states[0], episode.signs[:], episode.rewards[:] = (
        later[0],
        (OWN_TURN, TERMINAL),
        (0, reward),
    )
    return episode


def learned(params, episode):
    learn(params, episode, len(episode.moves))
    return q_values(params.table, episode.states)[range(len(episode.moves)), episode.moves].tolist()


def test_the_classic_update_is_the_textbook_rule():
    first, last = learned(new_params(initial=1.0), two_turns(-1))
    assert first == pytest.approx(1 + 0.3 * (0.9 * 1 - 1))
    assert last == pytest.approx(1 + 0.3 * (-1 - 1))


def test_learning_backward_carries_a_reward_to_the_first_move_at_once():
    assert learned(new_params(), two_turns(1)) == pytest.approx([0, 0.3])
    assert learned(new_params(backward=True), two_turns(1)) == pytest.approx([0.3 * 0.9 * 0.3, 0.3])


def test_a_decaying_rate_takes_the_first_result_whole_and_later_ones_in_part():
    params = new_params(decay_alpha=True)
    assert learned(params, two_turns(1))[1] == 1
    assert learned(params, two_turns(0))[1] == pytest.approx(1 - 2**-0.7)


def test_the_learning_rate_is_the_floor_of_a_decaying_rate_and_its_label_says_so():
    params = new_params(decay_alpha=True)
    alphas = [learn(params, two_turns(1), 1).alpha for _visit in range(7)]
    assert alphas == pytest.approx([1, 2**-0.7, 3**-0.7, 4**-0.7, 5**-0.7, 0.3, 0.3])
    (rate,) = (field for field in fields(METHOD.settings) if field.name == "learning_rate")
    assert (rate.label, "floor" in rate.help) == ("Minimum learning rate", True)


@pytest.mark.parametrize(("afterstates", "moves_learned"), [(False, 1), (True, 4)])
def test_the_four_first_moves_share_one_afterstate(afterstates, moves_learned):
    params = new_params(afterstates=afterstates, backward=True)
    learned(params, two_turns(1))
    assert (q_values(params.table, boards_of(SMALL.start)) > 0).sum() == moves_learned


@pytest.mark.parametrize("opponent", ["random", "self"])
def test_the_default_nears_the_best_possible_on_4x4(opponent):
    practice = Practice("q-learning", "othello4", opponent=opponent).run(100_000)
    assert practice.wins_against_random(40_000) == pytest.approx(0.9745, abs=0.004)


def test_it_learns_from_a_chosen_opponent():
    practice = Practice("q-learning", "connect3", opponent="rules:noise=1").run(30_000)
    assert practice.wins_against_random(2000) > 0.9


def test_an_unknown_opponent_is_named():
    with pytest.raises(UserError, match="nobody"):
        Practice("q-learning", "othello4", opponent="nobody")


def test_classic_exploration_falls_with_the_moves_played():
    practice = Practice("q-learning", "othello4", "classic").run(10_000)
    moves = practice.learner.state()["moves"].item()
    assert 50_000 < moves <= 12 * 10_000
    assert practice.step.metrics["epsilon"] == 0.2 / (1 + moves // 10_000)


def test_a_full_table_stops_growing_and_goes_on_learning():
    practice = Practice("q-learning", "othello", memory=1).run(1000)
    before = practice.learner.snapshot()
    after = practice.run(1000).learner.snapshot()
    assert len(before.values) == len(after.keys) == 2**20 // BYTES_PER_ENTRY
    assert (before.values != after.values).any()


def test_a_snapshot_keeps_its_values_as_the_table_grows_and_through_a_file(rng):
    practice = Practice("q-learning", "othello4").run(20)
    boards = random_positions(SMALL, 2000, rng.integers(12, size=2000), rng)
    snapshot = practice.learner.snapshot()
    scores = q_values(snapshot, boards)
    for games in (10, 20_000):  # first within the arrays that they share, and then beyond
        later = practice.run(games).learner.snapshot()
        assert not np.array_equal(q_values(later, boards), scores, equal_nan=True)
        np.testing.assert_array_equal(q_values(snapshot, boards), scores)
    stored = QTable.from_tensors(SMALL, later.tensors())
    np.testing.assert_array_equal(q_values(stored, boards), q_values(later, boards))


def test_exact_solves_the_ending_whatever_the_table_says(rng):
    boards = random_positions(SMALL, 200, 5, rng)
    player = table_player(SMALL, QTable.zeros(0.0, True), SearchSettings(exact=7))
    truth = create_player("engine:depth=16", SMALL).score_moves(boards, Cancel())
    moves = player.choose(boards, rng, Cancel())
    np.testing.assert_array_equal(truth[range(200), moves], np.nanmax(truth, axis=1))


def test_two_plies_deep_it_takes_the_move_that_leaves_the_lowest_max_q(rng):
    table = Practice("q-learning", "othello4").run(5000).learner.snapshot()
    boards = random_positions(SMALL, 20, 2, rng)
    origins, moves = all_action_transitions(SMALL, boards)
    expected = moves.signs * np.nanmax(q_values(table, moves.next_states), axis=1) * WIN_POINTS
    scores = table_player(SMALL, table, SearchSettings(depth=2)).score_moves(boards, Cancel())
    np.testing.assert_allclose(scores[origins, moves.moves], expected, atol=0.01)


@pytest.mark.parametrize(
    "damage",
    [
        {"values": np.zeros(3, np.float32)},
        {"values": np.float32([0, 1e30])},
        {"keys": np.zeros(2, np.int64)},
        {"initial": np.array([np.nan])},
        {"initial": np.array([2.0])},
    ],
)
def test_a_damaged_table_is_refused(damage):
    sound = QTable.from_entries(np.uint64([1, 2]), np.float32([0, 1]), 2, 0.0, True).tensors()
    QTable.from_tensors(SMALL, sound)
    with pytest.raises(ValueError, match=r"values|keys|initial|a Q"):
        QTable.from_tensors(SMALL, sound | damage)


def test_resuming_refuses_a_memory_limit_below_the_table():
    state = Practice("q-learning", "othello").run(500).learner.state()
    with pytest.raises(ValueError, match="memory"):
        Practice("q-learning", "othello", memory=1).learner.restore(state)


def test_it_warns_of_the_games_that_are_too_large(game):
    assert (METHOD.caution(game) is None) == (len(game.cells) <= 25)
