"""A robot whose looks are drawn at random."""

import colorsys
import random

from othello_arena.ui.faces.sheet import Mood, Sheet
from othello_arena.ui.kit.box import Point
from othello_arena.ui.kit.theme import Colour

VISOR = (20, 25, 36)
MOOD_EYES: dict[Mood, int] = {"happy": 1, "surprised": 2, "sad": 3}
"""In any other mood it has the eyes that it was born with."""


def tint(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * c) for c in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


def robot(sheet: Sheet, rng: random.Random) -> None:
    hue = rng.random()
    sheet.sky(tint(hue, 0.52, 0.86), tint(hue + 0.07, 0.72, 0.52))
    casing, trim = tint(hue, 0.06, 0.98), tint(hue, 0.2, 0.8)
    glow = tint(hue + rng.choice((0, 0.12, 0.5)), 0.55, 1)
    width, roundness = rng.choice((56, 62, 68)), rng.choice((10, 17, 25))
    sheet.block(trim, (0, 104), (54, 36), 15)
    sheet.block(trim, (0, 82), (16, 14), 2)
    sheet.block(trim, (width / 2 + 1, 55), (11, rng.choice((14, 22))), 4)
    for foot, tip in rng.choice(([(0, 0)], [(13, 21)], [(0, 0), (15, 19)], [(20, 20)])):
        sheet.line(trim, [(foot, 34), (tip, 17 + tip / 7)], 3.5)
        sheet.ball(glow, (tip, 16 + tip / 7), 9)
    sheet.block(casing, (0, 54), (width, 51), roundness)
    sheet.block(VISOR, (0, 54), (width - 12, 35), roundness - 5)
    _eyes(sheet, MOOD_EYES.get(sheet.mood, rng.randrange(5)), glow)
    mouths: list[list[Point]] = [
        [(0, 65), (3, 64.4), (6, 62)],
        [(0, 64), (5, 64)],
        [(0, 64), (1, 64)],
    ]
    if sheet.mood in MOOD_EYES:
        sheet.mouth(62, 5, glow)
    else:
        sheet.line(glow, rng.choice(mouths), 2.8)


def _eyes(sheet: Sheet, kind: int, glow: Colour) -> None:
    if kind == 0:
        sheet.block(glow, (11, 50), (7, 13), 3.5)
    elif kind == 1:
        sheet.line(glow, [(6, 53), (8, 49), (11, 47.5), (14, 49), (16, 53)], 3.4)
    elif kind == 2:
        sheet.ball(glow, (11, 51), 13)
        sheet.ball(VISOR, (11, 51), 5)
    elif kind == 3:
        sheet.ball(glow, (11, 51), 12)
        sheet.line(VISOR, [(4, 48), (17, 43)] if sheet.mood != "sad" else [(5, 43), (18, 48)], 5)
    else:
        sheet.block(glow, (0, 50), (32, 7), 3.5)
