"""The scale on which each family's values are learned."""

import math

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.connect import ConnectRules
from othello_arena.games.othello import OthelloRules
from othello_arena.games.rules import Rules
from othello_arena.jit.compiler import dispatched, implements
from othello_arena.search.alphabeta.score import points

CONNECT_WIN = 16.0
"""A won Connect game in points, chosen so that one learning rate suits both families."""


@dispatched
def score_to_target(rules: Rules, score: int) -> float:
    """Convert a search's score to the result that it predicts, in points, for the same side."""
    raise NotImplementedError


@implements(score_to_target, OthelloRules)
def _disc_difference(rules: OthelloRules, score: int) -> float:
    return points(score)


@implements(score_to_target, ConnectRules)
def _win_or_loss(rules: ConnectRules, score: int) -> float:
    """Only the result counts, so tanh saturates the score at that of a sure win."""
    return CONNECT_WIN * math.tanh(score / (POINT * CONNECT_WIN))
