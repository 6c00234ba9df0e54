"""Playing a move, by mouse or keyboard."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import pygame

from othello_arena.games.game import Move
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.ui.boards.reasons import MARK
from othello_arena.ui.boards.view import BoardView, Marks, Refusal, Square
from othello_arena.ui.kit import bubble, theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import ARROWS, Control, Controls
from othello_arena.ui.kit.frame import Frame

KEY = "board"
REFUSAL_SECONDS = 3.5
WRONG = (214, 48, 49)


class BoardInput:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self.cursor: Square = ((view.columns - 1) // 2, (view.rows - 1) // 2)
        self._refusal: Refusal | None = None
        self._refused_on: object = None  # the discs at the time
        self._refused_at: float | None = None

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
                self._refusal = None
                play(choices[target])
            elif pointed and choices:
                self._refusal, self._refused_at = view.refusal(pointed, marks.mover), None
                self._refused_on = view.discs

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
        if self._refusal:
            self._draw_refusal(ui, outline, self._refusal)

    def _draw_refusal(self, ui: Frame, outline: Box, refusal: Refusal) -> None:
        view = self._view
        if self._refused_at is None:
            self._refused_at = ui.now
        if view.discs != self._refused_on or ui.reached(self._refused_at + REFUSAL_SECONDS):
            self._refusal = None
            return
        for square in refusal.discs:
            ui.circle(view.cell(square).centre, view.pitch * 0.92, MARK, view.pitch * 0.06)
        cell, shake = view.cell(refusal.square), ui.progress(self._refused_at, 0.35)
        sway = 0.08 * view.pitch * (1 - shake) * math.sin(3 * math.tau * shake)
        draw_cross(ui, view, cell.moved(sway, 0))
        bubble.point_out(ui, cell.inset(0, view.pitch * 0.15), outline, refusal.words)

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
        view = self._view
        (right, down), (column, row) = ARROWS[event.key], view.as_seen(self.cursor)
        self.cursor = view.as_seen(((column + right) % view.columns, (row + down) % view.rows))
        return True


def turn_button(ui: Frame, box: Box, view: BoardView) -> None:
    widgets.button(ui, "turn", box, "", view.turn, "turn")
    ui.explain(box, _("Turn the board"), "turn")
    ui.controls.shortcut(pygame.K_f, view.turn)


def draw_cross(ui: Frame, view: BoardView, cell: Box) -> None:
    """Mark a move as wrong."""
    ui.circle(cell.centre, view.pitch * 0.46, theme.WHITE)
    ui.circle(cell.centre, view.pitch * 0.41, WRONG)
    ui.icon("close", cell.centre, theme.WHITE, view.pitch * 0.26)
