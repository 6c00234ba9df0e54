"""Plays a written game in one call, since a file may hold a million of them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.rules import CELLS, PASS, Rules, can_pass, legal, play
from othello_arena.jit.bitboard import EMPTY, FULL, Bitboard, lsb, u64
from othello_arena.jit.compiler import kernel


class Line(NamedTuple):
    moves: tuple[Move, ...]
    """Passes included."""
    end: Position


def play_while_legal(game: Game, start: Position, names: Sequence[str]) -> tuple[Line, int]:
    """The game as far as it goes, and how many of the names that took."""
    masks = _masks(game)
    wishes = np.array([masks.get(name, 0) for name in names], np.uint64)
    moves = np.empty(2 * CELLS, np.int64)
    me, opp, plies, used = _replay(game.rules, u64(start.me), u64(start.opp), wishes, moves)
    return Line(
        tuple(moves[:plies].tolist()), Position(me, opp, Side((start.side + plies) % 2))
    ), used


@cache
def _masks(game: Game) -> dict[str, int]:
    """The cells that each name may stand for: one in Othello, a column in Connect."""
    masks = {"pass": int(FULL)}
    for cell in game.cells:
        masks[game.move_name(cell)] = masks.get(game.move_name(cell), 0) | 1 << cell
    return masks


@kernel
def _replay(
    rules: Rules, me: Bitboard, opp: Bitboard, wishes: NDArray[np.uint64], moves: NDArray[np.int64]
) -> tuple[Bitboard, Bitboard, int, int]:
    plies = 0
    for used in range(len(wishes)):
        wish, allowed = wishes[used], legal(rules, me, opp)
        if allowed == EMPTY and can_pass(rules, me, opp):
            me, opp, moves[plies] = opp, me, PASS
            plies += 1
            if wish == FULL:
                continue
            allowed = legal(rules, me, opp)
        if wish == FULL and allowed == EMPTY:
            continue  # some programs end every game with passes
        if wish == FULL or wish & allowed == EMPTY:
            return me, opp, plies, used
        moves[plies] = lsb(wish & allowed)
        me, opp = play(rules, me, opp, moves[plies])
        plies += 1
    return me, opp, plies, len(wishes)
