"""What a screen is handed to draw itself: the canvas, the controls and the time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import Canvas
from othello_arena.ui.kit.controls import Control, Controls, Scroll

HOVER_SECONDS = 0.12
RING_GAP = 4
SCROLL_BAR_WIDTH = 6


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


class Frame(Canvas):
    """Every animation is a function of `now`, so a late frame only shows a later moment."""

    def __init__(self, surface: pygame.Surface) -> None:
        super().__init__(surface)
        self.retains = False
        """Whether a frame is recorded, to be painted by `finish` over what the last one left."""
        self.controls = Controls()
        self.now = 0.0
        self.next_due = 0.0
        self.reduced_motion = False
        self.caret: Box | None = None  # set by the field that takes typed text
        self.tip: tuple[Box, str] | None = None
        self._scroll: Scroll | None = None
        self._glides: dict[str, tuple[float, float, float]] = {}
        self._last_glides: dict[str, tuple[float, float, float]] = {}

    def begin(self, surface: pygame.Surface, now: float) -> None:
        self.attach(surface)
        self.now, self.next_due, self.caret, self.tip = now, math.inf, None, None
        self._last_glides, self._glides = self._glides, {}
        self.controls.clear()
        if self.retains:
            self.record()
        self.backdrop()

    def redraw_at(self, moment: float) -> None:
        self.next_due = min(self.next_due, moment)

    def reached(self, moment: float) -> bool:
        """Whether that moment has come. If not, a frame is drawn when it does."""
        if self.now < moment:
            self.redraw_at(moment)
        return self.now >= moment

    def progress(self, start: float, seconds: float) -> float:
        """How far an animation has got, from 0 to 1. Frames keep coming until it ends."""
        if self.reduced_motion or self.now >= start + seconds:
            return 1.0
        self.redraw_at(start)
        return max(0.0, (self.now - start) / seconds)

    def glide(self, key: str, target: float, seconds: float = HOVER_SECONDS) -> float:
        """A value that follows its target smoothly."""
        origin, goal, start = self._last_glides.get(key, (target, target, -math.inf))
        value = origin + (goal - origin) * ease_out(self.progress(start, seconds))
        if target != goal:
            origin, start = value, self.now
            self.redraw_at(self.now)
        self._glides[key] = origin, target, start
        return target if self.reduced_motion else value

    def declare(self, control: Control) -> None:
        control.scroll = self._scroll
        self.controls.declared[control.key] = control

    def hover(self, key: str) -> float:
        """How lit a control is, from 0 to 1, in few enough steps for its sprites to be kept."""
        return round(self.glide(f"hover {key}", self.controls.hovered == key) * 6) / 6

    def shows_focus(self, key: str) -> bool:
        return self.controls.by_keyboard and self.controls.focused == key

    def focus_ring(self, key: str, box: Box, radius: float = theme.CONTROL_RADIUS) -> None:
        if self.shows_focus(key):
            self.outline(box.inset(-RING_GAP), theme.TEXT, radius + RING_GAP, 2)

    def explain(self, box: Box, words: str, key: str = "") -> None:
        """Shows the words once the pointer rests on the box, or the focus on that control."""
        controls, subject = self.controls, Control(key, box, scroll=self._scroll)
        pointed = subject.holds(controls.pointer) and controls.pointer != controls.clicked_at
        if self.shows_focus(key) if controls.by_keyboard else pointed:
            self.tip = box, words

    @contextmanager
    def scrolling(self, key: str, scroll: Scroll, view: Box, height: float) -> Iterator[Box]:
        """Yields the box of content `height` tall, of which `view` shows. Its bar hangs outside."""
        hidden = max(0.0, height - view.height)
        scroll.view, scroll.offset = view, min(max(scroll.offset, 0), hidden)
        offset = scroll.shown = self.glide(key, scroll.offset, 0.16)
        self.controls.scrolls.append(scroll)
        self._scroll = scroll
        try:
            with self.clipped(view.inset(-RING_GAP)):
                yield Box(view.x, view.y - offset, view.width, height)
        finally:
            self._scroll = None
        if hidden:
            self._scroll_bar(key, scroll, offset / hidden, hidden)

    def _scroll_bar(self, key: str, scroll: Scroll, share: float, hidden: float) -> None:
        view = scroll.view
        track = Box(view.right + 7, view.y, SCROLL_BAR_WIDTH, view.height)
        length = max(32, view.height**2 / (view.height + hidden))
        travel = track.height - length

        def drag(point: tuple[float, float]) -> None:
            scroll.offset = (point[1] - track.y - length / 2) / travel * hidden

        self.declare(Control(key, track.inset(-5, 0), on_point=drag, focusable=False))
        thumb = Box(track.x, track.y + travel * share, track.width, length)
        self.fill(thumb, theme.mix(theme.LINE, theme.MUTED, 0.2 + 0.6 * self.hover(key)), 3)
