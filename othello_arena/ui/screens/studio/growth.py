"""A trained opponent's rating curve: drawn against the built-in opponents, and exported."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from othello_arena.app.library import OpponentIndex
from othello_arena.arena.roster import Opponent
from othello_arena.i18n import _
from othello_arena.storage.model_file import Milestone, ModelInfo
from othello_arena.storage.names import file_hint
from othello_arena.storage.spreadsheet import Row
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.chart import LABEL_HEIGHT, Chart, Level, Mark, Series
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio.age_axis import AgeAxis

LABELS_WIDTH = 112
LEVELS_AHEAD = 2  # opponents shown above the best rating so far; more would flatten the curve


class Goal(NamedTuple):
    """A built-in opponent, and the match in which the model overtook it."""

    title: str
    rating: float
    milestone: Milestone | None


def goals_of(info: ModelInfo, opponents: Iterable[Opponent]) -> list[Goal]:
    reached = {milestone.opponent: milestone for milestone in info.milestones}
    return [
        Goal(_short_title(opponent), opponent.rating, reached.get(opponent.spec))
        for opponent in opponents
        if opponent.origin == "built-in" and opponent.rating is not None
    ]


def _short_title(opponent: Opponent) -> str:
    return _("Level {level}").format(level=opponent.level) if opponent.level else opponent.title


def why_kept(info: ModelInfo) -> str:
    words = _("It later fell to {rating}, so the snapshot at {duration} was kept.")
    return words.format(
        rating=wording.rating(info.curve[-1].rating), duration=age(info.kept.seconds)
    )


def age(seconds: float) -> str:
    """Word a training time, to a hundredth of a second if it is less than one."""
    if seconds >= 1:
        return wording.duration(seconds)
    return _("{seconds:g} s").format(seconds=max(round(seconds, 2), 0.01))


def match_score(milestone: Milestone) -> str:
    words = _("Confirmed by a match: it won {wins}, drew {draws} and lost {losses}.")
    return words.format(**milestone._asdict())


def ratings_of(info: ModelInfo, axis: AgeAxis) -> list[tuple[float, float]]:
    return [(axis.place(point), point.rating) for point in info.curve]


def users_line(index: OpponentIndex) -> Level | None:
    own = index.user_rating
    return Level(_("You"), max(own.rating.value, 0), False) if own else None


def draw_growth(
    ui: Frame,
    room: Box,
    info: ModelInfo,
    goals: list[Goal],
    axis: AgeAxis,
    aim: Level | None,
    others: Sequence[Series] = (),
) -> None:
    """`aim` is a level that stands out from the built-in opponents': the user's, or the run's."""
    peak = max((point.rating for point in info.curve), default=0)
    shown = goals[: sum(goal.rating <= peak for goal in goals) + LEVELS_AHEAD]
    shown = shown[-max(1, int((room.height - 32) // LABEL_HEIGHT) - bool(aim)) :]
    levels = [Level(title, rating, at is not None) for title, rating, at in shown]
    if aim:
        levels.append(aim._replace(passed=info.rating > aim.value))
        others = (*others, Series([(0, aim.value), (axis.end, aim.value)], theme.TEXT))
    kept = Mark((axis.place(info.kept), info.rating), f"{_('Kept')}  {wording.rating(info.rating)}")
    Chart(
        [Series(ratings_of(info, axis), theme.ACCENT)],
        axis.end,
        axis.label,
        levels,
        x_ticks=axis.ticks,
        errors=[point.error for point in info.curve],
        others=others,
        flags=[(axis.place(at), at.rating) for _title, _rating, at in goals if at],
        mark=kept if info.kept_earlier else None,
    ).draw(ui, room)
    ticks = _("A tick marks an opponent that it clearly beat in a match while it trained.")
    ui.explain(room.cut_right(LABELS_WIDTH)[0], ticks)


def export_curve(context: AppContext, info: ModelInfo) -> None:
    stem = file_hint(info.game, info.name)
    context.dialogs.save_rows(_("Export the curve"), stem, _curve_rows(info))


def _curve_rows(info: ModelInfo) -> Iterator[Row]:
    keys = list(dict.fromkeys(key for point in info.curve for key in point.metrics))
    yield ("name", "seconds", "games", "rounds", "rating", "rating_error", *keys)
    for point in info.curve:
        rating = round(point.rating, 1), round(point.error, 1)
        metrics = (point.metrics.get(key, "") for key in keys)
        yield (info.name, round(point.seconds, 4), point.games, point.rounds, *rating, *metrics)
