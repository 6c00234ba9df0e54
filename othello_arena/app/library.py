"""What the user has on disk: opponents, results, imported games and unfinished games."""

import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from othello_arena.app.analyses import AnalysisStore
from othello_arena.app.precompile import compile_in_background
from othello_arena.app.review import load_review
from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.app.training import TrainingController
from othello_arena.app.unfinished import UnfinishedGames
from othello_arena.arena.match import Tally
from othello_arena.arena.roster import Opponent, roster, typed_spec, with_snapshots
from othello_arena.coach.explorer import Collection, ExploredMove, Explorer
from othello_arena.games.game import GAMES, Game, Position
from othello_arena.i18n import _
from othello_arena.jit.cache import shipped_folder
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import Archive, entered_games, subject_of
from othello_arena.play.results import GameResult, results_of
from othello_arena.play.session import GameSession
from othello_arena.play.standings import Stars, standings, stars
from othello_arena.play.user_rating import UserRating, user_rating
from othello_arena.players import collection
from othello_arena.players.registry import HUMAN
from othello_arena.records.record import Record
from othello_arena.storage.analyses import ANALYSES
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.files import SaveError
from othello_arena.storage.history import KEPT_SECONDS, History
from othello_arena.storage.ids import Id
from othello_arena.storage.imported import Imported, ListedGame
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.model_store import last_known_names


class OpponentIndex(NamedTuple):
    opponents: dict[str, Opponent]
    """By spec, weakest first."""
    everyone: dict[str, Opponent]
    """The same and their snapshots, by spec."""
    results: list[GameResult]
    """The user's games against programs, oldest first."""
    standings: dict[str, Tally]
    """Of the games with no handicap."""
    handicap_standings: dict[str, Tally]
    stars: dict[str, Stars]
    user_rating: UserRating | None
    model_names: dict[str, str]
    """By spec, also of the models that are gone."""

    def results_against(self, spec: str) -> list[GameResult]:
        """List the games against a trained opponent and its snapshots, oldest first."""
        return [one for one in self.results if one.opponent.partition(":")[0] == spec]

    @property
    def user_models(self) -> list[ModelInfo]:
        """The user's own opponents, the last one trained first."""
        own = (o.model for o in self.opponents.values() if o.origin == "user" and o.model)
        return sorted(own, key=lambda info: -info.saved_at)

    @property
    def players(self) -> list[Opponent]:
        """Everyone who can take a seat: the opponents, and a second person."""
        about = _("Take turns at this computer.")
        return [*self.opponents.values(), Opponent(HUMAN, _("A person"), about, "built-in", None)]


class Library:
    """One profile's games, and the opponents and imported games that all profiles share.

    It reads and writes on other threads. `notify` is told of damaged files, from any thread.
    """

    def __init__(
        self,
        tasks: Tasks,
        saves: SaveQueue,
        notify: Callable[[str], None],
        profile: Id = FIRST_PROFILE,
    ) -> None:
        self.user_name: Callable[[], str] = str
        """Gives the profile's name, which is empty if it has none."""
        self.imported_revision = 0
        """Rises whenever the imported games have changed."""
        self.deleted_revision = 0
        """Rises whenever a played game has been deleted or restored."""
        self.pending_imports: set[object] = set()
        """The changes to the imported games that are still to be tried."""
        self._tasks, self._saves, self._notify = tasks, saves, notify
        self._profile = profile
        self._history, self._imported = History(notify, profile), Imported(notify)
        self._indexes: dict[Game, OpponentIndex] = {}
        self._fresh: set[Game] = set()
        self._reading = {game: TaskSlot(tasks) for game in GAMES.values()}
        self._compiler: subprocess.Popen[bytes] | None = None
        self.unfinished = UnfinishedGames(tasks, saves, notify, profile)
        self._explorer = Explorer(notify, profile)
        self._entered = cache(lambda game: Collection.of(game, entered_games(notify, profile)))
        self.analyses = AnalysisStore(saves, notify, profile)

    def of(self, profile: Id) -> Library:
        """Make another profile's library, which shares this one's compiler."""
        other = Library(self._tasks, self._saves, self._notify, profile)
        other._compiler = self._compiler
        return other

    def compile_ahead(self) -> None:
        self._compiler = compile_in_background()

    @property
    def compiling(self) -> bool:
        """Whether kernels may still be missing. With shipped ones, the child only tunes them."""
        running = self._compiler is not None and self._compiler.poll() is None
        return running and not shipped_folder()

    def close(self) -> None:
        if self._compiler:
            self._compiler.kill()
            self._compiler.wait()

    def opponent_index(self, game: Game) -> OpponentIndex | None:
        """Return None until the first read ends, and after `refresh` the old index meanwhile."""
        if game not in self._fresh and not self._reading[game].busy:  # a read cannot be cancelled
            self._fresh.add(game)
            keep = partial(self._indexes.__setitem__, game)
            self._reading[game].submit(partial(self._read_index, game), keep)
        return self._indexes.get(game)

    def opponent(self, game: Game, spec: str) -> Opponent:
        """Look up an opponent. One that is gone, or not read yet, has only a title."""
        index = self.opponent_index(game)
        known = index.everyone.get(spec) if index else None
        title = typed_spec(spec, index.model_names if index else {})
        return known or Opponent(spec, title, "", "outside", None)

    def trainee(self, training: TrainingController) -> Opponent | str:
        """Return the opponent that is being trained, or only its name until it has been saved."""
        opponent = self.opponent(training.config.game, training.spec)
        return opponent if opponent.model else training.config.name

    def refresh(self) -> None:
        self._fresh.clear()
        self._entered.cache_clear()

    # The user's models. `then` is called on the window's thread, and an error is reported.

    def import_model(self, path: Path, then: Callable[[ModelInfo], object]) -> None:
        self._change_models(partial(collection.take_in, path), then)

    def rename_model(self, info: ModelInfo, name: str, then: Callable[[ModelInfo], object]) -> None:
        self._change_models(partial(collection.rename, info, name), then)

    def copy_model(self, info: ModelInfo, then: Callable[[ModelInfo], object]) -> None:
        self._change_models(partial(collection.duplicate, info), then)

    def delete_model(self, info: ModelInfo, then: Callable[[Path], object]) -> None:
        """Move a model to the bin. `then` is given the path that `restore_model` takes."""
        self._change_models(partial(collection.delete, info), then)

    def restore_model(self, binned: Path, then: Callable[[ModelInfo], object]) -> None:
        self._change_models(partial(collection.restore, binned), then)

    def export_model(self, info: ModelInfo, path: Path) -> None:
        """Write a model to a file. This waits for the disk, so call it on a worker."""
        collection.export(info, path)

    # Games

    def read_archive(self) -> Archive:
        """Read every played and imported game. This waits for the disk, so call it on a worker."""
        self._saves.in_turn(self._erase_expired).result()  # in turn, for the game just finished
        return Archive(self._notify, self._profile, self.user_name())

    def explore(self, game: Game, position: Position, imported: bool | None) -> list[ExploredMove]:
        """Look a position up in the stored games. This may wait for the disk, as above.

        Games that were entered by hand count among those played here.
        """
        self._saves.wait()
        entered = [] if imported else [self._entered(game)]
        return self._explorer.explore(game, position, imported, entered)

    def annotated(self, entry: ListedGame) -> Record:
        """Return a game with its variations, comments and grades. This too waits for the disk."""
        return load_review(self._tasks, self.analyses, subject_of(entry))[0].annotated()

    def add_imported(self, games: list[ListedGame]) -> None:
        self._change_imported(partial(self._imported.add, games))

    def remove_imported(self, source: str) -> None:
        self._change_imported(partial(self._imported.remove, source))

    def add_result(self, session: GameSession, rating: float | None = None) -> None:
        """Store a finished game. The opponent's `rating` defaults to its present one."""
        record = session.record()
        programs = [spec for spec in record.seats if spec != HUMAN]
        if rating is None and len(programs) == 1:
            rating = self.opponent(session.game, programs[0]).rating

        def add() -> None:
            self._history.add(record, rating)
            self._tasks.post(self.refresh)

        self._saves.write(add, add)

    def set_deleted(self, id: Id, deleted: bool) -> None:
        """Delete a finished game, with its analysis, or restore it."""

        def write() -> None:
            self._history.set_deleted(id, time.time() if deleted else None)
            self.deleted_revision += 1
            self._tasks.post(self.refresh)

        self._saves.write((self._history, id), write)

    def _erase_expired(self) -> None:
        with suppress(SaveError):  # it is tried again the next time
            for expired in self._history.deleted_games(time.time() - KEPT_SECONDS):
                ANALYSES.of(self._profile).remove(expired.saved.id)
                self._history.erase(expired.saved.id)

    def _change_models[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def done(result: T) -> None:
            self.refresh()
            then(result)

        TaskSlot(self._tasks).submit(lambda _cancel: work(), done)

    def _change_imported(self, change: Callable[[], object]) -> None:
        def write() -> None:
            try:
                change()
                self.imported_revision += 1
            finally:
                self.pending_imports.discard(change)
                self._tasks.wake()

        self.pending_imports.add(change)
        self._saves.write(write, write)

    def _read_index(self, game: Game, _cancel: Cancel) -> OpponentIndex:
        opponents, problems = roster(game)
        everyone = with_snapshots(opponents)
        results = results_of(self._history.games(game.id))
        for problem in problems:
            self._notify(problem)
        return OpponentIndex(
            {opponent.spec: opponent for opponent in opponents},
            everyone,
            results,
            standings(results),
            standings(results, even=False),
            stars(results),
            user_rating(results, everyone),
            last_known_names(),
        )
