"""Starts the game: a window at once, and everything slow to import only after that."""

import gc
import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from othello_arena.storage.signals import stop_signals
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.window import TITLE, Window, has_display

if TYPE_CHECKING:
    from othello_arena.ui.main_loop import MainLoop


def run(files: Iterable[Path] = ()) -> None:
    """Open the window, and each file as if it had been dropped on it."""
    try:
        with stop_signals() as signals:
            window = Window()
            window.dropped.extend(files)
            _play(window, signals)
    except Exception as error:  # noqa: BLE001 - the last chance to say what happened
        from othello_arena.storage.log import explain

        message = explain(error)
        if has_display():  # without one, SDL's message box crashes where zenity is installed
            with suppress(pygame.error):
                pygame.display.message_box(TITLE, message, "error")
        sys.exit(message)


def _play(window: Window, signals: list[int]) -> None:
    window.paint(_draw_splash)
    with ThreadPoolExecutor(1, "import") as importer:
        loading = importer.submit(_import_the_rest)
        loading.add_done_callback(lambda _loading: window.wake())
        while not loading.done():
            window.take_input()
            window.paint(_draw_splash)
            window.rest()
    loop = loading.result()(window)
    try:
        loop.context.errors.catch_thread_errors()
        loop.context.library.compile_ahead()
        while not loop.done and not signals:
            loop.step()
            window.rest()
    finally:
        loop.close()


def _import_the_rest() -> Callable[[Window], MainLoop]:
    # Numba's objects live for good, and a collection that walks them all costs several frames.
    gc.disable()
    from othello_arena.ui.main_loop import MainLoop

    gc.freeze()
    gc.enable()
    return MainLoop


def _draw_splash(ui: Frame) -> None:
    logo, name = ui.page.centred(ui.page.width, 256).cut_top(176, theme.GAP)
    ui.logo(logo.centre, logo.height)
    ui.text(TITLE, name, theme.LOGO, align=CENTRE)
