"""Count Stone: the Othello move that flips the most discs."""

from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.games.othello import flips
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import NONE, Bits, bit, count, lowest_cell, without_lowest
from othello_arena.jit.compiler import implements
from othello_arena.jit.rng import Dice
from othello_arena.players.kernel_player import PolicyPlayer, favourites


class MostFlips(NamedTuple):
    pass


def count_stone_player(game: Game) -> PolicyPlayer:
    return PolicyPlayer(game, MostFlips(), unpredictable=False)


@implements(favourites, MostFlips)
def _most(policy: MostFlips, rules: Rules, me: Bits, opp: Bits, moves: Bits, dice: Dice) -> Bits:
    best, most = NONE, 0
    while moves:
        move = lowest_cell(moves)
        flipped = count(flips(me, opp, move))
        if flipped > most:
            best, most = NONE, flipped
        if flipped == most:
            best |= bit(move)
        moves = without_lowest(moves)
    return best
