"""The faces from which a profile chooses. They are round, and human, unlike any opponent's."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame

from othello_arena.ui.faces.sheet import INK, Mood, Sheet
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import Canvas
from othello_arena.ui.kit.theme import WHITE, Colour

OVERSAMPLING = 2

FAIR, TAN, BROWN, DARK = (255, 222, 196), (240, 196, 152), (204, 148, 104), (156, 106, 74)
BLACK, CHESTNUT, BLOND = (52, 44, 56), (124, 76, 48), (244, 200, 96)
GINGER, GREY, RED = (208, 100, 48), (226, 228, 234), (228, 76, 76)

type Part = Callable[[Sheet, Colour], None]
"""Is given the colour of the hair."""


class Person(NamedTuple):
    backdrop: Colour
    skin: Colour
    hair: Colour
    behind: tuple[Part, ...]
    """What the head covers."""
    in_front: tuple[Part, ...]


def _bob(sheet: Sheet, hair: Colour) -> None:
    sheet.block(hair, (0, 60), (68, 40), 12)


def _long(sheet: Sheet, hair: Colour) -> None:
    sheet.block(hair, (0, 72), (66, 64), 14)


def _bunches(sheet: Sheet, hair: Colour) -> None:
    sheet.oval(hair, (35, 58), (17, 32), -18)
    sheet.ball(RED, (31, 43), 9)


def _bun(sheet: Sheet, hair: Colour) -> None:
    sheet.ball(hair, (0, 17), 22)


def _curls(sheet: Sheet, hair: Colour) -> None:
    for centre in ((0, 20), (15, 23), (26, 33), (29, 47)):
        sheet.ball(hair, centre, 23)


def _spikes(sheet: Sheet, hair: Colour) -> None:
    sheet.shape(hair, [(0, 11), (8, 22), (18, 14), (21, 27), (31, 25), (27, 42), (0, 42)])


def _fringe(sheet: Sheet, hair: Colour) -> None:
    sheet.shape(hair, [(0, 26), (20, 29), (27, 42), (0, 41)])


def _parting(sheet: Sheet, hair: Colour) -> None:
    sheet.oval(hair, (15, 35), (16, 34), -52)


def _cap(sheet: Sheet, _hair: Colour) -> None:
    sheet.shape(RED, [(0, 18), (13, 20), (23, 27), (28, 39), (0, 39)])
    sheet.block(theme.mix(RED, INK, 0.3), (0, 40), (66, 8), 4)
    sheet.ball(WHITE, (0, 28), 8)


def _glasses(sheet: Sheet, _hair: Colour) -> None:
    rim = (pygame.Vector2(8.5, 0).rotate(angle) for angle in range(0, 361, 15))
    sheet.line(INK, [(11.5 + point.x, 54 + point.y) for point in rim], 1.8)
    sheet.line(INK, [(0, 53), (3, 53)], 1.8)


def _moustache(sheet: Sheet, hair: Colour) -> None:
    sheet.oval(hair, (6, 65), (14, 6), 14)


PEOPLE = (
    Person((84, 160, 228), FAIR, BLACK, (), (_fringe,)),
    Person((240, 128, 152), FAIR, CHESTNUT, (_bunches,), (_parting,)),
    Person((248, 196, 84), DARK, BLACK, (_curls,), ()),
    Person((96, 188, 124), TAN, CHESTNUT, (), (_cap,)),
    Person((172, 140, 232), FAIR, BLACK, (_bob,), (_fringe,)),
    Person((64, 176, 184), FAIR, GINGER, (_spikes,), ()),
    Person((112, 132, 220), FAIR, BLOND, (_long,), (_parting,)),
    Person((244, 152, 96), TAN, BLACK, (), (_parting, _glasses)),
    Person((140, 204, 172), BROWN, BLACK, (_long, _bun), (_parting,)),
    Person((204, 124, 188), TAN, GREY, (_bun,), (_parting, _glasses)),
    Person((132, 164, 104), BROWN, GREY, (), (_moustache,)),
)
FACES = range(len(PEOPLE) + 1)
"""Face 0 is a plain figure, and face n the nth of PEOPLE."""


def draw_face(ui: Canvas, box: Box, face: int, mood: Mood = "calm") -> None:
    ui.sprite(_picture(face, mood, ui.diameter(box.width)), box.centre)


@lru_cache(maxsize=64)
def _picture(face: int, mood: Mood, pixels: int) -> pygame.Surface:
    sheet = Sheet(pixels * OVERSAMPLING, mood)
    if face in FACES[1:]:
        _paint(sheet, PEOPLE[face - 1])
    else:
        sheet.sky((104, 122, 150), (58, 70, 92))
        sheet.ball(GREY, (0, 40), 34)
        sheet.oval(GREY, (0, 92), (66, 60))
    small = pygame.transform.smoothscale(sheet.surface, (pixels, pixels))
    return shapes.round_off(small, pixels // 2)


def _paint(sheet: Sheet, person: Person) -> None:
    backdrop, skin, hair, behind, in_front = person
    sheet.sky(backdrop, theme.mix(backdrop, theme.BLACK, 0.18))
    for part in behind:
        part(sheet, hair)
    sheet.oval(hair, (0, 45), (62, 52))
    sheet.oval(theme.mix(backdrop, WHITE, 0.75), (0, 102), (62, 44))
    sheet.ball(skin, (26, 57), 10)
    sheet.oval(skin, (0, 56), (52, 50))
    sheet.cheeks((17, 64), theme.mix(skin, RED, 0.25))
    sheet.eyes((11.5, 54), 7)
    sheet.mouth(66)
    for part in in_front:
        part(sheet, hair)
