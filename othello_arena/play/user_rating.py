"""The user's own rating, and whom they should play next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from othello_arena.arena.match import Tally
from othello_arena.arena.rating import Rating, fit_ratings
from othello_arena.arena.roster import Opponent
from othello_arena.play.ranks import Rank, level_ratings, rank_of
from othello_arena.play.results import GameResult, windows
from othello_arena.players.registry import HUMAN
from othello_arena.storage.model_store import model_spec

RECENT_GAMES = 40
"""People improve, so older games are left out."""
STRETCH = 50
"""The suggested opponent is this much stronger than the user, if there is one."""
NEWCOMER_SHARE = 0.3
"""Of the top level's rating: where the user is thought to be at first, and how unsure that is."""


class UserRating(NamedTuple):
    rating: Rating
    games: int
    rank: Rank
    at: float
    """The Unix time of the last game that counts."""


def user_rating(
    results: Iterable[GameResult], opponents: Mapping[str, Opponent]
) -> UserRating | None:
    """From one game's results, oldest first. Opponents go by spec."""
    counted = _counted(results, opponents)
    return _fit(counted, opponents) if counted else None


def rating_history(
    results: Iterable[GameResult], opponents: Mapping[str, Opponent], points: int
) -> list[UserRating]:
    """Return the rating after each rated game, or after `points` of them at even steps."""
    counted = _counted(results, opponents)
    return [_fit(games, opponents) for games in windows(counted, RECENT_GAMES, points)]


def _counted(
    results: Iterable[GameResult], opponents: Mapping[str, Opponent]
) -> list[tuple[GameResult, float]]:
    """Pair each rated game with its opponent's rating."""
    return [
        (result, rating)
        for result in results
        if result.saved.rated
        if (rating := _rating_then(result, opponents.get(result.opponent))) is not None
    ]


def _rating_then(result: GameResult, opponent: Opponent | None) -> float | None:
    """Prefer the opponent's present rating, unless it is gone or can be trained further."""
    if opponent is None:
        return result.opponent_rating
    info = opponent.model if opponent.origin == "user" else None
    if info is None or model_spec(info.id) != opponent.spec:
        return opponent.rating
    if result.opponent_rating is None and info.saved_at <= result.finished_at:
        return opponent.rating  # an older history has none, but it has not changed since
    return result.opponent_rating


def _fit(
    counted: Sequence[tuple[GameResult, float]], opponents: Mapping[str, Opponent]
) -> UserRating:
    recent = counted[-RECENT_GAMES:]
    fixed = {str(rating): rating for _result, rating in recent}
    tallies = {(HUMAN, name): Tally() for name in fixed}
    for result, rating in recent:
        tallies[HUMAN, str(rating)] = tallies[HUMAN, str(rating)].plus(result.tally)
    # Imagined draws would rate anyone highly for losing to the strongest, so a prior takes over.
    top = max(o.rating or 0.0 for o in opponents.values() if o.origin == "built-in")
    newcomer = Rating(NEWCOMER_SHARE * top, NEWCOMER_SHARE * top)
    fitted = fit_ratings(tallies, fixed, {HUMAN: newcomer}, prior_draws=0)[HUMAN]
    rank = rank_of(fitted, level_ratings(opponents.values()))
    return UserRating(fitted, len(recent), rank, recent[-1][0].finished_at)


def next_opponent(rating: float, opponents: Iterable[Opponent]) -> Opponent:
    gaps = {
        o.spec: (abs(o.rating - rating - STRETCH), o) for o in opponents if o.rating is not None
    }
    return min(gaps.values(), key=lambda gap: gap[0])[1]
