import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import ProbCutParams, evaluate
from othello_arena.evaluation.loader import bundled_evaluator
from othello_arena.evaluation.ntuple.counts import COUNT_RANGE, COUNTS
from othello_arena.evaluation.ntuple.network import NTupleNetwork, phase_size
from othello_arena.evaluation.ntuple.shapes import TUPLE_SETS, OthelloTuples, get_tuple_set
from othello_arena.games.game import GAMES, Position, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.rules import symmetry_count, transform
from othello_arena.jit.compiler import kernel
from othello_arena.players.levels import PATTERNS
from othello_arena.players.trained import bundled_path
from othello_arena.storage.model_file import read_tensors

OTHELLO, SMALL = GAMES["othello"], GAMES["othello4"]
CORNERS, TOO_LONG, TOO_MANY = 901, 902, 903


def tuple_set_of(shapes):
    return type("Tuples", (OthelloTuples,), {"shapes": lambda _self: iter(shapes)})


@pytest.fixture(autouse=True)
def more_tuple_sets(monkeypatch):
    places = list(map(OTHELLO.locate, OTHELLO.cells))
    for id, shapes in (
        (CORNERS, [((0, 0),)]),
        (TOO_LONG, [places[:11]]),
        (TOO_MANY, [((0, 0), place) for place in places[1:]]),
    ):
        monkeypatch.setitem(TUPLE_SETS["othello"], id, tuple_set_of(shapes))


@kernel
def score_every_way(model, rules, me, opp, scores):
    for symmetry in range(symmetry_count(rules)):
        turned = transform(rules, me, symmetry), transform(rules, opp, symmetry)
        scores[symmetry] = evaluate(model, rules, *turned)
    return symmetry_count(rules)


def test_mirror_images_score_the_same(game, rng):
    model, seen, scores = bundled_evaluator(game, PATTERNS), set(), np.zeros(8, np.int64)
    for me, opp in random_positions(game, 200, rng.integers(len(game.cells), size=200), rng):
        ways = score_every_way(model, game.rules, me, opp, scores)
        assert len(set(scores[:ways])) == 1
        seen.add(scores[0])
    assert len(seen) > 50


def test_a_weight_is_picked_by_the_discs_and_by_who_can_move_among_them(rng):
    weights = rng.integers(-99, 100, (1, phase_size(OTHELLO)), np.int16)
    weights[0, : COUNTS * COUNT_RANGE] = 0
    model, scores = NTupleNetwork.of(OTHELLO, weights), np.zeros(8, np.int64)
    for me, opp in random_positions(OTHELLO, 20, rng.integers(55, size=20), rng):
        sides = (int(me), int(opp)), (int(opp), int(me))
        mine, theirs = (set(OTHELLO.legal_moves(Position.of(*side))) for side in sides)
        digits = [(int(me) >> cell & 1) + 2 * (int(opp) >> cell & 1) for cell in range(64)]
        expected, start = 0, COUNTS * COUNT_RANGE
        for images in get_tuple_set(OTHELLO).symmetric_tuples():
            for cells, ordered in {frozenset(ordered): ordered for ordered in images}.items():
                index = sum(digits[cell] * 3**power for power, cell in enumerate(ordered))
                mobility = bool(mine & cells) + 2 * bool(theirs & cells)
                expected += int(weights[0, start + 4 * index + mobility])
            start += 4 * 3 ** len(images[0])
        score_every_way(model, OTHELLO.rules, me, opp, scores)
        assert scores[0] == expected


def test_only_learned_weights_are_stored_and_all_come_back(game, rng):
    model = NTupleNetwork.zeros(game)
    model.weights[rng.choice(len(model.weights), 50, replace=False)] = rng.integers(1, 999, 50)
    tensors = model.tensors()
    assert tensors["weights"].shape == (50,)
    np.testing.assert_array_equal(NTupleNetwork.from_tensors(game, tensors).weights, model.weights)
    for name, wrong in (("weights", slice(1, None)), ("weights_places", [0] * 99)):
        with pytest.raises(ValueError, match="wrong shape"):
            NTupleNetwork.from_tensors(game, tensors | {name: tensors[name][wrong]})


def test_two_tuple_sets_load_side_by_side():
    corners, default = NTupleNetwork.zeros(SMALL, CORNERS), NTupleNetwork.zeros(SMALL)
    corners.weights[COUNTS * COUNT_RANGE :] = 0, 100, -7  # a corner is empty, mine or theirs
    default.weights[COUNTS * COUNT_RANGE :] = 1
    ((me, opp),) = boards_of(read_position(SMALL, "X--X-OX--XO-O--- X"))
    scores = np.zeros((2, 8), np.int64)
    for model, row in zip((corners, default), scores, strict=True):
        loaded = NTupleNetwork.from_tensors(SMALL, model.tensors())
        score_every_way(loaded, SMALL.rules, me, opp, row)
    # The default set has four each of edges, 3x3 corners, 4x2 blocks and rows, and two diagonals.
    assert scores.tolist() == [[2 * 100 - 7] * 8, [4 * 4 + 2] * 8]


def test_a_file_that_names_nothing_has_the_defaults_and_is_written_back_the_same(game):
    stored = read_tensors(bundled_path(game, "patterns"), "model")
    assert set(stored) == {"weights", "weights_places"}
    model = NTupleNetwork.from_tensors(game, stored)
    assert model.layout.tuple_set == 0
    defaults = (1.45, 0.15, 2.2, 0.027, 7.2, 0.4, 0, 0, 0, 0)
    assert model.probcut == (defaults if game.scores_in_discs else None)
    np.testing.assert_equal(model.tensors(), stored)


def test_probcut_parameters_are_stored_with_the_weights():
    model = NTupleNetwork.zeros(SMALL)._replace(probcut=ProbCutParams(base=0.9, lateness=0.0))
    assert NTupleNetwork.from_tensors(SMALL, model.tensors()).probcut == model.probcut


@pytest.mark.parametrize(
    ("name", "tensor", "cause"),
    [
        ("tuple_set", np.array([77]), "no tuple set 77"),
        ("tuple_set", np.array([CORNERS]), "weights_places has the wrong shape"),
        ("tuple_set", np.array([0.0]), "tuple_set has the wrong shape or type"),
        ("probcut", np.ones(5), "probcut has the wrong shape"),
        ("probcut", np.full(10, -1.0), "probcut has a value outside"),
        ("probcut", np.full(10, 1e300), "probcut has a value outside"),
    ],
)
def test_a_tensor_that_does_not_fit_is_named(name, tensor, cause):
    with pytest.raises(ValueError, match=cause):
        NTupleNetwork.from_tensors(SMALL, NTupleNetwork.zeros(SMALL).tensors() | {name: tensor})


@pytest.mark.parametrize("tuple_set", [TOO_LONG, TOO_MANY])
def test_a_set_that_would_overflow_the_vector_lanes_is_refused(tuple_set):
    with pytest.raises(ValueError, match="at most 64 tuples of 10 cells"):
        NTupleNetwork.zeros(OTHELLO, tuple_set)
