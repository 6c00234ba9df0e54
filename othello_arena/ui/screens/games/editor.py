"""Setting up a position by hand."""

from collections import defaultdict
from functools import partial

import pygame

from othello_arena.app.tasks import TaskSlot
from othello_arena.errors import UserError
from othello_arena.games.game import Game, Position, Side
from othello_arena.games.notation import board_string, validate_position
from othello_arena.i18n import _
from othello_arena.play.subject import Subject
from othello_arena.records.files import read_last_position
from othello_arena.records.record import Record
from othello_arena.ui import routes, wording
from othello_arena.ui.boards import board_input
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.view import Marks, Square
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.screen import SubScreen

ERASER = 2  # the other brushes are the sides


class EditorScreen(SubScreen):
    first_focus = board_input.KEY

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._checking, self._pasting = TaskSlot(context.tasks), TaskSlot(context.tasks)
        self._brush: int = Side.FIRST
        self._stroke: set[Box] = set()  # the areas that the present drag has painted
        self._stroke_is_undoable = False
        self._problem: str | None = None  # None while it is being checked
        self._earlier = defaultdict[Game, list[Position]](list)  # for Revert
        self._boards: dict[Game, Position] = {}
        read = context.library.analyses.read_setups
        TaskSlot(context.tasks).submit(lambda _cancel: read(), self._begin)

    def _begin(self, boards: dict[Game, Position]) -> None:
        self._boards = boards
        self._show_game(self.context.game)

    def _choose_game(self, game: Game) -> None:
        self._pasting.cancel()
        self.context.prefer(game=game.id)
        self._show_game(game)

    def _show_game(self, game: Game) -> None:
        self.game, self.view = game, view_of(game, labelled=True)
        self._input = board_input.BoardInput(self.view)
        self._show(self._boards[game])

    def _set(self, position: Position) -> None:
        """Change the board, and keep it. A whole drag is one step to undo."""
        if position != self.position:
            if not (self._stroke and self._stroke_is_undoable):
                self._earlier[self.game].append(self.position)
            self._stroke_is_undoable = bool(self._stroke)
            self._keep(position)

    def _undo(self) -> None:
        self._keep(self._earlier[self.game].pop())

    def _keep(self, position: Position) -> None:
        self.context.library.analyses.keep_setup(self.game, position)
        self._show(position)

    def _show(self, position: Position) -> None:
        self.position = self._boards[self.game] = position
        self._problem = None
        self.view.show(position)
        check = partial(_problem_with, self.game, position)
        self._checking.submit(lambda _cancel: check(), partial(setattr, self, "_problem"))

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Set up a position"))
        if not self._boards:
            return
        column, stage = page.cut_right(400, theme.PAD)
        stage = self.game_choice(ui, stage, self._choose_game, self.game)
        self._draw_board(ui, stage)
        buttons, column = column.cut_bottom(2 * 56 + 12, theme.GAP)
        ui.panel(column)
        room = widgets.caption(ui, column.inset(theme.PAD), _("Place"))
        row, room = room.cut_top(96, theme.PAD)
        for brush, box in enumerate(row.columns(3, 8)):
            self._draw_brush(ui, box, brush)
        row, room = widgets.caption(ui, room, _("Turn")).cut_top(theme.CONTROL_HEIGHT, theme.PAD)
        turns = {side: wording.to_move(self.game, side) for side in Side}
        widgets.choice(ui, "turn", row, turns, self.position.side, self._give_turn)
        row, room = widgets.caption(ui, room, _("Whole board")).cut_top(68, theme.PAD)
        self._draw_tools(ui, row)
        if problem := self._problem:
            height = widgets.note_height(ui, problem, room.width)
            widgets.note(ui, room.cut_top(height)[0], problem, theme.BAD)
        else:
            ui.paragraph(_("Click or drag on the board to change it."), room, theme.SMALL)
        analyse, play = buttons.rows(2, 12)
        ready, link, here = self._problem == "", self.context.link, (self.game, self.position)
        review = link(routes.Review(Subject(Record(*here)))) if ready else None
        challenge = link(routes.Challenge(*here)) if ready else None
        widgets.button(ui, "analyse", analyse, _("Analyse"), review, "grow")
        widgets.button(ui, "play", play, _("Play from here"), challenge, "play", "primary")

    def _draw_board(self, ui: Frame, stage: Box) -> None:
        outline, controls = self.view.fit(ui, stage), ui.controls
        if controls.pressed != board_input.KEY:
            self._stroke.clear()
            self._stroke_is_undoable = False

        def activate() -> None:
            if controls.by_keyboard:
                self._paint(self._input.cursor)

        ui.declare(Control(board_input.KEY, outline, activate, self._drag, self._input.steer))
        pointed = self._input.pointed(controls)
        aimed = self._target(pointed) if pointed and self._brush != ERASER else None
        free = [aimed] if aimed and aimed not in self.view.discs else []
        self.view.draw(ui, Marks(self._brush % ERASER, free, aimed))
        self._input.draw_cursor(ui)

    def _draw_brush(self, ui: Frame, box: Box, brush: int) -> None:
        choose = partial(setattr, self, "_brush", brush)
        widgets.card(ui, f"brush {brush}", box, choose, brush == self._brush)
        sign, label = box.inset(4, 12).cut_top(44, 4)
        if brush == ERASER:
            ui.icon("close", sign.centre, theme.MUTED, 32)
            words = _("Erase")
        else:
            self.view.draw_sample(ui, brush, sign.centre, 40)
            count = self.position.discs(Side(brush)).bit_count()
            words = f"{_(self.game.side_names[brush])} {count}"
        ui.text(words, label, theme.LABEL, align=CENTRE)

    def _draw_tools(self, ui: Frame, row: Box) -> None:
        undo = self._undo if self._earlier[self.game] else None
        tools: list[widgets.Button] = [
            ("undo", _("Revert"), undo, "undo"),
            ("reset", _("Reset"), partial(self._set, self.game.start), "again"),
            ("copy", _("Copy"), self._copy, "copy"),
            ("paste", _("Paste"), self._paste, "paste"),
        ]
        widgets.tools(ui, row, tools)
        for command in (False, True):
            ui.controls.shortcut(pygame.K_z, undo, command)
        ui.controls.shortcut(pygame.K_c, self._copy, command=True)
        ui.controls.shortcut(pygame.K_v, self._paste, command=True)

    def _target(self, pointed: Square) -> Square | None:
        column, row = self.view.edit_target(pointed, self._brush == ERASER)
        on_board = 0 <= column < self.game.columns and 0 <= row < self.game.rows
        return (column, row) if on_board else None

    def _drag(self, point: Point) -> None:
        pointed = self.view.square_at(point)
        if (area := self.view.reach(pointed)) not in self._stroke:
            self._stroke.add(area)
            self._paint(pointed)

    def _paint(self, pointed: Square) -> None:
        if target := self._target(pointed):
            cell, (me, opp, side) = 1 << self.game.cell_at(*target), self.position
            me = me & ~cell | cell * (self._brush == side)
            self._set(Position(me, opp & ~cell | cell * (self._brush == side.other), side))

    def _give_turn(self, side: Side) -> None:
        self._set(Position(self.position.discs(side), self.position.discs(side.other), side))

    def _copy(self) -> None:
        pygame.scrap.put_text(board_string(self.game, self.position))
        self.context.overlays.toast(_("The position is on the clipboard."))

    def _paste(self) -> None:
        read = partial(read_last_position, pygame.scrap.get_text(), self.game)
        self._pasting.submit(lambda _cancel: read(), lambda found: self._take_pasted(*found))

    def _take_pasted(self, game: Game, position: Position) -> None:
        self._choose_game(game)
        self._set(position)


def _problem_with(game: Game, position: Position) -> str:
    game.prepare()
    try:
        validate_position(game, position)
    except UserError as error:
        return str(error)[:1].upper() + str(error)[1:]
    return "" if game.legal_moves(position) else _("The game is over.")
