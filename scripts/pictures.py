"""Redraws the icon, and retakes the pictures in docs/images by playing and training for real.

    pip install -e ".[pictures]" && python -m scripts.pictures

It takes about three minutes. On a busy machine the opponents in the pictures learn less.
"""

import math
import os
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path

import pygame
from PIL import Image

from othello_arena.learning.training.runner import Stage
from othello_arena.resources import bundled
from othello_arena.ui import routes
from othello_arena.ui.boards import discs
from othello_arena.ui.boards.othello import SEAM
from othello_arena.ui.kit import shapes, theme
from tests.ui.driver import Driver

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZE = (1280, 800)
FILM_SIZE = (960, 600)
FILM_FRAME_SECONDS = 0.1


def draw_icon() -> None:
    """Four cells, and one gold disc for the opponent that you raised."""
    size, tile_size, diameter = 1024, 880, 320
    tile = shapes.blend((tile_size, tile_size), (38, 150, 98), (16, 92, 60))
    tile.fill(SEAM, (434, 0, 12, tile_size))
    tile.fill(SEAM, (0, 434, tile_size, 12))
    (black, white), gold = (
        discs.STONES,
        discs.COUNTERS[0]._replace(colour=theme.GOLD, groove=0.68, emblem=""),
    )
    centres = ((236, 236), (644, 236), (236, 644), (644, 644))
    for (x, y), material in zip(centres, (white, black, black, gold), strict=True):
        shadow, face = discs.shadow(diameter), discs.face(material, diameter)
        tile.blit(shadow, shadow.get_rect(center=(x + 8, y + 16)))
        tile.blit(face, face.get_rect(center=(x, y)))
    icon = shapes.clear((size, size))
    icon.blit(shapes.round_off(tile, 196), tile.get_rect(center=icon.get_rect().center))
    pygame.image.save(icon, bundled("assets") / "icon.png")


def take(user: Driver, name: str, pointer: tuple[float, float] = (0, 0)) -> None:
    user.point_at(pointer)
    for _ in range(4):  # too briefly for another move, but long enough for the last to settle
        user.frame(0.14)
    pygame.image.save(user.ui.surface, IMAGES / f"{name}.png")


def follow_hints(user: Driver, turns: int) -> None:
    """Ends with a hint and its reason showing."""
    for turn in range(turns + 1):
        user.click("hint")
        user.until(lambda: user.controller.hint is not None and user.controller.settled)
        if turn < turns:
            user.click_move(user.controller.hint)
    user.until(lambda: not user.context.tasks.running)


class Film:
    """The window as an animation."""

    def __init__(self, user: Driver) -> None:
        self._user = user
        self._frames: list[tuple[pygame.Surface, float]] = []

    def shoot(self, seconds: float) -> None:
        self._frames.append((self._user.ui.surface.copy(), seconds))

    def roll(self, until: Callable[[], object]) -> None:
        """In real time."""
        while not until():
            began = time.monotonic()
            time.sleep(FILM_FRAME_SECONDS)
            self._user.frame(FILM_FRAME_SECONDS)
            self.shoot(time.monotonic() - began)

    def save(self, name: str) -> None:
        first, *others = (
            Image.frombytes("RGB", SIZE, pygame.image.tobytes(frame, "RGB")).resize(
                FILM_SIZE, Image.Resampling.LANCZOS
            )
            for frame, _seconds in self._frames
        )
        durations = [round(1000 * seconds) for _frame, seconds in self._frames]
        path = IMAGES / f"{name}.webp"
        first.save(path, append_images=others, duration=durations, quality=85, kmax=0)


def raise_and_lose(user: Driver) -> None:
    """Ten seconds of training, and then a game whose middle is skipped through."""
    film = Film(user)
    user.click("settings", "language en", "back", "train")
    take(user, "train")
    film.shoot(1.5)
    user.click("start")
    user.point_at((0, 0))
    user.until(lambda: user.progress.stage is Stage.RUNNING)
    film.roll(lambda: user.progress.stage is Stage.FINISHED)
    take(user, "live")
    film.shoot(2)
    user.click("play now")
    for turn in range(60):
        if turn < 3:
            film.roll(
                lambda: user.controller.choices and user.now >= user.controller.settles_at + 0.2
            )
        else:
            user.until(lambda: user.controller.outcome or user.controller.choices)
            user.until(lambda: user.controller.settled)
            film.shoot(0.15)
        if user.controller.outcome:
            break
        squares = user.view.squares(user.controller.choices)
        user.click_square(min(squares, key=lambda square: math.dist(square, (3.5, 3.5))))
        user.point_at((0, 0))
    end = user.now + 1.6
    film.roll(lambda: user.now > end)
    film.shoot(2.5)
    film.save("raise")
    user.press(pygame.K_ESCAPE)


def play(user: Driver) -> None:
    own = user.context.training.spec
    for game, level in product(("othello6", "connect4", "othello"), (1, 3, 5)):
        user.start_game(game, "human", f"engine:level={level}")
        user.play_on()
    user.click("new game")
    user.until(lambda: not user.context.tasks.running)
    take(user, "opponents")
    user.start_game("connect4", "human", "engine:level=4")
    follow_hints(user, 4)
    take(user, "connect", user.view.cell((1, 0)).centre)
    user.start_game("othello", "human", own)
    follow_hints(user, 14)
    take(user, "board")
    user.play_on()
    user.context.overlays.sheet = None
    user.frame()
    user.click("review")
    user.reviewed()
    take(user, "review")
    user.click("back", "back", "games")
    user.until(lambda: user.has("review") and not user.context.tasks.running)
    take(user, "games")
    user.click("back", "learn", "game othello")
    user.until(lambda: user.shows("to play and win") and not user.context.tasks.running)
    take(user, "learn")
    user.click("back")
    user.until(lambda: len(user.screen.exhibition.current.session.moves) > 30)
    take(user, "menu")


def grow_up(user: Driver) -> None:
    user.click("learn", "game othello", "lessons", "lesson mobility")
    user.until(lambda: user.controller.choices)
    user.answer(right=False)
    user.frame(1)
    take(user, "lesson")
    user.open_menu()
    user.context.navigate(routes.Progress())
    user.until(lambda: user.has("mistake drills") and not user.context.tasks.running)
    take(user, "progress")
    user.context.navigate(routes.Story(user.context.game, user.context.training.spec))
    user.until(lambda: user.has("event 0") and not user.context.tasks.running)
    take(user, "story")
    user.open_menu()


def watch_slowly(user: Driver) -> None:
    for game, method, steps in (("othello4", "q-learning", 0), ("othello", "genetic", 3)):
        user.click("train", f"game {game}", f"method {method}", "slowly", "start")
        user.until(lambda: user.progress.single_steps)
        user.click(*["step"] * steps)
        user.frame(2)
        take(user, f"slow-{method}")
        if game == "othello":  # it goes on to be one of the gallery
            user.click("slow")
            user.until(lambda: time.sleep(0.1) or user.progress.seconds > 5)
        user.click("stop")
        user.until_stage(Stage.FINISHED)
        user.click("back")


def watch_alphazero(user: Driver) -> None:
    user.click("train", "game othello6", "method alphazero", "seconds 60.0", "start")
    user.until(lambda: time.sleep(0.1) or user.progress.stage is Stage.FINISHED, 0.12)
    user.until(lambda: not user.screen.board.exhibition.policy)
    user.until(lambda: len(user.screen.board.exhibition.policy) > 3, 0.1)
    take(user, "alphazero")
    user.click("back")


def compare(user: Driver) -> None:
    user.click("gallery", "game othello")
    user.until(lambda: user.has("rename") and not user.context.tasks.running)
    take(user, "gallery")
    user.click("back", "arena", "mode tournament", "start")
    user.until(lambda: user.has("played 0") and not user.context.tournaments.running)
    user.until(lambda: not user.context.overlays.toasts)
    take(user, "tournament")


def main() -> None:
    draw_icon()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OTHELLO_ARENA_HOME=home)
        user = Driver(SIZE)
        try:
            for scenes in (raise_and_lose, play, grow_up, watch_slowly, watch_alphazero, compare):
                scenes(user)
        finally:
            user.close()


if __name__ == "__main__":
    main()
