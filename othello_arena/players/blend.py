"""A player whose strength lies between those of two others."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player, Scorer, no_moves


class Blend:
    """Leaves each move to `stronger` with probability `share`, and otherwise to `weaker`."""

    def __init__(self, weaker: Player, stronger: Player, share: float) -> None:
        self._weaker, self._stronger, self._share = weaker, stronger, share
        self.unpredictable = (weaker if share <= 0.5 else stronger).unpredictable

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves, strong = no_moves(boards), rng.random(len(boards)) < self._share
        for player, rows in ((self._stronger, strong), (self._weaker, ~strong)):
            if rows.any():
                moves[rows] = player.choose(boards[rows], rng, cancel)
        return moves


class ScoringBlend(Blend):
    """Its scores are the stronger player's."""

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        assert isinstance(self._stronger, Scorer)
        return self._stronger.score_moves(boards, cancel)


def blend(weaker: Player, stronger: Player, share: float) -> Player:
    scores = share > 0 and isinstance(stronger, Scorer)
    return (ScoringBlend if scores else Blend)(weaker, stronger, share)
