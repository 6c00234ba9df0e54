"""Players that pick a move in one short kernel, without a search."""

from dataclasses import dataclass

import numpy as np

from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves, Rules, legal
from othello_arena.jit.bitboard import Bitboard
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import dispatched, kernel
from othello_arena.jit.rng import RngState, random_cell, seed_rng
from othello_arena.players.player import no_moves


@dispatched
def candidate_moves(
    policy: object, rules: Rules, me: Bitboard, opp: Bitboard, moves: Bitboard, rng_state: RngState
) -> Bitboard:
    """Return the best of the legal `moves` by this policy, a NamedTuple. Ties go to chance."""
    raise NotImplementedError


@dataclass(frozen=True)
class KernelPlayer:
    game: Game
    policy: object
    unpredictable: bool

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = no_moves(boards)
        _choose(self.policy, self.game.rules, boards, seed_rng(rng), moves)
        return moves


@kernel
def _choose(
    policy: object, rules: Rules, boards: Boards, rng_state: RngState, chosen: Moves
) -> None:
    for row in range(len(boards)):
        me, opp = boards[row, 0], boards[row, 1]
        best = candidate_moves(policy, rules, me, opp, legal(rules, me, opp), rng_state)
        chosen[row] = random_cell(best, rng_state)
