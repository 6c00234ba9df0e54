"""Playing a move, by mouse or keyboard."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import pygame

from othello_arena.games.game import Move
from othello_arena.games.rules import PASS
from othello_arena.ui.boards.view import BoardView, Marks, Square
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import ARROWS, Control, Controls
from othello_arena.ui.kit.frame import Frame

KEY = "board"


class BoardInput:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self.cursor: Square = ((view.columns - 1) // 2, (view.rows - 1) // 2)

    def draw(
        self,
        ui: Frame,
        outline: Box,
        marks: Marks,
        moves: Iterable[Move],
        play: Callable[[Move], object],
    ) -> None:
        """Draw the board with its marks, and take the clicks and keys meant for it."""
        view, controls = self._view, ui.controls
        choices = {view.game.locate(move): move for move in moves if move != PASS}

        def choose(pointed: Square | None) -> None:
            if pointed and (target := view.target(pointed, choices)):
                self.cursor = target
                play(choices[target])

        ui.declare(Control(KEY, outline, lambda: choose(self.pointed(controls)), None, self.steer))
        for key, square in view.move_keys().items():
            controls.shortcut(key, partial(choose, square))
        if ui.reached(view.settles_at):
            pointed = self.pointed(controls)
            aimed = view.target(pointed, choices) if pointed else None
            view.draw(ui, replace(marks, legal=choices, aimed=aimed))
        else:
            view.draw(ui, replace(marks, labels={}, played=None))
        self.draw_cursor(ui)

    def draw_cursor(self, ui: Frame) -> None:
        if ui.shows_focus(KEY):
            ui.outline(self._view.reach(self.cursor).inset(1), theme.WHITE, 8, 3)

    def pointed(self, controls: Controls) -> Square | None:
        if controls.by_keyboard and controls.focused == KEY:
            return self.cursor
        return self._view.square_at(controls.pointer) if controls.hovered == KEY else None

    def steer(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in ARROWS:
            return False
        (right, down), (column, row) = ARROWS[event.key], self.cursor
        self.cursor = ((column + right) % self._view.columns, (row + down) % self._view.rows)
        return True
