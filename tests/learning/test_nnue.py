import json
from pathlib import Path

import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.nnue.network import OUTPUT_BIAS
from othello_arena.games.game import GAMES
from othello_arena.games.rules import transform
from othello_arena.jit.cancel import Cancel, CancelledError
from othello_arena.jit.compiler import kernel
from othello_arena.jit.rng import seed_rng
from othello_arena.learning.learner import StepContext
from othello_arena.learning.nnue import learner, sgd
from othello_arena.learning.nnue.weights import Weights
from othello_arena.players.registry import create_player
from othello_arena.players.trained import bundled_path
from othello_arena.storage.model_file import read_tensors
from tests.evaluation.nnue_reference import float_value, score, selected_rows, weights_at
from tests.learning.practice import Practice

SIX = GAMES["othello6"]


@pytest.fixture(scope="module")
def trained():
    return Practice("nnue", SIX.id, exact=4).run(5000)


def some_boards(rng, count=50):
    return random_positions(SIX, count, rng.integers(30, size=count), rng)


def value(weights, me, opp):
    rows, head = weights_at(SIX, weights.rows, weights.heads, me, opp)
    return float_value(rows, head, selected_rows(SIX, me, opp))


@kernel
def turned(rules, cells, symmetry):
    return transform(rules, cells, symmetry)


def test_it_learns_from_nothing(trained):
    opponent = create_player("engine:depth=1", SIX)
    assert Practice("nnue", SIX.id).wins_against(opponent, 100) < 0.25
    assert trained.wins_against(opponent, 100) > 0.5


def test_the_quantised_network_agrees_with_the_float_one(trained, rng):
    weights, model = Weights.from_state(SIX, trained.learner.state()), trained.learner.snapshot()
    boards = some_boards(rng)
    values = np.array([value(weights, *board) for board in boards])
    errors = [score(model, SIX.rules, *board) / POINT for board in boards] - values.clip(-36, 36)
    assert values.std() > 4
    assert np.abs(errors).mean() < 0.3


@pytest.mark.parametrize("miss", [3.0, -40.0])
def test_a_step_follows_the_gradient_found_by_finite_differences(miss, rng):
    before = Weights.initial(SIX, rng)
    before.rows[...] = rng.normal(0, 0.1, before.rows.shape)  # so that some units are clipped
    before.visits[...] = 3 * sgd.DECAY_VISITS
    after, rate = Weights.of(SIX, before.rows, before.heads, before.visits), 0.01
    (board,) = boards = random_positions(SIX, 1, 19, rng)
    target = np.array([value(before, *board) + miss], np.float32)
    error = sgd.train(after, SIX.rules, sgd.Samples(boards, target), rate, seed_rng(rng))

    images = (np.array([turned(SIX.rules, side, s) for side in board], "u8") for s in range(8))
    (image,) = (b for b in images if abs(abs(target[0] - value(before, *b)) - error) < 1e-4)
    selected = selected_rows(SIX, *image)
    assert {row for _, row in selected} == {*np.flatnonzero(after.visits > before.visits)}
    rows, head = weights_at(SIX, before.rows.astype(float), before.heads.astype(float), *image)
    guess = float_value(rows, head, selected)

    def derivative(array, index):
        array[index] += 1e-6
        difference = float_value(rows, head, selected) - guess
        array[index] -= 1e-6
        return difference / 1e-6 / 16

    descent = np.clip(target[0] - guess, -16, 16) / 16 / (1 + (guess / 24) ** 2)
    new_rows, new_head = weights_at(SIX, after.rows, after.heads, *image)
    indices = [*range(0, OUTPUT_BIAS - 32, 7), *range(OUTPUT_BIAS - 32, OUTPUT_BIAS + 1)]
    steps = np.array([descent * derivative(head, index) for index in indices]) * sgd.HEAD_RATE
    np.testing.assert_allclose((new_head - head)[indices], rate * steps, rtol=0.01, atol=6e-8)
    for _rotation, row in selected[::5]:
        steps = np.array([descent * derivative(rows, (row, lane)) for lane in range(64)])
        steps = (steps - sgd.WEIGHT_DECAY * rows[row]) * (0.5 + sgd.MIN_ROW_RATE)
        np.testing.assert_allclose(new_rows[row] - rows[row], rate * steps, rtol=0.01, atol=1e-7)


@pytest.mark.parametrize("threads", [1, 2])
def test_resuming_equals_an_unbroken_run(threads, monkeypatch):
    monkeypatch.setattr(learner, "ROW_PHASE_SCHEDULE", {0: 1, 100: 3})
    monkeypatch.setattr(learner, "HEAD_PHASE_SCHEDULE", {0: 1, 100: 3, 300: 12})
    first, second = (Practice("nnue", "othello4", replay=900, threads=threads) for _ in "ab")
    second.learner.restore(first.run(250).learner.state())
    second.rounds, second.rng.bit_generator.state = first.rounds, first.rng.bit_generator.state
    first, second = first.run(300).learner, second.run(300).learner
    np.testing.assert_equal(first.state(), second.state())
    np.testing.assert_equal(first.snapshot().tensors(), second.snapshot().tensors())
    assert (len(first.snapshot().words), len(first.snapshot().heads)) == (3, 12)


def test_splitting_into_phases_keeps_every_score(trained, rng):
    split = Weights.from_state(SIX, trained.learner.state()).split(SIX, 3, 6).quantised(SIX)
    whole = trained.learner.snapshot()
    for board in some_boards(rng):
        assert score(split, SIX.rules, *board) == score(whole, SIX.rules, *board)


def test_training_leaves_a_snapshot_and_a_state_as_they_were():
    practice = Practice("nnue", "othello4").run(50)
    snapshot, state = practice.learner.snapshot(), practice.learner.state()
    practice.run(50)
    twin = Practice("nnue", "othello4").run(50).learner
    np.testing.assert_equal((snapshot.tensors(), state), (twin.snapshot().tensors(), twin.state()))
    assert {*snapshot.tensors()} == {"rows", "rows_places", "heads"}
    assert {*state} == {*snapshot.tensors(), "visits", "buffer_boards", "buffer_targets"}


def test_self_play_reaches_lopsided_positions_and_wipe_outs():
    state = Practice("nnue", "othello", exact=0, reuse=1).run(1000).learner.state()
    discs, targets = np.bitwise_count(state["buffer_boards"]), state["buffer_targets"]
    assert ((discs.min(axis=1) <= 2) & (discs.max(axis=1) >= 15)).sum() > 30
    assert (targets == 64).sum() > 3


@pytest.mark.parametrize(
    ("name", "damage", "problem"),
    [
        ("rows", lambda rows: rows * np.nan, "rows holds NaN"),
        ("visits", lambda visits: -1 - visits, "negative"),
        ("visits", lambda visits: visits[:, 1:], "visits has the wrong shape"),
        ("buffer_boards", lambda boards: boards[:, [0, 0]], "impossible position"),
        ("buffer_boards", lambda boards: boards >> 20, "impossible position"),
    ],
)
def test_a_damaged_checkpoint_is_refused(trained, name, damage, problem):
    state = trained.learner.state()
    with pytest.raises(ValueError, match=problem):
        Practice("nnue", SIX.id).learner.restore(state | {name: damage(state[name])})


def test_a_cancelled_step_raises():
    practice, cancel = Practice("nnue", "othello4"), Cancel()
    cancel.cancel()
    with pytest.raises(CancelledError):
        practice.learner.step(StepContext(0.0, 0, 10, practice.rng, cancel))


def train(cli, name, *options):
    command = "train", "nnue", "--game", "othello4", "--games", 20, "--threads", 1, "--json"
    status, output, errors = cli(*command, "--name", name, *options)
    return errors if status else Path(json.loads(output)["path"])


def test_a_run_starts_from_anothers_play_weights_and_resumes_without_them(cli):
    parent = train(cli, "parent")
    first, child = (
        train(cli, name, "--start-from", source, "--learning-rate", 0)
        for name, source in (("a", "parent"), ("b", parent))
    )
    for path in (first, child):
        np.testing.assert_equal(read_tensors(path, "model"), read_tensors(parent, "model"))
    parent.unlink()
    assert train(cli, "b", "--resume", "--learning-rate", 0.2) == child
    before, after = (read_tensors(path, "state")["heads"] for path in (first, child))
    assert 0 < np.abs(after - before).max() < 1e-4  # the rate is still near zero


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("nobody", "Unknown player"),
        ("random", "is not an nnue model for othello4"),
        ("patterns", "is not an nnue model for othello4"),
        (bundled_path(SIX, "patterns"), "is not an nnue model for othello4"),
        ("missing.safetensors", "missing.safetensors"),
    ],
)
def test_a_start_that_is_no_network_is_refused(cli, home, source, problem):
    assert problem in train(cli, "child", "--start-from", source)
    assert not list(home.rglob("*.safetensors"))
