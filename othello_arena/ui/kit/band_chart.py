"""A chart of several means, each in a translucent band, over any x axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE, RIGHT, Canvas
from othello_arena.ui.kit.chart import grid_colour, multiples, number, round_step
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.theme import Colour

BAND_ALPHA = 46
AXIS_WIDTH, AXIS_HEIGHT = 52, 30

type Values = NDArray[np.float64]


class Ribbon(NamedTuple):
    x: Values
    mean: Values
    low: Values
    high: Values


def line_colours() -> tuple[Colour, ...]:
    """As many as one chart can keep apart."""
    blue, green, violet, red = theme.SERIES
    return blue, theme.ACCENT, green, violet, red, theme.TEXT


@dataclass
class BandChart:
    """Make a new one when the data changes: it keeps its picture from frame to frame."""

    ribbons: Sequence[Ribbon]
    x_end: float
    """The x axis reaches at least this far, so that it stays still while the curves grow."""
    y_label: Callable[[float], str]
    log_x: bool = False
    _picture: tuple[object, pygame.Surface] | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if self.log_x:
            self.ribbons = [Ribbon(*(part[one.x > 0] for part in one)) for one in self.ribbons]
        drawn = [one for one in self.ribbons if len(one.x)]
        start = min((one.x[0] for one in drawn), default=1.0) if self.log_x else 0.0
        end = max([self.x_end, *(one.x[-1] for one in drawn)])
        self._x_span = self._scaled(start), self._scaled(end if end > start else 10 * start or 1)
        low = min((one.low.min() for one in drawn), default=0.0)
        high = max((one.high.max() for one in drawn), default=1.0)
        margin = max((high - low) * 0.04, abs(high) * 0.01) or 1.0
        self._y_span = low - margin, high + margin

    def draw(self, ui: Frame, box: Box) -> float | None:
        """Draw it on a panel, and return the x that the pointer is at, if it is on the chart."""
        plot = _plot_area(box)
        key = ui.area(box).size, ui.scale, theme.PANEL
        if self._picture is None or self._picture[0] != key:
            canvas = Canvas(pygame.Surface(ui.area(box).size, 0, ui.surface))
            canvas.scale = ui.scale
            self._paint(canvas, box.moved(-box.x, -box.y))
            self._picture = key, canvas.surface
        ui.surface.blit(self._picture[1], ui.area(box))
        if not plot.holds(ui.controls.pointer):
            return None
        (start, end), across = self._x_span, ui.controls.pointer[0]
        x = start + (end - start) * (across - plot.x) / plot.width
        x = 10**x if self.log_x else x
        ui.fill(Box(across, plot.y, 1, plot.height), theme.FAINT, 0)
        for ribbon, colour in zip(self.ribbons, line_colours(), strict=False):
            if len(ribbon.x) and ribbon.x[0] <= x <= ribbon.x[-1]:
                ui.circle(self._place(plot, x, np.interp(x, ribbon.x, ribbon.mean)), 11, colour)
        return x

    def _scaled(self, x: float) -> float:
        return math.log10(x) if self.log_x else x

    def _place(self, plot: Box, x: float, y: float) -> Point:
        (start, end), (low, high) = self._x_span, self._y_span
        across, up = (self._scaled(x) - start) / (end - start), (y - low) / (high - low)
        return float(plot.x + plot.width * across), float(plot.bottom - plot.height * up)

    def _paint(self, canvas: Canvas, box: Box) -> None:
        canvas.surface.fill(theme.PANEL)
        plot = _plot_area(box)
        self._paint_axes(canvas, plot)
        coloured = zip(self.ribbons, line_colours(), strict=False)
        drawn = [(ribbon, colour) for ribbon, colour in coloured if len(ribbon.x)]

        def along(x: Values, y: Values) -> list[Point]:
            return [self._place(plot, *point) for point in zip(x.tolist(), y.tolist(), strict=True)]

        for (x, _mean, low, high), colour in drawn:
            _tint(canvas, [*along(x, high), *reversed(along(x, low))], colour)
        for (x, mean, _low, _high), colour in drawn:
            line = along(x, mean)
            canvas.polyline(line, colour, 2.4)
            canvas.circle(line[-1], 9, colour)

    def _paint_axes(self, canvas: Canvas, plot: Box) -> None:
        (start, end), (low, high) = self._x_span, self._y_span
        for tick in multiples(round_step(high - low, max(3, plot.height // 56)), low, high):
            y = self._place(plot, 1, tick)[1]
            canvas.rule(plot.x, y, plot.width, grid_colour())
            label = Box(0, y - 9, plot.x - 8, 18)
            canvas.text(self.y_label(tick), label, theme.SMALL, theme.MUTED, RIGHT)
        canvas.rule(plot.x, plot.bottom, plot.width)
        if self.log_x:
            steps, powers = (1,) if end - start > 3 else (1, 2, 5), multiples(1, start - 1, end + 1)
            near = (step * 10**power for power in powers for step in steps)
            ticks = [tick for tick in near if start <= math.log10(tick) <= end]
        else:
            ticks = multiples(round_step(end, max(3, plot.width // 100)), 0, end * 1.001)
        for tick in ticks:
            label = Box.around((self._place(plot, tick, 0)[0], plot.bottom + 18), 100, 18)
            words = number(tick) if tick >= 1e6 else f"{tick:,.6g}"
            canvas.text(words, label, theme.SMALL, theme.MUTED, CENTRE)


def _plot_area(box: Box) -> Box:
    return box.cut_left(AXIS_WIDTH)[1].cut_right(36)[1].cut_bottom(AXIS_HEIGHT)[1].cut_top(10)[1]


def _tint(canvas: Canvas, outline: list[Point], colour: Colour) -> None:
    """Blend a polygon in, on a layer that is no larger than it is."""
    if len(outline) < 3:
        return
    points = np.array(outline) * canvas.scale
    corner = points.min(axis=0).astype(int)
    layer = pygame.Surface((points.max(axis=0) - corner + 2).tolist(), pygame.SRCALPHA)
    pygame.draw.polygon(layer, (*colour, BAND_ALPHA), (points - corner).tolist())
    canvas.surface.blit(layer, corner.tolist())
