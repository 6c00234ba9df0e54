"""Line charts with axes, labelled reference lines and a read-out under the pointer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

import pygame

from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.theme import Colour

MAX_POINTS = 160
LABEL_HEIGHT = 18
SHORT = 110  # a chart no taller has room for only three ticks
TIME_UNITS = (1, 60, 3600)


class Series(NamedTuple):
    points: Sequence[Point]
    """From left to right."""
    colour: Colour


class Level(NamedTuple):
    label: str
    value: float
    passed: bool


class Mark(NamedTuple):
    """A point of the first series that is ringed and labelled."""

    point: Point
    label: str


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


def multiples(step: float, low: float, high: float) -> list[float]:
    return [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def spread(positions: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Moves labels, given from the top down, apart until none overlap or pass the bottom."""
    placed: list[float] = []
    for position in positions:
        placed.append(max(position, placed[-1] + gap) if placed else position)
    return [min(at, lowest - gap * (len(placed) - 1 - i)) for i, at in enumerate(placed)]


@dataclass
class Chart:
    """The x axis runs from 0 to `x_end`, in seconds unless it has `x_ticks`."""

    series: Sequence[Series]
    x_end: float
    x_label: Callable[[float], str]
    levels: Sequence[Level] = ()
    errors: Sequence[float] = ()
    """For each point of the first series, how far its band reaches either way."""
    others: Sequence[Series] = ()
    """Thin lines to compare with, cut off where the axis ends."""
    flags: Sequence[Point] = ()
    mark: Mark | None = None
    x_ticks: Sequence[float] | None = None
    """Where to label the x axis, if it is not one of time."""
    y_label: Callable[[float], str] | None = None
    """Words for a y value in the read-out. With it, the y axis has no figures."""

    def draw(self, ui: Frame, box: Box) -> None:
        """Draw the chart. The box must lie on a panel, whose colour it paints with."""
        series = [Series(_thinned(points), colour) for points, colour in self.series if points]
        x_end = max(self.x_end, 0.5, *(points[-1][0] for points, _ in series))
        others = [Series(_thinned(_until(p, x_end)), colour) for p, colour in self.others if p]
        band = self._band()
        drawn = (*band, *(point for points, _ in (*series, *others) for point in points))
        low, high = self._span([y for _, y in drawn] + ([self.mark.point[1]] if self.mark else []))
        ticks = multiples(
            round_step(high - low, max(3 + (box.height > SHORT), box.height // 48)), low, high
        )
        ticks = [] if self.y_label else ticks
        left = max((ui.width_of(number(tick), theme.SMALL) for tick in ticks), default=6) + 10
        names = [ui.width_of(level.label, theme.SMALL) for level in self.levels]
        right = min(max(names), 150) + 38 if names else 16
        plot = Box(box.x + left, box.y + 8, box.width - left - right, box.height - 37)

        def place(x: float, y: float) -> Point:
            height = (y - low) / (high - low)
            return plot.x + plot.width * x / x_end, plot.bottom - plot.height * height

        lines = [Series([place(*point) for point in points], colour) for points, colour in series]
        if len(lines) == 1:
            _shade(ui, plot, lines[0])
        if len(band) > 2:
            outline = list(starmap(place, band))
            tint = theme.mix(theme.PANEL, lines[0].colour, 0.3)
            _fill_polygon(ui, [(x * ui.scale, y * ui.scale) for x, y in outline], tint)
            ui.polyline([*outline, outline[0]], tint, 1)  # smooths its edge
        for tick in ticks:
            y = place(0, tick)[1]
            if not self.levels:
                ui.rule(plot.x, y, plot.width, grid_colour())
            ui.text(number(tick), Box(box.x, y - 9, left - 8, 18), theme.SMALL, theme.FAINT, RIGHT)
        self._draw_x_axis(ui, plot, x_end)
        self._draw_levels(ui, plot, right, lambda value: place(0, value)[1])
        for points, colour in others:
            ui.polyline(starmap(place, points), colour, 1.2)
        for line in lines:
            _stroke(ui, line)
        for flag in starmap(place, self.flags):
            ui.circle(flag, 13, theme.PANEL)
            ui.circle(flag, 9, theme.GOOD)
        if self.mark:
            spot = place(*self.mark.point)
            ui.circle(spot, 20, lines[0].colour, 2.5)
            _callout(ui, plot, spot, self.mark.label, lines[0].colour, theme.ON_ACCENT)
        if series and plot.inset(-8).holds(ui.controls.pointer):
            x = (ui.controls.pointer[0] - plot.x) / plot.width * x_end
            self._read_out(ui, plot, [_nearest(points, x) for points, _ in series], place)

    def _band(self) -> list[Point]:
        """Return the error band's outline: along the top, and back along the bottom."""
        if not self.errors:
            return []
        pairs = list(zip(self.series[0].points, self.errors, strict=True))
        upper, lower = (_thinned([(x, y + sign * e) for (x, y), e in pairs]) for sign in (1, -1))
        return [*upper, *reversed(lower)]

    def _span(self, values: list[float]) -> tuple[float, float]:
        values = values + [level.value for level in self.levels] or [0, 1]
        low, high = min(values), max(values)
        margin = max((high - low) * 0.06, abs(high) * 0.02) or 1
        return low - margin, high + margin

    def _draw_x_axis(self, ui: Frame, plot: Box, x_end: float) -> None:
        ui.rule(plot.x, plot.bottom, plot.width, grid_colour())
        unit = max(unit for unit in TIME_UNITS if unit == 1 or x_end >= 2 * unit)
        step = unit * round_step(x_end / unit, max(3, plot.width // 90))
        ticks = multiples(step, 0, x_end * 1.001) if self.x_ticks is None else self.x_ticks
        for tick in ticks:
            label = Box.around((plot.x + plot.width * tick / x_end, plot.bottom + 17), 100, 18)
            ui.text(self.x_label(tick), label, theme.SMALL, theme.FAINT, CENTRE)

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
        values = " / ".join((self.y_label or number)(value) for _, value in points)
        words = f"{self.x_label(points[0][0])}:  {values}"
        _callout(ui, plot, (x, y), words, theme.TEXT, theme.WELL)


def _callout(ui: Frame, plot: Box, spot: Point, words: str, paper: Colour, ink: Colour) -> None:
    """Draw a label above a spot, or below it if the plot has no room there."""
    (x, y), width = spot, ui.width_of(words, theme.LABEL) + 20
    left = min(max(x - width / 2, plot.x), plot.right - width)
    label = Box(left, y + (-44 if y - 44 > plot.y else 16), width, 28)
    ui.fill(label, paper, 8)
    ui.text(words, label, theme.LABEL, ink, CENTRE)


def sparkline(ui: Frame, box: Box, points: Sequence[Point], colour: Colour, dot: Point) -> None:
    """Draw a curve's shape alone, stretched to fill the box, with a dot on one of its points."""
    if len(points) < 2:
        return
    points = sorted({*_thinned(points, 24), dot})
    low, high = min(y for _, y in points), max(y for _, y in points)
    across, up = box.width / (points[-1][0] or 1), box.height / (high - low or 1)
    placed = [(box.x + x * across, box.bottom - (y - low) * up) for x, y in points]
    ui.polyline(placed, colour, 1.6)
    ui.circle(placed[points.index(dot)], 5, colour)


def grid_colour() -> Colour:
    return theme.mix(theme.PANEL, theme.LINE, 0.55)


def _thinned(points: Sequence[Point], most: int = MAX_POINTS) -> Sequence[Point]:
    """The first and the newest point are always kept."""
    return [points[0], *points[: 0 : -math.ceil(len(points) / most)][::-1]]


def _until(points: Sequence[Point], x_end: float) -> Sequence[Point]:
    kept = [point for point in points if point[0] <= x_end]
    if not 0 < len(kept) < len(points):
        return kept or [(x_end, points[0][1])]
    (x, y), (next_x, next_y) = kept[-1], max(points[len(kept)], (x_end * 1.001, kept[-1][1]))
    return [*kept, (x_end, y + (next_y - y) * (x_end - x) / (next_x - x))]


def _nearest(points: Sequence[Point], x: float) -> Point:
    return min(points, key=lambda point: abs(point[0] - x))


def _shade(ui: Frame, plot: Box, line: Series) -> None:
    """Lays a gradient down and paints the panel back above the line: no blending needed."""
    area = ui.area(plot)
    glow = shapes.gradient(area.size, theme.mix(theme.PANEL, line.colour, 0.26), theme.PANEL)
    edge = [(round(x * ui.scale), round(y * ui.scale)) for x, y in line.points]
    left, right = edge[0][0], edge[-1][0]
    ui.blit(glow, left, area.top, (0, 0, right - left, area.height))
    _fill_polygon(ui, [(left, area.top), *edge, (right, area.top)], theme.PANEL)


def _fill_polygon(ui: Frame, pixels: Sequence[Point], colour: Colour) -> None:
    ui.draw(shapes.bounds(pixels, 2), pygame.draw.polygon, colour, tuple(pixels))


def _stroke(ui: Frame, line: Series) -> None:
    ui.polyline(line.points, line.colour, 2.4)
    ui.circle(line.points[-1], 18, line.colour, alpha=60)
    ui.circle(line.points[-1], 9, line.colour)
