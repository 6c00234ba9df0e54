"""A burst of confetti."""

import math
import random

from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame, ease_out

PIECES = 90
SECONDS = 2.4
COLOURS = (theme.GOLD, (255, 120, 132), (110, 196, 255), (128, 226, 160), (206, 160, 255))


def draw_confetti(ui: Frame, box: Box, since: float) -> None:
    """Throw it from the middle of the box at that moment. It flutters down and shrinks away."""
    share = ui.progress(since, SECONDS)
    if not 0 < share < 1:
        return
    rng, (x, y), spread = random.Random(0), box.centre, ease_out(min(1.8 * share, 1))
    for piece in range(PIECES):
        angle, reach = rng.uniform(0, math.tau), spread * rng.uniform(0.15, 0.55)
        flutter = math.sin(share * rng.uniform(12, 24) + angle)
        centre = (
            x + box.width * reach * math.cos(angle) + 8 * flutter,
            y + box.height * (0.8 * reach * math.sin(angle) - 0.15 * spread + 0.45 * share**2),
        )
        size = rng.uniform(9, 16) * min(4 * (1 - share), 1)
        scrap = Box.around(centre, size, size * (0.25 + 0.6 * abs(flutter)))
        ui.fill(scrap, COLOURS[piece % len(COLOURS)], 0)
