"""Draws in layout units on a surface of any size."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager

import pygame

from othello_arena.ui.kit import icons, shapes, text, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.display_list import Area, DisplayList
from othello_arena.ui.kit.theme import Colour, Style

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
MIN_SCALE = 0.5
"""A window manager may ignore the minimum size. Below this scale the page is cropped instead."""


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.display_list = DisplayList()
        self._recording = False
        self.attach(surface)

    def attach(self, surface: pygame.Surface) -> None:
        self._surface, self._clip = surface, (0, 0, *surface.size)
        self.surface_width = surface.width  # a window's surface is invalid once it is resized
        width = max(surface.width, theme.MIN_PAGE[0] * MIN_SCALE)
        height = max(surface.height, theme.MIN_PAGE[1] * MIN_SCALE)
        self.scale = min(width / theme.MIN_PAGE[0], height / theme.MIN_PAGE[1])
        self.bounds = Box(0, 0, width / self.scale, height / self.scale)

    @property
    def surface(self) -> pygame.Surface:
        """For drawing on directly, which is slow in a window: the whole frame is then painted."""
        if self._recording:
            self.finish()
            self.display_list.forget()
            self._surface.set_clip(self._surface.get_clip().clip(self._clip))
        return self._surface

    def record(self) -> None:
        """Put off all drawing until `finish`, which paints only what has changed."""
        self._recording, self.display_list.steps = True, []

    def finish(self) -> None:
        if self._recording:
            self._recording = False
            self.display_list.paint(self._surface)

    def draw(self, area: Area, paint: Callable[..., object], *arguments: Hashable) -> None:
        """Have `paint(surface, *arguments)` called. It must stay within the area, in pixels."""
        if self._recording:
            self.display_list.steps.append((area, self._clip, paint, arguments))
        else:
            paint(self._surface, *arguments)

    def blit(self, sprite: pygame.Surface, left: int, top: int, part: Area | None = None) -> None:
        area = (left, top, *(part[2:] if part else sprite.size))
        self.draw(area, pygame.Surface.blit, sprite, (left, top), part)

    @property
    def page(self) -> Box:
        """Where a screen lays itself out."""
        width = min(self.bounds.width, theme.MAX_PAGE[0])
        height = min(self.bounds.height, theme.MAX_PAGE[1])
        return self.bounds.centred(width, height).inset(theme.MARGIN, theme.PAD)

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def diameter(self, length: float) -> int:
        """Convert to an even number of pixels, so that circles about one centre are concentric."""
        return 2 * self.pixels(length / 2)

    def area(self, box: Box) -> pygame.Rect:
        """Convert to pixels. The size is rounded apart, so that a moving box keeps its sprites."""
        return pygame.Rect(self._area(box))

    def _area(self, box: Box) -> Area:
        scale, (x, y, width, height) = self.scale, box
        return round(x * scale), round(y * scale), round(width * scale), round(height * scale)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before, outer = self._clip, self._surface.get_clip()
        left, top, width, height = self.area(box).clip(before)
        self._clip = left, top, width, height
        if not self._recording:
            self._surface.set_clip(outer.clip(self._clip))
        try:
            yield
        finally:
            self._clip = before
            self._surface.set_clip(outer if self._recording else outer.clip(before))

    def backdrop(self) -> None:
        self.blit(
            shapes.gradient(self._surface.size, theme.BACKDROP_TOP, theme.BACKDROP_BOTTOM), 0, 0
        )

    def dim(self) -> None:
        self.draw(self._clip, pygame.Surface.fill, (96, 96, 104), None, pygame.BLEND_RGB_MULT)

    def fill(self, box: Box, colour: Colour, radius: float = theme.CONTROL_RADIUS) -> None:
        area = self._area(box)
        self.draw(area, shapes.draw_rounded, area, round(radius * self.scale), colour)

    def outline(
        self, box: Box, colour: Colour, radius: float = theme.CONTROL_RADIUS, width: float = 1
    ) -> None:
        area = self._area(box)
        self.draw(area, shapes.draw_rounded, area, self.pixels(radius), colour, self.pixels(width))

    def rule(self, x: float, y: float, width: float, colour: Colour | None = None) -> None:
        self.fill(Box(x, y, width, self.pixels(1) / self.scale), colour or theme.LINE, 0)

    def polyline(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        thickness = self.pixels(width)
        if placed := tuple((x * self.scale, y * self.scale) for x, y in points):
            self.draw(
                shapes.bounds(placed, thickness + 2),
                shapes.draw_polyline,
                placed,
                colour,
                thickness,
            )

    def panel(self, box: Box, colour: Colour | None = None, edge: Colour | None = None) -> None:
        self.fill(box, colour or theme.PANEL, theme.RADIUS)
        if edge is None:
            self.outline(box, theme.EDGE, theme.RADIUS)
        else:
            self.outline(box, edge, theme.RADIUS, 2)

    def shadow(self, box: Box, blur: float = 32) -> None:
        size, radius = self.area(box).size, self.pixels(theme.RADIUS)
        sprite = shapes.shadow(
            size, radius, self.pixels(blur), 70 if theme.PANEL == theme.WHITE else 150
        )
        # Only its edge shows past what casts it, and blending the rest would cost a millisecond.
        self.sprite(sprite, box.moved(0, blur / 3).centre, self.pixels(1.5 * blur) + radius)

    def sprite(self, sprite: pygame.Surface, centre: Point, border: int = 0) -> None:
        """With a `border`, only that many pixels along each edge are drawn."""
        width, height = sprite.size
        left = round(centre[0] * self.scale - width / 2)
        top = round(centre[1] * self.scale - height / 2)
        if not 0 < 2 * border < min(width, height):
            self.blit(sprite, left, top)
            return
        ends = [(0, y, width, border) for y in (0, height - border)]
        sides = [(x, border, border, height - 2 * border) for x in (0, width - border)]
        for strip in ends + sides:
            self.blit(sprite, left + strip[0], top + strip[1], strip)

    def circle(
        self, centre: Point, diameter: float, colour: Colour, stroke: float = 0, alpha: int = 255
    ) -> None:
        width = self.pixels(stroke) if stroke else 0
        self.sprite(shapes.circle(self.diameter(diameter), colour, width, alpha), centre)

    def icon(
        self, name: str, centre: Point, colour: Colour | None = None, size: float = 20
    ) -> None:
        self.sprite(icons.icon(name, self.pixels(size), colour or theme.TEXT), centre)

    def logo(self, centre: Point, size: float) -> None:
        self.sprite(icons.logo(self.pixels(size)), centre)

    def font(self, style: Style) -> pygame.Font:
        return text.font(self.pixels(style.size), style.bold)

    def width_of(self, words: str, style: Style = theme.BODY) -> float:
        return text.measure(words, self.font(style)) / self.scale

    def text(
        self,
        words: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour | None = None,
        align: float = LEFT,
    ) -> None:
        """One line, centred in the box's height, and cut short if it is too wide."""
        if not words:
            return
        face, area = self.font(style), self.area(box)
        if text.measure(words, face) > area.width + 1:
            words = text.shorten(words, face, area.width)
        sprite = text.render(words, face, colour or theme.TEXT)
        left = area.left + (area.width - sprite.width) * align
        self.blit(sprite, int(left), area.centery - face.get_height() // 2)

    def name(
        self,
        words: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour | None = None,
        align: float = LEFT,
    ) -> None:
        """`text` that comes from the user or a file, for which no box is sure to be wide enough."""
        self.text(words, box, style, colour, align)

    def wrap(self, words: str, width: float, style: Style = theme.BODY) -> tuple[str, ...]:
        return text.wrap(words, self.font(style), self.pixels(width))

    def height_of(self, words: str, width: float, style: Style = theme.BODY) -> float:
        return len(self.wrap(words, width, style)) * style.leading

    def paragraph(
        self,
        words: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour | None = None,
        align: float = LEFT,
    ) -> Box:
        """Wraps as many lines as the box holds, and returns the room left below them."""
        lines = self.wrap(words, box.width, style)
        room = max(1, int(box.height / style.leading + 0.01))
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 :]))
        for line in lines:
            row, box = box.cut_top(style.leading)
            self.text(line, row, style, colour or theme.MUTED, align)
        return box
