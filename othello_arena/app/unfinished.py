"""The user's unfinished games. Each is kept until it is finished or discarded."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Position, get_game
from othello_arena.games.notation import replay
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.play.subject import start_of
from othello_arena.players.registry import HUMAN
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.files import SaveError
from othello_arena.storage.history import History
from othello_arena.storage.ids import Id
from othello_arena.storage.locks import try_lock
from othello_arena.storage.notices import Report
from othello_arena.storage.saved_game import UNFINISHED_GAMES, SavedGame

if TYPE_CHECKING:
    from filelock import BaseFileLock


class UnfinishedGame(NamedTuple):
    saved: SavedGame
    game: Game
    position: Position
    saved_at: float
    """Unix time."""


class UnfinishedGames:
    """Lists, saves, opens and discards them, without the window's thread waiting.

    A copy of the program writes only a game whose lock it holds, and reads the file again after
    taking the lock. Everything that touches a lock runs in turn on the save queue's thread.
    """

    def __init__(
        self, tasks: Tasks, saves: SaveQueue, notify: Report, profile: Id = FIRST_PROFILE
    ) -> None:
        self.games: list[UnfinishedGame] = []
        """The last one played comes first."""
        self._tasks, self._saves, self._notify = tasks, saves, notify
        self._history, self._folder = History(notify, profile), UNFINISHED_GAMES.of(profile)
        self._reading, self._opening = TaskSlot(tasks), TaskSlot(tasks)
        self._held: Id | None = None
        self._locks: dict[Id, BaseFileLock] = {}
        self._unsaved: dict[Id, SavedGame] = {}
        self.refresh()

    @property
    def loading(self) -> bool:
        return self._reading.busy

    def refresh(self) -> None:
        """Read the list again, since another copy of the program may have changed it."""
        self._reading.submit(self._read_all, partial(setattr, self, "games"))

    def hold(self, id: Id | None) -> None:
        """Say which game is open. Any other is left to other copies once it has been saved."""
        self._opening.cancel()
        self._held = id
        self._saves.in_turn(self._release_idle)

    def close(self) -> None:
        """Call it after the save queue has closed."""
        for lock in self._locks.values():
            lock.release()

    def keep(self, session: GameSession) -> None:
        """Save a game in which a person has moved, or take it off the list if it is over."""
        listed = any(one.saved.id == session.id for one in self.games)
        if HUMAN not in session.seats or not (listed or session.begun):
            return
        saved = self._unsaved[session.id] = session.record()
        self._saves.write(saved.id, partial(self._write, saved))
        entry = UnfinishedGame(saved, session.game, session.position, time.time())
        self._relist(saved.id, None if saved.termination else entry)

    def open(self, id: Id, then: Callable[[GameSession], object]) -> None:
        """Give `then` the game as it now stands. If it cannot be had, that is reported."""

        def read() -> SavedGame | None:
            with suppress(SaveError):  # a read-only folder has no locks, and nothing to overwrite
                self._lock(id)
            return self._unsaved.get(id) or self._folder.load(id, self._notify)

        def restore(_cancel: Cancel) -> GameSession:
            saved = self._saves.in_turn(read).result()
            if saved is None or saved.termination:
                self._tasks.post(self.refresh)
                raise UserError(_("This game has been finished or discarded in another window."))
            return GameSession.from_record(saved)

        self.hold(id)
        self._opening.submit(restore, then)

    def discard(self, id: Id) -> None:
        def remove() -> None:
            try:
                self._lock(id)
                self._folder.remove(id)
                self._unsaved.pop(id, None)
            finally:
                self._release_idle()

        removal = self._saves.in_turn(remove)
        TaskSlot(self._tasks).submit(
            lambda _cancel: removal.result(), lambda _none: self._relist(id, None)
        )

    def _relist(self, id: Id, entry: UnfinishedGame | None) -> None:
        others = [one for one in self.games if one.saved.id != id]
        self.games = [entry, *others] if entry else others
        if self.loading:  # what it finds would be out of date
            self.refresh()

    def _write(self, saved: SavedGame) -> None:
        if self._unsaved.get(saved.id) is not saved:  # discarded, or a later save is waiting
            return
        self._lock(saved.id)
        if saved.termination:
            self._history.add(saved)  # the file stays until the result is safe
            self._folder.remove(saved.id)
        else:
            self._folder.save(saved)
        self._tasks.post(partial(self._forget, saved))

    def _forget(self, saved: SavedGame) -> None:
        if self._unsaved.get(saved.id) is saved:
            del self._unsaved[saved.id]
            self._saves.in_turn(self._release_idle)

    def _lock(self, id: Id) -> None:
        lock = self._locks.get(id) or try_lock(f"game-{id}")
        if lock is None:
            raise UserError(_("This game is open in another window. Leave it there first."))
        self._locks[id] = lock

    def _release_idle(self) -> None:
        for id in list(self._locks):
            if id != self._held and id not in self._unsaved:
                self._locks.pop(id).release()

    def _read_all(self, cancel: Cancel) -> list[UnfinishedGame]:
        self._saves.wait()
        unsaved = self._unsaved.copy()
        found = [(time.time(), saved) for saved in reversed(unsaved.values())]
        found += [one for one in self._folder.load_dated(self._notify) if one[1].id not in unsaved]
        games = []
        for saved_at, saved in found:
            cancel.check()
            try:
                game = get_game(saved.game)
                end = replay(game, start_of(game, saved.start), saved.moves).end
            except UserError as error:
                self._notify(self._folder.set_aside(saved.id, str(error)))
                continue
            if not (saved.termination or game.outcome(end)):
                games.append(UnfinishedGame(saved, game, end, saved_at))
        return games
