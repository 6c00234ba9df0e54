"""The window's view of what is on disk: opponents, results and the unfinished game."""

import subprocess
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from othello_arena.app.precompile import compile_in_background
from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.match import Tally
from othello_arena.arena.roster import Opponent, by_any_spec, roster
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.play.session import GameSession
from othello_arena.play.user_rating import UserRating, user_rating
from othello_arena.players.registry import HUMAN
from othello_arena.storage.documents import SAVED_GAME, set_aside
from othello_arena.storage.history import History, Standing
from othello_arena.storage.model_file import ModelInfo


class OpponentIndex(NamedTuple):
    opponents: dict[str, Opponent]
    """By spec, weakest first."""
    everyone: dict[str, Opponent]
    """Their younger selves too, and under their former names as well."""
    standings: dict[str, Standing]
    user_rating: UserRating | None

    @property
    def user_models(self) -> list[ModelInfo]:
        """The user's own opponents, the last one trained first."""
        own = (o.model for o in self.opponents.values() if o.origin == "user" and o.model)
        return sorted(own, key=lambda info: -info.saved_at)

    @property
    def rivals(self) -> list[Opponent]:
        """All who can take a seat."""
        about = _("Take turns at this computer.")
        return [*self.opponents.values(), Opponent(HUMAN, _("A person"), about, "built-in", None)]


class Library:
    """No method waits. `notify` is told of damaged files, from any thread."""

    def __init__(self, tasks: Tasks, writer: SaveQueue, notify: Callable[[str], None]) -> None:
        self.unfinished: GameSession | None = None
        self._tasks, self._writer, self._notify = tasks, writer, notify
        self._history = History(notify)
        self._shelves: dict[Game, OpponentIndex] = {}
        self._fresh: set[Game] = set()
        self._lanes = {game: TaskSlot(tasks) for game in GAMES.values()}
        self._compiler: subprocess.Popen[bytes] | None = None
        self._restoring = TaskSlot(tasks)
        self._restoring.submit(self._read_unfinished, partial(setattr, self, "unfinished"))

    def compile_ahead(self) -> None:
        self._compiler = compile_in_background()

    @property
    def compiling(self) -> bool:
        return self._compiler is not None and self._compiler.poll() is None

    def close(self) -> None:
        if self._compiler:
            self._compiler.kill()
            self._compiler.wait()

    def shelf(self, game: Game) -> OpponentIndex | None:
        """None until it is first read. After `refresh`, the old one until the new one is."""
        if game not in self._fresh and not self._lanes[game].busy:  # a read cannot be cancelled
            self._fresh.add(game)
            keep = partial(self._shelves.__setitem__, game)
            self._lanes[game].submit(partial(self._read_shelf, game), keep)
        return self._shelves.get(game)

    def opponent(self, game: Game, spec: str) -> Opponent:
        """One that is gone, or not read yet, has only its spec."""
        shelf = self.shelf(game)
        known = shelf.everyone.get(spec) if shelf else None
        return known or Opponent(spec, spec, "", "outside", None)

    def refresh(self) -> None:
        self._fresh.clear()

    def change[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Works on files off the window's thread. The user hears of any error."""

        def done(result: T) -> None:
            self.refresh()
            then(result)

        TaskSlot(self._tasks).submit(lambda _cancel: work(), done)

    def keep(self, session: GameSession) -> None:
        """Saves a person's game for Continue, until it ends. A watched game never displaces it."""
        if HUMAN not in session.seats:
            return
        self._restoring.cancel()
        if session.outcome is None:
            self.unfinished = session
            self._writer.write(SAVED_GAME, partial(SAVED_GAME.save, session.record()))
        elif self.unfinished is session:
            self.unfinished = None
            self._writer.write(SAVED_GAME, SAVED_GAME.remove)

    def add_result(self, session: GameSession) -> None:
        record = session.record()

        def add() -> None:
            self._history.add(record)
            self._tasks.post(self.refresh)

        self._writer.write(add, add)

    def _read_shelf(self, game: Game, _cancel: Cancel) -> OpponentIndex:
        opponents, problems = roster(game)
        everyone = by_any_spec(opponents)
        standings: dict[str, Standing] = {}
        for spec, results in self._history.standings(game.id, HUMAN).items():
            present = everyone[spec].spec if spec in everyone else spec
            standings[present] = Standing(*Tally(*results).plus(Tally(*standings.get(present, ()))))
        games = [dated for dated in self._history.dated_games() if dated[1].game == game.id]
        for problem in problems:
            self._notify(problem)
        by_spec = {opponent.spec: opponent for opponent in opponents}
        return OpponentIndex(by_spec, everyone, standings, user_rating(games, everyone))

    def _read_unfinished(self, _cancel: Cancel) -> GameSession | None:
        record = SAVED_GAME.load(self._notify)
        try:
            session = GameSession.from_record(record) if record else None
        except UserError as error:
            self._notify(set_aside(SAVED_GAME.path, str(error)))
            return None
        return session if session and session.outcome is None else None
