"""Slow motion for the DQN and AlphaZero shows the learners' real numbers."""

import numpy as np
import pytest

from othello_arena.games.game import boards_of
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import StepContext
from tests.learning.practice import Practice

SMALL = {"channels": 4, "hidden": 8}


def step(practice, traced=True):
    context = StepContext(0.0, practice.rounds, 999, practice.rng, Cancel(), traced)
    result = practice.learner.step(context)
    practice.rounds += result.rounds
    return result


def q_values(practice, position):
    scores = practice.player().score_moves(boards_of(position), Cancel())[0]
    return {move: scores[move] for move in practice.game.legal_moves(position)}


@pytest.mark.parametrize("every_move", [True, False])
def test_a_dqn_trace_is_one_transition_of_a_real_gradient_step(every_move):
    practice = Practice("dqn", "connect3", every_move=every_move, target_period=7, **SMALL).run(200)
    game, signs = practice.game, set()
    for _ in range(6):
        before = practice.player()
        (update,) = step(practice).trace
        minibatch, best = update.minibatch, max(update.next_values.values(), default=0)
        assert update.target == pytest.approx(update.reward + 0.97 * update.sign * best, abs=0.01)
        earlier = before.score_moves(boards_of(update.position), Cancel())[0]
        assert update.before == pytest.approx({m: earlier[m] for m in update.before}, abs=0.01)
        assert update.after == pytest.approx(q_values(practice, update.position), abs=0.01)
        assert update.after != update.before
        assert minibatch.update == practice.learner.state()["counts"][1]
        assert minibatch.target_age == (minibatch.update - 1) % 7
        assert (len(minibatch.rows), max(minibatch.rows) < minibatch.stored) == (128, True)
        if update.sign < 0:
            assert update.next_position == game.play(update.position, update.move)
        signs.add(update.sign)
    assert signs == {0, -1 if every_move else 1}


def test_a_traced_dqn_step_plays_through_the_warm_up_to_an_update():
    result = step(Practice("dqn", "connect3", warm_up=100, **SMALL))
    assert result.games > 5
    assert result.trace[0].minibatch.update == 1


@pytest.mark.parametrize("game", ["othello4", "connect3"])
def test_an_alphazero_trace_grows_the_tree_that_self_play_searched(game):
    watched, unwatched = (
        Practice("alphazero", game, playouts=12, reuse=0.5, **SMALL) for _ in range(2)
    )
    for _ in range(14):
        (trace,) = step(watched).trace
        step(unwatched, traced=False)
        nodes, visits = trace.nodes, np.zeros(len(trace.nodes))
        for playout in trace.playouts:  # each adds a visit along one path to the root
            node = playout.leaf
            while node:
                visits[node], node = visits[node] + 1, nodes[node].parent
            visits[0] += 1
            assert playout.visits == visits.tolist()
        assert len(trace.playouts) == 13

        searched, _moves = watched.learner._mcts._result
        moves = [(n, node.move) for n, node in enumerate(nodes) if node.depth == 1]
        assert any(
            all(
                (stats.visits[move], stats.value[move]) == (playout.visits[n], playout.values[n])
                for n, move in moves
            )
            for stats in map(type(searched)._make, zip(*searched, strict=True))
        )
        assert sorted(trace.priors) == watched.game.legal_moves(nodes[0].position)
        assert sum(trace.policy.values()) == pytest.approx(1)
    np.testing.assert_equal(watched.learner.state(), unwatched.learner.state())
