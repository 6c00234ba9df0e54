"""Taking actions: in one game, or in many at once. Only an action in range may come here."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.board import Board
from othello_arena.games.game import Game, Side, boards_of
from othello_arena.games.observation import (
    Bytes,
    Layout,
    MoveSets,
    action_numbers,
    layout_of,
    new_buffers,
    shaped,
    write_observation,
    write_observations,
)
from othello_arena.games.rules import PASS, Boards, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, lsb
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.entry_point import entry_point

GOES_ON, MUST_PASS, LOST, DRAWN, WON, ILLEGAL = range(6)
"""An action's status. MUST_PASS is said of the other side. From LOST on, the game is over."""
REWARDS = (0.0, 0.0, -1.0, 0.0, 1.0, -1.0)
"""By status, for the side that acted."""

type ActionCells = NDArray[np.uint64]


@cache
def action_cells(game: Game) -> ActionCells:
    """For each action, the cells where its disc may land: none for the pass."""
    cells = np.zeros(layout_of(game).actions, np.uint64)
    for move, action in action_numbers(game).items():
        cells[action] |= 0 if move == PASS else 1 << move
    return cells


class SingleGame:
    """One game. Its arrays are for the side to move, and each action overwrites them."""

    def __init__(self, game: Game) -> None:
        self.game, self._layout, self._cells = game, layout_of(game), action_cells(game)
        self._start, self.boards = boards_of(game.start), boards_of(game.start)
        buffers = new_buffers(self._layout, 1)
        self.planes, self.mask = (array[0] for array in shaped(self._layout, *buffers))
        self._arguments = self._layout, self.boards, *buffers
        self._observe = entry_point(write_observations, *self._arguments, None)
        self._act = entry_point(_act_and_observe, *self._arguments, self._cells, 0)
        self.restart()

    def __reduce__(self) -> tuple[object, ...]:
        return SingleGame, (self.game,), (self.boards, self.side)

    def __setstate__(self, state: tuple[Boards, int]) -> None:
        self._set(*state)

    @property
    def board(self) -> Board:
        return Board(self.game, *self.boards[0].tolist())

    def restart(self) -> None:
        self._set(self._start, Side.FIRST.value)

    def act(self, action: int) -> int:
        """Return the action's status. An illegal one changes nothing."""
        status = self._act(*self._arguments, self._cells, action)
        self.side ^= status != ILLEGAL
        return status

    def turn(self) -> None:
        """See the same discs from the other side."""
        self._set(self.boards[:, ::-1], 1 - self.side)

    def _set(self, boards: Boards, side: int) -> None:
        self.boards[:], self.side = boards, side
        self._observe(*self._arguments, None)


@kernel
def act_in_each(
    rules: Rules,
    cells: ActionCells,
    boards: Boards,
    moves: MoveSets,
    acting: NDArray[np.bool_],
    actions: NDArray[np.int64],
    statuses: NDArray[np.int8],
) -> None:
    """Take an action in each game that is `acting`. The others' statuses stay as they are."""
    for game in range(len(boards)):
        if acting[game]:
            me, opp = boards[game, 0], boards[game, 1]
            after = _act(rules, me, opp, moves[game], cells[actions[game]])
            boards[game, 0], boards[game, 1], moves[game], statuses[game] = after


@kernel
def _act_and_observe(
    layout: Layout, boards: Boards, planes: Bytes, masks: Bytes, cells: ActionCells, action: int
) -> int:
    rules, me, opp = layout.rules, boards[0, 0], boards[0, 1]
    me, opp, moves, status = _act(rules, me, opp, legal(rules, me, opp), cells[action])
    boards[0, 0], boards[0, 1] = me, opp
    write_observation(layout, me, opp, moves, planes, masks, 0)
    return status


@inline
def _act(
    rules: Rules, me: Bitboard, opp: Bitboard, moves: Bitboard, cells: Bitboard
) -> tuple[Bitboard, Bitboard, Bitboard, int]:
    """Return the next position, its legal moves and the status. The game must not be over."""
    if moves & cells:
        me, opp = play(rules, me, opp, lsb(moves & cells))
    elif moves | cells:
        return me, opp, moves, ILLEGAL
    else:
        me, opp = opp, me
    moves = legal(rules, me, opp)
    if moves:
        return me, opp, moves, GOES_ON
    if can_pass(rules, me, opp):
        return me, opp, EMPTY, MUST_PASS
    score = final_score(rules, me, opp)
    return me, opp, EMPTY, DRAWN + (score < 0) - (score > 0)
