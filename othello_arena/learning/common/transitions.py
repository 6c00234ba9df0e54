"""Transitions (s, a, r, s'): the experience that Q-learning and the DQN learn from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game
from othello_arena.games.rules import (
    CELLS,
    Boards,
    Moves,
    Rules,
    can_pass,
    final_score,
    legal,
    play,
    symmetry_count,
    transform,
)
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, clear_lsb, i64, lsb
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.rng import RngState, next_u32, seed_rng
from othello_arena.learning.common.columns import take

TERMINAL, OWN_TURN, THEIR_TURN = 0, 1, -1
"""The factor that turns the value of s' into a value for the side that moved in s."""

TRANSITION_TENSORS = {
    "states": "replay/states",
    "moves": "replay/moves",
    "rewards": "replay/rewards",
    "next_states": "replay/next_states",
    "signs": "replay/signs",
}
"""The name of each field's tensor in a checkpoint."""


class Transitions(NamedTuple):
    """One row a move, for the side that made it. Its TD target is r + gamma * sign * max Q(s')."""

    states: Boards
    moves: Moves
    rewards: NDArray[np.int8 | np.float32]
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on. A user's are floats."""
    next_states: Boards
    signs: NDArray[np.int8]
    """Who is to move in the next state: OWN_TURN, THEIR_TURN, or nobody (TERMINAL)."""

    @classmethod
    def zeros(cls, length: int, reward_type: type[np.int8 | np.float32] = np.int8) -> Transitions:
        return cls(
            np.zeros((length, 2), np.uint64),
            np.zeros(length, np.int64),
            np.zeros(length, reward_type),
            np.zeros((length, 2), np.uint64),
            np.zeros(length, np.int8),
        )


def all_action_transitions(game: Game, states: Boards) -> tuple[NDArray[np.intp], Transitions]:
    """Expand each state into a one-ply transition for every legal move.

    Returns each transition's index in `states`, and the transitions.
    """
    origins = np.zeros(len(states) * CELLS, np.intp)
    transitions = Transitions.zeros(len(origins))
    used = slice(_expand(game.rules, states, origins, transitions))
    return origins[used], take(transitions, used)


def augment(game: Game, transitions: Transitions, rng: np.random.Generator) -> None:
    """Apply a random symmetry of the board to each transition, in place."""
    _augment(game.rules, transitions, seed_rng(rng))


@inline
def advance(
    rules: Rules, me: Bitboard, opp: Bitboard, move: int
) -> tuple[Bitboard, Bitboard, int, int]:
    """Play a move and any forced pass. Returns s' as (me, opp), its sign, and the mover's r."""
    opp, me = play(rules, me, opp, move)
    if legal(rules, opp, me) != EMPTY:
        return opp, me, THEIR_TURN, 0
    if can_pass(rules, opp, me):
        return me, opp, OWN_TURN, 0
    return opp, me, TERMINAL, -np.sign(final_score(rules, opp, me))


@kernel
def _expand(rules: Rules, states: Boards, origins: NDArray[np.intp], out: Transitions) -> int:
    row = 0
    for origin in range(len(states)):
        me, opp = states[origin, 0], states[origin, 1]
        moves = legal(rules, me, opp)
        while moves:
            move = lsb(moves)
            origins[row], out.states[row, 0], out.states[row, 1] = origin, me, opp
            new_me, new_opp, sign, reward = advance(rules, me, opp, move)
            out.moves[row], out.rewards[row], out.signs[row] = move, reward, sign
            out.next_states[row, 0], out.next_states[row, 1] = new_me, new_opp
            moves, row = clear_lsb(moves), row + 1
    return row


@kernel
def _augment(rules: Rules, transitions: Transitions, rng_state: RngState) -> None:
    states, moves, _rewards, next_states, _signs = transitions
    for row in range(len(moves)):
        symmetry = i64(next_u32(rng_state)) % symmetry_count(rules)
        moves[row] = lsb(transform(rules, bit(moves[row]), symmetry))
        for side in range(2):
            states[row, side] = transform(rules, states[row, side], symmetry)
            next_states[row, side] = transform(rules, next_states[row, side], symmetry)
