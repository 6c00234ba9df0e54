"""The live panel's row of figures."""

from othello_arena.app.training import TrainingController
from othello_arena.i18n import _
from othello_arena.learning.training.goal import missed_goal
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame


def draw_figures(ui: Frame, panel: Box, training: TrainingController) -> None:
    ui.panel(panel)
    progress = training.progress
    meter, room = panel.inset(20, 14).cut_bottom(6, 8)
    widgets.meter(ui, meter, progress.fraction)
    info = progress.info if training.active or not progress.info else progress.info.as_kept()
    rating, games, speed, ending = room.columns(4, 8)
    _draw(ui, rating, _("Rating"), wording.rating(info.rating if info else None), theme.ACCENT)
    ui.explain(rating, _(wording.RATING))
    _draw(ui, games, _("Games played"), wording.count(info.games) if info else "–")
    if progress.paced and training.active:
        button = speed.cut_left(speed.width - theme.GAP)[0].centred(speed.width - theme.GAP, 44)
        widgets.button(ui, "hurry", button, _("Full speed"), training.runner.hurry, "last")
        ui.explain(button, _("Its first games are slowed down, so that you can watch."), "hurry")
    else:
        _draw(
            ui,
            speed,
            _("Games a second"),
            wording.count(progress.games_per_second) if info else "–",
        )
    if info is None:
        _draw(ui, ending, _("Time left"), "–")
    elif info.planned_rating is not None and (training.active or missed_goal(info) is not None):
        _draw(ui, ending, _("Goal"), wording.rating(info.planned_rating))
    elif info.planned_rating is not None:
        _draw(ui, ending, _("Goal"), _("Reached"), theme.GOOD)
    elif training.active:
        _draw(ui, ending, _("Time left"), wording.countdown(progress.seconds_left))
    else:
        _draw(ui, ending, _("Trained for"), wording.duration(info.seconds))


def _draw(ui: Frame, box: Box, label: str, value: str, colour: theme.Colour | None = None) -> None:
    heading, box = box.cut_top(22)
    ui.text(label, heading, theme.LABEL, theme.MUTED)
    ui.text(value, box, theme.TITLE, colour)
