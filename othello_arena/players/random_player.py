"""Random: any legal move, each as likely as the next."""

from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import Bits
from othello_arena.jit.compiler import implements
from othello_arena.jit.rng import Dice
from othello_arena.players.kernel_player import PolicyPlayer, favourites


class AnyMove(NamedTuple):
    pass


def random_player(game: Game) -> PolicyPlayer:
    return PolicyPlayer(game, AnyMove(), unpredictable=True)


@implements(favourites, AnyMove)
def _all(policy: AnyMove, rules: Rules, me: Bits, opp: Bits, moves: Bits, dice: Dice) -> Bits:
    return moves
