"""The NNUE as its docstrings define it, one number at a time."""

import numpy as np

from othello_arena.evaluation.evaluator import evaluate
from othello_arena.evaluation.nnue.features import DISC_SHAPES, MOVE_SHAPES
from othello_arena.games.game import Position
from othello_arena.jit.compiler import kernel

HEAD_PARTS = np.cumsum([64, 64, 64, 1024, 16, 16, 1])


@kernel
def score(model, rules, me, opp):
    return evaluate(model, rules, me, opp)


def selected_rows(game, me, opp):
    """Each feature's rotation and row within a phase."""
    me, opp, last = int(me), int(opp), game.columns - 1
    discs = [[cell for cell in game.cells if side >> cell & 1] for side in (me, opp)]
    moves = [game.legal_moves(Position.of(*sides)) for sides in ((me, opp), (opp, me))]
    found, start = [], 0
    for shapes, base, (mine, theirs) in ((DISC_SHAPES, 3, discs), (MOVE_SHAPES, 4, moves)):
        for shape in shapes:
            places = [("abcdefgh".index(name[0]), int(name[1]) - 1) for name in shape.split()]
            places = [place for place in places if max(place) <= last]
            for rotation in range(4):
                cells = [game.cell_at(*place) for place in places]
                digits = [(cell in mine) + 2 * (cell in theirs) for cell in cells]
                found.append((rotation, start + sum(d * base**i for i, d in enumerate(digits))))
                places = [(last - row, column) for column, row in places]
            start += base ** len(places)
    return found


def weights_at(game, rows, heads, me, opp):
    """The rows and the head of a position's phase."""
    plies, empties = game.empty_count(game.start), len(game.cells) - int(me | opp).bit_count()
    stage = max(empties - 1, 0)
    return rows[stage * len(rows) // plies], heads[stage * len(heads) // plies, empties % 2]


def factors(rows, selected, biases):
    sums = np.array(biases)
    for rotation, row in selected:
        sums[:, (16 * rotation + np.arange(32)) % 64] += rows[row].reshape(2, 32)
    return sums


def integer_score(rows, head, selected):
    *biases, skip, hidden, c, w, bias, _padding = np.split(head.astype(int), HEAD_PARTS)
    x = factors(rows, selected, biases).clip(0, 255).prod(axis=0) >> 4
    sums = np.einsum("puk,pk->u", hidden.reshape(32, 16, 2), x.reshape(32, 2)) + 1024 * c
    return (skip @ x + w @ (sums >> 12).clip(0, 8192) + 1024 * bias[0]) >> 10


def float_value(rows, head, selected):
    """In discs."""
    *biases, skip, hidden, c, w, bias, _padding = np.split(head.astype(float), HEAD_PARTS)
    x = factors(rows, selected, biases).clip(0, 255 / 128).prod(axis=0)
    return 16 * (skip @ x + w @ (hidden.reshape(16, 64) @ x + c).clip(0, 8) + bias[0])
