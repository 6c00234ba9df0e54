"""What faces are painted with: mirrored shapes, and eyes and mouths for each mood."""

import math
from typing import Literal

import pygame

from othello_arena.ui.kit import shapes
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.icons import stroke
from othello_arena.ui.kit.theme import WHITE, Colour

type Mood = Literal["calm", "thinking", "happy", "surprised", "sad"]

INK = (44, 32, 40)
BLUSH = (255, 150, 150)
TONGUE = (244, 110, 120)
TEAR = (120, 200, 255)
OVAL_CORNERS = 48


class Sheet:
    """A grid of 100 by 100. x counts from the middle, and every shape is mirrored about it."""

    def __init__(self, pixels: int, mood: Mood) -> None:
        self.surface, self.mood = shapes.clear((pixels, pixels)), mood
        self._unit = pixels / 100

    def sky(self, top: Colour, bottom: Colour) -> None:
        self.surface = shapes.blend(self.surface.size, top, bottom)

    def block(self, colour: Colour, centre: Point, size: Point, radius: float) -> None:
        for side in {centre[0], -centre[0]}:
            area = [length * self._unit for length in Box.around((50 + side, centre[1]), *size)]
            pygame.draw.rect(self.surface, colour, area, border_radius=round(radius * self._unit))

    def ball(self, colour: Colour, centre: Point, diameter: float) -> None:
        self.block(colour, centre, (diameter, diameter), diameter / 2)

    def spot(self, colour: Colour, centre: Point, diameter: float) -> None:
        """A ball that is not mirrored."""
        pygame.draw.circle(self.surface, colour, self._at(centre), diameter / 2 * self._unit)

    def oval(self, colour: Colour, centre: Point, size: Point, tilt: float = 0) -> None:
        """`tilt` is in degrees, and leans the top outwards."""
        angles = (math.tau * corner / OVAL_CORNERS for corner in range(OVAL_CORNERS))
        rim = (pygame.Vector2(size[0] * math.cos(a), size[1] * math.sin(a)) / 2 for a in angles)
        points = (point.rotate(tilt) + centre for point in rim)
        self.shape(colour, [(point.x, point.y) for point in points], 0)

    def shape(self, colour: Colour, points: list[Point], rounding: float = 3) -> None:
        for side in (-1, 1):
            pygame.draw.polygon(self.surface, colour, [self._at(one, side) for one in points])
        if rounding:
            self.line(colour, [*points, points[0]], rounding)

    def line(self, colour: Colour, points: list[Point], width: float) -> None:
        for side in (-1, 1):
            stroke(
                self.surface, colour, [self._at(one, side) for one in points], width * self._unit
            )

    def eyes(self, centre: Point, size: float = 9, ink: Colour = INK) -> None:
        (x, y), half = centre, size / 2
        if self.mood == "happy":
            arch = ((-1.1, 0.4), (-0.6, -0.35), (0, -0.6), (0.6, -0.35), (1.1, 0.4))
            self.line(ink, [(x + half * across, y + half * down) for across, down in arch], 2.8)
            return
        if self.mood == "surprised":
            self.ball(ink, centre, size * 1.45)
            self.ball(WHITE, centre, size * 1.2)
            self.ball(INK, centre, size * 0.55)
            return
        glance = 0.5 * half * (self.mood == "thinking")
        for middle in (glance - x, glance + x):
            self.spot(ink, (middle, y - glance), size)
            self.spot(WHITE, (middle + 0.35 * half, y - glance - 0.35 * half), size * 0.38)
        if self.mood == "sad":
            self.line(ink, [(x - half, y - size), (x + 1.2 * half, y - 0.65 * size)], 1.8)
            self.spot(TEAR, (x + half, y + 0.85 * size), 5.5)

    def mouth(self, y: float, width: float = 6, ink: Colour = INK, lip: bool = False) -> None:
        """`lip` gives the calm mouth two curves, as under a muzzle."""
        if self.mood == "happy":
            self.shape(ink, [(0, y), (width, y), (0.7 * width, y + 5), (0, y + 7)], 2)
            self.oval(TONGUE, (0, y + 5), (width * 1.1, 4))
        elif self.mood == "surprised":
            self.oval(ink, (0, y + 3), (6, 7.5))
        elif self.mood == "sad":
            self.line(ink, [(0, y + 1), (0.5 * width, y + 2), (0.85 * width, y + 4)], 2)
        elif self.mood == "thinking":
            self.line(ink, [(0, y + 2), (0.45 * width, y + 2)], 2)
        else:
            middle = y if lip else y + 3
            self.line(ink, [(0, middle), (0.3 * width, y + 2.7), (0.65 * width, y + 2.2)], 2)
            self.line(ink, [(0.65 * width, y + 2.2), (width, y)], 2)

    def beak(self, colour: Colour, y: float, width: float) -> None:
        gape = 4 * (self.mood in ("happy", "surprised"))
        self.shape(colour, [(0, y), (0.75 * width, y + 1), (0, y + 6 + gape)])
        if gape:
            self.oval(INK, (0, y + 3.5), (width, 5))
        self.shape(colour, [(0, y - 3), (width, y), (0, y + 1.5)])

    def cheeks(self, centre: Point, colour: Colour = BLUSH) -> None:
        self.oval(colour, centre, (10, 6.5))

    def _at(self, point: Point, side: int = 1) -> Point:
        return (50 + side * point[0]) * self._unit, point[1] * self._unit
