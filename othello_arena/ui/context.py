"""The services that the screens share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pygame

from othello_arena.app.compare import CompareController
from othello_arena.app.library import Library
from othello_arena.app.new_game import new_session
from othello_arena.app.practice import Practice
from othello_arena.app.preferences import LANGUAGE_NAMES, Language, Preferences, PreferenceStore
from othello_arena.app.profiles import Profiles
from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.app.tournament import TournamentController
from othello_arena.app.training import TrainingController
from othello_arena.games.game import Game
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _, set_language
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.play.session import GameSession
from othello_arena.storage.ids import Id
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.profiles import Profile
from othello_arena.ui import routes
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.error_reporter import ErrorReporter
from othello_arena.ui.file_dialogs import FileDialogs
from othello_arena.ui.game_files import GameFiles
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.overlays import Dialog, Overlays
from othello_arena.ui.shortcuts import shortcut_sheet
from othello_arena.ui.sounds import Sounds
from othello_arena.ui.window import Window


class ProfileData(NamedTuple):
    """One profile's services. They outlive a switch, since they hold what is not saved yet."""

    preference_store: PreferenceStore
    library: Library
    practice: Practice


class AppContext:
    """The services of one window. It imports no screen: `show` asks the router for one."""

    def __init__(self, window: Window, show: Callable[[routes.Route], None]) -> None:
        self.window, self._show = window, show
        self.route: routes.Route = routes.Menu()
        """The route of the screen that is showing. The router sets it."""
        self.quitting = self._full_screen = False
        self.overlays = Overlays()
        self.sounds = Sounds()
        self.tasks: Tasks = Tasks(window.wake, lambda error: self.errors.report(error))
        self.errors = ErrorReporter(self.overlays, self.tasks.post)
        self.saves: SaveQueue = SaveQueue(
            lambda why: self.errors.offer_to_save_again(why, self.saves.try_again)
        )
        set_language(_resolve_language("system"))  # for the notice about damaged preferences
        self.profiles = Profiles(self.tasks, self.saves, self.errors.notify)
        id = self.profiles.current.id
        store = PreferenceStore(self.saves, self.errors.notify, self._apply, id)
        self._opened: dict[Id, ProfileData] = {}
        self._open_profile(id, store, Library(self.tasks, self.saves, self.errors.notify, id))
        self._apply()
        self.tournaments = TournamentController(self.tasks, self.saves, self.errors.notify)
        self.comparison = CompareController(self.tasks, self.overlays.toast)
        self.training: TrainingController | None = None
        self.dialogs = FileDialogs(self.tasks, self.overlays)
        self.imported_model: ModelInfo | None = None
        """The last one imported, until the gallery has shown it."""
        self._starting = TaskSlot(self.tasks)

    def close(self) -> None:
        """Return when training is checkpointed, everything is saved and no thread is left."""
        self.tournaments.stop()
        self.library.close()
        if self.training:
            self.training.close()
        self.saves.close()
        for opened in self._opened.values():
            opened.library.unfinished.close()
        self.tasks.close()
        self.sounds.close()

    def may_quit(self, quit_anyway: Callable[[], object]) -> bool:
        """Whether everything has been saved. If not, stop quitting and ask."""
        if why := self.saves.problem:
            self.quitting = False
            self.overlays.dialogs.clear()
            message = why + "\n" + _("Quitting loses the changes that could not be saved.")
            self.overlays.show(Dialog(_("Not saved"), message, _("Quit anyway"), quit_anyway))
        return not why

    # Navigation

    def navigate(self, route: routes.Route) -> None:
        self._starting.cancel()
        self._show(route)

    def link(self, route: routes.Route) -> Callable[[], None]:
        """Return an action that navigates there, for a button."""
        return partial(self.navigate, route)

    def focus(self, key: str | None) -> None:
        self.window.ui.controls.focused = key

    def show_shortcuts(self) -> None:
        self.overlays.sheet = shortcut_sheet()

    def start_game(
        self, game: Game, seats: tuple[str, str], after: GameSession | None = None
    ) -> None:
        """Open a new game, with the clock and the kind of start that the user has chosen.

        Two people's series goes on from the game `after` which it is played.
        """
        make = partial(new_session, game, seats, self.preferences, after)
        if self.preferences.start == "balanced":
            self._starting.submit(lambda _cancel: make(), self._open_board)
        else:
            self._open_board(make())

    def continue_game(self, id: Id) -> None:
        self.library.unfinished.open(id, self._open_board)

    def _open_board(self, session: GameSession) -> None:
        self.navigate(routes.Board(session))

    # The profile that is playing

    @property
    def preference_store(self) -> PreferenceStore:
        return self._opened[self.profiles.current.id].preference_store

    @property
    def library(self) -> Library:
        return self._opened[self.profiles.current.id].library

    @property
    def practice(self) -> Practice:
        return self._opened[self.profiles.current.id].practice

    @property
    def game_files(self) -> GameFiles:
        store = self.preference_store
        return GameFiles(self.library, store, self.dialogs, self.overlays, self.navigate)

    def switch_profile(self, id: Id, then: Callable[[], object] | None = None) -> None:
        """Play as another profile. Then show the menu, unless something else is to follow."""
        before = self.preferences

        def read(_cancel: Cancel) -> PreferenceStore:
            return PreferenceStore(self.saves, self.errors.notify, self._apply, id, before)

        def switch(store: PreferenceStore) -> None:
            if id not in self._opened:
                self._open_profile(id, store, self.library.of(id))
            self.library.unfinished.hold(None)
            self.profiles.choose(id)
            self.prefer(full_screen=self._full_screen)  # the window stays as it is
            self._apply()
            self.library.refresh()
            self.practice.refresh()
            (then or self.link(routes.Menu()))()

        if opened := self._opened.get(id):
            self._starting.cancel()
            switch(opened.preference_store)
        else:
            self._starting.submit(read, switch)

    def _open_profile(self, id: Id, store: PreferenceStore, library: Library) -> None:
        library.user_name = lambda: (self.profiles.get(id) or Profile()).name
        practice = Practice(self.tasks, self.saves, self.errors.notify, id)
        self._opened[id] = ProfileData(store, library, practice)

    # Preferences

    @property
    def preferences(self) -> Preferences:
        return self.preference_store.current

    @property
    def game(self) -> Game:
        """The game that was last chosen."""
        return self.preference_store.game

    def prefer(self, **changes: Any) -> None:
        self.preference_store.change(**changes)

    def animation_seconds(self, node: GameNode) -> float:
        """How long a board takes to show the move that leads to a node."""
        return 0 if self.preferences.reduced_motion else view_of(node.game).animation_seconds(node)

    def _apply(self) -> None:
        preferences = self.preferences
        set_language(_resolve_language(preferences.language))
        theme.use(preferences.theme)
        self.sounds.muted = not preferences.sound
        self.window.ui.reduced_motion = preferences.reduced_motion
        if preferences.full_screen != self._full_screen:
            self._full_screen = preferences.full_screen
            self.window.set_full_screen(preferences.full_screen)

    # The user's own opponents

    @property
    def active_training(self) -> TrainingController | None:
        return self.training if self.training and self.training.active else None

    def train(self, config: RunConfig) -> None:
        """Start a run. One that is going is never replaced, since nothing could then stop it."""
        if not self.active_training:
            self.training = TrainingController(config, self.tasks, self._training_changed)
        self.navigate(routes.Live())

    def import_model(self, path: Path) -> None:
        def imported(info: ModelInfo) -> None:
            self.imported_model = info
            self.overlays.toast(_("{name} is among your opponents.").format(name=info.name))

        self.library.import_model(path, imported)

    def _training_changed(self, progress: Progress) -> None:
        self.library.refresh()
        if isinstance(self.route, routes.Live) or self.training is None:
            return
        if progress.problem and progress.stage is Stage.FAILED:
            self.overlays.show(Dialog(_("Training stopped"), progress.problem))
        elif progress.problem:
            self.errors.offer_to_save_again(progress.problem, self.training.runner.save)
        elif progress.stage is Stage.FINISHED and progress.saves and not self.quitting:
            name = self.training.config.name
            self.overlays.toast(_("{name} is ready to play.").format(name=name))


def _resolve_language(language: Language) -> str:
    """Replace "system" by the first of the system's languages that there is a catalogue for."""
    if language != "system":
        return language
    wanted = (locale["language"] for locale in pygame.system.get_pref_locales())
    return next((one for one in wanted if one in LANGUAGE_NAMES), "en")
