"""Measures WCAG 2 contrast on what a frame really draws."""

from unittest.mock import patch

import numpy as np
import pygame

from othello_arena.ui.kit import theme

TEXT_RATIO = 4.5
LARGE_RATIO = 3.0  # also for graphics, such as the evaluation bar
STRAY_SHARE = 0.1  # of a text's pixels may lie on something else, such as a grid line


def luminance(colours):
    shares = np.asarray(colours, float)[..., :3] / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def contrast(one, other):
    ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05)
    return np.maximum(ratio, 1 / ratio)


def faint_texts(user):
    """Draws the present frame in each theme, and describes each text that falls short of AA.

    A text's colour is compared with the pixels that it covers. WCAG exempts disabled controls.
    """
    found, draw = set(), user.ui.text

    def measure(words, box, style=theme.BODY, colour=None, align=0):
        ink, surface = colour or theme.TEXT, user.ui.surface
        area = user.ui.area(box).inflate(0, user.ui.pixels(style.size)).clip(surface.get_clip())
        if not area or ink == theme.DISABLED:
            draw(words, box, style, colour, align)
            return
        behind = pygame.surfarray.array3d(surface.subsurface(area))
        draw(words, box, style, colour, align)
        behind = behind[(pygame.surfarray.array3d(surface.subsurface(area)) != behind).any(axis=2)]
        large = style.size >= (18.7 if style.bold else 24)
        ratio = np.quantile(contrast(ink, behind), STRAY_SHARE) if len(behind) else np.inf
        if ratio < (LARGE_RATIO if large else TEXT_RATIO):
            found.add(f"{name}: {words!r} in {ink} has {ratio:.1f}")

    with patch.object(user.ui, "text", measure):
        for name in theme.NAMES:
            theme.use(name)
            user.window.wake()
            user.frame()
    theme.use(user.context.preferences.theme)
    user.window.wake()
    user.frame()
    return found
