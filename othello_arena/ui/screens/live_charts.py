"""The live panel's pictures: the rating curve, the method's own curves and the worth of cells."""

from collections.abc import Iterable, Mapping
from itertools import cycle

from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.learning import learner
from othello_arena.learning.runner import Progress, Stage
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.chart import Chart, Level, Series, number
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.training import Training

LEVELS_AHEAD = 2  # opponents shown above the best rating so far; more would flatten the curve
FIRST_HORIZON = 15.0
NARROW_CHART = 560  # its legend needs a line of its own
SHUNNED = (70, 140, 245)
SHADES = 12


def titled(ui: Frame, panel: Box, title: str) -> Box:
    """Draws a panel with a heading, and returns the room in it."""
    ui.panel(panel)
    return widgets.caption(ui, panel.inset(20, theme.GAP), title)


def draw_rating(ui: Frame, panel: Box, progress: Progress, opponents: Iterable[Opponent]) -> None:
    room = titled(ui, panel, _("Rating, against the built-in opponents"))
    if progress.stage is Stage.PREPARING:
        widgets.waiting(ui, room, _("Preparing. The first run takes a little longer."))
    elif info := progress.info:
        points = [(point.seconds, point.rating) for point in info.curve]
        rated = [(o.title, o.rating) for o in opponents if o.origin == "built-in"]
        levels = [Level(title, at, info.rating > at) for title, at in rated if at is not None]
        peak = max((rating for _seconds, rating in points), default=0)
        shown = sum(level.value <= peak for level in levels) + LEVELS_AHEAD
        series = [Series(points, theme.ACCENT)]
        Chart(series, _end(info, progress), wording.duration, levels[:shown]).draw(ui, room)


def draw_metric(ui: Frame, panel: Box, chart: learner.Chart, training: Training) -> None:
    room, progress = titled(ui, panel, _(chart.title)), training.progress
    info, legend = progress.info, Box(room.x, panel.y + theme.GAP, room.width, 20)
    if info is None:
        return
    moments = training.moments
    series = [
        Series([(at, metrics[key]) for at, metrics in moments if key in metrics], colour)
        for key, colour in zip(chart.lines, cycle(theme.SERIES))
    ]
    if len(series) > 1 and room.width < NARROW_CHART:
        legend, room = room.cut_top(18)
    for label, (points, colour) in reversed(list(zip(chart.lines.values(), series, strict=True))):
        latest = number(points[-1][1]) if points else ""
        words = f"{_(label)} {latest}" if len(series) > 1 else latest
        box, legend = legend.cut_right(ui.width_of(words, theme.LABEL), 12)
        ui.text(words, box, theme.LABEL, colour, RIGHT)
    Chart(series, _end(info, progress), wording.duration).draw(ui, room)


def _end(info: ModelInfo, progress: Progress) -> float:
    """The time axis doubles ahead of the run, so that a long one's start is not squeezed flat."""
    if progress.stage not in (Stage.RUNNING, Stage.PAUSED):
        return info.seconds
    horizon = FIRST_HORIZON
    while horizon < info.seconds:
        horizon *= 2
    return min(horizon, info.planned_seconds or horizon)


def draw_picture(ui: Frame, panel: Box, game: Game, worth: Mapping[int, float]) -> None:
    legend, room = titled(ui, panel, _("Where it likes to play")).cut_bottom(18, 10)
    pitch = ui.pixels(min(room.width / game.columns, room.height / game.rows) - 0.5) / ui.scale
    board = room.centred(pitch * game.columns, pitch * game.rows)
    for cell in game.cells:
        column, row = game.locate(cell)
        box = Box(board.x + column * pitch, board.y + row * pitch, pitch, pitch).inset(1.5)
        colour = _shade(worth[cell]) if cell in worth else theme.WELL
        ui.fill(box, colour, 5 if game.family == "othello" else pitch)
    low, high = _("Avoids"), _("Likes")
    left, legend = legend.cut_left(ui.width_of(low, theme.SMALL), 10)
    right, legend = legend.cut_right(ui.width_of(high, theme.SMALL), 10)
    ui.text(low, left, theme.SMALL, theme.MUTED)
    ui.text(high, right, theme.SMALL, theme.MUTED)
    for step, box in enumerate(legend.inset(0, 5).columns(9, 2)):
        ui.fill(box, _shade(step / 4 - 1), 2)


def _shade(worth: float) -> theme.Colour:
    strength = round(abs(worth) ** 0.7 * SHADES) / SHADES
    return theme.mix(theme.RAISED, theme.ACCENT if worth > 0 else SHUNNED, strength)
