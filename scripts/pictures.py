"""Redraws the icon, and retakes the pictures in docs/images by playing and training for real.

python -m scripts.pictures
"""

import os
import tempfile
import time
from itertools import product
from pathlib import Path

import pygame

from othello_arena.learning.runner import Stage
from othello_arena.resources import bundled
from othello_arena.ui.boards import discs
from othello_arena.ui.boards.othello import SEAM
from othello_arena.ui.kit import shapes, theme
from tests.ui.driver import Driver

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZE = (1280, 800)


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
    """Ends with a hint showing."""
    for turn in range(turns + 1):
        user.click("hint")
        user.until(lambda: user.table.hint and user.table.rested(user.ui))
        if turn < turns:
            user.click_square(user.table.hint)


def tour(user: Driver) -> None:
    user.click("settings", "language en", "back", "train")
    take(user, "train")
    user.click("start")
    user.until(lambda: time.sleep(0.1) or user.progress.stage is Stage.FINISHED, 0.3)
    take(user, "live")
    user.click("back", "play")
    user.until(lambda: not user.shell.tasks.running)
    take(user, "opponents")
    for game, level in product(("othello6", "connect4", "othello"), (1, 3, 5)):
        user.start_game(game, "human", f"engine:level={level}")
        user.play_on()
    user.start_game("connect4", "human", "engine:level=4")
    follow_hints(user, 4)
    take(user, "connect", user.table.view.cell((1, 0)).centre)
    user.start_game("othello", "human", user.shell.training.plan.name)
    follow_hints(user, 14)
    take(user, "board")
    user.play_on()
    user.shell.overlays.sheet = None
    user.frame()
    user.click("review")
    user.studied()
    take(user, "review")
    user.click("back", "back", "games")
    user.until(lambda: user.has("review") and not user.shell.tasks.running)
    take(user, "games")
    user.click("back")
    user.until(lambda: len(user.shell.screen.exhibition.table.sitting.moves) > 30)
    take(user, "menu")


def main() -> None:
    draw_icon()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OTHELLO_ARENA_HOME=home)
        user = Driver(SIZE)
        try:
            tour(user)
        finally:
            user.close()


if __name__ == "__main__":
    main()
