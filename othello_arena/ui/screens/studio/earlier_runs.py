"""The user's own opponents, each one click from more training."""

from functools import partial

from othello_arena.i18n import N_, _
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.studio.study import train_further

DURATIONS = (10.0, 60.0, 300.0, 1800.0)
ROW_HEIGHT = 64
STEPS_HEIGHT = 176
STEPS = (
    ("plus", N_("It starts blank"), N_("It knows the rules and nothing else.")),
    ("grow", N_("It practises"), N_("Watch its rating climb past the built-in opponents.")),
    ("play", N_("You face it"), N_("It is saved, and joins the list of opponents.")),
)


class EarlierRuns:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._scroll = Scroll()

    def draw(self, ui: Frame, panel: Box, seconds: float | None) -> None:
        """Draw the list. A click finishes an interrupted run, or gives another `seconds` more."""
        index = self._context.library.opponent_index(self._context.game)
        runs = index.user_models if index else []
        ui.panel(panel)
        room = panel.inset(theme.PAD, theme.GAP)
        if not runs:
            draw_steps(ui, widgets.caption(ui, room, _("How it works")))
            return
        heading, view = room.cut_top(36, 4)
        button, heading = heading.cut_right(widgets.button_width(ui, _("My opponents")))
        ui.text(_("Your opponents"), heading, theme.LABEL, theme.MUTED)
        widgets.button(
            ui,
            "gallery",
            button,
            _("My opponents"),
            self._context.link(routes.Gallery()),
            "people",
            "quiet",
        )
        spare = view.cut_top(len(runs) * ROW_HEIGHT)[1]
        if spare.height >= STEPS_HEIGHT:
            draw_steps(ui, spare)
        for info, row in widgets.grid(ui, "runs", self._scroll, view, runs, 1, ROW_HEIGHT, 0):
            self._draw_run(ui, row, info, None if info.interrupted else seconds)

    def _draw_run(self, ui: Frame, row: Box, info: ModelInfo, seconds: float | None) -> None:
        ui.rule(row.x, row.y, row.width, theme.RAISED)
        portrait, words = row.inset(0, 10).cut_left(44, 12)
        button, words = words.cut_right(184, theme.GAP)
        rating, words = words.cut_right(64, 8)
        name, summary = words.rows(2)
        draw_portrait(ui, portrait, info)
        ui.name(info.name, name, theme.STRONG)
        ui.text(wording.training_summary(info.as_kept()), summary, theme.SMALL, theme.MUTED)
        ui.text(wording.rating(info.rating), rating, theme.STRONG, theme.ACCENT, RIGHT)
        label, icon = (_("Resume"), "play") if info.interrupted else (_("Train more"), "plus")
        widgets.button(
            ui,
            f"resume {info.name}",
            button,
            label,
            partial(train_further, self._context, info, seconds),
            icon,
        )


def draw_steps(ui: Frame, room: Box) -> None:
    steps = room.centred(room.width, min(room.height, STEPS_HEIGHT)).columns(len(STEPS), theme.PAD)
    for (icon, title, explanation), box in zip(STEPS, steps, strict=True):
        sign, box = box.cut_top(64, 12)
        ui.circle(sign.centre, 64, theme.RAISED)
        ui.icon(icon, sign.centre, theme.ACCENT, 28)
        heading, box = box.cut_top(24, 6)
        ui.text(_(title), heading, theme.STRONG, align=CENTRE)
        ui.paragraph(_(explanation), box, theme.SMALL, align=CENTRE)
        if box.x > room.x:
            ui.icon("forward", (box.x - theme.PAD / 2, sign.centre[1]), theme.FAINT)
