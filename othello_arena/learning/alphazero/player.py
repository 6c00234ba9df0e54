"""AlphaZero as a player: PUCT search, with the network's policy as the prior."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import CELLS, Boards, Moves
from othello_arena.i18n import N_
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.players.alphabeta_player import Seconds
from othello_arena.players.player import no_moves, no_scores
from othello_arena.search.mcts.batched import BatchedMcts, RootStats
from othello_arena.search.mcts.eval_cache import Network
from othello_arena.settings import Settings, option

DEFAULT_PLAYOUTS = 32
MAX_PLAYOUTS = 300_000
"""Summed over the trees that grow at once, to bound their memory."""
MAX_TREES = 256
LOGIT_NOISE = 0.3
"""The standard deviation of noise on the root's logits, so that play varies among near ties."""

type Playouts = Annotated[
    int,
    option(N_("Playouts"), N_("Simulations of the tree search for each move."), 1, MAX_PLAYOUTS),
]


class PlayerSettings(Settings, frozen=True):
    playouts: Playouts | None = None
    seconds: Seconds | None = None


@dataclass(frozen=True)
class AlphaZeroPlayer:
    game: Game
    network: Network
    settings: PlayerSettings
    unpredictable = False

    def __post_init__(self) -> None:
        if self.settings.seconds:  # warm up, or loading would use up the first move's time
            start, mcts = boards_of(self.game.start), BatchedMcts(self.game, self.network, 1)
            mcts.puct_search(start, 200, _no_noise(start), Cancel())

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = no_moves(boards)
        noise = LOGIT_NOISE * rng.standard_normal((len(boards), CELLS), "f4")
        for rows, roots in self._search(boards, noise, cancel):
            moves[rows] = roots.best_moves(tie_break=roots.value + roots.prior / 100)
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        scores = no_scores(boards)
        for rows, roots in self._search(boards, _no_noise(boards), cancel):
            np.copyto(scores[rows], roots.value, where=roots.legal)
        return scores

    def policy(self, boards: Boards) -> NDArray[np.float32]:
        probabilities = no_scores(boards)
        for rows, roots in self._batches(boards, 0, _no_noise(boards), Cancel()):
            np.copyto(probabilities[rows], roots.prior, where=roots.legal)
        return probabilities

    def _search(
        self, boards: Boards, noise: NDArray[np.float32], cancel: Cancel
    ) -> Iterator[tuple[slice, RootStats]]:
        default = MAX_PLAYOUTS if self.settings.seconds else DEFAULT_PLAYOUTS
        return self._batches(boards, self.settings.playouts or default, noise, cancel)

    def _batches(
        self, boards: Boards, playouts: int, noise: NDArray[np.float32], cancel: Cancel
    ) -> Iterator[tuple[slice, RootStats]]:
        """Search the boards a batch at a time. Yields each batch's rows and its root statistics."""
        seconds = self.settings.seconds
        trees = 1 if seconds else min(MAX_PLAYOUTS // max(playouts, 1), MAX_TREES)
        mcts = BatchedMcts(self.game, self.network, len(boards) * (playouts + 1))
        for first in range(0, len(boards), trees):
            rows = slice(first, first + trees)
            with cancel.within(seconds and searching_time(seconds)) as stop:
                roots = mcts.puct_search(boards[rows], playouts, noise[rows], stop)
            cancel.check()
            yield rows, roots


def _no_noise(boards: Boards) -> NDArray[np.float32]:
    return np.zeros((len(boards), CELLS), np.float32)
