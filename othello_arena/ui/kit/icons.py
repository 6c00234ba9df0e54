"""Line icons on a grid of 24, stroked with round ends."""

import math
from functools import cache, lru_cache
from itertools import cycle, pairwise

import pygame

from othello_arena.resources import bundled
from othello_arena.ui.kit import shapes
from othello_arena.ui.kit.box import Point
from othello_arena.ui.kit.theme import Colour

GRID = 24
PEN = 2.1


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> list[Point]:
    """Degrees run clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _mirrored(strokes: list[list[Point]]) -> list[list[Point]]:
    return [[(GRID - x, y) for x, y in stroke] for stroke in strokes]


_UNDO: list[list[Point]] = [
    [(9, 4), (4, 9), (9, 14)],
    [(4, 9), *_arc(14.5, 14.5, 5.5, -90, 90), (9, 20)],
]
_BACK: list[list[Point]] = [[(15, 5), (8, 12), (15, 19)]]
_LAST: list[list[Point]] = [[(6, 5), (13, 12), (6, 19)], [(18, 5), (18, 19)]]
_STAR: list[Point] = [
    (12 + reach * math.sin(tip * math.pi / 5), 12.9 - reach * math.cos(tip * math.pi / 5))
    for tip, reach in zip(range(11), cycle((10, 4.9)))
]
_EYE: list[list[Point]] = [_arc(12, 17, 11, 208, 332), _arc(12, 7, 11, 28, 152), _arc(12, 12, 2.4)]
_PAGE: list[Point] = [(12, 7), (9, 5), (3, 5), (3, 18), (9, 18), (12, 20), (12, 7)]
_TRAY: list[Point] = [(4, 16), (4, 20), (20, 20), (20, 16)]

STROKES: dict[str, list[list[Point]]] = {
    "play": [[(7, 4.5), (19.5, 12), (7, 19.5), (7, 4.5)]],
    "pause": [[(8, 5), (8, 19)], [(16, 5), (16, 19)]],
    "stop": [[(6, 6), (18, 6), (18, 18), (6, 18), (6, 6)]],
    "back": _BACK,
    "forward": _mirrored(_BACK),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "hint": [[(9.5, 17), *_arc(12, 9, 6.2, 130, 410), (14.5, 17), (9.5, 17)], [(10, 21), (14, 21)]],
    "flag": [[(5, 21), (5, 4), (19, 4), (15.5, 8.5), (19, 13), (5, 13)]],
    "again": [[*_arc(12, 12, 8, 20, 315), (20, 9)], [(20, 3.5), (20, 9), (14.5, 9)]],
    "swap": [
        [(8, 20), (8, 4)],
        [(4, 8), (8, 4), (12, 8)],
        [(16, 4), (16, 20)],
        [(12, 16), (16, 20), (20, 16)],
    ],
    "grow": [[(3, 18), (9, 11), (13, 15), (21, 6)], [(15, 6), (21, 6), (21, 12)]],
    "settings": [
        [(3, 7), (12, 7)],
        _arc(15, 7, 2.8),
        [(18, 7), (21, 7)],
        [(3, 17), (6, 17)],
        _arc(9, 17, 2.8),
        [(12, 17), (21, 17)],
    ],
    "clock": [_arc(12, 12, 9), [(12, 7), (12, 12), (15.5, 14)]],
    "plus": [[(12, 5), (12, 19)], [(5, 12), (19, 12)]],
    "check": [[(5, 12.5), (10, 17.5), (19, 7)]],
    "close": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "first": _mirrored(_LAST),
    "last": _LAST,
    "step": [[(5, 5), (15, 12), (5, 19), (5, 5)], [(19, 5), (19, 19)]],
    "copy": [
        [(9, 9), (20, 9), (20, 20), (9, 20), (9, 9)],
        [(5, 15), (4, 15), (4, 4), (15, 4), (15, 5)],
    ],
    "paste": [
        [(8, 5), (5, 5), (5, 21), (19, 21), (19, 5), (16, 5)],
        [(9, 3), (15, 3), (15, 7), (9, 7), (9, 3)],
    ],
    "edit": [[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19), (4, 20)]],
    "promote": [[(5, 4), (19, 4)], [(12, 21), (12, 9)], [(6.5, 14), (12, 8.5), (17.5, 14)]],
    "picture": [
        [(3, 4), (21, 4), (21, 20), (3, 20), (3, 4)],
        [(3, 17), (9, 11), (14, 16), (17, 13), (21, 17)],
        [(15.5, 8.5), (15.5, 8.6)],
    ],
    "trash": [
        [(4, 7), (20, 7)],
        [(9, 7), (9, 4), (15, 4), (15, 7)],
        [(6, 7), (7, 20), (17, 20), (18, 7)],
    ],
    "import": [[(12, 4), (12, 15)], [(7, 10), (12, 15), (17, 10)], _TRAY],
    "export": [[(12, 15), (12, 4)], [(7, 9), (12, 4), (17, 9)], _TRAY],
    "search": [_arc(10.5, 10.5, 6.5), [(15.5, 15.5), (20.5, 20.5)]],
    "list": [[(x, y), (end, y)] for y in (6, 12, 18) for x, end in ((4, 4.1), (9, 20))],
    "trophy": [
        [(7, 4), (17, 4), *_arc(12, 10, 5, 0, 180), (7, 4)],
        [(7, 6), *_arc(6.5, 8, 3.5, 215, 90)],
        [(17, 6), *_arc(17.5, 8, 3.5, -35, 90)],
        [(12, 15), (12, 20)],
        [(8, 20), (16, 20)],
    ],
    "people": [
        _arc(9, 8, 3.6),
        _arc(9, 21, 6.5, 180, 360),
        _arc(15.5, 8, 3.6, -70, 70),
        _arc(15.5, 21, 6.5, 290, 360),
    ],
    "help": [
        _arc(12, 12, 9.5),
        [*_arc(12, 9.6, 2.8, 190, 430), (12, 13.4)],
        [(12, 17), (12, 17.1)],
    ],
    "keyboard": [
        [(2, 6), (22, 6), (22, 19), (2, 19), (2, 6)],
        [(8, 15), (16, 15)],
        *([(x, 10.5), (x, 10.6)] for x in (6.0, 10.0, 14.0, 18.0)),
    ],
    "star": [_STAR],
    "hollow star": [_STAR],
    "person": [_arc(12, 8, 4), _arc(12, 22, 7.5, 190, 350)],
    "chart": [[(5, 20), (5, 14)], [(12, 20), (12, 9)], [(19, 20), (19, 4)]],
    "book": [_PAGE, *_mirrored([_PAGE])],
    "calendar": [
        [(4, 6), (20, 6), (20, 20), (4, 20), (4, 6)],
        [(4, 11), (20, 11)],
        *([(x, 3.0), (x, 6.0)] for x in (8.0, 16.0)),
    ],
    "turn": [
        _arc(12, 12, 8, 200, 325),
        [(19.5, 3.5), (19.5, 8.5), (14.5, 8.5)],
        _arc(12, 12, 8, 20, 145),
        [(4.5, 20.5), (4.5, 15.5), (9.5, 15.5)],
    ],
    "eye": _EYE,
    "closed eye": [*_EYE[:2], [(4, 4), (20, 20)]],
    "speech": [[(4, 5), (20, 5), (20, 16), (12, 16), (8, 20), (8, 16), (4, 16), (4, 5)]],
    "warning": [
        [(12, 3), (22, 20.5), (2, 20.5), (12, 3)],
        [(12, 10), (12, 13.5)],
        [(12, 17), (12, 17.1)],
    ],
}
FILLED = {"star"}


def stroke(surface: pygame.Surface, colour: Colour, points: list[Point], width: float) -> None:
    """A thick line with round joints, for surfaces that will be scaled down."""
    for start, end in pairwise(map(pygame.Vector2, points)):
        if start != end:
            side = (end - start).normalize().rotate(90) * width / 2
            pygame.draw.polygon(
                surface, colour, [start + side, end + side, end - side, start - side]
            )
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)


@cache
def _full_logo() -> pygame.Surface:
    return pygame.image.load(bundled("assets") / "icon.png")


@lru_cache(maxsize=4)
def logo(pixels: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_full_logo(), (pixels, pixels))


@lru_cache(maxsize=256)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    def paint(large: pygame.Surface) -> None:
        unit = large.width / GRID
        for points in STROKES[name]:
            placed = [(x * unit, y * unit) for x, y in points]
            stroke(large, colour, placed, PEN * unit)
            if name in FILLED:
                pygame.draw.polygon(large, colour, placed)

    return shapes.smooth((pixels, pixels), colour, paint)
