"""The search's scale: a model's guesses in the middle, and sure results beyond them."""

from othello_arena.evaluation.evaluator import POINT, Model, evaluate
from othello_arena.games.rules import Rules, can_pass, final_score, legal
from othello_arena.jit.bitboard import EMPTY, Bitboard
from othello_arena.jit.compiler import inline

WIN = 1 << 22
"""Added to the score of a won game, so that no guess outweighs it."""


@inline
def terminal_score(final: int) -> int:
    """A final score on the search's scale."""
    return final * POINT + (WIN if final > 0 else -WIN if final < 0 else 0)


@inline
def strip_win_bonus(score: int) -> int:
    """A score as a model would put it."""
    return score - WIN if score >= WIN else score + WIN if score <= -WIN else score


@inline
def points(score: int) -> float:
    return strip_win_bonus(score) / POINT


@inline
def final_at_most(score: int) -> int:
    """The best final score that is no better than this score."""
    return max(score - WIN, 0) // POINT if score >= 0 else min((score + WIN) // POINT, -1)


@inline
def position_score(model: Model, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """The result if the game is over, and otherwise the model's guess."""
    sign = 1
    if legal(rules, me, opp) == EMPTY:
        if not can_pass(rules, me, opp):
            return terminal_score(final_score(rules, me, opp))
        me, opp, sign = opp, me, -1
    return sign * min(max(evaluate(model, rules, me, opp), 1 - WIN), WIN - 1)
