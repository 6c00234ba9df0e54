"""Colours, text styles and sizes. Lengths are layout units, which the canvas scales to pixels."""

from typing import NamedTuple

Colour = tuple[int, int, int]

BACKDROP_TOP = (24, 30, 39)
BACKDROP_BOTTOM = (12, 15, 21)
WELL = (17, 21, 28)
PANEL = (29, 36, 46)
RAISED = (42, 51, 64)
LINE = (52, 62, 77)
TEXT = (238, 241, 246)
MUTED = (158, 170, 187)
FAINT = (104, 116, 134)
ACCENT = (245, 190, 80)
ON_ACCENT = (36, 27, 8)
GOOD = (104, 211, 150)
BAD = (247, 125, 115)
SERIES = ((110, 184, 255), GOOD, (200, 156, 255), BAD)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

# Every window offers at least the smallest page; beyond the largest, margins take the rest.
SMALLEST_PAGE = (1200, 800)
LARGEST_PAGE = (1440, 896)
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


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
