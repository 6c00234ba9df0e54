"""Disc sprites, lit from the top left. Sizes are in pixels."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.theme import Colour

type Field = NDArray[np.floating]

TURN_STEPS = 18
THICKNESS = 0.13


class Material(NamedTuple):
    colour: Colour
    relief: float  # how far a slope changes the colour
    gloss: float
    groove: float = 0  # radius of a ring pressed into the face, if any
    emblem: Literal["", "ring", "diamond"] = ""


STONES = (Material((27, 29, 35), 34, 70), Material((238, 237, 231), 46, 22))
# The emblems tell the sides apart for those who cannot tell the colours apart.
COUNTERS = (
    Material((232, 68, 62), 48, 36, 0.74, "ring"),
    Material((250, 200, 56), 46, 30, 0.74, "diamond"),
)


def polar(size: int, radius: float) -> tuple[Field, Field]:
    """For each pixel, its distance from the middle in radii, and how far it lies to the light."""
    axis = (np.arange(size, dtype=np.float32) - (size - 1) / 2) / radius
    x, y = np.meshgrid(axis, axis)
    return np.hypot(x, y), -0.5 * x - 0.866 * y


def painted(colour: Colour, light: Field, cover: Field) -> pygame.Surface:
    pixels = np.empty((*cover.shape, 4), np.uint8)
    pixels[..., :3] = np.clip(np.array(colour, np.float32) + light[..., None], 0, 255)
    pixels[..., 3] = np.clip(cover, 0, 1) * 255
    sprite = shapes.clear((cover.shape[1], cover.shape[0]))
    sprite.blit(pygame.image.frombytes(pixels.tobytes(), sprite.size, "RGBA"), (0, 0))
    return sprite


@lru_cache(maxsize=48)
def face(material: Material, diameter: int) -> pygame.Surface:
    distance, lit = polar(diameter, diameter / 2)
    rim = np.clip((distance - 0.8) / 0.2, 0, 1) ** 2
    slope = 0.3 + rim
    if material.groove:
        across = (distance - material.groove) / 0.06
        slope -= 0.9 * np.exp(-(across**2)) / material.groove
    shine = np.exp(-(distance**2 - 1.1 * lit + 0.3) * 3.2)
    light = material.relief * (slope * lit - 0.45 * rim) + material.gloss * 0.55 * shine
    if material.emblem == "ring":
        light += 84 * np.clip((0.085 - np.abs(distance - 0.4)) * diameter / 2 + 0.5, 0, 1)
    elif material.emblem == "diamond":
        aside = np.abs(np.linspace(-1, 1, diameter))
        light -= 78 * np.clip((0.5 - aside - aside[:, None]) * diameter / 2.8 + 0.5, 0, 1)
    return painted(material.colour, light, (1 - distance) * diameter / 2)


@lru_cache(maxsize=16)
def shadow(diameter: int) -> pygame.Surface:
    distance, _lit = polar(round(diameter * 1.4), diameter / 2)
    inside = np.clip((1.2 - distance) / 0.4, 0, 1)
    return painted(theme.BLACK, np.zeros_like(distance), 0.55 * inside**2 * (3 - 2 * inside))


@lru_cache(maxsize=8 * TURN_STEPS)
def turning(to_side: int, diameter: int, step: int) -> pygame.Surface:
    """A two-coloured stone part way through its flip, lifted towards the eye."""
    angle = math.pi * step / TURN_STEPS
    lift = math.sin(angle)
    height = round(diameter * (1 + 0.16 * lift))
    size = (max(2, round(height * abs(math.cos(angle)))), height)
    edge = round(height * THICKNESS * lift)
    past_half = angle > math.pi / 2
    upper, lower = (to_side, 1 - to_side) if past_half else (1 - to_side, to_side)
    sprite = shapes.clear((size[0] + edge, height), STONES[upper].colour)
    for side, layers in ((lower, range(edge // 2)), (upper, range(edge // 2, edge))):
        colour = theme.mix(STONES[side].colour, (110, 110, 110), 0.3)
        layer = pygame.transform.smoothscale(shapes.circle(diameter, colour), size)
        for depth in layers:
            sprite.blit(layer, (edge - depth if past_half else depth, 0))
    top = pygame.transform.smoothscale(face(STONES[upper], diameter), size)
    sprite.blit(top, (0 if past_half else edge, 0))
    return sprite


@lru_cache(maxsize=32)
def faded(material: Material, diameter: int, alpha: int) -> pygame.Surface:
    sprite = face(material, diameter).copy()
    sprite.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite
