"""Line charts with axes, labelled reference lines and a read-out under the pointer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.theme import Colour

MOST_POINTS = 160
LABEL_HEIGHT = 18
GRID_COLOUR = theme.mix(theme.PANEL, theme.LINE, 0.55)


class Series(NamedTuple):
    points: Sequence[Point]
    """From left to right."""
    colour: Colour


class Level(NamedTuple):
    label: str
    value: float
    passed: bool


def number(value: float) -> str:
    """Three figures or so, whatever the magnitude."""
    if abs(value) >= 1e6:
        return f"{value / 1e6:.3g}M"
    if abs(value) >= 1e4:
        return f"{value / 1e3:.0f}k"
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"


def round_step(span: float, count: float) -> float:
    """The step of 1, 2 or 5 times a power of ten that cuts the span into at most `count` parts."""
    power = 10.0 ** math.floor(math.log10(span / count))
    return next(power * m for m in (1, 2, 5, 10) if power * m * count >= span * 0.999)


def spread(positions: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Moves labels, given from the top down, apart until none overlap or pass the bottom."""
    placed: list[float] = []
    for position in positions:
        placed.append(max(position, placed[-1] + gap) if placed else position)
    return [min(at, lowest - gap * (len(placed) - 1 - i)) for i, at in enumerate(placed)]


@dataclass
class Chart:
    """The x axis runs from 0 to `x_end`."""

    series: Sequence[Series]
    x_end: float
    x_label: Callable[[float], str]
    levels: Sequence[Level] = ()

    def draw(self, ui: Frame, box: Box) -> None:
        """Expects to lie on a panel."""
        series = [Series(_thinned(points), colour) for points, colour in self.series if points]
        ticks = self._ticks([y for points, _ in series for _, y in points], box.height)
        left = max(ui.width_of(number(tick), theme.SMALL) for tick in ticks) + 10
        names = [ui.width_of(level.label, theme.SMALL) for level in self.levels]
        right = min(max(names), 150) + 38 if names else 8
        plot = Box(box.x + left, box.y + 8, box.width - left - right, box.height - 32)
        x_end = max(self.x_end, 1e-3, *(points[-1][0] for points, _ in series))

        def place(x: float, y: float) -> Point:
            height = (y - ticks[0]) / (ticks[-1] - ticks[0])
            return plot.x + plot.width * x / x_end, plot.bottom - plot.height * height

        lines = [Series([place(*point) for point in points], colour) for points, colour in series]
        if len(lines) == 1:
            _shade(ui, plot, lines[0])
        for tick in ticks:
            y = place(0, tick)[1]
            if not self.levels or tick == ticks[0]:
                ui.rule(plot.x, y, plot.width, GRID_COLOUR)
            ui.text(number(tick), Box(box.x, y - 9, left - 8, 18), theme.SMALL, theme.FAINT, RIGHT)
        self._draw_x_axis(ui, plot, x_end)
        self._draw_levels(ui, plot, right, lambda value: place(0, value)[1])
        for line in lines:
            _stroke(ui, line)
        if series and plot.inset(-8).holds(ui.controls.pointer):
            x = (ui.controls.pointer[0] - plot.x) / plot.width * x_end
            self._read_out(ui, plot, [_nearest(points, x) for points, _ in series], place)

    def _ticks(self, values: list[float], height: float) -> list[float]:
        values = values + [level.value for level in self.levels] or [0, 1]
        low, high = min(values), max(values)
        if math.isclose(low, high, rel_tol=1e-2, abs_tol=1e-9):
            margin = abs(high) / 10 or 1
            low, high = low - margin, high + margin
        step = round_step(high - low, max(2, height // 56))
        return [i * step for i in range(math.floor(low / step), math.ceil(high / step) + 1)]

    def _draw_x_axis(self, ui: Frame, plot: Box, x_end: float) -> None:
        parts = 4 if plot.width > 400 else 2 if plot.width > 220 else 1
        for part in range(parts + 1):
            share = part / parts
            align = share if part in (0, parts) else CENTRE
            label = Box(plot.x + plot.width * share - 100 * align, plot.bottom + 8, 100, 18)
            ui.text(self.x_label(x_end * share), label, theme.SMALL, theme.FAINT, align)

    def _draw_levels(
        self, ui: Frame, plot: Box, room: float, height_of: Callable[[float], float]
    ) -> None:
        levels = sorted(self.levels, key=lambda level: -level.value)
        heights = [height_of(level.value) for level in levels]
        rows = spread(heights, LABEL_HEIGHT, plot.bottom)
        for level, y, row in zip(levels, heights, rows, strict=True):
            ink = theme.GOOD if level.passed else theme.MUTED
            faint = theme.mix(theme.PANEL, ink, 0.3)
            ui.rule(plot.x, y, plot.width, faint)
            ui.polyline([(plot.right, y), (plot.right + 14, row)], faint, 1)
            if level.passed:
                ui.icon("check", (plot.right + 24, row), ink, 14)
            else:
                ui.circle((plot.right + 24, row), 8, theme.FAINT, 1.5)
            ui.text(level.label, Box(plot.right + 36, row - 9, room - 36, 18), theme.SMALL, ink)

    def _read_out(
        self, ui: Frame, plot: Box, points: list[Point], place: Callable[[float, float], Point]
    ) -> None:
        x, y = min((place(*point) for point in points), key=lambda spot: spot[1])
        ui.fill(Box(x, plot.y, 1, plot.height), theme.FAINT, 0)
        for point in points:
            ui.circle(place(*point), 11, theme.TEXT)
        words = f"{self.x_label(points[0][0])}:  " + " / ".join(number(v) for _, v in points)
        width = ui.width_of(words, theme.LABEL) + 20
        left = min(max(x - width / 2, plot.x), plot.right - width)
        label = Box(left, y + (-40 if y - 40 > plot.y else 12), width, 28)
        ui.fill(label, theme.TEXT, 8)
        ui.text(words, label, theme.LABEL, theme.WELL, CENTRE)


def _thinned(points: Sequence[Point]) -> Sequence[Point]:
    """Counts back from the newest point, so that it is always kept."""
    return points[:: -math.ceil(len(points) / MOST_POINTS)][::-1]


def _nearest(points: Sequence[Point], x: float) -> Point:
    return min(points, key=lambda point: abs(point[0] - x))


def _shade(ui: Frame, plot: Box, line: Series) -> None:
    """Lays a gradient down and paints the panel back above the line: no blending needed."""
    area = ui.area(plot)
    glow = shapes.gradient(area.size, theme.mix(theme.PANEL, line.colour, 0.26), theme.PANEL)
    edge = [(round(x * ui.scale), round(y * ui.scale)) for x, y in line.points]
    left, right = edge[0][0], edge[-1][0]
    ui.surface.blit(glow, (left, area.top), (0, 0, right - left, area.height))
    pygame.draw.polygon(ui.surface, theme.PANEL, [(left, area.top), *edge, (right, area.top)])


def _stroke(ui: Frame, line: Series) -> None:
    ui.polyline(line.points, line.colour, 2.4)
    ui.circle(line.points[-1], 18, line.colour, alpha=60)
    ui.circle(line.points[-1], 9, line.colour)
