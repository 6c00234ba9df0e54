"""The live panel: a run's figures, curves and play, as it learns."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from othello_arena.games.game import Side
from othello_arena.i18n import N_, _
from othello_arena.learning.runner import Progress, Stage
from othello_arena.learning.trace import Breeding
from othello_arena.players.player import Player
from othello_arena.ui import wording
from othello_arena.ui.boards.exhibition import Exhibition
from othello_arena.ui.boards.table import view_of
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.widgets import Button
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.play.rival import sit_down, unless_it_displaces
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.screens.studio import growth, live_charts
from othello_arena.ui.screens.studio.live_breeding import draw_breeding
from othello_arena.ui.screens.studio.live_update import draw_update
from othello_arena.ui.slow_motion import BY_HAND, SlowMotion
from othello_arena.ui.training import Training

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

FIGURES_HEIGHT = 104
METRICS_HEIGHT = 196
SPEEDS = {BY_HAND: N_("Step by step"), 2.5: N_("Slow"), 0.8: N_("Normal"), 0.1: N_("Fast")}
"""Seconds a scene, in slow motion."""


class LiveScreen(Screen):
    first_focus = "play now"

    def __init__(self, shell: "Shell", training: Training) -> None:
        super().__init__(shell)
        self._training, self._plan = training, training.plan
        self._rating = live_charts.RatingPanel(shell)
        self._exhibition: Exhibition | None = None
        self._play_after_saves: int | None = None

    def leave(self) -> None:
        if self._exhibition:
            self._exhibition.close()

    def draw(self, ui: Frame) -> None:
        progress = self._training.read(ui)
        bar, page = ui.page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        self._draw_bar(ui, bar, progress)
        if progress.problem:
            page = self._draw_problem(ui, page, progress, progress.problem)
        slow = self._slow_motion
        if slow:
            slow.advance(ui, progress)
            row, page = page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
            self._draw_speed(ui, row, slow, progress)
        if slow and slow.begun and progress.trace:
            self._draw_trace(ui, page, slow, progress)
        else:
            self._draw_overview(ui, page, progress)
        if self._play_after_saves is not None:
            if progress.saves > self._play_after_saves or not (
                self._training.active or progress.problem
            ):
                self._play()
            elif progress.problem:
                self._play_after_saves = None

    @property
    def _slow_motion(self) -> SlowMotion | None:
        training = self._training
        return training.slow_motion if training.active and not training.stopping else None

    def _draw_speed(self, ui: Frame, row: Box, slow: SlowMotion, progress: Progress) -> None:
        speeds, row = row.cut_left(440, 8)
        back, row = row.cut_left(row.height, 8)
        step, row = row.cut_left(widgets.button_width(ui, _("Next step")), theme.GAP)
        titles = {seconds: _(title) for seconds, title in SPEEDS.items()}
        choose = partial(setattr, slow, "seconds_a_scene")
        widgets.choice(ui, "speed", speeds, titles, slow.seconds_a_scene, choose)
        widgets.button(ui, "step back", back, "", slow.back if slow.scene else None, "back")
        widgets.button(ui, "step", step, _("Next step"), slow.next, "step", "primary")
        ui.controls.shortcut(pygame.K_PERIOD, slow.next)
        ui.controls.shortcut(pygame.K_COMMA, slow.back)
        if info := progress.info:
            figures = (
                growth.games_played(info),
                f"{_('Rating')} {wording.rating(info.rating)}",
            )
            ui.text("  ·  ".join(figures), row, theme.STRONG, theme.MUTED, RIGHT)

    def _draw_trace(self, ui: Frame, page: Box, slow: SlowMotion, progress: Progress) -> None:
        trace, rounds = progress.trace, progress.info.rounds if progress.info else 0
        if isinstance(story := trace[min(slow.scene, len(trace) - 1)], Breeding):
            draw_breeding(ui, page, story, rounds, slow.scene, slow.since)
        else:
            heading = _("Game {game:,}, update {update} of {updates}").format(
                game=rounds, update=slow.scene + 1, updates=len(trace)
            )
            draw_update(ui, page, self._plan.game, story, heading, slow.since)

    def _draw_overview(self, ui: Frame, page: Box, progress: Progress) -> None:
        aside, main = page.cut_right((ui.page.height - 80) / 2 - 32, theme.GAP)
        if not self._slow_motion:
            figures, main = main.cut_top(FIGURES_HEIGHT, theme.GAP)
            self._draw_figures(ui, figures, progress)
        if charts := self._plan.method.charts:
            row, main = main.cut_bottom(METRICS_HEIGHT, theme.GAP)
            for chart, panel in zip(charts, row.columns(len(charts), theme.GAP), strict=True):
                live_charts.draw_metric(ui, panel, chart, self._training)
        self._rating.draw(ui, main, progress)
        board, picture = aside.rows(2, theme.GAP)
        self._draw_board(ui, live_charts.titled(ui, board, _("Playing itself now")), progress)
        live_charts.draw_picture(ui, picture, self._plan.game, progress.picture)

    def _status(self, stage: Stage) -> str:
        if self._training.stopping and stage in (Stage.PREPARING, Stage.RUNNING, Stage.PAUSED):
            return _("Saving…")
        return {
            Stage.PREPARING: _("Preparing"),
            Stage.RUNNING: _("Learning"),
            Stage.PAUSED: _("Slow motion") if self._slow_motion else _("Paused"),
            Stage.UNSAVED: _("Not saved"),
            Stage.FINISHED: _("Saved") if self._training.progress.saves else _("Stopped"),
            Stage.FAILED: _("Stopped"),
        }[stage]

    def _draw_bar(self, ui: Frame, bar: Box, progress: Progress) -> None:
        back, bar = bar.cut_left(bar.height, theme.GAP)
        self.way_back(ui, back)
        buttons = self._buttons(ui, progress)
        widths = [widgets.button_width(ui, label) for _key, label, _action, _icon in buttons]
        row, bar = bar.cut_right(sum(widths) + 8 * (len(widths) - 1), theme.GAP)
        for (key, label, action, icon), width in zip(buttons, widths, strict=True):
            box, row = row.cut_left(width, 8)
            foremost = key == "play now" and not self._slow_motion
            widgets.button(ui, key, box, label, action, icon, "primary" if foremost else "plain")
        portrait, words = bar.cut_left(bar.height, 12)
        draw_portrait(ui, portrait, self._plan.name)
        name, summary = words.rows(2)
        ui.name(self._plan.name, name, theme.STRONG)
        parts = (self._status(progress.stage), _(self._plan.method.title), _(self._plan.game.title))
        fits = ui.width_of(" · ".join(parts), theme.SMALL) <= summary.width
        ui.text(" · ".join(parts if fits else parts[:2]), summary, theme.SMALL, theme.MUTED)

    def _buttons(self, ui: Frame, progress: Progress) -> list[Button]:
        training, stage = self._training, progress.stage
        runner, going = training.runner, not training.stopping and stage is not Stage.UNSAVED
        if training.active:
            pausing: Button = (
                "pause",
                _("Pause"),
                runner.pause if going and stage is Stage.RUNNING else None,
                "pause",
            )
            if going and stage is Stage.PAUSED:
                pausing = ("pause", _("Resume"), training.resume, "play")
            slowly: Button = (
                "slow",
                _("Slow motion"),
                training.slow_down if going else None,
                "search",
            )
            pace = [slowly, pausing]
            if self._slow_motion:
                pace = [("slow", _("Full speed"), training.resume, "last")]
            ui.controls.shortcut(pygame.K_p, pace[-1][2])
            buttons = [
                *pace,
                ("stop", _("Stop and keep"), training.stop if going else None, "stop"),
            ]
        else:
            more = self._train_more if progress.saves and stage is Stage.FINISHED else None
            buttons = [
                ("another", _("Train another"), self.shell.open_train, "plus"),
                ("slow", _("Slow motion"), more and partial(more, paused=True), "search"),
                ("more", _("Train more"), more, "grow"),
            ]
        waiting = self._play_after_saves is not None
        ask = partial(unless_it_displaces, self.shell, self._save_and_play)
        play = ask if progress.saves and not waiting else None
        return [*buttons, ("play now", _("Play it now"), play, "busy" if waiting else "play")]

    def _train_more(self, paused: bool = False) -> None:
        info = self._training.progress.info
        seconds = None if info and info.interrupted else self._plan.seconds
        self.shell.train(
            replace(
                self._plan, seconds=seconds, preset=None, changes={}, resume=True, paused=paused
            )
        )

    def _save_and_play(self) -> None:
        """The newest snapshot is saved first, since a game loads its players by name."""
        training = self._training
        learning = training.progress.stage is Stage.RUNNING or self._slow_motion
        if learning and not training.progress.problem:
            self._play_after_saves = training.runner.progress.saves
            training.runner.save()
        else:
            self._play()

    def _play(self) -> None:
        sit_down(self.shell, self._plan.game, self._plan.name)

    def _draw_problem(self, ui: Frame, page: Box, progress: Progress, problem: str) -> Box:
        """Returns the page below it."""
        can_retry = progress.stage is not Stage.FAILED
        width = page.width - (200 if can_retry else 0)
        height = max(theme.CONTROL_HEIGHT, widgets.note_height(ui, problem, width))
        row, page = page.cut_top(height, theme.GAP)
        note, button = row.cut_left(width, theme.GAP)
        widgets.note(ui, note, problem, theme.BAD)
        if can_retry:
            widgets.button(
                ui,
                "try again",
                button,
                _("Try again"),
                self._training.runner.save,
                "again",
                "primary",
            )
        return page

    def _draw_figures(self, ui: Frame, panel: Box, progress: Progress) -> None:
        ui.panel(panel)
        meter, room = panel.inset(20, 14).cut_bottom(6, 8)
        widgets.meter(ui, meter, progress.fraction)
        info = progress.info
        timing = (_("Time left"), wording.countdown(progress.seconds_left))
        if info and not self._training.active:
            timing = (_("Trained for"), wording.duration(info.seconds))
        figures = (
            (_("Rating"), wording.rating(info.rating if info else None)),
            (_("Games played"), wording.count(info.games if info else 0)),
            (_("Games a second"), wording.count(progress.games_a_second)),
            timing,
        )
        for index, ((label, value), box) in enumerate(
            zip(figures, room.columns(4, 8), strict=True)
        ):
            heading, box = box.cut_top(22)
            ui.text(label, heading, theme.LABEL, theme.MUTED)
            ui.text(value if info else "–", box, theme.TITLE, theme.TEXT if index else theme.ACCENT)

    def _draw_board(self, ui: Frame, room: Box, progress: Progress) -> None:
        if progress.player is None:
            view = view_of(self._plan.game)
            view.fit(ui, room)
            view.draw(ui)
            return
        if self._exhibition is None:
            newest = partial(self._newest, progress.player)
            self._exhibition = Exhibition(self.shell.tasks, self._plan.game, newest, labelled=False)
        self._exhibition.draw(
            ui,
            room,
            self.shell.window.in_front
            and bool(self._slow_motion or progress.stage is not Stage.PAUSED),
        )

    def _newest(self, first: Player, _side: Side) -> Player:
        return self._training.runner.progress.player or first
