"""The one tournament that the window has going, and the last table of each game."""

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


class Tournaments:
    def __init__(self, tasks: Tasks, writer: SaveQueue, notify: Callable[[str], None]) -> None:
        self.game: Game | None = None
        """Of the last one started since the launch."""
        self._tasks, self._writer, self._notify = tasks, writer, notify
        self._playing, self._live = TaskSlot(tasks), CrossTable((), {})
        self._reading = {game: TaskSlot(tasks) for game in GAMES.values()}
        self._tables: dict[Game, CrossTable | None] = {}
        self._unsaved = False

    @property
    def running(self) -> bool:
        return self._playing.busy

    def table(self, game: Game) -> CrossTable | None:
        """None if there is none, and until a saved one has been read."""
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
        """`won` is told the winner's spec, unless the tournament is stopped or fails."""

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
        """The games that are over are kept."""
        self._playing.cancel()
        if self.game and self._unsaved:
            self._unsaved = False
            self._writer.write((save_table, self.game), partial(save_table, self.game, self._live))

    def _take(self, game: Game, table: CrossTable, cancel: Cancel) -> None:
        if cancel.cancelled:
            return
        self._live = table
        if table.games:
            self._reading[game].cancel()
            self._tables[game], self._unsaved = table, True
