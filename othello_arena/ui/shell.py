"""Holds what the screens share, and says which of them is showing."""

from functools import partial
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace

from othello_arena.app.library import Library
from othello_arena.app.preferences import PREFERENCES, Preferences
from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.app.tournament import Tournaments
from othello_arena.app.training import Training
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _, set_language
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.play.session import GameSession
from othello_arena.records.record import Record
from othello_arena.storage.model_file import SUFFIX
from othello_arena.ui.error_reporter import ErrorReporter
from othello_arena.ui.game_files import GameFiles
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog, Overlays
from othello_arena.ui.screens.games.games import GamesScreen
from othello_arena.ui.screens.games.review import ReviewScreen
from othello_arena.ui.screens.menu import MenuScreen
from othello_arena.ui.screens.play.board import BoardScreen
from othello_arena.ui.screens.play.options import new_sitting
from othello_arena.ui.screens.play.select import SelectScreen
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.screens.settings import SettingsScreen
from othello_arena.ui.screens.studio.gallery import import_opponent
from othello_arena.ui.screens.studio.live import LiveScreen
from othello_arena.ui.screens.studio.train import TrainScreen
from othello_arena.ui.shortcuts import shortcut_sheet
from othello_arena.ui.sounds import Sounds
from othello_arena.ui.window import Window


class Shell:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.overlays = Overlays()
        self.tasks: Tasks = Tasks(window.wake, lambda error: self.trouble.report(error))
        self.trouble = ErrorReporter(self.overlays, self.tasks.post)
        self.writer: SaveQueue = SaveQueue(
            lambda why: self.trouble.offer_to_save_again(why, self.writer.try_again)
        )
        self.training: Training | None = None
        self.sounds = Sounds()
        self.done = False
        self._starting = TaskSlot(self.tasks)
        self._quitting = False
        set_language(Preferences().spoken_language)
        self.preferences = PREFERENCES.load(self.trouble.notify) or Preferences()
        self._apply(Preferences())
        self.library = Library(self.tasks, self.writer, self.trouble.notify)
        self.tournaments = Tournaments(self.tasks, self.writer, self.trouble.notify)
        self.game_files = GameFiles(self)
        self.screen: Screen = Screen(self)
        self.open_menu()

    def step(self) -> None:
        """One turn of the main loop."""
        try:
            self.window.take_input()
            self._take_drops()
            self.tasks.deliver()
        except Exception as error:  # noqa: BLE001 - one broken button must not end the game
            self.trouble.report(error)
        self.trouble.show_notices()
        self._consider_quitting()
        self.window.paint(self._draw)

    def close(self) -> None:
        """Returns when training is checkpointed, all is saved and no thread is left."""
        self.window.native.hide()
        self.screen.leave()
        self.tournaments.stop()
        self.library.close()
        if self.training:
            self.training.close()
        self.writer.close()
        self.tasks.close()
        self.sounds.close()
        self.window.close()

    # Screens

    def open_menu(self) -> None:
        self.open(MenuScreen(self))

    def open_select(self) -> None:
        self.open(SelectScreen(self))

    def open_board(self, session: GameSession) -> None:
        self.open(BoardScreen(self, session))

    def start_game(self, game: Game, seats: tuple[str, str]) -> None:
        """With the clock and the kind of start that the user has chosen."""
        make = partial(new_sitting, game, seats, self.preferences)
        if self.preferences.start == "balanced":
            self._starting.submit(lambda _cancel: make(), self.open_board)
        else:
            self.open_board(make())

    def open_review(self, record: Record) -> None:
        self.open(ReviewScreen(self, record))

    def open_games(self) -> None:
        self.open(GamesScreen(self))

    def show_shortcuts(self) -> None:
        self.overlays.sheet = shortcut_sheet()

    def open_train(self) -> None:
        if self.training and self.training.active:
            self.open_live()
        else:
            self.open(TrainScreen(self))

    def open_live(self) -> None:
        if self.training:
            self.open(LiveScreen(self, self.training))

    def open_settings(self) -> None:
        self.open(SettingsScreen(self))

    def open(self, screen: Screen) -> None:
        self.screen.leave()
        self._starting.cancel()
        self.screen = screen
        screen.enter()
        self.library.refresh()  # another copy of the program may have trained someone
        self.window.ui.controls.focused = screen.first_focus
        self.window.wake()

    def _take_drops(self) -> None:
        while self.window.dropped:
            dropped = self.window.dropped.popleft()
            if isinstance(dropped, Path) and dropped.suffix.lower() == SUFFIX:
                import_opponent(self, dropped)
            elif isinstance(dropped, Path):
                self.game_files.open_file(dropped)
            else:  # some systems drop text a line at a time
                lines = [dropped]
                while self.window.dropped and isinstance(self.window.dropped[0], str):
                    lines.append(str(self.window.dropped.popleft()))
                self.game_files.paste("\n".join(lines))

    def _toggle_sound(self) -> None:
        self.prefer(sound=not self.preferences.sound)
        self.overlays.toast(_("Sound is on.") if self.preferences.sound else _("Sound is off."))

    def _draw(self, ui: Frame) -> None:
        ui.controls.shortcut(pygame.K_F1, self.show_shortcuts)
        ui.controls.shortcut(pygame.K_o, self.game_files.choose_file, command=True)
        ui.controls.shortcut(pygame.K_v, self.game_files.paste, command=True)
        ui.controls.shortcut(pygame.K_m, self._toggle_sound, command=True)
        try:
            self.screen.draw(ui)
        except Exception as error:
            if isinstance(self.screen, MenuScreen):
                raise
            self.trouble.report(error)
            self.open_menu()
        if self._quitting:
            ui.controls.clear()
            ui.dim()
            widgets.pill(ui, ui.bounds.centre, _("Saving…"))
        elif self.game_files.busy:
            widgets.pill(ui, ui.bounds.centre, _("Working on the file…"))
        self.overlays.draw(ui)
        full_screen = self.preferences.full_screen
        ui.controls.shortcut(pygame.K_F11, partial(self.prefer, full_screen=not full_screen))

    # Preferences

    @property
    def game(self) -> Game:
        """The one last chosen."""
        return GAMES.get(self.preferences.game, GAMES[Preferences().game])

    def prefer(self, **changes: Any) -> None:
        before, self.preferences = self.preferences, replace(self.preferences, **changes)
        if self.preferences != before:
            self._apply(before)
            self.writer.write(PREFERENCES, partial(PREFERENCES.save, self.preferences))

    def _apply(self, before: Preferences) -> None:
        set_language(self.preferences.spoken_language)
        theme.use(self.preferences.theme)
        self.sounds.muted = not self.preferences.sound
        self.window.ui.reduced_motion = self.preferences.reduced_motion
        if self.preferences.full_screen != before.full_screen:
            self.window.set_full_screen(self.preferences.full_screen)

    # Training

    def train(self, config: RunConfig) -> None:
        """A run that is going is never replaced, since nothing could then stop it."""
        if not (self.training and self.training.active):
            self.training = Training(config, self.tasks, self._training_changed)
        self.open_live()

    def _training_changed(self, progress: Progress) -> None:
        self.library.refresh()
        if isinstance(self.screen, LiveScreen) or self.training is None:
            return
        if progress.problem and progress.stage is Stage.FAILED:
            self.overlays.show(Dialog(_("Training stopped"), progress.problem))
        elif progress.problem:
            self.trouble.offer_to_save_again(progress.problem, self.training.runner.save)
        elif progress.stage is Stage.FINISHED and progress.saves and not self._quitting:
            self.overlays.toast(
                _("{name} is ready to play.").format(name=self.training.config.name)
            )

    def _consider_quitting(self) -> None:
        """Closing the window waits for the last checkpoint, and asks if that cannot be written."""
        training = self.training
        if self.window.closing:
            self.window.closing, self._quitting = False, True
            if training:
                training.stop()
        if not self._quitting:
            return
        if training is None or not training.active:
            self.done = True
        elif training.progress.stage is Stage.UNSAVED:
            self._quitting = False
            self.overlays.dialogs.clear()
            self.open_live()
            question = _("{name} could not be saved, and quitting loses what it has just learned.")
            quit_anyway = partial(setattr, self, "done", True)
            message = question.format(name=training.config.name)
            self.overlays.show(Dialog(_("Not saved"), message, _("Quit anyway"), quit_anyway))
