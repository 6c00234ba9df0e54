"""Transitions, the sparring that makes them and the replay that keeps them."""

import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.common.episodes import EpisodeCollector
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.learning.common.transitions import (
    OWN_TURN,
    TERMINAL,
    THEIR_TURN,
    Transitions,
    all_action_transitions,
    augment,
)
from othello_arena.learning.learner import StepContext
from othello_arena.players.registry import create_player


def some_positions(game, rng):
    return random_positions(game, 40, rng.integers(len(game.cells) + 4, size=40), rng)


def assert_follows_the_rules(game, transitions):
    for state, move, reward, next_state, sign in zip(
        *(c.tolist() for c in transitions), strict=True
    ):
        after = game.play(Position(*state, Side.FIRST), move)
        if outcome := game.outcome(after):
            assert (sign, reward) == (TERMINAL, np.sign(outcome.score))
        elif game.legal_moves(after) == [PASS]:
            assert (sign, reward, next_state) == (OWN_TURN, 0, [after.opp, after.me])
        else:
            assert (sign, reward, next_state) == (THEIR_TURN, 0, [after.me, after.opp])


def test_every_move_lists_the_legal_moves_and_where_they_lead(game, rng):
    boards = some_positions(game, rng)
    origins, transitions = all_action_transitions(game, boards)
    for number, board in enumerate(boards.tolist()):
        moves = game.legal_moves(Position(*board, Side.FIRST))
        assert transitions.moves[origins == number].tolist() == moves
    assert_follows_the_rules(game, transitions)


def test_a_mirrored_transition_is_still_a_true_one(game, rng):
    _origins, transitions = all_action_transitions(game, some_positions(game, rng))
    moves = transitions.moves.copy()
    augment(game, transitions, rng)
    assert (transitions.moves != moves).mean() > 0.25
    assert_follows_the_rules(game, transitions)


def spar(game, opponent, games, rng, learner="random", epsilon=0.0):
    starts = boards_of(game.start).repeat(games, axis=0)
    context = StepContext(0.0, 0, games, rng, Cancel())
    return EpisodeCollector(game, opponent).play(
        create_player(learner, game), epsilon, starts, context
    )


@pytest.mark.parametrize(("opponent", "sides"), [("simple", 1), ("Self", 2)])
def test_each_turn_leads_to_the_same_colours_next(game, opponent, sides, rng):
    seen = spar(game, opponent, 30, rng)
    going = np.flatnonzero(seen.signs == OWN_TURN)
    assert len(seen.moves) - len(going) == 30 * sides
    assert not seen.rewards[going].any()
    np.testing.assert_array_equal(seen.next_states[going], seen.states[going + 1])
    assert (seen.states == boards_of(game.start)).all(axis=1).sum() == 15 * sides


def test_in_self_play_the_winner_and_the_loser_each_get_their_reward(rng):
    game = GAMES["connect3"]
    seen = spar(game, "self", 50, rng)
    endings = seen.take(np.flatnonzero(seen.signs == TERMINAL))
    assert not endings.rewards.reshape(-1, 2).sum(axis=1).any()
    for state, move, reward in zip(endings.states.tolist(), *endings[1:3], strict=True):
        won = game.winning_cells(game.play(Position(*state, Side.FIRST), move))
        assert bool(won) == (reward == 1)


def test_epsilon_decides_how_often_the_learner_is_heeded(rng):
    mean_rewards = [
        spar(GAMES["connect4"], "random", 200, rng, "rules", epsilon).rewards.sum() / 200
        for epsilon in (0.0, 1.0)
    ]
    assert mean_rewards == pytest.approx([1, 0], abs=0.2)


def numbered(first, end):
    return Transitions.zeros(end - first)._replace(moves=np.arange(first, end))


@pytest.mark.parametrize("ends", [(3,), (3, 5), (4, 7, 9), (2, 14)])
def test_a_replay_holds_the_newest_rows_and_restores_them(ends, rng):
    replay, restored = ReplayBuffer(Transitions.zeros(5)), ReplayBuffer(Transitions.zeros(5))
    for first, end in zip((0, *ends), ends, strict=False):
        replay.add(numbered(first, end))
    assert set(replay.sample(200, rng).moves) == set(range(ends[-1])[-5:])

    restored.restore(replay.state())
    samples = []
    for memory in (replay, restored):
        memory.add(numbered(20, 22))
        samples.append(memory.sample(50, np.random.default_rng(0)).moves.tolist())
    assert samples[0] == samples[1]


def test_a_replay_refuses_columns_of_different_lengths():
    replay = ReplayBuffer(Transitions.zeros(5))
    replay.add(numbered(0, 3))
    with pytest.raises(ValueError, match="rewards"):
        replay.restore(replay.state() | {"replay/rewards": np.zeros(2, np.int8)})
