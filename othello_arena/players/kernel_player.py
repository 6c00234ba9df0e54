"""Players that pick a move in one short kernel, without a search."""

from dataclasses import dataclass

import numpy as np

from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves, Rules, legal
from othello_arena.jit.bitboard import Bits
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import dispatched, kernel
from othello_arena.jit.rng import Dice, new_dice, random_cell
from othello_arena.players.player import no_moves


@dispatched
def favourites(policy: object, rules: Rules, me: Bits, opp: Bits, moves: Bits, dice: Dice) -> Bits:
    """The legal `moves` that the policy, a NamedTuple, likes best. Chance picks among them."""
    raise NotImplementedError


@dataclass(frozen=True)
class PolicyPlayer:
    game: Game
    policy: object
    unpredictable: bool

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = no_moves(boards)
        _choose(self.policy, self.game.rules, boards, new_dice(rng), moves)
        return moves


@kernel
def _choose(policy: object, rules: Rules, boards: Boards, dice: Dice, chosen: Moves) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        best = favourites(policy, rules, me, opp, legal(rules, me, opp), dice)
        chosen[row] = random_cell(best, dice)
