"""Sends mouse and keyboard events to the controls that the last frame declared."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from othello_arena.ui.kit.box import Box, Point

type Action = Callable[[], object]

NOWHERE = (-1.0, -1.0)
WHEEL_STEP = 72
ACTIVATING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META


@dataclass(eq=False)
class Scroll:
    """How far a list is scrolled. Its screen keeps it from frame to frame."""

    offset: float = 0
    shown: float = 0  # it glides after `offset`
    view: Box = Box(0, 0, 0, 0)  # noqa: RUF009 - immutable
    wanted: int | None = None  # the item that a grid will bring to the middle of the view

    def reveal(self, box: Box) -> None:
        box = box.moved(0, self.shown - self.offset)
        self.offset += min(0, box.y - self.view.y) + max(0, box.bottom - self.view.bottom)


@dataclass(slots=True)
class Control:
    key: str
    box: Box
    activate: Action | None = None  # a click, Enter or Space
    on_point: Callable[[Point], object] | None = None  # a press, and the drag that follows
    on_key: Callable[[pygame.Event], bool] | None = None  # while focused; True uses the event up
    focusable: bool = True
    scroll: Scroll | None = None

    def holds(self, point: Point) -> bool:
        return self.box.holds(point) and (self.scroll is None or self.scroll.view.holds(point))


class Controls:
    def __init__(self) -> None:
        self.declared: dict[str, Control] = {}
        self.shortcuts: dict[tuple[int, bool], Action] = {}
        self.scrolls: list[Scroll] = []
        self.pointer: Point = NOWHERE
        self.clicked_at: Point = NOWHERE
        self.hovered: str | None = None
        self.pressed: str | None = None
        self.focused: str | None = None
        self.by_keyboard = False  # the focus ring shows only for those who use it

    def clear(self) -> None:
        """Starts a frame, or a dialog that covers everything declared so far."""
        self.declared.clear()
        self.shortcuts.clear()
        self.scrolls.clear()

    def shortcut(self, key: int, action: Action | None, command: bool = False) -> None:
        if action is not None:
            self.shortcuts[key, command] = action

    def update_hover(self) -> bool:
        """Whether the pointer is over another control than before."""
        under = (c.key for c in reversed(self.declared.values()) if c.holds(self.pointer))
        before, self.hovered = self.hovered, next(under, None)
        return before != self.hovered

    def move_pointer(self, point: Point) -> None:
        self.pointer, self.by_keyboard = point, False
        self.update_hover()
        held = self.declared.get(self.pressed or "")
        if held and held.on_point:
            held.on_point(point)

    def press(self, point: Point) -> None:
        self.pressed = None
        self.move_pointer(point)
        self.pressed = self.hovered
        if control := self.declared.get(self.pressed or ""):
            if control.focusable:
                self.focused = control.key
            if control.on_point:
                control.on_point(point)

    def release(self, point: Point) -> None:
        pressed, self.pressed, self.clicked_at = self.pressed, None, point
        self.move_pointer(point)
        control = self.declared.get(pressed or "")
        if control and control.activate and pressed == self.hovered:
            control.activate()

    def wheel(self, notches: float) -> None:
        for scroll in self.scrolls:
            if scroll.view.holds(self.pointer):
                scroll.offset -= notches * WHEEL_STEP

    def keyboard(self, event: pygame.Event) -> None:
        control = self.declared.get(self.focused or "")
        if control and control.on_key and control.on_key(event):
            self.by_keyboard = True
            return
        if event.type != pygame.KEYDOWN:
            return
        if action := self.shortcuts.get((event.key, bool(event.mod & COMMAND))):
            action()
        elif event.key == pygame.K_TAB:
            self._focus(self._next_in_order(-1 if event.mod & pygame.KMOD_SHIFT else 1))
        elif event.key in ARROWS:
            self._focus(self._nearest(control, ARROWS[event.key]) if control else self._first())
        elif event.key in ACTIVATING_KEYS and control and control.activate:
            self.by_keyboard = True
            control.activate()

    def _focus(self, control: Control | None) -> None:
        self.by_keyboard = True
        if control:
            self.focused = control.key
            if control.scroll:
                control.scroll.reveal(control.box)

    def _focusable(self) -> list[Control]:
        return [control for control in self.declared.values() if control.focusable]

    def _first(self) -> Control | None:
        return next(iter(self._focusable()), None)

    def _next_in_order(self, step: int) -> Control | None:
        order = self._focusable()
        keys = [control.key for control in order]
        if self.focused not in keys:
            return self._first()
        return order[(keys.index(self.focused) + step) % len(order)]

    def _nearest(self, origin: Control, direction: tuple[int, int]) -> Control | None:
        """The closest control that way, with those in line and in the same list first."""
        here = origin.box

        def distance(control: Control) -> tuple[bool, float]:
            there = control.box
            gap_x = max(there.x - here.right, here.x - there.right)
            gap_y = max(there.y - here.bottom, here.y - there.bottom)
            ahead, aside = (gap_x, gap_y) if direction[0] else (gap_y, gap_x)
            leaves_list = control.scroll is not origin.scroll
            offset = math.dist(here.centre, there.centre)
            return aside > 0 or leaves_list, ahead + 3 * max(0, aside) + offset / 100

        def lies_ahead(control: Control) -> bool:
            there = control.box
            if control.scroll not in (None, origin.scroll) and not control.holds(there.centre):
                return False
            gaps = {
                (1, 0): there.x - here.right,
                (-1, 0): here.x - there.right,
                (0, 1): there.y - here.bottom,
                (0, -1): here.y - there.bottom,
            }
            return gaps[direction] > -1

        return min(filter(lies_ahead, self._focusable()), key=distance, default=None)
