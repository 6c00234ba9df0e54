"""The player of a deep Q-network: the legal move with the highest Q."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.dqn.network import QValues

TIE_BREAK_NOISE = 0.01
"""Uniform noise below this is added to each Q, so that play varies among near ties."""


class DqnPlayer:
    unpredictable = False

    def __init__(self, q_function: QValues) -> None:
        self._q_function = q_function

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        scores = self.score_moves(boards, cancel)
        return np.asarray(
            np.nanargmax(scores + TIE_BREAK_NOISE * rng.random(scores.shape), axis=1), np.int64
        )

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        cancel.check()
        return self._q_function.legal_q(boards)
