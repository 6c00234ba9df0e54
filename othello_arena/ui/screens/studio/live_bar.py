"""The top of the live panel: who is learning, and all that can be done with the run."""

from dataclasses import replace
from functools import partial

import pygame

from othello_arena.app.training import TrainingController
from othello_arena.i18n import _
from othello_arena.learning.training.goal import missed_goal
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.widgets import Button
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.new_game import play_against


class LiveBar:
    def __init__(self, context: AppContext, training: TrainingController) -> None:
        self._context, self._training, self._config = context, training, training.config

    def draw(self, ui: Frame, bar: Box, progress: Progress) -> None:
        buttons = self._buttons(ui, progress)
        widths = [widgets.button_width(ui, label) for _key, label, _action, _icon in buttons]
        row, bar = bar.cut_right(sum(widths) + 8 * (len(widths) - 1), theme.GAP)
        for (key, label, action, icon), width in zip(buttons, widths, strict=True):
            box, row = row.cut_left(width, 8)
            primary = key == "play now" and not self._training.slowed
            widgets.button(ui, key, box, label, action, icon, "primary" if primary else "plain")
        portrait, words = bar.cut_left(bar.height, 12)
        draw_portrait(ui, portrait, self._context.library.trainee(self._training))
        name, summary = words.rows(2)
        ui.name(self._config.name, name, theme.STRONG)
        parts = (
            self._status(progress.stage),
            _(self._config.method.title),
            _(self._config.game.title),
        )
        fits = ui.width_of(" · ".join(parts), theme.SMALL) <= summary.width
        ui.text(" · ".join(parts if fits else parts[:2]), summary, theme.SMALL, theme.MUTED)

    def _status(self, stage: Stage) -> str:
        if self._training.stopping and stage in (Stage.PREPARING, Stage.RUNNING, Stage.PAUSED):
            return _("Saving…")
        return {
            Stage.PREPARING: _("Preparing"),
            Stage.RUNNING: _("Learning"),
            Stage.PAUSED: _("Slow motion") if self._training.slowed else _("Paused"),
            Stage.UNSAVED: _("Not saved"),
            Stage.FINISHED: _("Saved") if self._training.progress.saves else _("Stopped"),
            Stage.FAILED: _("Stopped"),
        }[stage]

    def _buttons(self, ui: Frame, progress: Progress) -> list[Button]:
        buttons = (
            self._running(ui, progress.stage) if self._training.active else self._ended(progress)
        )
        waiting = self._training.awaits_save
        play = self._save_and_play if progress.saves and not waiting else None
        return [*buttons, ("play now", _("Play it now"), play, "busy" if waiting else "play")]

    def _running(self, ui: Frame, stage: Stage) -> list[Button]:
        training = self._training
        going = not training.stopping and stage is not Stage.UNSAVED
        paused = going and stage is Stage.PAUSED
        label, icon = wording.pause_or_resume(paused)
        pause = training.runner.pause if going and stage is Stage.RUNNING else None
        pace: list[Button] = [
            ("slow", _("Slow motion"), training.slow_down if going else None, "search"),
            ("pause", label, training.resume if paused else pause, icon),
        ]
        if training.slowed:
            pace = [("slow", _("Full speed"), training.resume, "last")]
        ui.controls.shortcut(pygame.K_p, pace[-1][2])
        return [*pace, ("stop", _("Stop and keep"), training.stop if going else None, "stop")]

    def _ended(self, progress: Progress) -> list[Button]:
        more = self._train_more if progress.saves and progress.stage is Stage.FINISHED else None
        another = "another", _("Train another"), self._context.link(routes.Train()), "plus"
        info = progress.info
        if more and info and info.planned_rating is not None and missed_goal(info) is None:
            story = self._context.link(routes.Story(self._config.game, self._training.spec))
            return [another, ("story", _("Its story"), story, "book")]
        return [
            another,
            ("slow", _("Slow motion"), more and partial(more, paused=True), "search"),
            ("more", _("Train more"), more, "grow"),
        ]

    def _train_more(self, paused: bool = False) -> None:
        info = self._training.progress.info
        seconds = None if info and info.interrupted else self._config.seconds
        goal = missed_goal(info) if info else None
        self._context.train(
            replace(
                self._config,
                seconds=seconds,
                preset=None,
                changes={},
                resume=True,
                paused=paused,
                rating=goal,
                paced=False,
            )
        )

    def _save_and_play(self) -> None:
        """Save the newest snapshot first, since a game loads its players from disk."""
        config = self._config
        self._training.when_saved(
            partial(play_against, self._context, config.game, self._training.spec)
        )
