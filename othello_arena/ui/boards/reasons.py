"""A reason on the board: rings on the cells that it is about, and numbers on its line's moves."""

from othello_arena.coach.reason import Reason
from othello_arena.games.rules import PASS
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

MARK = (120, 226, 255)  # unlike every disc, the felt and the gold of a hint
MAX_NUMBERS = 12


def draw_reason(ui: Frame, view: BoardView, reason: Reason, plies: int) -> None:
    """Draw over a board that shows the position after `plies` moves of the reason's line."""
    pitch = view.pitch
    draw_cells(ui, view, reason, plies)
    placed = view.squares(move for move in reason.line[:plies] if move != PASS)
    if not ui.reached(view.settles_at):
        placed = placed[:-1]
    style = theme.Style(pitch * 0.24, bold=True)
    for number, square in enumerate(placed[:MAX_NUMBERS], 1):
        cell, latest = view.cell(square), square == view.last
        ui.circle(cell.centre, pitch * 0.42, MARK if latest else (64, 72, 86))
        ui.text(str(number), cell, style, theme.BLACK if latest else theme.WHITE, CENTRE)


def draw_cells(ui: Frame, view: BoardView, reason: Reason, plies: int) -> None:
    """Draw the rings alone."""
    pitch = view.pitch
    if plies >= reason.ply or len(reason.cells) <= 2:  # a set of discs is exact only from then
        for square in view.squares(reason.cells):
            centre = view.cell(square).centre
            if square not in view.discs:
                ui.circle(centre, pitch * 0.86, MARK, alpha=70)
            ui.circle(centre, pitch * 0.92, MARK, pitch * 0.06)
