"""Random: a uniformly random legal move."""

from typing import NamedTuple

from othello_arena.games.game import Game
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.compiler import implements
from othello_arena.jit.rng import RngState
from othello_arena.players.kernel_player import KernelPlayer, candidate_moves


class UniformPolicy(NamedTuple):
    pass


def random_player(game: Game) -> KernelPlayer:
    return KernelPlayer(game, UniformPolicy(), unpredictable=True)


@implements(candidate_moves, UniformPolicy)
def _all_moves(
    policy: UniformPolicy,
    rules: Rules,
    me: Bitboard,
    opp: Bitboard,
    moves: Bitboard,
    rng_state: RngState,
) -> Bitboard:
    return moves
