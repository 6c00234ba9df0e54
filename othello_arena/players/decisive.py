"""Decisive and anti-decisive moves: those that win at once, or that do not lose to the reply."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import CELLS, Boards, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, clear_lsb, lsb
from othello_arena.jit.compiler import inline, kernel


def forced_results(rules: Rules, boards: Boards) -> NDArray[np.int64]:
    """Return [position, cell]: the final score if the move wins at once or lets the reply win.

    Any other cell has 0.
    """
    results = np.zeros((len(boards), CELLS), np.int64)
    _forced_results(rules, boards, results)
    return results


@kernel
def _forced_results(rules: Rules, boards: Boards, results: NDArray[np.int64]) -> None:
    for row in range(len(boards)):
        moves = legal(rules, boards[row, 0], boards[row, 1])
        while moves:
            me, opp = play(rules, boards[row, 0], boards[row, 1], lsb(moves))
            result, replies = -_score_if_over(rules, me, opp), legal(rules, me, opp)
            while replies:
                new_me, new_opp = play(rules, me, opp, lsb(replies))
                result = min(result, _score_if_over(rules, new_me, new_opp))
                replies = clear_lsb(replies)
            results[row, lsb(moves)] = result
            moves = clear_lsb(moves)


@inline
def _score_if_over(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    over = legal(rules, me, opp) == EMPTY and not can_pass(rules, me, opp)
    return final_score(rules, me, opp) if over else 0
