"""A trained opponent's rating curve: drawn against the built-in opponents, and exported."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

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


def ratings_of(info: ModelInfo) -> list[tuple[float, float]]:
    return [(point.seconds, point.rating) for point in info.curve]


def draw_growth(
    ui: Frame,
    room: Box,
    info: ModelInfo,
    goals: list[Goal],
    end: float,
    others: Sequence[Series] = (),
) -> None:
    peak = max((point.rating for point in info.curve), default=0)
    shown = goals[: sum(goal.rating <= peak for goal in goals) + LEVELS_AHEAD]
    shown = shown[-max(1, int((room.height - 32) // LABEL_HEIGHT)) :]
    kept = Mark((info.kept.seconds, info.rating), f"{_('Kept')}  {wording.rating(info.rating)}")
    Chart(
        [Series(ratings_of(info), theme.ACCENT)],
        end,
        wording.duration,
        [Level(title, rating, milestone is not None) for title, rating, milestone in shown],
        errors=[point.error for point in info.curve],
        others=others,
        flags=[(at.seconds, at.rating) for _title, _rating, at in goals if at],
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
