"""One line of editable text, with selection, the clipboard and input-method composition."""

from collections.abc import Callable

import pygame

from othello_arena.ui.kit import text, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.controls import COMMAND, Action, Control
from othello_arena.ui.kit.frame import Frame

MAX_LENGTH = 500  # more than any setting accepts; it keeps a huge paste from stalling the window
MAX_SHOWN = 200  # more than fits in any field
PADDING = 14


class TextField:
    def __init__(self, value: str = "", limit: int = MAX_LENGTH, selects: bool = True) -> None:
        """`selects` says whether the text is selected when the keyboard reaches the field."""
        self.value, self._limit, self._selects = value, limit, selects
        self.composing = ""  # what the input method shows before the user confirms it
        self._rest()
        self._shift = 0.0
        self._dragging = False

    @property
    def _selection(self) -> slice:
        return slice(*sorted((self._anchor, self._cursor)))

    def draw(
        self,
        ui: Frame,
        key: str,
        box: Box,
        submit: Action | None = None,
        wrong: bool = False,
        prompt: str = "",
        changed: Callable[[str], object] | None = None,
    ) -> None:
        focused = ui.controls.focused == key
        inner = box.inset(PADDING, 0)
        self._dragging &= ui.controls.pressed == key

        def point_at(point: Point) -> None:
            offset = (point[0] - inner.x + self._shift + theme.BODY.size / 4) * ui.scale
            self._move(text.fitting_length(self.value, ui.font(theme.BODY), offset), self._dragging)
            self._dragging = True

        def take(event: pygame.Event) -> bool:
            before, used = self.value, self._take(event, submit)
            if changed and self.value != before:
                changed(self.value)
            return used

        ui.declare(Control(key, box, None, point_at, take))
        ui.fill(box, theme.WELL)
        edge = theme.BAD if wrong else theme.ACCENT if focused else theme.LINE
        ui.outline(box, edge, width=2 if focused or wrong else 1)
        if not (self.value or self.composing):
            ui.text(prompt, inner.moved(4 * focused, 0), theme.SMALL, theme.FAINT)
        if focused:
            with ui.clipped(inner.inset(-2, 0)):
                self._draw_editing(ui, inner)
        else:
            self.composing, self._shift = "", 0
            self._rest()
            ui.name(self.value[:MAX_SHOWN], inner)

    def _rest(self) -> None:
        self._cursor = len(self.value)
        self._anchor = 0 if self._selects else self._cursor

    def _draw_editing(self, ui: Frame, inner: Box) -> None:
        before = self.value[: self._cursor]
        shown = before + self.composing + self.value[self._cursor :]
        caret = ui.width_of(before + self.composing)
        self._shift = min(max(self._shift, caret - inner.width), caret)
        line = Box(inner.x - self._shift, inner.centre[1] - 12, ui.width_of(shown), 24)
        if self.composing:
            start = ui.width_of(before)
            ui.fill(Box(line.x + start, line.bottom - 1, caret - start, 2), theme.ACCENT, 0)
        else:
            start, end = (
                ui.width_of(self.value[:at]) for at in sorted((self._anchor, self._cursor))
            )
            tint = theme.mix(theme.WELL, theme.ACCENT, 0.3)
            ui.fill(Box(line.x + start, line.y, end - start, line.height), tint, 0)
        hidden = text.fitting_length(shown, ui.font(theme.BODY), self._shift * ui.scale)
        ui.text(shown[hidden : hidden + MAX_SHOWN], line.moved(ui.width_of(shown[:hidden]), 0))
        ui.caret = Box(line.x + caret, line.y, 2, line.height)
        ui.fill(ui.caret, theme.ACCENT, 0)

    def _take(self, event: pygame.Event, submit: Action | None) -> bool:
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
            if self.composing:
                self._insert("")
        elif event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._insert(event.text)
        elif self.composing:
            pass  # Enter, Escape and the arrows belong to the input method for now
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and submit:
            submit()
        elif event.mod & COMMAND:
            return self._command(event.key)
        else:
            return self._edit(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        return True

    def _command(self, key: int) -> bool:
        if key == pygame.K_a:
            self._anchor, self._cursor = 0, len(self.value)
        elif key == pygame.K_v:
            self._insert(pygame.scrap.get_text()[: self._limit].strip())
        elif key in (pygame.K_c, pygame.K_x):
            pygame.scrap.put_text(self.value[self._selection])
            if key == pygame.K_x:
                self._insert("")
        else:
            return False
        return True

    def _edit(self, key: int, selecting: bool) -> bool:
        targets = {
            pygame.K_LEFT: self._cursor - 1,
            pygame.K_RIGHT: self._cursor + 1,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.value),
        }
        if key in targets:
            self._move(targets[key], selecting)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._anchor == self._cursor:
                self._move(self._cursor + (1 if key == pygame.K_DELETE else -1), selecting=True)
            self._insert("")
        else:  # a letter is typed, and must not be a shortcut as well
            return pygame.K_SPACE <= key <= pygame.K_z
        return True

    def _move(self, to: int, selecting: bool) -> None:
        self._cursor = min(max(to, 0), len(self.value))
        if not selecting:
            self._anchor = self._cursor

    def _insert(self, typed: str) -> None:
        before, after = self.value[: self._selection.start], self.value[self._selection.stop :]
        typed = text.printable(typed)[: max(0, self._limit - len(before) - len(after))]
        self.value = before + typed + after
        self._move(len(before + typed), selecting=False)
