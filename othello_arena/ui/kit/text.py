"""Measures, wraps and renders text, in pixels, and remembers the results."""

import re
from bisect import bisect_right
from functools import lru_cache

import pygame

from othello_arena.resources import bundled
from othello_arena.ui.kit.theme import Colour

ELLIPSIS = "…"
THIN_LETTERS = frozenset("_−–")  # at some sizes, hinting flattens them to nothing

# The pieces between which a line may break: a word, with the hiragana, brackets and punctuation
# that belong to it. In Japanese that comes close to a phrase.
_PIECE = re.compile(
    r"[「『（]*(?:[^\s\u2e80-\uffff]+[一-龯]*|[ァ-ヺー]+|[一-龯々]+|\S)"
    r"[ぁ-ゖ]*[、。，．）」』！？：・ー]*\s*|\s+"
)


@lru_cache(maxsize=64)
def font(pixels: int, bold: bool) -> pygame.Font:
    weight = "Bold" if bold else "Regular"
    return pygame.Font(bundled("assets") / "fonts" / f"BIZUDPGothic-{weight}.ttf", pixels)


def printable(text: str) -> str:
    """File names and pasted text can hold characters that the font library refuses."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=4096)
def measure(text: str, face: pygame.Font) -> int:
    return face.size(printable(text))[0]


@lru_cache(maxsize=1024)
def render(text: str, face: pygame.Font, colour: Colour) -> pygame.Surface:
    words = printable(text)
    if THIN_LETTERS.isdisjoint(words):
        return face.render(words, True, colour)
    large = font(4 * face.point_size, face.style_name == "Bold")
    return pygame.transform.smoothscale(large.render(words, True, colour), face.size(words))


def fitting_length(text: str, face: pygame.Font, width: float) -> int:
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: measure(text[:end], face))


@lru_cache(maxsize=1024)
def shorten(text: str, face: pygame.Font, width: int) -> str:
    kept = fitting_length(text, face, width - measure(ELLIPSIS, face))
    return text[:kept].rstrip() + ELLIPSIS


@lru_cache(maxsize=1024)
def wrap(text: str, face: pygame.Font, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for piece in _PIECE.findall(paragraph):
            if line and measure((line + piece).rstrip(), face) > width:
                lines.append(line.rstrip())
                line = ""
            line += piece
            while len(line) > 1 and measure(line.rstrip(), face) > width:  # a long path, say
                kept = max(1, fitting_length(line, face, width))
                lines.append(line[:kept])
                line = line[kept:]
        lines.append(line.rstrip())
    return tuple(lines)


def forget() -> None:
    """Empty the caches, since fonts are invalid once pygame has quit."""
    for cache in (font, measure, render, shorten, wrap):
        cache.cache_clear()
