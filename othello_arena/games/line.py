"""Plays a written game in one call, since a file may hold a million of them."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Move, Position
from othello_arena.games.rules import CELLS, PASS, Rules, can_pass, legal, play
from othello_arena.jit.bitboard import EMPTY, FULL, Bitboard, lsb, u64
from othello_arena.jit.compiler import kernel


class Line(NamedTuple):
    moves: tuple[Move, ...]
    """Passes included."""
    end: Position


def play_while_legal(game: Game, start: Position, names: Sequence[str]) -> tuple[Line, int]:
    """The legal part of the game, and how many of the names it used. Passes may be left out."""
    named = np.fromiter(map(name_masks(game).get, names, repeat(0)), np.uint64, len(names))
    moves = np.empty(2 * CELLS, np.int64)
    me, opp, plies, used = _replay(game.rules, u64(start.me), u64(start.opp), named, moves)
    side = start.side.other if plies % 2 else start.side
    return Line(tuple(moves[:plies].tolist()), Position(me, opp, side)), used


def is_legal(game: Game, names: Sequence[str], start: Position | None = None) -> bool:
    return play_while_legal(game, start or game.start, names)[1] == len(names)


@cache
def first_moves(game: Game) -> frozenset[str]:
    """Every name for a move that can open the game."""
    cells = sum(1 << cell for cell in game.legal_moves(game.start))
    return frozenset(name for name, mask in name_masks(game).items() if mask & cells) - {"pass"}


def cell_name(game: Game, cell: int) -> str:
    """A column letter and a row number. Connect counts its rows from the bottom."""
    column, row = game.locate(cell)
    return f"{'abcdefgh'[column]}{game.rows - row if game.family == 'connect' else row + 1}"


@cache
def name_masks(game: Game) -> dict[str, int]:
    """The cells that each name may stand for. In Connect, a digit is a whole column."""
    masks = {"pass": int(FULL)}
    for cell in game.cells:
        for word in {cell_name(game, cell), game.move_name(cell)}:
            masks[word] = masks.get(word, 0) | 1 << cell
    return masks


@kernel
def _replay(
    rules: Rules, me: Bitboard, opp: Bitboard, named: NDArray[np.uint64], moves: NDArray[np.int64]
) -> tuple[Bitboard, Bitboard, int, int]:
    plies = 0
    for used in range(len(named)):
        cells, allowed = named[used], legal(rules, me, opp)
        if allowed == EMPTY and can_pass(rules, me, opp):
            me, opp, moves[plies] = opp, me, PASS
            plies += 1
            if cells == FULL:
                continue
            allowed = legal(rules, me, opp)
        if cells == FULL and allowed == EMPTY:
            continue  # some programs end every game with passes
        if cells == FULL or cells & allowed == EMPTY:
            return me, opp, plies, used
        moves[plies] = lsb(cells & allowed)
        me, opp = play(rules, me, opp, moves[plies])
        plies += 1
    return me, opp, plies, len(named)
