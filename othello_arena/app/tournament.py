"""The window's running tournament, and the last cross table of each game."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.tournament import play_tournament
from othello_arena.arena.tournament_file import load_table, save_table
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel


class TournamentController:
    def __init__(self, tasks: Tasks, saves: SaveQueue, notify: Callable[[str], None]) -> None:
        self.game: Game | None = None
        """The game of the last tournament started since the launch."""
        self._tasks, self._saves, self._notify = tasks, saves, notify
        self._playing, self._live = TaskSlot(tasks), CrossTable((), {})
        self._reading = {game: TaskSlot(tasks) for game in GAMES.values()}
        self._tables: dict[Game, CrossTable | None] = {}
        self._unsaved = False

    @property
    def running(self) -> bool:
        return self._playing.busy

    def table(self, game: Game) -> CrossTable | None:
        """Return the game's last table: None if there is none, or until it has been read."""
        if self.running and game is self.game:
            return self._live
        if game not in self._tables:
            self._tables[game] = None
            read = partial(load_table, game, self._notify)
            self._reading[game].submit(read, partial(self._tables.__setitem__, game))
        return self._tables[game]

    def start(
        self, game: Game, players: Sequence[str], games: int, won: Callable[[str], object]
    ) -> None:
        """Start a tournament. `won` is given the winner's spec, unless it is stopped or fails."""

        def play(cancel: Cancel) -> None:
            for table in play_tournament(game, players, games, np.random.default_rng(), cancel):
                _fitted = table.ranking  # here, so that no frame waits for the ratings
                self._tasks.post(partial(self._take, game, table, cancel))

        def finish(_none: None) -> None:
            self.stop()
            won(self._live.ranking[0])

        self.stop()
        self.game, self._live = game, CrossTable(tuple(players), {})
        self._playing.submit(play, finish)

    def stop(self) -> None:
        """Stop the tournament, and save the games that are over."""
        self._playing.cancel()
        if self.game and self._unsaved:
            self._unsaved = False
            self._saves.write(self._live.id, partial(save_table, self.game, self._live))

    def _take(self, game: Game, table: CrossTable, cancel: Cancel) -> None:
        if cancel.cancelled:
            return
        self._live = table
        if table.games:
            self._reading[game].cancel()
            self._tables[game], self._unsaved = table, True
