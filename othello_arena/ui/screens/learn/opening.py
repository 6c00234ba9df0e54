"""Drilling one opening against the book."""

from functools import partial

from othello_arena.app.courses import OpeningController
from othello_arena.app.exercise import Run
from othello_arena.coach.opening_names import Opening, last_opening
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn.exercise import ExerciseScreen


class OpeningScreen(ExerciseScreen[OpeningController]):
    heading_height = 136

    def __init__(self, context: AppContext, game: Game, opening: Opening, side: Side) -> None:
        controller = OpeningController(context.tasks, context.practice, game, opening, side)
        super().__init__(context, controller)

    def _title(self) -> str:
        return self.controller.opening.name

    def _draw_heading(self, ui: Frame, room: Box, run: Run) -> None:
        controller, node = self.controller, run.playback.node
        length, reached = len(controller.opening.moves), min(node.ply, run.turn.ply)
        top, room = room.cut_top(24, 8)
        count, name = top.cut_right(72, 8)
        here = last_opening(self.game, (one.position for one in node.path[: reached + 1]))
        ui.name(here.name if here else _("Starting position"), name, theme.STRONG)
        ui.text(f"{min(reached, length)} / {length}", count, theme.LABEL, theme.MUTED, RIGHT)
        share = ui.glide("line", min(reached / length, 1), 0.3)
        widgets.meter(ui, room.cut_top(8)[0], share, theme.GOOD if share == 1 else None)
        row = room.cut_bottom(44)[0]
        widgets.choice(ui, "side", row, side_titles(self.game), controller.side, controller.start)

    def _task(self, run: Run) -> tuple[str, str]:
        if run.turn.ply < len(self.controller.opening.moves):
            return _("Your move"), _("Play the opening's line from memory.")
        return _("Your move"), _("The named line is over. Play sound moves until the book ends.")

    def _ending(self, run: Run) -> tuple[str, str]:
        if run.result == "solved":
            return _("You know this one!"), _("You have reached the end of the book.")
        return _("End of the book"), _("Play it through with no slip or hint to earn its tick.")

    def _footnote(self, run: Run) -> tuple[str, str]:
        if run.over:
            return _("The line"), " ".join(map(self.game.move_name, self.controller.opening.moves))
        return _("Any orientation"), _("A line that is turned or mirrored is the same opening.")

    def _onward(self, run: Run) -> tuple[widgets.Button, widgets.Button]:
        play_on = routes.Challenge(self.game, self.game.start, tuple(run.turn.moves))
        again = partial(self.controller.start, self.controller.side)
        return (
            ("review", _("Play on"), self.context.link(play_on), "play"),
            ("next", _("Once more"), again, "again"),
        )


def side_titles(game: Game) -> dict[Side, str]:
    return {side: _("As {side}").format(side=_(game.side_names[side])) for side in Side}
