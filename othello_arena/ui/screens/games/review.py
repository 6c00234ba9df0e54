"""The review screen: a game with a grade and a reason for every move, and variations to try."""

import math
from functools import partial

from othello_arena.app.grader import Grader
from othello_arena.app.playback import Playback
from othello_arena.app.review import ReviewController, load_review
from othello_arena.app.study import Study
from othello_arena.app.tasks import TaskSlot
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Move
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.play.subject import Subject
from othello_arena.ui.boards import board_input, evaluation
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.reasons import draw_reason
from othello_arena.ui.boards.view import Marks
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games import review_graph
from othello_arena.ui.screens.games.review_column import ReviewColumn
from othello_arena.ui.screens.screen import SubScreen

COLUMN_WIDTH = 456
GRAPH_HEIGHT = 136


class ReviewScreen(SubScreen):
    first_focus = review_graph.KEY
    shows_training = False

    def __init__(self, context: AppContext, subject: Subject) -> None:
        super().__init__(context)
        self.subject, self.game = subject, subject.record.game
        self.controller: ReviewController | None = None
        """None until the rules are compiled and all that is stored of the game is read."""
        self.view = view_of(self.game, subject.record.start, labelled=True)
        self._input = board_input.BoardInput(self.view)
        self._column: ReviewColumn | None = None
        self._loading = TaskSlot(context.tasks)

    def enter(self) -> None:
        if self.controller:
            self.controller.open()
        else:
            load = partial(load_review, self.context.tasks, self.context.library.analyses)
            self._loading.submit(lambda _cancel: load(self.subject), self._begin)

    def leave(self) -> None:
        self._loading.cancel()
        if self.controller:
            self.controller.close()

    def update(self, now: float) -> float:
        return self.controller.update(now) if self.controller else math.inf

    def _begin(self, loaded: tuple[Study, Grader]) -> None:
        context = self.context

        def may_deepen() -> bool:
            busy = context.active_training or context.tournaments.running
            return not (busy or context.library.compiling)

        practise = context.practice.add_review
        self.controller = ReviewController(context.tasks, *loaded, practise, may_deepen)
        self._column = ReviewColumn(context, self.controller, self.view)
        self.controller.open()

    def draw(self, ui: Frame) -> None:
        controller, page = self.controller, ui.page
        page = page.centred(min(page.width, page.height + COLUMN_WIDTH), page.height)
        column, stage = page.cut_right(COLUMN_WIDTH, theme.PAD)
        graph, stage = stage.cut_bottom(GRAPH_HEIGHT, 12)
        outline = self.view.fit(ui, stage.cut_left(evaluation.BAR_ROOM)[1])
        back = Box(column.x, column.y, theme.CONTROL_HEIGHT, theme.CONTROL_HEIGHT)
        if controller is None or self._column is None:
            self.view.draw(ui)
            self.back_button(ui, back)
            widgets.waiting(ui, column, _("Preparing"))
            return
        if controller.playback:
            ui.declare(Control(board_input.KEY, outline, controller.end_playback))
            self._draw_playback(ui, controller.playback, controller.shown_reason)
        else:
            self._draw_board(ui, outline, controller, self._column)
        evaluation.draw_bar(ui, self.view, outline, controller.score)
        at = controller.fork.ply
        review_graph.draw_graph(ui, graph, controller.review, self.view, at, controller.go_to_ply)
        self.back_button(ui, back)
        self._column.draw(ui, column)

    def _draw_board(
        self, ui: Frame, outline: Box, controller: ReviewController, column: ReviewColumn
    ) -> None:
        view, node, focus = self.view, controller.node, controller.focus
        view.follow(node, None if ui.reduced_motion else ui.now)
        coming = focus.move if focus.parent is node else None
        marks = Marks(
            node.position.side,
            winning=view.squares(controller.winning_cells),
            labels=evaluation.engine_labels(view, node.position, controller.move_scores),
            played=None if coming is None or coming == PASS else self.game.locate(coming),
        )
        self._input.draw(ui, outline, marks, controller.choices, partial(self._play, controller))
        if (reason := column.card.reason) and ui.reached(view.settles_at):
            is_made = focus is node and reason.line[:1] == (node.move,) and reason.ply == 1
            draw_reason(ui, view, reason, int(is_made))

    def _draw_playback(self, ui: Frame, playback: Playback, reason: Reason | None) -> None:
        view = self.view
        view.follow(playback.node, None if ui.reduced_motion else ui.now)
        view.draw(ui, Marks(winning=view.squares(self.game.winning_cells(playback.node.position))))
        if reason:
            draw_reason(ui, view, reason, playback.played)

    def _play(self, controller: ReviewController, move: Move) -> None:
        controller.play(move)
        if not self.context.window.ui.controls.by_keyboard:
            self.context.focus(review_graph.KEY)  # on the board, the arrows would move its cursor
