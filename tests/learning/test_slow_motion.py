import queue

import numpy as np
import pytest

from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import StepContext, get_method
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Runner, Stage
from tests.learning.practice import Practice

GAME = GAMES["othello4"]


def trace_of(practice, rounds=0):
    return practice.learner.step(StepContext(0.0, rounds, 99, practice.rng, Cancel(), True)).trace


@pytest.mark.parametrize("opponent", ["random", "self"])
@pytest.mark.parametrize("rounds", [0, 1])
def test_a_traced_game_shows_the_rule_at_work_on_the_real_table(opponent, rounds):
    practice = Practice("q-learning", GAME.id, opponent=opponent).run(50)
    trace = trace_of(practice, rounds)
    for update in trace:
        assert sorted(update.values) == GAME.legal_moves(update.position)
        assert update.values[update.move] == pytest.approx(update.before)
        assert update.target == pytest.approx(update.reward + update.gamma * update.best_next)
        assert update.after == pytest.approx(
            update.before + update.alpha * (update.target - update.before)
        )
    assert np.float32(trace[-1].after) in practice.learner.snapshot().values
    earliest = min((u.position for u in trace), key=lambda p: (p.me | p.opp).bit_count())
    assert earliest == GAME.start or (earliest.side, earliest.opp.bit_count()) == (1, 4)


def test_a_traced_generation_is_the_one_that_would_have_been_bred_anyway():
    watched, unwatched = (Practice("genetic", GAME.id, random_games=4) for _ in range(2))
    (trace,) = trace_of(watched)
    genes = unwatched.run(1).learner.state()["genes"]
    np.testing.assert_equal(watched.learner.state()["genes"], genes)
    np.testing.assert_equal(trace.mutated, genes[len(trace.survivors)])
    assert trace.fitness[0] == unwatched.step.metrics["best"]
    assert trace.survivors[:2] == trace.parents == [0, 1]
    (mother, father), (start, end) = trace.parent_genes, trace.cuts
    np.testing.assert_equal(trace.crossed, [*mother[:start], *father[start:end], *mother[end:]])


def test_waiting_between_single_steps_is_not_training_time(monkeypatch):
    clock, events = [0.0], queue.SimpleQueue()
    monkeypatch.setattr(
        "othello_arena.learning.training.runner.time.perf_counter", lambda: clock[0]
    )
    runner = Runner(RunConfig(get_method("q-learning"), GAME, "Pip", 10, paused=True), events.put)
    runner.start()
    try:
        while events.get(timeout=120).stage is not Stage.PAUSED:
            pass
        for steps in (1, 2, 3):
            clock[0] += 1000
            runner.step()
            while events.get(timeout=120).single_steps < steps:
                pass
    finally:
        runner.abandon()
        runner.join()
    assert (runner.progress.info.games, runner.progress.info.seconds) == (3, 0)
