"""The scale of search scores: integers in units of 1 / POINT, for the side to move.

a won game      WIN + final score * POINT
an evaluation   strictly between -WIN and WIN; a drawn game is 0
a lost game     -WIN + final score * POINT
"""

from othello_arena.evaluation.evaluator import POINT, Model, evaluate
from othello_arena.games.rules import Rules, can_pass, final_score, legal
from othello_arena.jit.bitboard import EMPTY, Bitboard
from othello_arena.jit.compiler import inline

WIN = 1 << 22
"""The bonus of a won game, so that a proven win outranks any evaluation."""


@inline
def terminal_score(final: int) -> int:
    """Convert a final score to the search's scale."""
    return final * POINT + (WIN if final > 0 else -WIN if final < 0 else 0)


@inline
def is_proved(score: int) -> bool:
    """Whether this is the score of a won or lost game, rather than an evaluation or a draw."""
    return abs(score) >= WIN


@inline
def strip_win_bonus(score: int) -> int:
    """Convert a search score to the evaluator's scale."""
    return score - WIN if score >= WIN else score + WIN if score <= -WIN else score


@inline
def points(score: int) -> float:
    """Convert a search score to points, which in Othello are discs."""
    return strip_win_bonus(score) / POINT


@inline
def final_at_most(score: int) -> int:
    """Return the highest final score f with terminal_score(f) <= score."""
    return max(score - WIN, 0) // POINT if score >= 0 else min((score + WIN) // POINT, -1)


@inline
def position_score(model: Model, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Score a leaf: exactly if the game is over, else by the model, after any forced pass."""
    sign = 1
    if legal(rules, me, opp) == EMPTY:
        if not can_pass(rules, me, opp):
            return terminal_score(final_score(rules, me, opp))
        me, opp, sign = opp, me, -1
    return sign * min(max(evaluate(model, rules, me, opp), 1 - WIN), WIN - 1)
