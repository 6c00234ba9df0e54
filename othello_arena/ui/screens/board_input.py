"""Playing a move, by mouse or keyboard."""

from functools import partial

import pygame

from othello_arena.ui.boards.view import Marks, Square
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import ARROWS, Control, Controls
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.table import Table

KEY = "board"


class BoardInput:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._cursor: Square = ((table.game.columns - 1) // 2, (table.game.rows - 1) // 2)

    def draw(self, ui: Frame, outline: Box) -> None:
        """Draws the board with its marks, and takes the clicks and keys meant for it."""
        table, view, controls = self._table, self._table.view, ui.controls
        ui.declare(
            Control(KEY, outline, lambda: self._play(self._pointed(controls)), on_key=self._key)
        )
        if table.game.family == "connect":
            for column in range(table.game.columns):
                controls.shortcut(pygame.K_1 + column, partial(self._play, (column, 0)))
        legal = table.choices if table.rested(ui) else {}
        pointed = self._pointed(controls)
        aimed = view.target(pointed, legal) if pointed else None
        view.draw(ui, Marks(table.sitting.position.side, legal, aimed, table.hint, table.winning))
        if ui.shows_focus(KEY):
            ui.outline(view.reach(self._cursor).inset(1), theme.TEXT, 8, 3)

    def _pointed(self, controls: Controls) -> Square | None:
        if controls.by_keyboard and controls.focused == KEY:
            return self._cursor
        return self._table.view.square_at(controls.pointer) if controls.hovered == KEY else None

    def _play(self, pointed: Square | None) -> None:
        table = self._table
        if pointed and (target := table.view.target(pointed, table.choices)):
            self._cursor = target
            table.play(table.choices[target])

    def _key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in ARROWS:
            return False
        (right, down), game = ARROWS[event.key], self._table.game
        self._cursor = (
            (self._cursor[0] + right) % game.columns,
            (self._cursor[1] + down) % game.rows,
        )
        return True
