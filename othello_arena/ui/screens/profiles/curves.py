"""The progress page's two charts: rank or rating, and accuracy, game by game."""

import math
import time
from collections.abc import Sequence
from functools import partial

from othello_arena.coach.trends import AccuracyAt
from othello_arena.i18n import _
from othello_arena.play.ranks import TITLES
from othello_arena.play.user_rating import UserRating
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.chart import Chart, Level, Series
from othello_arena.ui.kit.frame import Frame

DATES = 3
DAY_SECONDS = 24 * 3600


def draw_ranks(ui: Frame, box: Box, ratings: Sequence[UserRating], ranks: int) -> None:
    """Draw the climb from the foot of the first rank. `ranks` is how many the game has."""
    heights = [1.0, *(min(one.rank.number + one.rank.progress, ranks) for one in ratings)]
    numbers = range(1, min(math.floor(max(heights)) + 1, ranks) + 1)
    shown = numbers[::-1][:: math.ceil(len(numbers) / 7)]
    chart = _chart([ratings[0].at, *(one.at for one in ratings)], heights, theme.ACCENT)
    chart.levels = [Level(_(TITLES[n - 1]), n, n <= ratings[-1].rank.number) for n in shown]
    chart.y_label = lambda height: _(TITLES[int(height) - 1])
    chart.draw(ui, box)


def draw_ratings(ui: Frame, box: Box, ratings: Sequence[UserRating]) -> None:
    chart = _chart([one.at for one in ratings], [one.rating.value for one in ratings], theme.ACCENT)
    chart.errors = [one.rating.error for one in ratings]
    chart.draw(ui, box)


def draw_accuracies(ui: Frame, box: Box, accuracies: Sequence[AccuracyAt]) -> None:
    values = [round(one.accuracy) for one in accuracies]
    chart = _chart([one.at for one in accuracies], values, theme.SERIES[0])
    chart.levels = [Level(_("Perfect"), 100, values[-1] == 100)]
    chart.others = [Series([(0, min(values) / 2)], theme.PANEL)]  # unseen: it lowers the axis
    chart.draw(ui, box)


def _chart(times: Sequence[float], values: Sequence[float], colour: theme.Colour) -> Chart:
    """The points are evenly spaced, so that a month's rest leaves no gap."""
    last = len(times) - 1
    label = partial(_date, times)
    ticks = {label(x): x for x in (round(last * step / (DATES - 1)) for step in range(DATES))}
    series = [Series(list(enumerate(values)), colour)]
    return Chart(series, max(last, 1), label, x_ticks=list(ticks.values()))


def _date(times: Sequence[float], x: float) -> str:
    """Give the time of day if all the games are of the last day, and the year if any is old."""
    age = time.time() - times[0]
    moment = time.localtime(times[min(round(x), len(times) - 1)])
    pattern = "%H:%M" if age < DAY_SECONDS else "%m-%d" if age < 300 * DAY_SECONDS else "%Y-%m"
    return time.strftime(pattern, moment)
