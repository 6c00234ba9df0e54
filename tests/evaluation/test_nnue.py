import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import POINT, ProbCutParams
from othello_arena.evaluation.nnue.features import features_of
from othello_arena.evaluation.nnue.network import HEAD_SIZE, OUTPUT_BIAS, SKIP, NnueNetwork
from othello_arena.games.game import GAMES, OTHELLO_GAMES, boards_of
from tests.evaluation.nnue_reference import integer_score, score, selected_rows, weights_at

SMALL = GAMES["othello4"]


def random_weights(game, rng, row_limit=24, head_limit=300):
    shape = 3, features_of(game).row_count, 64
    heads = rng.integers(-head_limit, head_limit, (5, 2, HEAD_SIZE), np.int16)
    heads[..., :SKIP] = rng.integers(200, size=(5, 2, SKIP))
    return rng.integers(-row_limit, row_limit, shape, np.int8), heads


@pytest.mark.parametrize("id", OTHELLO_GAMES)
@pytest.mark.parametrize("row_limit", [24, 128])
def test_a_score_is_exactly_the_documented_sum(id, row_limit, rng):
    game, seen = GAMES[id], set()
    rows, heads = random_weights(game, rng, row_limit)
    model, limit = NnueNetwork.of(game, rows, heads), len(game.cells) * POINT
    for me, opp in random_positions(game, 40, rng.integers(len(game.cells), size=40), rng):
        weights = weights_at(game, rows, heads, me, opp)
        expected = np.clip(integer_score(*weights, selected_rows(game, me, opp)), -limit, limit)
        assert score(model, game.rules, me, opp) == expected
        seen.add(expected)
    assert len(seen) > 15


def test_the_stored_layout_never_changes():
    """Users' files depend on the shapes, their order and the offsets within a head."""
    game = GAMES["othello"]
    row_count = features_of(game).row_count
    assert (row_count, HEAD_SIZE) == (130_108, 1280)
    rows = (np.arange(row_count * 64) % 41 - 20).astype(np.int8).reshape(1, -1, 64)
    heads = (np.arange(2 * HEAD_SIZE) * 37 % 401 - 150).astype(np.int16).reshape(1, 2, -1)
    me, opp = np.array([0x1C2A_1409_3241_8803, 0x6244_6AD6_0D9A_5370], np.uint64)
    assert score(NnueNetwork.of(game, rows, heads), game.rules, me, opp) == 4146


@pytest.mark.parametrize("sign", [1, -1])
def test_a_score_stays_within_the_number_of_cells(sign, rng):
    rows, heads = random_weights(SMALL, rng, head_limit=1)
    heads[..., OUTPUT_BIAS] = sign * 32_000
    (board,) = boards_of(SMALL.start)
    assert score(NnueNetwork.of(SMALL, rows, heads), SMALL.rules, *board) == sign * 16 * POINT


def test_a_file_holds_only_the_learned_rows_and_loads_as_it_was(rng):
    rows, heads = random_weights(SMALL, rng, 128)
    rows[:, ::2] = 0
    probcut = ProbCutParams()._replace(base=1.0)
    tensors = NnueNetwork.of(SMALL, rows, heads)._replace(probcut=probcut).tensors()
    np.testing.assert_equal(tensors["rows"], rows[:, 1::2].reshape(-1, 64))
    loaded = NnueNetwork.from_tensors(SMALL, tensors)
    np.testing.assert_equal((loaded.rows(), loaded.heads, loaded.probcut), (rows, heads, probcut))


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("rows", lambda rows: rows[1:]),
        ("rows", lambda rows: rows[:, 1:]),
        ("rows", lambda rows: rows.astype(np.int16)),
        ("rows_places", lambda bits: bits[:, 1:]),
        ("rows_places", lambda bits: np.concatenate([bits, 0 * bits])),
        ("heads", lambda heads: heads[:0]),
        ("heads", lambda heads: heads.repeat(3, axis=0)),
        ("heads", lambda heads: heads[:, :1]),
        ("heads", lambda heads: heads[..., 1:]),
        ("heads", lambda heads: heads.astype(np.float32)),
    ],
)
def test_damaged_tensors_are_refused(name, damage, rng):
    tensors = NnueNetwork.of(SMALL, *random_weights(SMALL, rng)).tensors()
    with pytest.raises(ValueError, match=f"^{name.removesuffix('_places')}"):
        NnueNetwork.from_tensors(SMALL, tensors | {name: damage(tensors[name])})
    del tensors[name]
    with pytest.raises(ValueError, match=f"{name} is missing"):
        NnueNetwork.from_tensors(SMALL, tensors)


def test_another_boards_weights_are_refused(rng):
    tensors = NnueNetwork.of(SMALL, *random_weights(SMALL, rng)).tensors()
    with pytest.raises(ValueError, match="wrong shape"):
        NnueNetwork.from_tensors(GAMES["othello6"], tensors)
