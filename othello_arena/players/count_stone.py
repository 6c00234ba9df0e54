"""Count Stone: the greedy Othello player, which flips the most discs."""

from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.games.othello import flips
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, clear_lsb, lsb, popcount
from othello_arena.jit.compiler import implements
from othello_arena.jit.rng import RngState
from othello_arena.players.kernel_player import KernelPlayer, candidate_moves


class MostFlips(NamedTuple):
    pass


def count_stone_player(game: Game) -> KernelPlayer:
    return KernelPlayer(game, MostFlips(), unpredictable=False)


@implements(candidate_moves, MostFlips)
def _most_flips(
    policy: MostFlips,
    rules: Rules,
    me: Bitboard,
    opp: Bitboard,
    moves: Bitboard,
    rng_state: RngState,
) -> Bitboard:
    best, max_flips = EMPTY, 0
    while moves:
        move = lsb(moves)
        flipped = popcount(flips(me, opp, move))
        if flipped > max_flips:
            best, max_flips = EMPTY, flipped
        if flipped == max_flips:
            best |= bit(move)
        moves = clear_lsb(moves)
    return best
