"""The review's list of moves, with its variations and comments, and the tools that change them."""

from functools import partial

import pygame

from othello_arena.analysis.review import SIGNS
from othello_arena.app.review import ReviewController
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _
from othello_arena.records.record import one_line
from othello_arena.ui import wording
from othello_arena.ui.boards.move_list import ROW_HEIGHT, draw_move, move_number
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Action, Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.games.grades import GRADES, grade_colour
from othello_arena.ui.screens.games.tree_rows import Row, TreeLayout

INDENT = 16
DEEPEST_INDENT = 8
MOVE_WIDTH = 96
TOOL_SIZE = 40
COMMENT_LENGTH = 2000
"""So much of a comment is shown. Only a file can bring a longer one, which is kept as it is."""


class MoveTree:
    def __init__(self, controller: ReviewController, view: BoardView, done: Action) -> None:
        """`done` takes the focus from the comment's field."""
        self._controller, self._view, self._done = controller, view, done
        self._scroll = Scroll()
        self._rows: list[Row] = []
        self._laid_out: object = None
        self._followed: object = None
        self._field, self._commented = TextField(), controller.study.root

    def draw(self, ui: Frame, room: Box) -> None:
        tools, room = room.cut_bottom(TOOL_SIZE, 6)
        view = room.cut_right(12)[1]
        view = view.cut_top(view.height // ROW_HEIGHT * ROW_HEIGHT)[0]
        self._lay_out(ui, view)
        if not self._rows:
            ui.text(_("No moves yet"), room, theme.BODY, theme.FAINT, CENTRE)
        for row, box in widgets.grid(ui, "moves", self._scroll, view, self._rows, 1, ROW_HEIGHT, 0):
            self._draw_row(ui, box, row)
        self._draw_tools(ui, tools)

    def _lay_out(self, ui: Frame, view: Box) -> None:
        controller = self._controller

        def width(depth: int) -> float:
            return view.width - _indent(depth) - 8

        def wrap(comment: str, depth: int) -> tuple[str, ...]:
            return ui.wrap(comment[:COMMENT_LENGTH], width(depth) - 8, theme.SMALL)

        if self._laid_out != (state := (controller.study.revision, view.width, ui.scale)):
            layout = TreeLayout(lambda depth: int(width(depth) // MOVE_WIDTH), wrap)
            self._laid_out, self._rows = state, list(layout.rows(controller.review.nodes))
        focus = controller.focus
        if self._followed != (followed := (focus, state)):
            at = next((at for at, row in enumerate(self._rows) if focus in row.nodes), 0)
            self._followed = followed
            self._scroll.offset = (at - (view.height / ROW_HEIGHT - 1) // 2) * ROW_HEIGHT

    def _draw_row(self, ui: Frame, box: Box, row: Row) -> None:
        if row.depth:
            ui.fill(box, theme.mix(theme.PANEL, theme.WELL, 0.6), 0)
        for depth in range(1, min(row.depth, DEEPEST_INDENT) + 1):
            gap = 6 * (row.starts and depth == row.depth)
            line = Box(box.x + _indent(depth) - 6, box.y + gap, 2, box.height - gap)
            ui.fill(line, theme.mix(theme.LINE, theme.FAINT, 0.5), 0)
        rest = box.cut_left(_indent(row.depth))[1]
        ui.name(row.words, rest.inset(8, 0), theme.SMALL, theme.mix(theme.MUTED, theme.GOOD, 0.5))
        for node in row.nodes:
            if row.depth:
                cell, rest = rest.cut_left(MOVE_WIDTH)
                self._draw_variation_move(ui, cell, node)
            else:
                self._draw_game_move(ui, box.columns(2, 4)[node.position.side.other], node)

    def _declare(self, ui: Frame, key: str, cell: Box, node: GameNode) -> bool:
        """Make a move clickable, and return whether it is the one in question."""
        controller = self._controller
        ui.declare(Control(key, cell, partial(controller.go_to_move, node), focusable=False))
        current = node is controller.focus
        if current or ui.controls.hovered == key:
            ui.fill(cell.inset(0, 1), theme.RAISED, 8)
        if current:
            ui.outline(cell.inset(0, 1), theme.FAINT, 8)
        return current

    def _draw_game_move(self, ui: Frame, cell: Box, node: GameNode) -> None:
        current = self._declare(ui, f"move {node.ply - 1}", cell, node)
        moves, first = node.moves, node.root.position.side
        rest = draw_move(ui, cell, self._view, moves, node.ply - 1, first, current)
        reviewed = self._controller.review.move_reviews.get(node)
        if reviewed and reviewed.grade in SIGNS:
            words = f"{_(GRADES[reviewed.grade])} {SIGNS[reviewed.grade]}"
            ui.text(words, rest, theme.LABEL, grade_colour(reviewed.grade))
        else:
            ui.text(self._controller.study.marks.get(node, ""), rest, theme.LABEL, theme.MUTED)

    def _draw_variation_move(self, ui: Frame, cell: Box, node: GameNode) -> None:
        controller, moves = self._controller, node.moves
        key = "variation " + "".join(map(controller.game.move_name, moves))
        current = self._declare(ui, key, cell, node)
        number, rest = cell.cut_left(26)
        dot, label = rest.cut_left(20)
        self._view.draw_sample(ui, node.position.side.other, dot.centre, 8)
        count = move_number(controller.game, moves, node.ply - 1, node.root.position.side)
        ui.text(count, number, theme.SMALL, theme.FAINT, RIGHT)
        sign, ink = controller.study.marks.get(node, ""), theme.ACCENT if current else theme.TEXT
        if (reviewed := controller.review.move_reviews.get(node)) and reviewed.grade in SIGNS:
            sign, ink = SIGNS[reviewed.grade], grade_colour(reviewed.grade)
        ui.name(wording.move_word(controller.game, moves[-1]) + sign, label, theme.LABEL, ink)

    def _draw_tools(self, ui: Frame, row: Box) -> None:
        controller, study, focus = self._controller, self._controller.study, self._controller.focus
        promote = controller.promote if study.promotable(focus) else None
        delete = None if study.is_fixed(focus) else controller.delete
        undo = controller.undo if study.can_undo else None
        tools = (
            ("promote", _("Promote this variation"), promote, "promote", pygame.K_p),
            ("delete", _("Delete from this move on"), delete, "trash", pygame.K_DELETE),
            ("undo", _("Undo the last promotion or deletion"), undo, "undo", pygame.K_z),
        )
        buttons, field = row.cut_right(len(tools) * (TOOL_SIZE + 6) - 6, 6)
        self._draw_comment(ui, field)
        for (key, about, action, icon, letter), box in zip(
            tools, buttons.columns(len(tools), 6), strict=True
        ):
            widgets.button(ui, key, box, "", action, icon)
            ui.explain(box, about, key)
            ui.controls.shortcut(letter, action)
        ui.controls.shortcut(pygame.K_BACKSPACE, delete)
        ui.controls.shortcut(pygame.K_z, None if ui.caret else undo, command=True)

    def _draw_comment(self, ui: Frame, box: Box) -> None:
        """What is typed is the comment at once, so there is nothing to confirm and none to lose."""
        controller, focus = self._controller, self._controller.focus
        if len(focus.comment) > COMMENT_LENGTH:
            return
        if focus is not self._commented or ui.controls.focused != "comment":
            self._commented = focus
            self._field = TextField(focus.comment, COMMENT_LENGTH, selects=False)
        if focus.move is None:
            prompt = _("Comment on this position")
        else:
            prompt = _("Comment on {move}").format(move=self._view.move_phrase(focus.move))

        def keep(text: str) -> None:
            controller.study.comment(focus, one_line(text))

        self._field.draw(ui, "comment", box, self._done, prompt=prompt, changed=keep)
        ui.controls.shortcut(pygame.K_c, partial(setattr, ui.controls, "focused", "comment"))


def _indent(depth: int) -> float:
    return INDENT * min(depth, DEEPEST_INDENT)
