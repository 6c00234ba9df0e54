"""One turn of the window: take input, deliver results, update the controllers, and draw."""

from functools import partial
from pathlib import Path

import pygame

from othello_arena.i18n import _
from othello_arena.learning.training.runner import Stage
from othello_arena.storage.model_file import SUFFIX
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import widgets
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.router import Router
from othello_arena.ui.window import Window


class MainLoop:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.context: AppContext = AppContext(window, lambda route: self.router.navigate(route))
        self.router = Router(self.context)
        self.done = False
        for notice in window.notices:
            self.context.errors.notify(notice)

    def step(self) -> None:
        context = self.context
        try:
            self.window.take_input()
            self._take_drops()
            context.tasks.deliver()
        except Exception as error:  # noqa: BLE001 - one broken button must not end the game
            context.errors.report(error)
        context.errors.show_notices()
        self._consider_quitting()
        self.window.paint(self._frame)

    def close(self) -> None:
        self.window.native.hide()
        self.router.screen.leave()
        self.context.close()
        self.window.close()

    def _frame(self, ui: Frame) -> None:
        """Update and draw. Between frames nothing is due, so an idle window does neither."""
        context, controls = self.context, ui.controls
        controls.shortcut(pygame.K_F1, context.show_shortcuts)
        controls.shortcut(pygame.K_o, context.game_files.choose_file, command=True)
        controls.shortcut(pygame.K_v, context.game_files.paste, command=True)
        controls.shortcut(pygame.K_m, self._toggle_sound, command=True)
        try:
            ui.redraw_at(self._update(ui.now))
            self.router.screen.draw(ui)
        except Exception as error:
            if isinstance(context.route, routes.Menu):
                raise
            context.errors.report(error)
            context.navigate(routes.Menu())
        if context.quitting:
            controls.clear()
            ui.dim()
            widgets.pill(ui, ui.bounds.centre, _("Saving…"))
        elif context.dialogs.busy:
            widgets.pill(ui, ui.bounds.centre, _("Working on the file…"))
        context.overlays.draw(ui)
        full_screen = context.preferences.full_screen
        controls.shortcut(pygame.K_F11, partial(context.prefer, full_screen=not full_screen))

    def _update(self, now: float) -> float:
        """Advance the controllers to `now`, and return when the next frame is due."""
        training = self.context.training
        if training and self.router.screen.shows_training:
            # Training comes first, because its update may open another screen.
            return min(training.update(now), self.router.screen.update(now))
        return self.router.screen.update(now)

    def _take_drops(self) -> None:
        queue = self.window.dropped
        while queue:
            dropped = queue.popleft()
            if isinstance(dropped, Path) and dropped.suffix.lower() == SUFFIX:
                self.context.import_model(dropped)
            elif isinstance(dropped, Path):
                self.context.game_files.open_file(dropped)
            else:  # some systems drop text a line at a time
                lines = [dropped]
                while queue and isinstance(queue[0], str):
                    lines.append(str(queue.popleft()))
                self.context.game_files.paste("\n".join(lines))

    def _toggle_sound(self) -> None:
        context = self.context
        context.prefer(sound=not context.preferences.sound)
        message = _("Sound is on.") if context.preferences.sound else _("Sound is off.")
        context.overlays.toast(message)

    def _consider_quitting(self) -> None:
        """Wait for the last checkpoint before closing, and ask if that cannot be written."""
        context = self.context
        training = context.active_training
        if self.window.closing:
            self.window.closing, context.quitting = False, True
            if training:
                training.stop()
        if not context.quitting:
            return
        quit_anyway = partial(setattr, self, "done", True)
        if training is None:
            self.done = context.may_quit(quit_anyway)
        elif training.progress.stage is Stage.UNSAVED:
            context.quitting = False
            context.overlays.dialogs.clear()
            context.navigate(routes.Live())
            question = _("{name} could not be saved, and quitting loses what it has just learned.")
            message = question.format(name=training.config.name)
            context.overlays.show(Dialog(_("Not saved"), message, _("Quit anyway"), quit_anyway))
