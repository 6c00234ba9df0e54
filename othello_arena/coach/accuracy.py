"""How close a side's moves came to the best ones, from 0 to 100."""

import math
from itertools import pairwise
from statistics import fmean

from othello_arena.analysis.analyser import ANALYSERS
from othello_arena.analysis.review import Review
from othello_arena.coach.phases import Phase, phase_of
from othello_arena.games.game import Side

DECAY = 2.5
"""In an even Othello game, a move that loses 3, 6 or 12 discs then earns 63, 41 or 20."""


def accuracy(review: Review, side: Side, phase: Phase | None = None) -> float | None:
    """Return the mean of 100 * exp(-DECAY * advantage lost) over the side's graded moves.

    Advantage is the graph's scale, about -1 to 1, so a disc counts most in a close game. Forced
    moves are left out, and a side that has had no choice has no accuracy. With a `phase`, only
    its moves count.
    """
    game = review.game
    advantage = ANALYSERS[game.family].advantage
    losses = [
        advantage(game, reviewed.best) - advantage(game, reviewed.played)
        for node, child in pairwise(review.nodes)
        if node.position.side == side and len(game.legal_moves(node.position)) > 1
        if phase in (None, phase_of(game, node.position))
        if (reviewed := review.move_reviews.get(child))
    ]
    return fmean(100 * math.exp(-DECAY * loss) for loss in losses) if losses else None
