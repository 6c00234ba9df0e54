"""A game's moves in two columns."""

from collections.abc import Sequence

from othello_arena.games.game import Game, Move, Side
from othello_arena.games.rules import PASS
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.wording import move_word

ROW_HEIGHT = 28


class MoveListView:
    def __init__(self, view: BoardView, first: Side) -> None:
        self._view, self._first = view, first
        self._scroll = Scroll()
        self._followed: tuple[int, float] | None = None

    def draw(self, ui: Frame, room: Box, moves: Sequence[Move], current: int) -> None:
        """Draw the list, scrolling to the `current` ply whenever that changes."""
        rows = max(1, room.height // ROW_HEIGHT)
        room = room.cut_top(rows * ROW_HEIGHT)[0]
        if self._followed != (current, rows):
            self._followed = current, rows
            self._scroll.offset = ((current + self._first) // 2 - rows // 2) * ROW_HEIGHT
        turns = range(-self._first, len(moves), 2)
        for turn, row in widgets.grid(ui, "moves", self._scroll, room, turns, 1, ROW_HEIGHT, 0):
            for ply, cell in enumerate(row.columns(2, 4), turn):
                if 0 <= ply < len(moves):
                    if ply == current:
                        ui.fill(cell.inset(0, 1), theme.RAISED, 8)
                    draw_move(ui, cell, self._view, moves, ply, self._first, ply == current)


def move_number(game: Game, moves: Sequence[Move], ply: int, first: Side) -> str:
    """Othello numbers each disc, from 1 to 60, and no pass. Connect numbers each pair of turns."""
    if not game.scores_in_discs:
        return str((ply + first) // 2 + 1)
    return "" if moves[ply] == PASS else str(ply + 1 - moves[:ply].count(PASS))


def draw_move(
    ui: Frame, cell: Box, view: BoardView, moves: Sequence[Move], ply: int, first: Side, lit: bool
) -> Box:
    """Draw a move's number, disc and name, and return the room that is left."""
    number, rest = cell.cut_left(28)
    dot, label = rest.cut_left(28)
    side = (ply + first) % 2
    if view.game.scores_in_discs or not side:
        ui.text(move_number(view.game, moves, ply, first), number, theme.SMALL, theme.FAINT, RIGHT)
    view.draw_sample(ui, side, dot.centre, 12)
    ui.text(move_word(view.game, moves[ply]), label, theme.BODY, theme.ACCENT if lit else None)
    return label.cut_left(32)[1]
