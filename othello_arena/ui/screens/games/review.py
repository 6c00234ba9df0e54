"""The review screen: a game with a grade for every move, and variations to try."""

from collections import Counter
from functools import partial

import pygame

from othello_arena.analysis.review import Grade, Review
from othello_arena.app.review import ReviewController
from othello_arena.games.game import Move, Side
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.play.subject import Subject
from othello_arena.ui import routes
from othello_arena.ui.boards import evaluation
from othello_arena.ui.boards.board_input import BoardInput
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.move_list import MoveListView
from othello_arena.ui.boards.view import Marks
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games import review_graph
from othello_arena.ui.screens.games.review_comment import GRADES, draw_comment
from othello_arena.ui.screens.games.review_graph import grade_colour
from othello_arena.ui.screens.games.review_variations import VariationList
from othello_arena.ui.screens.screen import SubScreen

COLUMN_WIDTH = 456
GRAPH_HEIGHT = 128
GAP = 12
SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


class ReviewScreen(SubScreen):
    first_focus = review_graph.KEY
    shows_training = False

    def __init__(self, context: AppContext, subject: Subject) -> None:
        super().__init__(context)
        record = subject.record
        self.record, self.game = record, record.game
        self.controller = ReviewController(context.tasks, context.library.analyses, subject)
        self.view = view_of(self.game, record.start, labelled=True)
        self._input = BoardInput(self.view)
        self._moves = MoveListView(self.view, record.start.side)
        self._variations = VariationList(context.overlays, self.controller)

    def enter(self) -> None:
        self.controller.open()

    def leave(self) -> None:
        self.controller.close()

    def draw(self, ui: Frame) -> None:
        controller, page = self.controller, ui.page
        page = page.centred(min(page.width, page.height + COLUMN_WIDTH), page.height)
        column, stage = page.cut_right(COLUMN_WIDTH, theme.PAD)
        graph, stage = stage.cut_bottom(GRAPH_HEIGHT, GAP)
        self._draw_board(ui, stage)
        bar, column = column.cut_top(theme.CONTROL_HEIGHT, GAP)
        self._draw_bar(ui, bar)
        if (review := controller.review) is None:
            widgets.waiting(ui, column, _("Preparing"))
            return
        at = (controller.variation.start if controller.variation else controller.node).ply
        review_graph.draw_graph(ui, graph, review, self.view, at, controller.go_to_ply)
        players, column = column.cut_top(84, GAP)
        for side, card in zip(Side, players.columns(2, GAP), strict=True):
            self._draw_player(ui, card, review, side)
        comment, column = column.cut_top(192, GAP)
        draw_comment(ui, comment, self.view, controller, review)
        again, column = column.cut_bottom(theme.CONTROL_HEIGHT, GAP)
        steps, column = column.cut_bottom(theme.CONTROL_HEIGHT, GAP)
        self._draw_lines(ui, column, review, at)
        self._draw_steps(ui, steps, review)
        try_again = self._try_again if controller.choices else None
        widgets.button(ui, "again", again, _("Try again from here"), try_again, "play", "primary")
        ui.controls.shortcut(pygame.K_a, try_again)

    def _draw_lines(self, ui: Frame, panel: Box, review: Review, at: int) -> None:
        """Draw the game's moves, or its variations."""
        ui.panel(panel)
        room = self._variations.draw(ui, panel)
        if room is None:
            return
        remarks = {
            ply: (
                f"{_(GRADES[reviewed.grade])} {SIGNS[reviewed.grade]}",
                grade_colour(reviewed.grade),
            )
            for ply, reviewed in review.flagged_moves().items()
        }
        room = room.inset(0, GAP).cut_right(20)[1].cut_left(4)[1]
        self._moves.draw(ui, room, self.record.moves, at, remarks, self.controller.go_to_ply)

    def _draw_board(self, ui: Frame, stage: Box) -> None:
        controller, view, position = self.controller, self.view, self.controller.node.position
        view.follow(controller.node, None if ui.reduced_motion else ui.now)
        outline = view.fit(ui, stage.cut_left(evaluation.BAR_ROOM)[1])
        played = reviewed.move if (reviewed := controller.move_review) else PASS
        marks = Marks(
            position.side,
            winning=view.squares(controller.winning_cells),
            labels=evaluation.engine_labels(view, position, controller.analysis.move_scores),
            played=None if played == PASS else self.game.locate(played),
        )
        self._input.draw(ui, outline, marks, controller.choices, self._play)
        evaluation.draw_bar(ui, view, outline, controller.score)

    def _play(self, move: Move) -> None:
        self.controller.play(move)
        controls = self.context.window.ui.controls
        if not controls.by_keyboard:  # on the board, the arrows would move its cursor
            controls.focused = review_graph.KEY

    def _draw_bar(self, ui: Frame, bar: Box) -> None:
        files = self.context.game_files
        shown = self.controller.shown
        copy, save = partial(files.copy, shown), partial(files.save, lambda: [shown])
        back, middle, right = bar.columns(3, GAP)
        self.back_button(ui, back, _("Back"))
        widgets.button(ui, "copy", middle, _("Copy"), copy, "copy")
        widgets.button(ui, "save", right, _("Save"), save, "export")
        ui.controls.shortcut(pygame.K_c, copy, command=True)
        ui.controls.shortcut(pygame.K_s, save, command=True)

    def _draw_player(self, ui: Frame, card: Box, review: Review, side: Side) -> None:
        ui.panel(card)
        upper, lower = card.inset(theme.GAP, GAP).rows(2, 4)
        disc, name = upper.cut_left(20, 10)
        self.view.draw_sample(ui, side, disc.centre, 20)
        ui.name(self.record.names[side] or _(self.game.side_names[side]), name, theme.STRONG)
        counts = Counter(reviewed.grade for reviewed in review.flagged_moves(side).values())
        for (grade, sign), box in zip(SIGNS.items(), lower.columns(3, 6), strict=True):
            colour = grade_colour(grade) if counts[grade] else theme.FAINT
            ui.fill(box, theme.mix(theme.PANEL, colour, 0.14), 8)
            ui.text(f"{sign} {counts[grade]}", box, theme.LABEL, colour, CENTRE)
            ui.explain(box, f"{_(GRADES[grade])}: {counts[grade]}")

    def _draw_steps(self, ui: Frame, row: Box, review: Review) -> None:
        controller = self.controller

        def to_end() -> None:
            controller.step(len(controller.game.cells) * 2)

        def jump(ply: int | None) -> Action | None:
            return None if ply is None else partial(controller.go_to_ply, ply)

        steps = {
            "first": (pygame.K_HOME, jump(0)),
            "back": (pygame.K_LEFT, partial(controller.step, -1)),
            "forward": (pygame.K_RIGHT, partial(controller.step, 1)),
            "last": (pygame.K_END, jump(len(self.record.moves)) if self.record.moves else to_end),
        }
        turning, row = row.cut_right(184, 8)
        for (icon, (key, action)), box in zip(steps.items(), row.columns(4, 8), strict=True):
            widgets.button(ui, f"step {icon}", box, "", action, icon)
            ui.controls.shortcut(key, action)
        to_turning_point = jump(review.turning_point)
        widgets.button(ui, "turning point", turning, _("Turning point"), to_turning_point, "flag")
        ui.explain(turning, _("The move on which the game was lost."), "turning point")
        ui.controls.shortcut(pygame.K_t, to_turning_point)
        flagged, here = review.flagged_moves(), controller.node.ply
        earlier = max((ply for ply in flagged if ply < here), default=None)
        later = min((ply for ply in flagged if ply > here), default=None)
        ui.controls.shortcut(pygame.K_PAGEUP, jump(earlier))
        ui.controls.shortcut(pygame.K_PAGEDOWN, jump(later))

    def _try_again(self) -> None:
        moves = tuple(self.controller.node.moves)
        self.context.navigate(routes.Challenge(self.game, self.record.start, moves))
