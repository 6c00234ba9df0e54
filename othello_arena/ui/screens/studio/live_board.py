"""The live panel's small board, on which the newest snapshot plays itself."""

import math

from othello_arena.app.exhibition import SnapshotExhibition
from othello_arena.app.training import TrainingController
from othello_arena.games.game import Move
from othello_arena.i18n import _
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.players.player import HasPolicy
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.spectator import draw_game
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio.live_charts import titled

COLD, HOT = (36, 30, 90), (255, 128, 220)  # like no disc and no board
SHADES = 10


class LiveBoard:
    def __init__(self, context: AppContext, training: TrainingController) -> None:
        self.exhibition: SnapshotExhibition | None = None
        """None until the run has a first snapshot."""
        self._context, self._training = context, training
        self._view = view_of(training.config.game)

    def close(self) -> None:
        if self.exhibition:
            self.exhibition.close()
        self.exhibition = None

    def update(self, now: float) -> float:
        context, training = self._context, self._training
        if (first := training.progress.player) is None:
            return math.inf
        if self.exhibition is None:
            self.exhibition = SnapshotExhibition(
                context.tasks,
                training.config.game,
                lambda: training.runner.progress.player or first,
                context.animation_seconds,
            )
        run_paused = training.progress.stage is Stage.PAUSED and not training.slowed
        self.exhibition.paused = run_paused or not context.window.in_front
        return self.exhibition.update(now)

    def draw(self, ui: Frame, panel: Box, progress: Progress) -> None:
        exhibition, has_policy = self.exhibition, isinstance(progress.player, HasPolicy)
        title = _("Its policy as it plays, in %") if has_policy else _("Playing itself now")
        current = exhibition.current if exhibition else None
        draw_game(ui, titled(ui, panel, title), self._view, current)
        if exhibition and has_policy:
            if exhibition.current.settled:
                _draw_policy(ui, self._view, exhibition.policy)
            ui.explain(panel, _("How likely the network is to pick each move, before any search."))


def _draw_policy(ui: Frame, view: BoardView, policy: dict[Move, float]) -> None:
    style = theme.Style(min(view.pitch * 0.4, theme.STRONG.size), bold=True)
    for move, chance in policy.items():
        heat = round(SHADES * chance**0.5) / SHADES
        cell = view.cell(view.game.locate(move))
        ui.circle(cell.centre, view.pitch * 0.9, theme.mix(COLD, HOT, heat))
        ink = theme.BLACK if heat > 0.65 else theme.WHITE
        ui.text(f"{100 * chance:.0f}", cell.inset(-4), style, ink, CENTRE)
