"""Finds the games that pass through a position, in any orientation and by any move order.

A game is kept as a byte for each move and its board after every eighth. The number of discs says
at which move a game could hold a position, so a search replays at most seven moves of each game.
There is no table of positions to sort and no hash to collide.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.coach.symmetry import symmetries
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Position, boards_of
from othello_arena.games.line import name_masks
from othello_arena.games.rules import CELLS, PASS, Boards, Rules, can_pass, legal, play
from othello_arena.jit.bitboard import EMPTY, lsb, popcount
from othello_arena.jit.compiler import kernel
from othello_arena.play.subject import start_of

CELL_BITS, MOVES_AGAIN, END = 0x3F, 0x40, 0xFF
"""A byte is a cell, with MOVES_AGAIN if the other side must then pass. END fills the row."""
CHECKPOINT_INTERVAL = 8
NOT_REACHED = -1

type Bytes = NDArray[np.uint8]
type Checkpoints = NDArray[np.uint64]
"""[checkpoint, game, 2]: `me` and `opp`. Checkpoint 0 is the start."""


class Visits(NamedTuple):
    """The games that reached a position, with an element for each."""

    rows: NDArray[np.intp]
    """Their places in the list that was indexed."""
    moves: Bytes
    """What was played next, in the orientation asked about, or END if the game stopped there."""
    movers: Bytes
    """The side that was to move."""


class GameIndex:
    def __init__(self, game: Game, lines: Iterable[tuple[str, str]]) -> None:
        """Take each game's start and moves as they are stored. A damaged one ends at its fault."""
        self._game = game
        masks = name_masks(game)
        code = defaultdict(lambda: END, {name: n for n, name in enumerate(masks)}).__getitem__
        starts, rows = [], bytearray()
        for start, moves in lines:
            starts.append(_start(game, start))
            names = moves.replace("pass", "").split()[: CELLS - 1]
            rows += bytes(map(code, names)).ljust(CELLS, bytes([END]))
        self._boards = np.zeros((CELLS // CHECKPOINT_INTERVAL, len(starts), 2), np.uint64)
        self._boards[0] = boards_of(*starts)
        self._sides = np.array([start.side for start in starts], np.uint8)
        self._moves = np.frombuffer(rows, np.uint8).reshape(-1, CELLS)
        _resolve(game.rules, self._boards, np.array([*masks.values()], np.uint64), self._moves)

    def visits(self, position: Position) -> Visits:
        """A position where the side must pass stands for the one after the pass."""
        position, views = after_any_pass(self._game, position), symmetries(self._game)
        images = boards_of(*(view.image(position) for view in views))
        seen_as = np.full(len(self._moves), NOT_REACHED, np.int8)
        moves, movers = np.empty_like(self._sides), self._sides.copy()
        _find(self._game.rules, self._boards, self._moves, images, seen_as, moves, movers)
        rows = np.flatnonzero(seen_as != NOT_REACHED)
        return Visits(rows, _inverses(self._game)[seen_as[rows], moves[rows]], movers[rows])


def after_any_pass(game: Game, position: Position) -> Position:
    return game.play(position, PASS) if game.legal_moves(position) == [PASS] else position


def compile_kernels(game: Game) -> None:
    GameIndex(game, []).visits(game.start)


@lru_cache
def _start(game: Game, text: str) -> Position:
    """A start that cannot be read becomes a full board, which no position comes after."""
    with suppress(UserError):
        return after_any_pass(game, start_of(game, text))
    return Position.of(game.mask, game.mask)


@cache
def _inverses(game: Game) -> Bytes:
    """Return [symmetry, byte]: the cell whose image a move is."""
    table = np.full((len(symmetries(game)), END + 1), END, np.uint8)
    for row, symmetry in zip(table, symmetries(game), strict=True):
        for cell in game.cells:
            row[[symmetry.moves[cell], symmetry.moves[cell] | MOVES_AGAIN]] = cell
    return table


@kernel
def _resolve(rules: Rules, boards: Checkpoints, masks: NDArray[np.uint64], moves: Bytes) -> None:
    """Replay each game: fill its checkpoints, and turn each index into `masks` into a move."""
    for row in range(len(moves)):
        me, opp, going = boards[0, row, 0], boards[0, row, 1], True
        for ply in range(CELLS):
            if ply % CHECKPOINT_INTERVAL == 0:
                checkpoint = ply // CHECKPOINT_INTERVAL
                boards[checkpoint, row, 0], boards[checkpoint, row, 1] = me, opp
            code = moves[row, ply]
            cells = masks[code] & legal(rules, me, opp) if going and code != END else EMPTY
            going, moves[row, ply] = cells != EMPTY, END
            if going:
                moves[row, ply] = lsb(cells)
                me, opp = play(rules, me, opp, lsb(cells))
                if legal(rules, me, opp) == EMPTY and can_pass(rules, me, opp):
                    me, opp = opp, me
                    moves[row, ply] |= MOVES_AGAIN


@kernel
def _find(
    rules: Rules,
    boards: Checkpoints,
    moves: Bytes,
    images: Boards,
    seen_as: NDArray[np.int8],
    next_moves: Bytes,
    movers: Bytes,
) -> None:
    """Note which image each game reaches, and its next byte. `movers` begins as first movers."""
    discs = popcount(images[0, 0] | images[0, 1])
    for row in range(len(moves)):
        plies = discs - popcount(boards[0, row, 0] | boards[0, row, 1])
        if plies < 0 or (plies > 0 and moves[row, plies - 1] == END):
            continue
        checkpoint = plies // CHECKPOINT_INTERVAL
        me, opp = boards[checkpoint, row, 0], boards[checkpoint, row, 1]
        for ply in range(checkpoint * CHECKPOINT_INTERVAL, plies):
            me, opp = play(rules, me, opp, moves[row, ply] & CELL_BITS)
            if moves[row, ply] & MOVES_AGAIN:
                me, opp = opp, me
        for image in range(len(images)):
            if images[image, 0] == me and images[image, 1] == opp:
                passes = 0
                for ply in range(plies):
                    passes += moves[row, ply] // MOVES_AGAIN
                seen_as[row], next_moves[row] = image, moves[row, plies]
                movers[row] ^= (plies + passes) % 2
                break
