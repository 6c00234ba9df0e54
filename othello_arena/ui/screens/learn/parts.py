"""Small pieces that the learning screens share."""

import datetime

from othello_arena.coach.puzzles.progress import Progress
from othello_arena.coach.puzzles.puzzle import LEVELS
from othello_arena.i18n import N_, _, ngettext
from othello_arena.storage.practice import Result
from othello_arena.ui import wording
from othello_arena.ui.kit import chart, theme
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame

WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
RESULT_ICONS: dict[Result, str] = {"solved": "check", "hinted": "hint", "failed": "close"}
CURVE_POINTS = 24
CURVE_SPAN = 100
"""A smaller change does not fill the curve's height."""
FIGURE = theme.Style(40, bold=True)


def result_colour(result: Result) -> theme.Colour:
    return {"solved": theme.GOOD, "hinted": theme.ACCENT, "failed": theme.BAD}[result]


def draw_result(ui: Frame, centre: Point, size: float, result: Result | None) -> None:
    """Draw a round sign, which is blank for no result. Its shape tells as much as its colour."""
    ui.circle(centre, size, result_colour(result) if result else theme.LINE)
    if result:
        ui.icon(RESULT_ICONS[result], centre, theme.PANEL, size * 0.62)


def draw_level(ui: Frame, row: Box, level: int) -> None:
    """Draw the level at the right of a row, as rising bars."""
    words = _("Level {level}").format(level=level)
    bars, rest = row.cut_right(8 * len(LEVELS) - 3, 8)
    ui.text(words, rest.cut_right(ui.width_of(words, theme.LABEL))[0], theme.LABEL, theme.MUTED)
    for step, bar in zip(LEVELS, bars.centred(bars.width, 18).columns(len(LEVELS), 3), strict=True):
        colour = theme.ACCENT if step <= level else theme.LINE
        ui.fill(bar.cut_bottom(3 + 3 * step)[0], colour, 2)


def draw_rating(ui: Frame, box: Box, progress: Progress, change: int = 0) -> None:
    """Draw the puzzle rating, its last change and its recent course."""
    caption, row = box.cut_top(20)
    ui.text(_("Puzzle rating"), caption, theme.LABEL, theme.MUTED)
    figure = str(round(ui.glide("puzzle rating", progress.rating, 0.8)))
    number, row = row.cut_left(ui.width_of("0" * len(figure), FIGURE), 8)
    ui.text(figure, number, FIGURE)
    step, curve = row.cut_left(64, 8)
    if change:
        ui.text(wording.signed(change), step, theme.STRONG, theme.GOOD if change > 0 else theme.BAD)
    ratings = progress.ratings[-CURVE_POINTS:]
    height = (curve.height - 12) * min((max(ratings) - min(ratings)) / CURVE_SPAN, 1)
    points = list(enumerate(ratings))
    chart.sparkline(ui, curve.centred(curve.width - 8, height), points, theme.ACCENT, points[-1])


def draw_week(ui: Frame, row: Box, progress: Progress, today: datetime.date) -> None:
    """Draw the results of the last seven daily puzzles."""
    for ago, box in enumerate(reversed(row.columns(len(WEEKDAYS)))):
        day = today - datetime.timedelta(ago)
        name, sign = box.cut_top(20, 4)
        ink = theme.MUTED if ago else theme.ACCENT
        ui.text(_(WEEKDAYS[day.weekday()]), name, theme.SMALL, ink, CENTRE)
        draw_result(ui, sign.centre, 26, progress.daily_result(day))
        if not ago:
            ui.circle(sign.centre, 34, theme.ACCENT, 2)


def streak(progress: Progress, today: datetime.date) -> str:
    if not (days := progress.streak(today)):
        return _("The same for everyone")
    return ngettext("{count} day in a row", "{count} days in a row", days).format(count=days)


def drills_due(count: int) -> str:
    return ngettext("{count} drill is due", "{count} drills are due", count).format(count=count)


def return_time(due_at: float, now: float) -> str:
    """Say when a drill comes back."""
    days = (datetime.date.fromtimestamp(due_at) - datetime.date.fromtimestamp(now)).days
    if days < 1:
        return _("later today")
    return _("tomorrow") if days == 1 else _("in {count} days").format(count=days)
