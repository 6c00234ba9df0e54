"""Each player's card in a review: name, discs, accuracy, and how many faults of each grade."""

from functools import partial

from othello_arena.analysis.review import SIGNS
from othello_arena.app.review import ReviewController
from othello_arena.coach.accuracy import accuracy
from othello_arena.games.game import Position, Side
from othello_arena.i18n import _
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.games.grades import GRADES, grade_colour

HEIGHT = 96


class PlayerCards:
    def __init__(self, controller: ReviewController, view: BoardView) -> None:
        self._controller, self._view = controller, view
        self._accuracies: list[float | None] = [None, None]
        self._measured: object = None

    def draw(self, ui: Frame, row: Box, position: Position) -> None:
        review = self._controller.review
        if review.done and self._measured is not review.nodes:
            self._measured = review.nodes
            self._accuracies = [accuracy(review, side) for side in Side]
        for side, card in zip(Side, row.columns(2, 8), strict=True):
            ui.panel(card)
            upper, room = card.inset(12, 8).cut_top(28)
            middle, lower = room.cut_top(24, 2)
            self._draw_name(ui, upper, side, position)
            self._draw_accuracy(ui, middle, self._accuracies[side])
            self._draw_faults(ui, lower, side)

    def _draw_name(self, ui: Frame, row: Box, side: Side, position: Position) -> None:
        controller, game = self._controller, self._controller.game
        disc, row = row.cut_left(20, 8)
        self._view.draw_sample(ui, side, disc.centre, 18)
        if game.scores_in_discs:
            count, row = row.cut_right(40, 4)
            ui.text(str(position.discs(side).bit_count()), count, theme.COUNT, align=RIGHT)
        ink = theme.ACCENT if side == controller.study.user_side else theme.TEXT
        ui.name(controller.record.names[side] or _(game.side_names[side]), row, theme.STRONG, ink)

    def _draw_accuracy(self, ui: Frame, row: Box, percent: float | None) -> None:
        label, rest = row.cut_left(ui.width_of(_("Accuracy"), theme.SMALL), 8)
        number, bar = rest.cut_right(48, 4)
        ui.text(_("Accuracy"), label, theme.SMALL, theme.MUTED)
        widgets.meter(ui, bar.centred(bar.width, 6), (percent or 0) / 100, theme.GOOD)
        ui.text("–" if percent is None else f"{percent:.0f}%", number, theme.LABEL, align=RIGHT)
        ui.explain(row, _("How close the moves came to the best ones. Forced moves do not count."))

    def _draw_faults(self, ui: Frame, row: Box, side: Side) -> None:
        """A click goes to the side's next move of that grade."""
        controller = self._controller
        flagged = controller.review.flagged_moves(side)
        for (grade, sign), box in zip(SIGNS.items(), row.columns(3, 6), strict=True):
            plies, key = [ply for ply in flagged if flagged[ply].grade is grade], f"{sign} {side}"
            if plies:
                ply = next((ply for ply in plies if ply > controller.node.ply), plies[0])
                ui.declare(Control(key, box, partial(controller.go_to_ply, ply), focusable=False))
            colour = grade_colour(grade) if plies else theme.FAINT
            ui.fill(box, theme.mix(theme.PANEL, colour, 0.14 + 0.12 * ui.hover(key)), 8)
            ui.text(f"{sign} {len(plies)}", box, theme.LABEL, colour, CENTRE)
            ui.explain(box, f"{_(GRADES[grade])}: {len(plies)}")
