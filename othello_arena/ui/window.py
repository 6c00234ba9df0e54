"""The system's window: opens it, feeds its events to the controls and paces its frames."""

import locale
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pygame

from othello_arena.app.window_size import MIN_SIZE, opening_size, remember_size
from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.ui.kit import icons, text
from othello_arena.ui.kit.box import Point
from othello_arena.ui.kit.controls import NOWHERE
from othello_arena.ui.kit.frame import Frame

TITLE = "Othello Arena"
FRAME_SECONDS = 1 / 60
IDLE_AFTER_SECONDS = 2
IDLE_POLL_SECONDS = 1 / 25  # only the first event after an idle spell waits this long
HEADLESS_DRIVERS = ("offscreen", "dummy")  # what SDL falls back on without a display
KEYBOARD_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)
SURFACE_EVENTS = (
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWEXPOSED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
)
"""After these, the window's surface may be a new and blank one."""


def has_display() -> bool:
    return pygame.display.get_init() and pygame.display.get_driver() not in HEADLESS_DRIVERS


class Window:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "othello-arena")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows shows no list of candidates
        pygame.display.init()
        pygame.font.init()
        driver = pygame.display.get_driver()
        if not has_display() and driver != os.environ.get("SDL_VIDEODRIVER"):
            raise UserError(_("There is no display to open the window on."))
        if driver == "x11":
            # Shared memory shows a finished picture sooner than OpenGL, and needs no driver loaded.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.notices: list[str] = []
        """For the user, once there is a screen to show them on."""
        size = opening_size(pygame.display.get_desktop_sizes()[0], self.notices.append)
        # In a UTF-8 locale, SDL gives X11 a title that tools such as xdotool cannot read.
        with _c_locale() if driver == "x11" else nullcontext():
            self.native = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self._opening_size = self.native.size
        self._size_before_full_screen: tuple[int, int] | None = None
        self.native.minimum_size = MIN_SIZE
        pygame.key.set_repeat(400, 40)
        pygame.key.stop_text_input()
        # How long a busy thread may keep this one waiting, each time that it asks to run.
        sys.setswitchinterval(0.0005)
        self.clock = clock
        self.ui = Frame(self.native.get_surface())
        self.ui.retains = True
        self.native.set_icon(icons.logo(256))
        self.closing = False
        self.in_front = True
        self.dropped: deque[Path | str] = deque()  # files, and text
        self._minimised = False
        self._typing = False
        self._events: deque[pygame.Event] = deque()
        self._woken = threading.Event()
        self._stale = True
        self._frame_began = 0.0

    def wake(self) -> None:
        """Asks for a frame, from any thread."""
        self._stale = True
        self._woken.set()

    def set_full_screen(self, on: bool) -> None:
        self._size_before_full_screen = self.native.size if on else None
        if on:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def take_input(self) -> None:
        """Handle events up to one click or key, so that the next meets up-to-date controls."""
        self._events.extend(pygame.event.get())
        while self._events:
            event = self._events.popleft()
            self._stale = True
            self._take(event)
            if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN):
                return

    def paint(self, draw: Callable[[Frame], object]) -> None:
        """Draws a frame if anything can have changed."""
        now = self.clock()
        if not self._stale and now < self.ui.next_due:
            return
        self._stale, self._frame_began = False, time.monotonic()
        self.ui.begin(self.native.get_surface(), now)
        draw(self.ui)
        self.ui.finish()
        self._stale |= self.ui.controls.update_hover()
        self._follow_caret()
        if not self._minimised:
            self.native.flip()

    def rest(self) -> None:
        """Sleeps until the next frame. pygame's own wait would poll a thousand times a second."""
        if self._events:
            return
        self._woken.clear()
        if self._stale or self.ui.next_due < self.clock() + FRAME_SECONDS:
            spare = self._frame_began + FRAME_SECONDS - time.monotonic()
            time.sleep(max(spare, 0.001))
        else:
            idle = time.monotonic() - self._frame_began > IDLE_AFTER_SECONDS
            self._woken.wait(IDLE_POLL_SECONDS if idle else FRAME_SECONDS)

    def close(self) -> None:
        size = self._size_before_full_screen or self.native.size
        if size != self._opening_size:
            remember_size(size)
        self.native.destroy()
        text.forget()
        pygame.quit()

    def _take(self, event: pygame.Event) -> None:
        if event.type in SURFACE_EVENTS:
            self.ui.display_list.forget()
        controls = self.ui.controls
        if event.type == pygame.QUIT:
            self.closing = True
        elif event.type in KEYBOARD_EVENTS:
            controls.keyboard(event)
        elif event.type == pygame.MOUSEMOTION:
            controls.move_pointer(self._in_layout(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            controls.press(self._in_layout(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            controls.release(self._in_layout(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            controls.wheel(event.precise_y)
        elif event.type == pygame.DROPFILE:
            self.dropped.append(Path(event.file))
        elif event.type == pygame.DROPTEXT:
            self.dropped.append(event.text)
        elif event.type == pygame.WINDOWLEAVE:
            controls.pointer = NOWHERE
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.in_front = event.type == pygame.WINDOWFOCUSGAINED
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self._minimised = event.type == pygame.WINDOWMINIMIZED

    @property
    def points_per_unit(self) -> float:
        """The system counts in points, of which a HiDPI display has fewer than pixels."""
        return self.ui.scale * self.native.size[0] / self.ui.surface_width

    def _in_layout(self, position: Point) -> Point:
        return position[0] / self.points_per_unit, position[1] / self.points_per_unit

    def _follow_caret(self) -> None:
        """An input method is on only in a text field, or it would swallow the shortcuts."""
        caret = self.ui.caret
        if caret:
            pygame.key.set_text_input_rect([length * self.points_per_unit for length in caret])
        if self._typing != bool(caret):
            self._typing = bool(caret)
            (pygame.key.start_text_input if caret else pygame.key.stop_text_input)()


@contextmanager
def _c_locale() -> Iterator[None]:
    """Not for Windows, which refuses to take back a locale's name that is not ASCII."""
    ctype = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, ctype)
