"""Colours, text styles and sizes. Lengths are layout units, which the canvas scales to pixels.

`use` rebinds the colours, so read them while drawing and keep none.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

type Colour = tuple[int, int, int]
type Name = Literal["dark", "light", "contrast"]

BACKDROP_TOP: Colour
BACKDROP_BOTTOM: Colour
WELL: Colour
PANEL: Colour
EDGE: Colour
RAISED: Colour
LINE: Colour
TEXT: Colour
MUTED: Colour
FAINT: Colour
DISABLED: Colour
ACCENT: Colour
ON_ACCENT: Colour
STAR: Colour
GOOD: Colour
BAD: Colour
SERIES: tuple[Colour, ...]

NAMES: tuple[Name, ...] = ("dark", "light", "contrast")
COLOURS: dict[str, tuple[Colour, Colour, Colour]] = {
    "BACKDROP_TOP": ((24, 30, 39), (248, 247, 244), (0, 0, 0)),
    "BACKDROP_BOTTOM": ((12, 15, 21), (239, 237, 232), (0, 0, 0)),
    "WELL": ((17, 21, 28), (240, 238, 233), (0, 0, 0)),
    "PANEL": ((29, 36, 46), (255, 255, 255), (8, 8, 10)),
    "EDGE": ((40, 47, 56), (212, 207, 197), (190, 190, 196)),
    "RAISED": ((42, 51, 64), (226, 222, 214), (44, 44, 52)),
    "LINE": ((52, 62, 77), (220, 215, 205), (84, 84, 94)),
    "TEXT": ((238, 241, 246), (28, 32, 40), (255, 255, 255)),
    "MUTED": ((174, 185, 200), (70, 77, 90), (228, 228, 232)),
    "FAINT": ((146, 158, 176), (92, 98, 110), (176, 176, 184)),
    "DISABLED": ((104, 116, 134), (150, 154, 162), (140, 140, 148)),
    "ACCENT": ((245, 190, 80), (146, 72, 0), (255, 224, 32)),
    "ON_ACCENT": ((36, 27, 8), (255, 255, 255), (0, 0, 0)),
    "STAR": ((250, 196, 64), (200, 120, 0), (255, 224, 32)),
    "GOOD": ((104, 211, 150), (10, 106, 60), (96, 255, 160)),
    "BAD": ((247, 125, 115), (176, 30, 36), (255, 140, 130)),
}
BLUES = ((110, 184, 255), (24, 100, 200), (120, 208, 255))
VIOLETS = ((200, 156, 255), (124, 66, 196), (226, 176, 255))

GOLD = (245, 190, 80)  # the accent on a board, which is the same in every theme
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

# Every window offers at least the smallest page; beyond the largest, margins take the rest.
MIN_PAGE = (1200, 800)
MAX_PAGE = (1440, 896)
MARGIN = 32
GAP = 16
PAD = 24
RADIUS = 16
CONTROL_RADIUS = 10
CONTROL_HEIGHT = 48


class Style(NamedTuple):
    size: float
    bold: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.5


SMALL = Style(13.5)
LABEL = Style(13.5, bold=True)
BODY = Style(16)
STRONG = Style(16, bold=True)
COUNT = Style(22, bold=True)
TITLE = Style(28, bold=True)
LOGO = Style(48, bold=True)


@lru_cache(maxsize=512)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def use(name: Name) -> None:
    column = NAMES.index(name)
    chosen = {role: colours[column] for role, colours in COLOURS.items()}
    globals().update(chosen, SERIES=(BLUES[column], chosen["GOOD"], VIOLETS[column], chosen["BAD"]))


use("dark")
