import numpy as np

from othello_arena.arena.openings import random_positions
from othello_arena.games.rules import symmetry_count, transform
from othello_arena.jit.compiler import kernel
from othello_arena.models.model import evaluate
from othello_arena.players.engine import engine_model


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
