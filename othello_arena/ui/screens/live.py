"""The live panel: a run's figures, curves and play, as it learns."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame

from othello_arena.arena.sitting import Sitting
from othello_arena.games.game import Side
from othello_arena.i18n import _
from othello_arena.learning.runner import Progress, Stage
from othello_arena.players.player import Player
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.exhibition import Exhibition
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.kit.widgets import Button
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens import live_charts
from othello_arena.ui.screens.screen import Screen
from othello_arena.ui.table import view_of
from othello_arena.ui.training import Training

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

FIGURES_HEIGHT = 104
METRICS_HEIGHT = 184


class LiveScreen(Screen):
    first_focus = "play now"

    def __init__(self, shell: "Shell", training: Training) -> None:
        super().__init__(shell)
        self._training, self._plan = training, training.plan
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
        aside, main = page.cut_right((ui.page.height - 80) / 2 - 32, theme.GAP)
        figures, main = main.cut_top(FIGURES_HEIGHT, theme.GAP)
        self._draw_figures(ui, figures, progress)
        if charts := self._plan.method.charts:
            row, main = main.cut_bottom(METRICS_HEIGHT, theme.GAP)
            for chart, panel in zip(charts, row.columns(len(charts), theme.GAP), strict=True):
                live_charts.draw_metric(ui, panel, chart, self._training)
        shelf = self.shell.library.shelf(self._plan.game)
        live_charts.draw_rating(ui, main, progress, shelf.opponents.values() if shelf else ())
        board, picture = aside.rows(2, theme.GAP)
        self._draw_board(ui, live_charts.titled(ui, board, _("Playing itself now")), progress)
        live_charts.draw_picture(ui, picture, self._plan.game, progress.picture)
        if self._play_after_saves is not None:
            if progress.saves > self._play_after_saves or not (
                self._training.active or progress.problem
            ):
                self._play()
            elif progress.problem:
                self._play_after_saves = None

    def _status(self, stage: Stage) -> str:
        if self._training.stopping and stage in (Stage.PREPARING, Stage.RUNNING, Stage.PAUSED):
            return _("Saving…")
        return {
            Stage.PREPARING: _("Preparing"),
            Stage.RUNNING: _("Learning"),
            Stage.PAUSED: _("Paused"),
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
            widgets.button(
                ui, key, box, label, action, icon, "primary" if key == "play now" else "plain"
            )
        portrait, words = bar.cut_left(bar.height, 12)
        draw_portrait(ui, portrait, self._plan.name)
        name, summary = words.rows(2)
        ui.text(self._plan.name, name, theme.STRONG)
        parts = (self._status(progress.stage), _(self._plan.method.title), _(self._plan.game.title))
        ui.text("  ·  ".join(parts), summary, theme.SMALL, theme.MUTED)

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
                pausing = ("pause", _("Resume"), runner.resume, "play")
            ui.controls.shortcut(pygame.K_p, pausing[2])
            buttons = [
                pausing,
                ("stop", _("Stop and keep"), training.stop if going else None, "stop"),
            ]
        else:
            more = self._train_more if progress.saves and stage is Stage.FINISHED else None
            buttons = [
                ("another", _("Train another"), self.shell.open_train, "plus"),
                ("more", _("Train more"), more, "grow"),
            ]
        waiting = self._play_after_saves is not None
        play = self._ask_to_play if progress.saves and not waiting else None
        return [*buttons, ("play now", _("Play it now"), play, "busy" if waiting else "play")]

    def _train_more(self) -> None:
        info = self._training.progress.info
        seconds = None if info and info.interrupted else self._plan.seconds
        self.shell.train(replace(self._plan, seconds=seconds, preset=None, changes={}, resume=True))

    def _ask_to_play(self) -> None:
        if self.shell.library.unfinished:
            question = Dialog(
                _("New game"), _(wording.DISPLACES), _("Start game"), self._save_and_play
            )
            self.shell.overlays.show(question)
        else:
            self._save_and_play()

    def _save_and_play(self) -> None:
        """The newest snapshot is saved first, since a game loads its players by name."""
        training = self._training
        if training.progress.stage is Stage.RUNNING and not training.progress.problem:
            self._play_after_saves = training.runner.progress.saves
            training.runner.save()
        else:
            self._play()

    def _play(self) -> None:
        seats = (HUMAN, self._plan.name)
        self.shell.prefer(game=self._plan.game.id, seats=seats)
        self.shell.open_board(Sitting(self._plan.game, seats))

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
            ui, room, self.shell.window.in_front and progress.stage is not Stage.PAUSED
        )

    def _newest(self, first: Player, _side: Side) -> Player:
        return self._training.runner.progress.player or first
