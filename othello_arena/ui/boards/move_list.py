"""A game's moves in two columns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from othello_arena.games.game import Move, Side
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.controls import Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.theme import Colour
from othello_arena.ui.wording import move_word

ROW_HEIGHT = 30


class MoveListView:
    def __init__(self, view: BoardView, first: Side) -> None:
        self._view, self._first = view, first
        self._scroll = Scroll()
        self._followed: tuple[int, float] | None = None

    def draw(
        self,
        ui: Frame,
        room: Box,
        moves: Sequence[Move],
        current: int,
        remarks: Mapping[int, tuple[str, Colour]] | None = None,
        choose: Callable[[int], object] | None = None,
    ) -> None:
        """Draw the list, scrolling to the `current` ply whenever that changes."""
        rows = max(1, room.height // ROW_HEIGHT)
        room = room.cut_top(rows * ROW_HEIGHT)[0]
        if self._followed != (current, rows):
            self._followed = current, rows
            self._scroll.offset = ((current + self._first) // 2 - rows // 2) * ROW_HEIGHT
        turns = range(-self._first, len(moves), 2)
        for turn, row in widgets.grid(ui, "moves", self._scroll, room, turns, 1, ROW_HEIGHT, 0):
            number, row = row.cut_left(28, 12)
            ui.text(str((turn + 1) // 2 + 1), number, theme.SMALL, theme.FAINT, RIGHT)
            for side, cell in enumerate(row.columns(2, 4)):
                if not 0 <= (ply := turn + side) < len(moves):
                    continue
                key = f"move {ply}"
                if choose:
                    ui.declare(Control(key, cell, partial(choose, ply), focusable=False))
                if ply == current or ui.controls.hovered == key:
                    ui.fill(cell.inset(0, 1), theme.RAISED, 8)
                dot, label = cell.cut_left(32)
                self._view.draw_sample(ui, side, dot.centre, 12)
                ink = theme.ACCENT if ply == current else theme.TEXT
                ui.text(move_word(self._view.game, moves[ply]), label, theme.BODY, ink)
                if remarks and ply in remarks:
                    words, colour = remarks[ply]
                    ui.text(words, label.cut_left(36)[1], theme.LABEL, colour)
