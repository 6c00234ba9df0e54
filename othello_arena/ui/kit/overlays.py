"""Dialogs and toasts, drawn over whichever screen is showing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from othello_arena.i18n import _
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame, ease_out

DIALOG_WIDTH = 600
TOAST_WIDTH = 560
TOAST_SECONDS = 5
TIP_WIDTH = 320
TIP_DELAY_SECONDS = 0.5


@dataclass(frozen=True)
class Dialog:
    """A message, or with `verb` and `action` a question whose other answer is to do nothing."""

    title: str
    message: str
    verb: str = ""
    action: Action | None = None


@dataclass(frozen=True)
class Sheet:
    """Something larger to look at, with one button that closes it."""

    size: tuple[float, float]
    draw: Callable[[Frame, Box], None]
    verb: str


class Overlays:
    def __init__(self) -> None:
        self.dialogs: list[Dialog] = []
        self.sheet: Sheet | None = None
        self.toasts: list[str] = []
        self._toast_since: float | None = None
        self._focus_before: str | None = None
        self._tip: tuple[Box, str] | None = None
        self._tip_since = 0.0

    def show(self, dialog: Dialog) -> None:
        """Queue a dialog, unless the same message is already waiting."""
        if all(dialog.message != waiting.message for waiting in self.dialogs):
            self.dialogs.append(dialog)

    def toast(self, message: str) -> None:
        if message not in self.toasts:
            self.toasts.append(message)

    def draw(self, ui: Frame) -> None:
        if self.toasts:
            self._draw_toast(ui)
        if self.dialogs:
            self._draw_dialog(ui, self.dialogs[0])
        elif self.sheet:
            self._draw_sheet(ui, self.sheet)
        else:
            self._draw_tip(ui)

    def _draw_tip(self, ui: Frame) -> None:
        if ui.tip != self._tip:
            self._tip, self._tip_since = ui.tip, ui.now
        if ui.tip is None or not ui.reached(self._tip_since + TIP_DELAY_SECONDS):
            return
        (subject, message), page = ui.tip, ui.page
        width = min(TIP_WIDTH, ui.width_of(message, theme.SMALL) + 2)
        height = ui.height_of(message, width, theme.SMALL)
        left = min(max(subject.centre[0] - width / 2, page.x), page.right - width)
        above, below = subject.y - height - 16, min(subject.bottom + 16, page.bottom - height)
        words = Box(left, above if above > page.y else below, width, height)
        ui.fill(words.inset(-12, -8), theme.TEXT, 8)
        ui.paragraph(message, words, theme.SMALL, theme.WELL)

    def _draw_toast(self, ui: Frame) -> None:
        if self._toast_since is None:
            self._toast_since = ui.now
        if ui.reached(self._toast_since + TOAST_SECONDS):
            self._toast_since = None
            self.toasts.pop(0)
            ui.redraw_at(ui.now)
            return
        message = self.toasts[0]
        width = min(TOAST_WIDTH, ui.width_of(message) + 2)
        height = ui.height_of(message, width)
        drop = 40 * (1 - ease_out(ui.progress(self._toast_since, 0.25)))
        words = Box(ui.bounds.centre[0] - width / 2, ui.page.y + 12 - drop, width, height)
        box = words.inset(-theme.PAD, -12)
        ui.shadow(box, 20)
        ui.panel(box, theme.LINE, theme.FAINT)
        ui.paragraph(message, words, colour=theme.TEXT)

    def _cover(self, ui: Frame, box: Box) -> None:
        """Takes the focus, and all input, from the screen."""
        ui.controls.clear()
        ui.caret = None
        if not (ui.controls.focused or "").startswith("dialog"):
            self._focus_before, ui.controls.focused = ui.controls.focused, "dialog close"
        ui.dim()
        ui.shadow(box)
        ui.panel(box)

    def _draw_sheet(self, ui: Frame, sheet: Sheet) -> None:
        def close() -> None:
            self.sheet, ui.controls.focused = None, self._focus_before

        box = ui.bounds.centred(*sheet.size)
        self._cover(ui, box)
        row, room = box.inset(32).cut_bottom(theme.CONTROL_HEIGHT, theme.PAD)
        sheet.draw(ui, room)
        button = row.centred(240, row.height)
        widgets.button(ui, "dialog close", button, sheet.verb, close, look="primary")
        ui.controls.shortcut(pygame.K_ESCAPE, close)

    def _draw_dialog(self, ui: Frame, dialog: Dialog) -> None:
        def answer(action: Action | None) -> None:
            self.dialogs.remove(dialog)
            ui.controls.focused = self._focus_before
            if action:
                action()

        words_height = min(ui.height_of(dialog.message, DIALOG_WIDTH - 64), 480)
        box = ui.bounds.centred(DIALOG_WIDTH, words_height + 192)
        self._cover(ui, box)
        title, rest = box.inset(32).cut_top(40, 16)
        buttons, words = rest.cut_bottom(theme.CONTROL_HEIGHT, theme.PAD)
        ui.text(dialog.title, title, theme.TITLE)
        ui.paragraph(dialog.message, words)
        close = partial(answer, None)
        ui.controls.shortcut(pygame.K_ESCAPE, close)
        left, right = buttons.cut_right(400)[0].columns(2, theme.GAP)
        if dialog.action:
            widgets.button(ui, "dialog close", left, _("Cancel"), close)
            confirm = partial(answer, dialog.action)
            widgets.button(ui, "dialog confirm", right, dialog.verb, confirm, look="primary")
        else:
            widgets.button(ui, "dialog close", right, _("OK"), close, look="primary")
