"""The live panel's charts: the rating curve, the method's metrics and the heatmap of moves."""

import math
from functools import partial
from itertools import cycle

from othello_arena.app.training import TrainingController
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _
from othello_arena.learning import learner
from othello_arena.learning.training.runner import Progress, Stage
from othello_arena.players.player import HasPolicy
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui.boards.families import BOARDS
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.chart import Chart, Level, Series, number
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.screens.studio import growth
from othello_arena.ui.screens.studio.age_axis import AgeAxis, count_of_games

EARLIER_RUNS = 3
NEWS_SECONDS = 1.2
NARROW_CHART = 560  # its legend needs a line of its own
AVOIDED = (70, 140, 245)
SHADES = 12


def titled(ui: Frame, panel: Box, title: str) -> Box:
    """Draw a panel with a heading, and return the room in it."""
    ui.panel(panel)
    return widgets.caption(ui, panel.inset(20, theme.GAP), title)


class RatingPanel:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._comparing = True
        self._news: tuple[str | None, float] | None = None  # the last one overtaken, and when

    def draw(self, ui: Frame, panel: Box, progress: Progress) -> None:
        ui.panel(panel)
        heading, room = panel.inset(20, 10).cut_top(36, 2)
        info = progress.info
        index = self._context.library.opponent_index(GAMES[info.game]) if info else None
        title, heading = heading.cut_left(ui.width_of(_("Rating"), theme.LABEL), theme.GAP)
        ui.text(_("Rating"), title, theme.LABEL, theme.MUTED)
        if progress.stage is Stage.PREPARING:
            widgets.waiting(ui, room, _("Preparing. The first run takes a little longer."))
        if progress.stage is Stage.PREPARING or info is None or index is None:
            return
        earlier = [run for run in index.user_models if run.id != info.id][:EARLIER_RUNS]
        heading = self._draw_tools(ui, heading, info, bool(earlier))
        goals = growth.goals_of(info, index.opponents.values())
        self._draw_news(ui, heading, goals, bool(info.infancy))
        legend, room = room.cut_bottom(20, 4)
        axis = _axis(ui, info, progress)
        others = []
        colours = (colour for colour in theme.SERIES if colour != theme.GOOD)
        for run, colour in zip(earlier if self._comparing else (), colours, strict=False):
            others.append(
                Series(growth.ratings_of(run, axis), theme.mix(theme.PANEL, colour, 0.75))
            )
            name, legend = legend.cut_right(min(ui.width_of(run.name, theme.SMALL), 110), 6)
            dash, legend = legend.cut_right(14, 12)
            ui.name(run.name, name, theme.SMALL, colour)
            ui.fill(dash.centred(14, 2), colour, 0)
        if info.kept_earlier:
            ui.text(growth.why_kept(info), legend, theme.SMALL, theme.ACCENT)
        else:
            words = _("From real games. The band is its margin of error.")
            ui.text(words, legend, theme.SMALL, theme.FAINT)
        goal = info.planned_rating
        aim = growth.users_line(index) if goal is None else Level(_("Goal"), goal, False)
        growth.draw_growth(ui, room, info, goals, axis, aim, others)

    def _draw_tools(self, ui: Frame, row: Box, info: ModelInfo, can_compare: bool) -> Box:
        """Draw the export button and the comparison switch, and return the room to their left."""
        button, row = row.cut_right(88, 12)
        export = partial(growth.export_curve, self._context, info)
        widgets.button(ui, "csv", button, "CSV", export, "export", "quiet")
        if can_compare:
            label = _("Earlier runs")
            box, row = row.cut_right(ui.width_of(label, theme.SMALL) + 62, 12)
            ui.text(label, box, theme.SMALL, theme.MUTED)
            widgets.switch(
                ui, "compare", box, self._comparing, partial(setattr, self, "_comparing")
            )
        return row

    def _draw_news(self, ui: Frame, row: Box, goals: list[growth.Goal], by_games: bool) -> None:
        """Name the strongest opponent that it has overtaken, brightly while that is new."""
        title, at = next(
            ((g.title, g.milestone) for g in reversed(goals) if g.milestone), (None, None)
        )
        if self._news is None or self._news[0] != title:
            self._news = title, ui.now if self._news else -math.inf
        if at is None:
            return
        words = _("Overtook {name} after {duration}").format(
            name=title, duration=count_of_games(at.games) if by_games else growth.age(at.seconds)
        )
        fresh = 1 - round(ui.progress(self._news[1] + NEWS_SECONDS, 0.4), 1)
        rise = 12 * (1 - ease_out(ui.progress(self._news[1], 0.3)))
        box = row.cut_left(min(row.width, ui.width_of(words, theme.LABEL) + 54))[0]
        box = box.inset(0, 3).moved(0, rise)
        ui.fill(box, theme.mix(theme.PANEL, theme.GOOD, 0.14 + 0.86 * fresh), box.height / 2)
        ui.explain(box, growth.match_score(at))
        ink = theme.WELL if fresh > 0.5 else theme.GOOD
        icon, box = box.inset(12, 0).cut_left(18, 8)
        ui.icon("trophy", icon.centre, ink, 18)
        ui.text(words, box, theme.LABEL, ink)


def draw_metric(
    ui: Frame, panel: Box, chart: learner.MetricGroup, training: TrainingController
) -> None:
    room, progress = titled(ui, panel, _(chart.title)), training.progress
    info, legend = progress.info, Box(room.x, panel.y + theme.GAP, room.width, 20)
    if info is None:
        return
    if chart.explanation:
        words = _(chart.explanation)
        note, room = (
            room.inset(0, -4).moved(0, 4).cut_bottom(ui.height_of(words, room.width, theme.SMALL))
        )
        ui.paragraph(words, note, theme.SMALL, theme.FAINT)
    history, axis = training.metric_history, _axis(ui, info, progress)
    series = [
        Series([(axis.place(at), at.metrics[key]) for at in history if key in at.metrics], colour)
        for key, colour in zip(chart.lines, cycle(theme.SERIES))
    ]
    if len(series) > 1 and room.width < NARROW_CHART:
        legend, room = room.cut_top(18)
    for label, (points, colour) in reversed(list(zip(chart.lines.values(), series, strict=True))):
        latest = number(points[-1][1]) if points else ""
        words = f"{_(label)} {latest}" if len(series) > 1 else latest
        box, legend = legend.cut_right(ui.width_of(words, theme.LABEL), 12)
        ui.text(words, box, theme.LABEL, colour, RIGHT)
    Chart(series, axis.end, axis.label, x_ticks=axis.ticks).draw(ui, room)


def _axis(ui: Frame, info: ModelInfo, progress: Progress) -> AgeAxis:
    axis = AgeAxis.of(info, progress.stage is Stage.RUNNING)
    return axis._replace(end=ui.glide("age axis", axis.end, 0.5)) if axis.by_games else axis


def draw_heatmap(ui: Frame, panel: Box, game: Game, progress: Progress) -> None:
    heatmap, averaged = progress.heatmap, isinstance(progress.player, HasPolicy)
    title = _("Its policy, on average") if averaged else _("Where it likes to play")
    legend, room = titled(ui, panel, title).cut_bottom(18, 10)
    ui.explain(panel, _("How far it prefers a move to each cell, averaged over many positions."))
    pitch = ui.pixels(min(room.width / game.columns, room.height / game.rows) - 0.5) / ui.scale
    board = room.centred(pitch * game.columns, pitch * game.rows)
    for cell in game.cells:
        column, row = game.locate(cell)
        box = Box(board.x + column * pitch, board.y + row * pitch, pitch, pitch).inset(1.5)
        colour = _shade(heatmap[cell]) if cell in heatmap else theme.WELL
        ui.fill(box, colour, pitch if BOARDS[game.family].round_cells else 5)
    low, high = _("Avoids"), _("Likes")
    left, legend = legend.cut_left(ui.width_of(low, theme.SMALL), 10)
    right, legend = legend.cut_right(ui.width_of(high, theme.SMALL), 10)
    ui.text(low, left, theme.SMALL, theme.MUTED)
    ui.text(high, right, theme.SMALL, theme.MUTED)
    for step, box in enumerate(legend.inset(0, 5).columns(9, 2)):
        ui.fill(box, _shade(step / 4 - 1), 2)


def _shade(liking: float) -> theme.Colour:
    strength = round(abs(liking) ** 0.7 * SHADES) / SHADES
    return theme.mix(theme.RAISED, theme.ACCENT if liking > 0 else AVOIDED, strength)
