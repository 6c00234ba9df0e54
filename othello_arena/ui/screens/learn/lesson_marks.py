"""A lesson's marks on the board: rings, and small discs with a number or a letter."""

from collections.abc import Iterable

from othello_arena.coach.lessons.marks import Mark
from othello_arena.ui.boards.reasons import MARK
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

DANGER = (255, 168, 150)  # on a board, so the same in every theme


def draw_marks(ui: Frame, view: BoardView, marks: Iterable[Mark]) -> None:
    pitch = view.pitch
    for mark in marks:
        (square,) = view.squares([mark.cell])
        cell, colour = view.cell(square), DANGER if mark.danger else MARK
        if mark.side is not None:
            colour = theme.mix(view.materials[mark.side].colour, theme.WHITE, 0.2)
        if mark.side is not None or not mark.label:
            size = 0.76 if view.round_cells else 0.96
            # The dark line parts the ring from a white disc.
            ui.circle(cell.centre, pitch * (size - 0.08), theme.BLACK, pitch * 0.045, alpha=170)
            ui.circle(cell.centre, pitch * size, colour, pitch * 0.06)
        if mark.label:
            ui.circle(cell.centre, pitch * 0.44, colour)
            ui.text(mark.label, cell, theme.Style(pitch * 0.26, bold=True), theme.BLACK, CENTRE)
