"""Transitions, the episodes that produce them and the replay buffer that keeps them."""

from typing import NamedTuple

import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, Position, Side, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.common.columns import from_tensors, take, to_tensors
from othello_arena.learning.common.episodes import EpisodeCollector
from othello_arena.learning.common.replay_buffer import ReplayBuffer
from othello_arena.learning.common.transitions import (
    OWN_TURN,
    TERMINAL,
    THEIR_TURN,
    TRANSITION_TENSORS,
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


def test_all_action_transitions_list_the_legal_moves_and_where_they_lead(game, rng):
    boards = some_positions(game, rng)
    origins, transitions = all_action_transitions(game, boards)
    for number, board in enumerate(boards.tolist()):
        moves = game.legal_moves(Position(*board, Side.FIRST))
        assert transitions.moves[origins == number].tolist() == moves
    assert_follows_the_rules(game, transitions)


def test_an_augmented_transition_still_follows_the_rules(game, rng):
    _origins, transitions = all_action_transitions(game, some_positions(game, rng))
    moves = transitions.moves.copy()
    augment(game, transitions, rng)
    assert (transitions.moves != moves).mean() > 0.25
    assert_follows_the_rules(game, transitions)


def collect(game, opponent, games, rng, agent="random", epsilon=0.0):
    starts = boards_of(game.start).repeat(games, axis=0)
    context = StepContext(0.0, 0, games, rng, Cancel())
    return EpisodeCollector(game, opponent).play(
        create_player(agent, game), epsilon, starts, context
    )


@pytest.mark.parametrize(("opponent", "sides"), [("simple", 1), ("Self", 2)])
def test_each_turn_leads_to_the_same_colours_next(game, opponent, sides, rng):
    transitions = collect(game, opponent, 30, rng)
    ongoing = np.flatnonzero(transitions.signs == OWN_TURN)
    assert len(transitions.moves) - len(ongoing) == 30 * sides
    assert not transitions.rewards[ongoing].any()
    np.testing.assert_array_equal(transitions.next_states[ongoing], transitions.states[ongoing + 1])
    assert (transitions.states == boards_of(game.start)).all(axis=1).sum() == 15 * sides


def test_in_self_play_the_winner_and_the_loser_each_get_their_reward(rng):
    game = GAMES["connect3"]
    transitions = collect(game, "self", 50, rng)
    endings = take(transitions, np.flatnonzero(transitions.signs == TERMINAL))
    assert not endings.rewards.reshape(-1, 2).sum(axis=1).any()
    for state, move, reward in zip(endings.states.tolist(), *endings[1:3], strict=True):
        won = game.winning_cells(game.play(Position(*state, Side.FIRST), move))
        assert bool(won) == (reward == 1)


def test_epsilon_decides_how_often_the_agent_chooses(rng):
    mean_rewards = [
        collect(GAMES["connect4"], "random", 200, rng, "rules", epsilon).rewards.sum() / 200
        for epsilon in (0.0, 1.0)
    ]
    assert mean_rewards == pytest.approx([1, 0], abs=0.2)


def new_buffer():
    return ReplayBuffer(Transitions.zeros(5), TRANSITION_TENSORS)


def numbered(first, end):
    return Transitions.zeros(end - first)._replace(moves=np.arange(first, end))


@pytest.mark.parametrize("ends", [(3,), (3, 5), (4, 7, 9), (2, 14)])
def test_a_replay_buffer_holds_the_newest_rows_and_restores_them(ends, rng):
    replay, restored = new_buffer(), new_buffer()
    for first, end in zip((0, *ends), ends, strict=False):
        replay.add(numbered(first, end))
    assert set(replay.sample(200, rng).moves) == set(range(ends[-1])[-5:])

    restored.restore(replay.state())
    samples = []
    for buffer in (replay, restored):
        buffer.add(numbered(20, 22))
        samples.append(buffer.sample(50, np.random.default_rng(0)).moves.tolist())
    assert samples[0] == samples[1]


def test_a_replay_buffer_refuses_columns_of_different_lengths():
    replay = new_buffer()
    replay.add(numbered(0, 3))
    with pytest.raises(ValueError, match="rewards"):
        replay.restore(replay.state() | {"replay/rewards": np.zeros(2, np.int8)})


def test_stored_columns_are_found_by_name_whatever_the_fields_are_called():
    class Before(NamedTuple):
        states: np.ndarray
        next_states: np.ndarray

    class After(NamedTuple):
        successors: np.ndarray
        origins: np.ndarray

    stored = to_tensors(Before(np.zeros(3), np.ones(3)), {"states": "s", "next_states": "t"})
    rows = from_tensors(stored, {"origins": "s", "successors": "t"}, After(*np.zeros((2, 0))))
    assert (rows.origins.tolist(), rows.successors.tolist()) == ([0] * 3, [1] * 3)
