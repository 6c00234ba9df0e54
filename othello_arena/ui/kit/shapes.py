"""Smooth shapes and soft shadows, in pixels: drawn large once, scaled down and kept."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame.typing import RectLike

from othello_arena.ui.kit.box import Point
from othello_arena.ui.kit.theme import BLACK, WHITE, Colour

type Size = tuple[int, int]
type Quarter = tuple[pygame.Surface, Size, tuple[int, int, int, int]]

OVERSAMPLING = 4


def clear(size: Size, colour: Colour = BLACK) -> pygame.Surface:
    """A transparent surface. Its colour shows in the fringe of whatever is scaled down on it."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


def smooth(size: Size, fringe: Colour, paint: Callable[[pygame.Surface], object]) -> pygame.Surface:
    large = clear((size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), fringe)
    paint(large)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=64)
def _white_circle(diameter: int, stroke: int) -> pygame.Surface:
    def paint(large: pygame.Surface) -> None:
        centre, radius = large.get_rect().center, large.width / 2
        pygame.draw.circle(large, "white", centre, radius, stroke * OVERSAMPLING)

    return smooth((diameter, diameter), (255, 255, 255), paint)


@lru_cache(maxsize=512)
def circle(diameter: int, colour: Colour, stroke: int = 0, alpha: int = 255) -> pygame.Surface:
    sprite = _white_circle(diameter, stroke).copy()
    sprite.fill((*colour, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def draw_rounded(
    target: pygame.Surface, where: RectLike, radius: int, colour: Colour, stroke: int = 0
) -> None:
    """Four quarters of one kept circle and plain fills, so that no size needs its own sprite."""
    area = pygame.Rect(where)
    radius = min(radius, area.width // 2, area.height // 2)
    left, top, width, height = area
    if radius > 0:
        target.blits(_corners(circle(2 * radius, colour, stroke), area), False)
    edge = stroke or radius
    across, down = width - 2 * radius, height - 2 * radius
    strips = [(left + radius, y, across, edge) for y in (top, area.bottom - edge)]
    if stroke:
        strips += [(x, top + radius, stroke, down) for x in (left, area.right - stroke)]
    else:
        strips.append((left, top + radius, width, down))
    clip = target.get_clip().clip
    for strip in strips:
        target.fill(colour, clip(strip))


def bounds(points: Sequence[Point], margin: int) -> tuple[int, int, int, int]:
    across, down = zip(*points, strict=True)
    left, top = int(min(across)) - margin, int(min(down)) - margin
    return left, top, int(max(across)) + margin - left, int(max(down)) + margin - top


def draw_polyline(
    target: pygame.Surface, points: Sequence[Point], colour: Colour, width: int
) -> None:
    for start, end in pairwise(points):
        pygame.draw.aaline(target, colour, start, end, width)


def _corners(disc: pygame.Surface, area: pygame.Rect) -> list[Quarter]:
    """Each quarter of the disc, and where in the area it belongs."""
    radius = disc.width // 2
    return [
        (disc, (x, y), (from_x, from_y, radius, radius))
        for x, from_x in ((area.left, 0), (area.right - radius, radius))
        for y, from_y in ((area.top, 0), (area.bottom - radius, radius))
    ]


def round_off(surface: pygame.Surface, radius: int) -> pygame.Surface:
    """Round a surface's corners in place, and return it."""
    mask = circle(2 * min(radius, min(surface.size) // 2), WHITE)
    for quarter in _corners(mask, surface.get_rect()):
        surface.blit(*quarter, special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def enlarged(blurred: pygame.Surface, size: Size) -> pygame.Surface:
    """Smoothly to half the size, and from there by doubling, which is quicker."""
    half = pygame.transform.smoothscale(blurred, (size[0] // 2, size[1] // 2))
    return pygame.transform.scale(half, size)


@lru_cache(maxsize=12)
def shadow(size: Size, radius: int, blur: int, alpha: int) -> pygame.Surface:
    """Larger than `size` by `blur` on each side. Blurred small, since blur hides the scaling."""
    full = (size[0] + 2 * blur, size[1] + 2 * blur)
    shrink = max(1.0, blur / 6)
    small = clear((round(full[0] / shrink), round(full[1] / shrink)))
    margin = round(blur / shrink)
    shape = small.get_rect().inflate(-2 * margin, -2 * margin)
    pygame.draw.rect(small, (0, 0, 0, alpha), shape, border_radius=round(radius / shrink))
    for _ in range(2):
        small = pygame.transform.box_blur(small, max(1, margin // 2))
    return enlarged(small, full)


def blend(size: Size, top: Colour, bottom: Colour) -> pygame.Surface:
    """A vertical gradient."""
    ends = clear((1, 2))
    ends.set_at((0, 0), top)
    ends.set_at((0, 1), bottom)
    column = pygame.transform.smoothscale(ends, (1, size[1]))
    column.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.scale(column, size)


@lru_cache(maxsize=6)
def gradient(size: Size, top: Colour, bottom: Colour) -> pygame.Surface:
    sheet = opaque(size)
    sheet.blit(blend(size, top, bottom), (0, 0))
    return sheet


def opaque(size: Size) -> pygame.Surface:
    """Without an alpha channel, so that drawing it is a plain copy."""
    return pygame.Surface(size, depth=32)
