"""The window's running tournament, and each game's earlier tables."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Timer

import numpy as np

from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.tournament import play_tournament
from othello_arena.arena.tournament_file import (
    TOURNAMENTS,
    TableSummary,
    list_tables,
    load_table,
    save_table,
)
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.ids import Id

CHECKPOINT_SECONDS = 2.0
"""The longest that a finished game waits to be saved."""


class TournamentController:
    def __init__(self, tasks: Tasks, saves: SaveQueue, notify: Callable[[str], None]) -> None:
        self.game: Game | None = None
        """The game of the last tournament started since the launch."""
        self._tasks, self._saves, self._notify = tasks, saves, notify
        self._playing, self._live = TaskSlot(tasks), CrossTable((), {})
        self._checkpoint: Timer | None = None
        self._reading = {game: TaskSlot(tasks) for game in GAMES.values()}
        self._shown: dict[Game, CrossTable | None] = {}
        self._stored: dict[Game, list[TableSummary]] = {}
        self._played: dict[Id, tuple[Game, CrossTable]] = {}  # since the launch, saved or not

    @property
    def running(self) -> bool:
        return self._playing.busy

    def is_running(self, id: Id) -> bool:
        return self.running and id == self._live.id

    def table(self, game: Game) -> CrossTable | None:
        """Return the table on show: None if there is none, or until it has been read."""
        if game not in self._shown:
            self.show(game, None)
        return self._shown[game]

    def summaries(self, game: Game) -> list[TableSummary]:
        """List the game's tournaments, the newest first, once `table` has read them."""
        played = [TableSummary.of(table) for its, table in self._played.values() if its is game]
        return played[::-1] + [
            one for one in self._stored.get(game, ()) if one.id not in self._played
        ]

    def show(self, game: Game, id: Id | None) -> None:
        """Put a table on show: that one, or else the newest that can be read."""
        own = {key: table for key, (its, table) in self._played.items() if its is game}
        wanted = id or next(reversed(own), None)
        self._shown[game] = own.get(wanted) if wanted else None

        def read(cancel: Cancel) -> tuple[list[TableSummary], CrossTable | None]:
            self._saves.wait()  # a table may have just been deleted
            summaries = list_tables(game, self._notify)
            for one in [] if wanted in own else sorted(summaries, key=lambda one: one.id != id):
                if table := load_table(game, one.id, self._notify, cancel):
                    return summaries, table
                summaries.remove(one)
            return summaries, None

        def take(found: tuple[list[TableSummary], CrossTable | None]) -> None:
            self._stored[game], self._shown[game] = found[0], self._shown.get(game) or found[1]

        self._reading[game].submit(read, take)

    def delete(self, game: Game, id: Id) -> None:
        self._played.pop(id, None)
        self._stored[game] = [one for one in self._stored.get(game, ()) if one.id != id]
        self._saves.write(id, partial(TOURNAMENTS.remove, id))
        if (shown := self._shown.get(game)) is None or shown.id == id:
            self.show(game, None)

    def start(
        self, game: Game, players: Sequence[str], games: int, won: Callable[[str], object]
    ) -> None:
        """Start a tournament. `won` is given the winner's spec, unless it is stopped or fails."""

        def play(cancel: Cancel) -> None:
            try:
                rng = np.random.default_rng()
                for table in play_tournament(game, players, games, rng, cancel, CHECKPOINT_SECONDS):
                    _fitted = table.ranking  # here, so that no frame waits for the ratings
                    self._tasks.post(partial(self._take, game, table, cancel))
            except Exception:
                self._tasks.post(partial(fail, cancel))
                raise

        def fail(cancel: Cancel) -> None:
            if not cancel.cancelled:
                self._wind_up()

        def finish(_none: None) -> None:
            self._wind_up()
            won(self._live.ranking[0])

        self.stop()
        self.table(game)
        self.game = game
        self._shown[game] = self._live = CrossTable(tuple(players), {})
        self._playing.submit(play, finish)

    def stop(self) -> None:
        """Stop the tournament, and save the games that are over."""
        self._playing.cancel()
        self._wind_up()

    def _wind_up(self) -> None:
        self._save()
        if self.game and not self._live.games and self._shown.get(self.game) is self._live:
            del self._shown[self.game]

    def _take(self, game: Game, table: CrossTable, cancel: Cancel) -> None:
        if cancel.cancelled:
            return
        if self._shown.get(game) is self._live:
            self._shown[game] = table
        self._live = table
        if table.games:
            self._played[table.id] = game, table
            if self._checkpoint is None:
                self._checkpoint = Timer(CHECKPOINT_SECONDS, self._tasks.post, [self._save])
                self._checkpoint.start()

    def _save(self) -> None:
        if self.game and self._checkpoint:
            self._checkpoint.cancel()
            self._checkpoint = None
            self._saves.write(self._live.id, partial(save_table, self.game, self._live))
