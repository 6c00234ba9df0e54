"""Rules of thumb that a learner may find out, each as the set of moves that follow it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.games.encoding import encode, legal_cells
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards
from othello_arena.i18n import N_

type Mask = NDArray[np.bool_]
"""[position, cell]."""

OPENING_SHARE = 0.3
"""Of the cells: the opening lasts until this many are filled."""


class Skill(NamedTuple):
    """Its text is translated when it is shown."""

    title: str
    evidence: str
    """Says what was measured, with `{share}` for how often the model did so."""
    moves: Callable[[Game, Boards], Mask]
    """A position tests the skill only if this has some of its legal moves, and not all."""
    gain: float = 0.4
    """The share of a random mover's misses that a model must avoid."""


def _after_each_move(
    game: Game, boards: Boards, measure: Callable[[GameBatch], NDArray[np.generic]]
) -> NDArray[np.float64]:
    """Return [position, cell]: a measure of where each move leads, or NaN. Seat 0 has moved."""
    rows, moves = np.nonzero(legal_cells(game, boards))
    batch = GameBatch(game, boards[rows], np.zeros(len(rows), np.int8))
    batch.play(np.arange(len(rows)), np.ascontiguousarray(moves))
    table = np.full((len(boards), CELLS), np.nan)
    table[rows, moves] = measure(batch)
    return table


def _replies(game: Game, batch: GameBatch) -> Mask:
    replies = legal_cells(game, batch.boards)
    replies[batch.seats != 1] = False
    return replies


def _below_average(table: NDArray[np.float64]) -> Mask:
    return table < np.nanmean(table, axis=1, keepdims=True)


def _in_the_opening(game: Game, boards: Boards) -> Mask:
    discs: NDArray[np.uint8] = np.bitwise_count(boards[:, :1] | boards[:, 1:])
    return discs <= OPENING_SHARE * len(game.cells)


def _corner_cells(game: Game, inset: int = 0) -> list[int]:
    ends = inset, game.columns - 1 - inset
    return [game.cell_at(column, row) for column in ends for row in ends]


def _corners(game: Game, boards: Boards) -> Mask:
    return np.tile(np.isin(np.arange(CELLS), _corner_cells(game)), (len(boards), 1))


def _not_x_squares(game: Game, boards: Boards) -> Mask:
    safe = np.ones((len(boards), CELLS), np.bool_)
    for corner, x_square in zip(_corner_cells(game), _corner_cells(game, 1), strict=True):
        safe[:, x_square] = (boards[:, 0] | boards[:, 1]) >> np.uint64(corner) & np.uint64(1)
    return safe


def _giving_no_corner(game: Game, boards: Boards) -> Mask:
    corners = _corner_cells(game)
    given = _after_each_move(game, boards, lambda after: _replies(game, after)[:, corners].any(1))
    return np.equal(given, 0)


def _leaving_few_replies(game: Game, boards: Boards) -> Mask:
    replies = _after_each_move(game, boards, lambda after: _replies(game, after).sum(1))
    return _below_average(replies)


def _quiet(game: Game, boards: Boards) -> Mask:
    return _below_average(_after_each_move(game, boards, partial(_frontier, game)))


def _frontier(game: Game, batch: GameBatch) -> NDArray[np.intp]:
    """Count seat 0's discs that touch an empty cell."""
    to_move, waiting, _legal = encode(game, batch.boards).swapaxes(0, 1)
    empty = np.pad(~(to_move | waiting), ((0, 0), (1, 1), (1, 1)))
    exposed = sliding_window_view(empty, (game.rows, game.columns), axis=(1, 2)).any(axis=(1, 2))
    own = np.where(batch.seats[:, None, None] == 0, to_move, waiting)
    return np.asarray((own & exposed).sum(axis=(1, 2)))


def _wins(game: Game, boards: Boards) -> Mask:
    won = _after_each_move(
        game, boards, lambda after: (after.seats == FINISHED) & (after.scores > 0)
    )
    return np.equal(won, 1)


def _threats(game: Game, boards: Boards) -> NDArray[np.intp]:
    """Count the moves by which the side that is not to move could win."""
    return np.asarray(_wins(game, np.ascontiguousarray(boards[:, ::-1])).sum(axis=1))


def _safe(game: Game, boards: Boards) -> Mask:
    """The moves after which the opponent cannot win at once, where the mover cannot either."""
    lost = _after_each_move(game, boards, lambda after: _wins(game, after.boards).any(1))
    lost[_wins(game, boards).any(axis=1)] = np.nan
    return np.equal(lost, 0)


def _blocks(game: Game, boards: Boards) -> Mask:
    return _safe(game, boards) & (_threats(game, boards) > 0)[:, None]


def _not_under_a_win(game: Game, boards: Boards) -> Mask:
    return _safe(game, boards) & (_threats(game, boards) < 1)[:, None]


def _forks(game: Game, boards: Boards) -> Mask:
    threats = _after_each_move(game, boards, lambda after: _threats(game, after.boards))
    return _safe(game, boards) & (threats > 1)


def _middle_columns(game: Game, boards: Boards) -> Mask:
    offsets = {cell: abs(game.locate(cell)[0] - game.columns // 2) for cell in game.cells}
    middle = [cell for cell, offset in offsets.items() if offset <= 1]
    return np.isin(np.arange(CELLS), middle) & _in_the_opening(game, boards)


SKILLS = {
    "othello": {
        "corners": Skill(
            N_("Corners are worth having"),
            N_("It takes a corner {share} of the times that it can."),
            _corners,
            gain=0.2,  # a good player leaves a corner that will keep
        ),
        "x-squares": Skill(
            N_("X-squares are dangerous"),
            N_("It keeps off the diagonal neighbour of an empty corner {share} of the time."),
            _not_x_squares,
        ),
        "no-gifts": Skill(
            N_("Never give a corner away"),
            N_("Where a move would open a corner, it finds another {share} of the time."),
            _giving_no_corner,
        ),
        "mobility": Skill(
            N_("Leave the opponent few moves"),
            N_("{share} of its moves leave fewer replies than the average move."),
            _leaving_few_replies,
        ),
        "quiet-moves": Skill(
            N_("Quiet moves are strong"),
            N_("{share} of its moves leave fewer of its discs exposed than the average move."),
            _quiet,
            gain=0.3,
        ),
    },
    "connect": {
        "wins": Skill(
            N_("Finish a line when you can"),
            N_("It takes an immediate win {share} of the time."),
            _wins,
        ),
        "middle": Skill(
            N_("The middle is worth having"),
            N_("{share} of its opening moves are in the three middle columns."),
            _middle_columns,
        ),
        "blocks": Skill(
            N_("Threats must be blocked"),
            N_("It stops a line that is about to be finished {share} of the time."),
            _blocks,
        ),
        "no-gifts": Skill(
            N_("Never play under their winning cell"),
            N_("Where a move would let the opponent win, it finds another {share} of the time."),
            _not_under_a_win,
        ),
        "forks": Skill(
            N_("Two threats at once win"),
            N_("It makes a double threat {share} of the times that it can."),
            _forks,
        ),
    },
}
"""By family, and by the name that model files store."""
