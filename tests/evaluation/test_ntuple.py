import numpy as np
import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.evaluation.evaluator import evaluate
from othello_arena.evaluation.ntuple.counts import COUNT_RANGE, COUNTS
from othello_arena.evaluation.ntuple.network import NTupleNetwork, phase_size
from othello_arena.evaluation.ntuple.shapes import shapes
from othello_arena.games.game import GAMES, Position
from othello_arena.games.rules import symmetry_count, transform
from othello_arena.jit.compiler import kernel
from othello_arena.players.engine import engine_model

OTHELLO = GAMES["othello"]


@kernel
def score_every_way(model, rules, me, opp, scores):
    for symmetry in range(symmetry_count(rules)):
        turned = transform(rules, me, symmetry), transform(rules, opp, symmetry)
        scores[symmetry] = evaluate(model, rules, *turned)
    return symmetry_count(rules)


def test_mirror_images_score_the_same(game, rng):
    seen, scores = set(), np.zeros(8, np.int64)
    for me, opp in random_positions(game, 200, rng.integers(len(game.cells), size=200), rng):
        ways = score_every_way(engine_model(game), game.rules, me, opp, scores)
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
        for readings in shapes(OTHELLO):
            for cells, reading in {frozenset(reading): reading for reading in readings}.items():
                index = sum(digits[cell] * 3**power for power, cell in enumerate(reading))
                access = bool(mine & cells) + 2 * bool(theirs & cells)
                expected += int(weights[0, start + 4 * index + access])
            start += 4 * 3 ** len(readings[0])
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
