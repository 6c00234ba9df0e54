"""A face for every player, drawn at random with its original name as the seed."""

import colorsys
import random
from functools import lru_cache

import pygame

from othello_arena.arena.roster import Opponent
from othello_arena.players.registry import HUMAN
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import Canvas
from othello_arena.ui.kit.icons import stroke
from othello_arena.ui.kit.theme import Colour

VISOR = (20, 25, 36)
OVERSAMPLING = 3
OTHER_SEEDS = {"alphazero": "alpha"}  # its own name gives nearly the same face as dqn


def draw_portrait(ui: Canvas, box: Box, who: Opponent | ModelInfo | str) -> None:
    ui.sprite(_portrait(original_name(who), ui.pixels(box.width)), box.centre)


def original_name(who: Opponent | ModelInfo | str) -> str:
    """Return the name that it was first given, which renaming and snapshots keep."""
    if isinstance(who, Opponent):
        who = who.model if who.model and who.origin == "user" else who.spec
    if isinstance(who, ModelInfo):
        who = (*who.former_names, who.name)[0]
    return who.partition(":age=")[0]


class _Sheet:
    """Paints on a grid of 100 by 100, mirrored about its middle."""

    def __init__(self, pixels: int, top: Colour, bottom: Colour) -> None:
        self.surface = shapes.blend((pixels, pixels), top, bottom)
        self._unit = pixels / 100

    def block(self, colour: Colour, centre: Point, size: Point, radius: float) -> None:
        for side in {centre[0], -centre[0]}:
            area = [length * self._unit for length in Box.around((50 + side, centre[1]), *size)]
            pygame.draw.rect(self.surface, colour, area, border_radius=round(radius * self._unit))

    def ball(self, colour: Colour, centre: Point, diameter: float) -> None:
        self.block(colour, centre, (diameter, diameter), diameter / 2)

    def line(self, colour: Colour, points: list[Point], width: float) -> None:
        for side in (-1, 1):
            placed = [((50 + side * x) * self._unit, y * self._unit) for x, y in points]
            stroke(self.surface, colour, placed, width * self._unit)


def _tint(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * c) for c in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


@lru_cache(maxsize=96)
def _portrait(name: str, pixels: int) -> pygame.Surface:
    large = pixels * OVERSAMPLING
    sheet = (
        _person(large)
        if name == HUMAN
        else _robot(large, random.Random(OTHER_SEEDS.get(name, name)))
    )
    small = pygame.transform.smoothscale(sheet.surface, (pixels, pixels))
    return shapes.round_off(small, round(pixels * 0.24))


def _person(pixels: int) -> _Sheet:
    sheet = _Sheet(pixels, (104, 122, 150), (58, 70, 92))
    sheet.ball(theme.WHITE, (0, 39), 34)
    sheet.block(theme.WHITE, (0, 92), (64, 60), 28)
    return sheet


def _robot(pixels: int, rng: random.Random) -> _Sheet:
    hue = rng.random()
    sheet = _Sheet(pixels, _tint(hue, 0.52, 0.86), _tint(hue + 0.07, 0.72, 0.52))
    casing, trim = _tint(hue, 0.06, 0.98), _tint(hue, 0.2, 0.8)
    glow = _tint(hue + rng.choice((0, 0.12, 0.5)), 0.55, 1)
    width, roundness = rng.choice((56, 62, 68)), rng.choice((10, 17, 25))
    sheet.block(trim, (0, 104), (54, 36), 15)
    sheet.block(trim, (0, 82), (16, 14), 2)
    sheet.block(trim, (width / 2 + 1, 55), (11, rng.choice((14, 22))), 4)
    for foot, tip in rng.choice(([(0, 0)], [(13, 21)], [(0, 0), (15, 19)], [(20, 20)])):
        sheet.line(trim, [(foot, 34), (tip, 17 + tip / 7)], 3.5)
        sheet.ball(glow, (tip, 16 + tip / 7), 9)
    sheet.block(casing, (0, 54), (width, 51), roundness)
    sheet.block(VISOR, (0, 54), (width - 12, 35), roundness - 5)
    _eyes(sheet, rng.randrange(5), glow)
    mouths: list[list[Point]] = [
        [(0, 65), (3, 64.4), (6, 62)],
        [(0, 64), (5, 64)],
        [(0, 64), (1, 64)],
    ]
    sheet.line(glow, rng.choice(mouths), 2.8)
    return sheet


def _eyes(sheet: _Sheet, kind: int, glow: Colour) -> None:
    if kind == 0:
        sheet.block(glow, (11, 50), (7, 13), 3.5)
    elif kind == 1:
        sheet.line(glow, [(6, 53), (8, 49), (11, 47.5), (14, 49), (16, 53)], 3.4)
    elif kind == 2:
        sheet.ball(glow, (11, 51), 13)
        sheet.ball(VISOR, (11, 51), 5)
    elif kind == 3:
        sheet.ball(glow, (11, 51), 12)
        sheet.line(VISOR, [(4, 48), (17, 43)], 5)
    else:
        sheet.block(glow, (0, 50), (32, 7), 3.5)
