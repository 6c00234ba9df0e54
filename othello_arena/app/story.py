"""What there is to tell about one of the user's own opponents."""

from collections.abc import Sequence

from othello_arena.play.results import GameResult, was_contested
from othello_arena.storage.model_file import Discovery, Milestone, ModelInfo


def achievements(info: ModelInfo) -> list[Discovery | Milestone]:
    return sorted((*info.discoveries, *info.milestones), key=lambda one: one.games)


def first_win(results: Sequence[GameResult]) -> GameResult | None:
    """Find its first win against the user, with no handicap and no early resignation."""
    return next((one for one in results if one.tally.losses and was_contested(one.saved)), None)


def games_at(info: ModelInfo, result: GameResult) -> int | None:
    """Return its age in that game, found by the rating that was recorded with the result."""
    ages = {point.rating: point.games for point in info.curve}
    known = ages | {age.rating: age.games for age in info.ages if age.games is not None}
    return None if result.opponent_rating is None else known.get(result.opponent_rating)


def was_just_beaten(info: ModelInfo, results: Sequence[GameResult]) -> bool:
    """Whether the user has won their last game against it as it is now."""
    since = [one for one in results if one.finished_at > info.saved_at and ":" not in one.opponent]
    return bool(since and since[-1].tally.wins)
