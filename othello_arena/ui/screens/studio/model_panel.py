"""One of the user's opponents in full: its curve, its snapshots and the tools for it."""

from collections.abc import Callable
from functools import partial

import pygame

from othello_arena.app.library import OpponentIndex
from othello_arena.games.game import GAMES
from othello_arena.i18n import _
from othello_arena.players.trained import missing_method
from othello_arena.storage.model_file import SUFFIX, ModelInfo
from othello_arena.storage.model_store import model_spec
from othello_arena.storage.names import file_hint
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.new_game import play_against
from othello_arena.ui.screens.studio import growth
from othello_arena.ui.screens.studio.age_axis import AgeAxis
from othello_arena.ui.screens.studio.ages import AGE_HEIGHT, draw_age
from othello_arena.ui.screens.studio.earlier_runs import DURATIONS
from othello_arena.ui.screens.studio.study import train_further

SHOWN_AGES = 6
MAX_AGE_WIDTH = 148


class ModelPanel:
    def __init__(
        self,
        context: AppContext,
        show: Callable[[ModelInfo], None],
        delete: Callable[[ModelInfo], None],
    ) -> None:
        self._context, self._show, self._delete = context, show, delete
        self._seconds = DURATIONS[0]
        self._renaming: tuple[ModelInfo, TextField] | None = None

    def draw(self, ui: Frame, panel: Box, index: OpponentIndex, info: ModelInfo) -> None:
        ui.panel(panel)
        heading, room = panel.inset(20).cut_top(72, 12)
        tools, room = room.cut_bottom(60, 8)
        actions, room = room.cut_bottom(theme.CONTROL_HEIGHT, theme.GAP)
        self._draw_heading(ui, heading, info)
        if reason := missing_method(info):
            words = _("It cannot play or train: {reason}.").format(reason=reason)
            widgets.note(ui, actions.inset(0, -8).moved(0, -8), words)
        elif info.ages:
            ages, room = room.cut_bottom(AGE_HEIGHT + 28, 12)
            title = _("Play it at any age. When does it overtake you?")
            self._draw_ages(ui, widgets.caption(ui, ages, title), index, info)
        goals = growth.goals_of(info, index.opponents.values())
        if info.kept_earlier:
            note, room = room.cut_bottom(20, 4)
            ui.text(growth.why_kept(info), note, theme.SMALL, theme.ACCENT)
        growth.draw_growth(ui, room, info, goals, AgeAxis.of(info), growth.users_line(index))
        if not reason:
            self._draw_actions(ui, actions, info)
        self._draw_tools(ui, tools, info)

    def _draw_heading(self, ui: Frame, box: Box, info: ModelInfo) -> None:
        portrait, words = box.cut_left(box.height, theme.GAP)
        draw_portrait(ui, portrait, info)
        if self._renaming and self._renaming[0].id == info.id:
            self._draw_renaming(ui, words.centred(words.width, 44), *self._renaming)
            return
        self._renaming = None
        figure, words = words.cut_right(104, 8)
        rating, label = figure.inset(0, 4).cut_top(40)
        ui.text(wording.rating(info.rating), rating, theme.TITLE, theme.ACCENT, RIGHT)
        ui.text(_("Rating"), label, theme.SMALL, theme.MUTED, RIGHT)
        ui.explain(figure, _(wording.RATING))
        name, summary = words.inset(0, 4).cut_top(40)
        ui.name(info.name, name, theme.TITLE)
        kept = info.as_kept()
        games = wording.games_played(kept)
        ui.text(f"{wording.training_summary(kept)}  ·  {games}", summary, theme.SMALL, theme.MUTED)

    def _draw_renaming(self, ui: Frame, box: Box, info: ModelInfo, field: TextField) -> None:
        def renamed(new: ModelInfo) -> None:
            self._renaming = None
            self._show(new)

        def submit() -> None:
            self._context.library.rename_model(info, field.value, renamed)

        cancel, box = box.cut_right(128, 8)
        confirm, box = box.cut_right(box.height, 8)
        give_up = partial(setattr, self, "_renaming", None)
        field.draw(ui, "name", box, submit)
        widgets.button(ui, "keep name", confirm, "", submit, "check", "primary")
        widgets.button(ui, "cancel name", cancel, _("Cancel"), give_up)
        ui.controls.shortcut(pygame.K_ESCAPE, give_up)

    def _draw_ages(self, ui: Frame, row: Box, index: OpponentIndex, info: ModelInfo) -> None:
        """Draw a few, evenly spread. Its story has them all."""
        every = (*info.ages, None)
        count = min(len(every), SHOWN_AGES)
        row = row.cut_left(min(row.width, count * MAX_AGE_WIDTH))[0]
        for place, box in enumerate(row.columns(count, 8)):
            age = every[round(place * (len(every) - 1) / (count - 1))]
            draw_age(ui, box, self._context, index, info, age)

    def _draw_actions(self, ui: Frame, row: Box, info: ModelInfo) -> None:
        play, row = row.cut_left(136, 8)
        begin = partial(play_against, self._context, GAMES[info.game], model_spec(info.id))
        widgets.button(ui, "play", play, _("Play"), begin, "play", "primary")
        if training := self._context.active_training:
            label = _("Watch {name} learn").format(name=training.config.name)
            widgets.button(ui, "more", row, label, self._context.link(routes.Live()), "grow")
        elif info.interrupted:
            resume = partial(train_further, self._context, info, None)
            widgets.button(ui, "more", row, _("Finish its training"), resume, "grow")
        else:
            more, row = row.cut_left(widgets.button_width(ui, _("Train more")), 8)
            further = partial(train_further, self._context, info, self._seconds)
            widgets.button(ui, "more", more, _("Train more"), further, "grow")
            durations = {seconds: wording.duration(seconds) for seconds in DURATIONS}
            choose = partial(setattr, self, "_seconds")
            widgets.choice(ui, "seconds", row, durations, self._seconds, choose)

    def _draw_tools(self, ui: Frame, row: Box, info: ModelInfo) -> None:
        def rename() -> None:
            self._renaming, ui.controls.focused = (info, TextField(info.name)), "name"

        context, training = self._context, self._context.active_training
        in_training = training and training.config.id == info.id
        copy = partial(context.library.copy_model, info, self._show)
        story = context.link(routes.Story(GAMES[info.game], model_spec(info.id)))
        tools: list[widgets.Button] = [
            ("story", _("Its story"), None if missing_method(info) else story, "book"),
            ("rename", _("Rename"), None if in_training else rename, "edit"),
            ("copy", _("Copy"), copy, "copy"),
            ("export", _("Export"), partial(self._export, info), "export"),
            ("csv", "CSV", partial(growth.export_curve, context, info), "list"),
            ("delete", _("Delete"), None if in_training else partial(self._delete, info), "trash"),
        ]
        widgets.tools(ui, row, tools)

    def _export(self, info: ModelInfo) -> None:
        name = file_hint(info.game, info.name) + SUFFIX
        export = partial(self._context.library.export_model, info)
        self._context.dialogs.save_as(_("Export an opponent"), name, export)
