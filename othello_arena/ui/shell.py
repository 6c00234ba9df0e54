"""Holds what the screens share, and says which of them is showing."""

import threading
from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace

from othello_arena.arena.sitting import Sitting
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _, set_language
from othello_arena.learning.plan import Plan
from othello_arena.learning.runner import Progress, Stage
from othello_arena.storage.log import earlier_crash, explain
from othello_arena.ui.kit import widgets
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog, Overlays
from othello_arena.ui.library import Library
from othello_arena.ui.preferences import PREFERENCES, Preferences
from othello_arena.ui.screens.board import BoardScreen
from othello_arena.ui.screens.live import LiveScreen
from othello_arena.ui.screens.menu import MenuScreen
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.screens.select import SelectScreen
from othello_arena.ui.screens.settings import SettingsScreen
from othello_arena.ui.screens.train import TrainScreen
from othello_arena.ui.tasks import Tasks
from othello_arena.ui.training import Training
from othello_arena.ui.window import Window
from othello_arena.ui.writer import Writer


class Shell:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.overlays = Overlays()
        self.tasks = Tasks(window.wake, self.report)
        self.writer = Writer(lambda why: self.tasks.post(partial(self._offer_to_save_again, why)))
        self.training: Training | None = None
        self.done = False
        self._quitting = False
        self._noticed: set[str] = set()
        self._notices: list[str] = []
        set_language(Preferences().spoken_language)
        self.preferences = PREFERENCES.load(self._notify) or Preferences()
        self._apply(Preferences())
        self.library = Library(self.tasks, self.writer, self._notify)
        self.screen: Screen = Screen(self)
        self.open_menu()

    def step(self) -> None:
        """One turn of the main loop."""
        try:
            self.window.take_input()
            self.tasks.deliver()
        except Exception as error:  # noqa: BLE001 - one broken button must not end the game
            self.report(error)
        self._show_notices()
        self._consider_quitting()
        self.window.paint(self._draw)

    def close(self) -> None:
        """Returns when training is checkpointed, all is saved and no thread is left."""
        self.window.native.hide()
        self.library.close()
        if self.training:
            self.training.close()
        self.writer.close()
        self.tasks.close()
        self.window.close()

    # Screens

    def open_menu(self) -> None:
        self._open(MenuScreen(self))

    def open_select(self) -> None:
        self._open(SelectScreen(self))

    def open_board(self, sitting: Sitting) -> None:
        self._open(BoardScreen(self, sitting))

    def open_train(self) -> None:
        if self.training and self.training.active:
            self.open_live()
        else:
            self._open(TrainScreen(self))

    def open_live(self) -> None:
        if self.training:
            self._open(LiveScreen(self, self.training))

    def open_settings(self) -> None:
        self._open(SettingsScreen(self))

    def _open(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        self.library.refresh()  # another copy of the program may have trained someone
        self.window.ui.controls.focused = screen.first_focus
        self.window.wake()

    def _draw(self, ui: Frame) -> None:
        try:
            self.screen.draw(ui)
        except Exception as error:
            if isinstance(self.screen, MenuScreen):
                raise
            self.report(error)
            self.open_menu()
        if self._quitting:
            ui.controls.clear()
            ui.dim()
            widgets.pill(ui, ui.bounds.centre, _("Saving…"))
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
        self.window.ui.reduced_motion = self.preferences.reduced_motion
        if self.preferences.full_screen != before.full_screen:
            self.window.set_full_screen(self.preferences.full_screen)

    # Training

    def train(self, plan: Plan) -> None:
        self.training = Training(plan, self.tasks, self._training_changed)
        self.open_live()

    def _training_changed(self, progress: Progress) -> None:
        self.library.refresh()
        if isinstance(self.screen, LiveScreen) or self.training is None:
            return
        if progress.problem and progress.stage is Stage.FAILED:
            self.overlays.show(Dialog(_("Training stopped"), progress.problem))
        elif progress.problem:
            self.overlays.show(
                Dialog(_("Not saved"), progress.problem, _("Try again"), self.training.runner.save)
            )
        elif progress.stage is Stage.FINISHED and progress.saves and not self._quitting:
            self.overlays.toast(_("{name} is ready to play.").format(name=self.training.plan.name))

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
            message = question.format(name=training.plan.name)
            self.overlays.show(Dialog(_("Not saved"), message, _("Quit anyway"), quit_anyway))

    # Trouble

    def watch_for_faults(self) -> None:
        """Takes over the whole process's errors, so it is left to the program's start to call."""

        def caught(uncaught: threading.ExceptHookArgs) -> None:
            if uncaught.exc_value:
                self.tasks.post(partial(self.report, uncaught.exc_value))

        threading.excepthook = caught
        if notice := earlier_crash():
            self.overlays.show(Dialog(_("That did not work"), notice))

    def report(self, error: BaseException) -> None:
        self.overlays.show(Dialog(_("That did not work"), explain(error)))
        self.window.wake()

    def _offer_to_save_again(self, why: str) -> None:
        self.overlays.show(Dialog(_("Not saved"), why, _("Try again"), self.writer.try_again))

    def _notify(self, notice: str) -> None:
        """Names a damaged file, once. Any thread may call it."""
        if notice not in self._noticed:
            self._noticed.add(notice)
            self.tasks.post(partial(self._notices.append, notice))

    def _show_notices(self) -> None:
        if self._notices and not self.overlays.dialogs:
            shown = self._notices[:4]
            del self._notices[:4]
            self.overlays.show(Dialog(_("Some files were skipped"), "\n\n".join(shown)))
            self.window.wake()
