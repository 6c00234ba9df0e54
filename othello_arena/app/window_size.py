"""The window's size, kept apart from the preferences so that it is read before slow imports."""

from contextlib import suppress

from othello_arena.storage.documents import Document
from othello_arena.storage.files import SaveError
from othello_arena.storage.notices import Report

type Size = tuple[int, int]

MIN_SIZE = (960, 640)
FRAME_ROOM = (0, 80)
"""The desktop's room that a title bar and a task bar take."""
WINDOW_SIZE = Document("window.json", tuple[int, int])


def opening_size(desktop: Size, report: Report) -> Size:
    """The remembered size as far as it fits, or else most of the desktop, in the page's shape."""
    fitted = min(desktop[1] * 0.8, desktop[0] * 0.9 / 1.6)
    wanted = WINDOW_SIZE.load(report) or (round(fitted * 1.6), round(fitted))
    width, height = (
        max(min(length, whole - frame), least)
        for length, whole, frame, least in zip(wanted, desktop, FRAME_ROOM, MIN_SIZE, strict=True)
    )
    return width, height


def remember_size(size: Size) -> None:
    with suppress(SaveError):  # not worth keeping the user from quitting
        WINDOW_SIZE.save(size)
