"""The user's own rating, and whom they should play next."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from othello_arena.arena.match import Tally
from othello_arena.arena.rating import Rating, fit_ratings
from othello_arena.arena.roster import Opponent
from othello_arena.players.registry import HUMAN
from othello_arena.storage.history import FinishedGame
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


def user_rating(
    games: Iterable[FinishedGame], opponents: Mapping[str, Opponent]
) -> UserRating | None:
    """From one game's history, oldest first. Opponents go by spec."""
    counted = [
        (opponent.spec, opponent.rating, record.winner, seat)
        for _row_id, finished_at, record in games
        for seat in (0, 1)
        if record.rated and record.seats[seat] == HUMAN
        if (opponent := opponents.get(record.seats[1 - seat])) and opponent.rating is not None
        if not _has_changed(opponent, finished_at)
    ][-RECENT_GAMES:]
    results: dict[tuple[str, str], Tally] = {}
    for spec, _rating, winner, seat in counted:
        results[HUMAN, spec] = Tally.of_game(winner, seat).plus(results.get((HUMAN, spec), Tally()))
    fixed = {spec: rating for spec, rating, _winner, _seat in counted}
    if not counted:
        return None
    # Imagined draws would rate anyone highly for losing to the strongest, so a prior takes over.
    top = max(o.rating or 0.0 for o in opponents.values() if o.origin == "built-in")
    newcomer = Rating(NEWCOMER_SHARE * top, NEWCOMER_SHARE * top)
    fitted = fit_ratings(results, fixed, {HUMAN: newcomer}, prior_draws=0)
    return UserRating(fitted[HUMAN], len(counted))


def _has_changed(opponent: Opponent, since: float) -> bool:
    """Further training makes its rating say nothing of earlier games. A snapshot never changes."""
    info = opponent.model if opponent.origin == "user" else None
    return info is not None and model_spec(info.id) == opponent.spec and info.saved_at > since


def next_opponent(rating: float, opponents: Iterable[Opponent]) -> Opponent:
    gaps = {
        o.spec: (abs(o.rating - rating - STRETCH), o) for o in opponents if o.rating is not None
    }
    return min(gaps.values(), key=lambda gap: gap[0])[1]
