"""The one tournament that the window has going, whichever screen is showing."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.tournament import play_tournament
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.ui.tasks import Lane, Tasks


class Contest:
    """`finished` is called on the window's thread, unless it is stopped or fails."""

    def __init__(
        self,
        tasks: Tasks,
        game: Game,
        players: Sequence[str],
        games: int,
        finished: Callable[[], object],
    ) -> None:
        self.game, self.games = game, games
        self.table = CrossTable(tuple(players), {})
        self._tasks, self._lane = tasks, Lane(tasks)
        self._lane.ask(self._play, lambda _none: finished())

    @property
    def running(self) -> bool:
        return self._lane.busy

    def stop(self) -> None:
        """The games that are over stay in the table."""
        self._lane.drop()

    def _play(self, cancel: Cancel) -> None:
        rng = np.random.default_rng()
        for table in play_tournament(self.game, self.table.players, self.games, rng, cancel):
            _fitted = table.ranking  # here, so that no frame waits for the ratings
            self._tasks.post(partial(setattr, self, "table", table))
