"""Speech bubbles."""

import re

from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

PAPER = (255, 250, 236)
EDGE = (196, 184, 156)
INK = (44, 36, 32)
PADDING = 10
POINTER_WIDTH = 300
SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[。！？])(?=[^！？])")


def speech(ui: Frame, box: Box, words: str) -> None:
    """Fill the box with the words of someone who is just left of it."""
    _draw(ui, box, words, (box.x - 1, box.centre[1] + 4), (box.x - 10, box.centre[1] + 10))


def point_out(ui: Frame, subject: Box, within: Box, words: str) -> None:
    """Say something about the subject, above it if there is room."""
    width = min(POINTER_WIDTH, ui.width_of(words, theme.SMALL) + 2)
    height = ui.height_of(words, width, theme.SMALL) + 2 * PADDING
    width += 2 * PADDING + 2
    x = subject.centre[0]
    left = min(max(x - width / 2, within.x), within.right - width)
    if subject.y - height - 8 > within.y:
        box = Box(left, subject.y - height - 8, width, height)
        _draw(ui, box, words, (x, box.bottom), (x, box.bottom + 11))
    else:
        box = Box(left, subject.bottom + 8, width, height)
        _draw(ui, box, words, (x, box.y), (x, box.y - 11))


def _draw(ui: Frame, box: Box, words: str, tail: Point, tip: Point) -> None:
    for colour, margin in ((EDGE, 1), (PAPER, 0)):
        ui.fill(box.inset(-margin), colour, 14 + margin)
        ui.circle(tail, 12 + 2 * margin, colour)
        ui.circle(tip, 5 + 2 * margin, colour)
    width = box.width - 2 * PADDING
    height = ui.height_of(words, width, theme.SMALL)
    by_sentence = SENTENCE_END.sub("\n", words)
    if ui.height_of(by_sentence, width, theme.SMALL) == height:
        words = by_sentence
    height = min(height, box.height)
    ui.paragraph(words, box.centred(width, height), theme.SMALL, INK, CENTRE)
