"""AlphaZero as a player: a tree search that its network guides."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import CELLS, Boards, Moves
from othello_arena.i18n import N_
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.players.alphabeta_player import UNSET, Seconds
from othello_arena.players.player import no_moves, no_scores
from othello_arena.search.mcts.batched import BatchedMcts, RootStats
from othello_arena.search.mcts.eval_cache import Network
from othello_arena.settings import Settings, option

DEFAULT_PLAYOUTS = 32
MAX_PLAYOUTS = 300_000
"""Of all the trees that grow at once, which is what their memory holds."""
MAX_TREES = 256
LOGIT_NOISE = 0.3
"""The spread of the noise on its logits, so that play varies among moves that are close."""


class PlayerSettings(Settings, frozen=True):
    playouts: Annotated[
        int,
        option(N_("Playouts"), N_("Lines that it looks into for each move."), 1, MAX_PLAYOUTS),
    ] = UNSET
    seconds: Seconds = float(UNSET)


@dataclass(frozen=True)
class AlphaZeroPlayer:
    game: Game
    network: Network
    settings: PlayerSettings
    unpredictable = False

    def __post_init__(self) -> None:
        if self.settings.seconds != UNSET:  # or loading would use up the first move's time
            start, guide = boards_of(self.game.start), BatchedMcts(self.game, self.network, 1)
            guide.puct_search(start, 200, _calm(start), Cancel())

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves, noise = (
            no_moves(boards),
            LOGIT_NOISE * rng.standard_normal((len(boards), CELLS), "f4"),
        )
        for rows, found in self._search(boards, noise, cancel):
            moves[rows] = found.best_moves(tie_break=found.value + found.prior / 100)
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        scores = no_scores(boards)
        for rows, found in self._search(boards, _calm(boards), cancel):
            np.copyto(scores[rows], found.value, where=found.legal)
        return scores

    def policy(self, boards: Boards) -> NDArray[np.float32]:
        chances = no_scores(boards)
        for rows, found in self._batches(boards, 0, _calm(boards), Cancel()):
            np.copyto(chances[rows], found.prior, where=found.legal)
        return chances

    def _search(
        self, boards: Boards, noise: NDArray[np.float32], cancel: Cancel
    ) -> Iterator[tuple[slice, RootStats]]:
        playouts, timed = self.settings.playouts, self.settings.seconds != UNSET
        if playouts == UNSET:
            playouts = MAX_PLAYOUTS if timed else DEFAULT_PLAYOUTS
        return self._batches(boards, playouts, noise, cancel)

    def _batches(
        self, boards: Boards, playouts: int, noise: NDArray[np.float32], cancel: Cancel
    ) -> Iterator[tuple[slice, RootStats]]:
        seconds = self.settings.seconds if self.settings.seconds != UNSET else None
        trees = 1 if seconds else min(MAX_PLAYOUTS // max(playouts, 1), MAX_TREES)
        guide = BatchedMcts(self.game, self.network, len(boards) * (playouts + 1))
        for first in range(0, len(boards), trees):
            rows = slice(first, first + trees)
            with cancel.within(seconds and searching_time(seconds)) as stop:
                found = guide.puct_search(boards[rows], playouts, noise[rows], stop)
            cancel.check()
            yield rows, found


def _calm(boards: Boards) -> NDArray[np.float32]:
    return np.zeros((len(boards), CELLS), np.float32)
