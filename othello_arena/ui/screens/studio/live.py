"""The live panel: a run's figures, curves and play, as it learns."""

import math

from othello_arena.i18n import _
from othello_arena.learning.training.goal import missed_goal
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.screens.studio import live_charts, live_slow
from othello_arena.ui.screens.studio.discoveries import LINE_HEIGHT, DiscoveryPanel
from othello_arena.ui.screens.studio.live_bar import LiveBar
from othello_arena.ui.screens.studio.live_board import LiveBoard
from othello_arena.ui.screens.studio.live_figures import draw_figures

FIGURES_HEIGHT = 104
METRICS_HEIGHT = 196


class LiveScreen(Screen):
    first_focus = "play now"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        training = context.training
        assert training, "the live panel needs a run"
        self._training, self._config = training, training.config
        self._rating = live_charts.RatingPanel(context)
        self._discoveries = DiscoveryPanel()
        self.board = LiveBoard(context, training)
        self._bar = LiveBar(context, training)

    def leave(self) -> None:
        self.board.close()
        self._training.cancel_when_saved()

    def update(self, now: float) -> float:
        slow = self._training.slowed
        due = slow.update(now, self._training.progress) if slow else math.inf
        return due if self._shows_trace else min(due, self.board.update(now))

    @property
    def _shows_trace(self) -> bool:
        slow = self._training.slowed
        return bool(slow and slow.begun and self._training.progress.trace)

    def draw(self, ui: Frame) -> None:
        progress = self._training.progress
        bar, page = ui.page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        back, bar = bar.cut_left(bar.height, theme.GAP)
        self.back_button(ui, back)
        self._bar.draw(ui, bar, progress)
        if progress.problem:
            page = self._draw_problem(ui, page, progress, progress.problem)
        elif progress.notice:
            height = widgets.note_height(ui, progress.notice, page.width)
            note, page = page.cut_top(height, theme.GAP)
            widgets.note(ui, note, progress.notice)
        elif self._fell_short(progress):
            words = _("Its time ran out before it reached its goal. It can train more.")
            note, page = page.cut_top(widgets.note_height(ui, words, page.width), theme.GAP)
            widgets.note(ui, note, words)
        slow = self._training.slowed
        if slow:
            row, page = page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
            live_slow.draw_speed(ui, row, slow, progress)
        if slow and self._shows_trace:
            live_slow.draw_trace(ui, page, self._config.game, slow, progress)
        else:
            self._draw_overview(ui, page, progress)

    def _fell_short(self, progress: Progress) -> bool:
        ended = progress.stage is Stage.FINISHED and not self._training.stopping
        return bool(ended and progress.info and missed_goal(progress.info) is not None)

    def _draw_overview(self, ui: Frame, page: Box, progress: Progress) -> None:
        aside, main = page.cut_right((ui.page.height - 80) / 2 - 32, theme.GAP)
        if not self._training.slowed:
            figures, main = main.cut_top(FIGURES_HEIGHT, theme.GAP)
            draw_figures(ui, figures, self._training)
        row, main = main.cut_bottom(METRICS_HEIGHT, theme.GAP)
        charts = self._config.method.charts_for(progress.metrics)
        panels = row.columns(max(len(charts), 2) if charts else 1, theme.GAP)
        if len(panels) > len(charts):
            self._discoveries.draw(ui, panels.pop(0), progress.info)
        elif progress.info and progress.info.discoveries:
            line, main = main.cut_bottom(LINE_HEIGHT, theme.GAP)
            self._discoveries.draw_line(ui, line, progress.info)
        for chart, panel in zip(charts, panels, strict=True):
            live_charts.draw_metric(ui, panel, chart, self._training)
        self._rating.draw(ui, main, progress)
        board, heatmap = aside.rows(2, theme.GAP)
        self.board.draw(ui, board, progress)
        live_charts.draw_heatmap(ui, heatmap, self._config.game, progress)

    def _draw_problem(self, ui: Frame, page: Box, progress: Progress, problem: str) -> Box:
        """Draw the problem as a note, and return the page below it."""
        can_retry = progress.stage is not Stage.FAILED
        width = page.width - (200 if can_retry else 0)
        height = max(theme.CONTROL_HEIGHT, widgets.note_height(ui, problem, width))
        row, page = page.cut_top(height, theme.GAP)
        note, button = row.cut_left(width, theme.GAP)
        widgets.note(ui, note, problem, theme.BAD)
        if can_retry:
            save = self._training.runner.save
            widgets.button(ui, "try again", button, _("Try again"), save, "again", "primary")
        return page
