"""The user's own rating, and whom they should play next."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from othello_arena.arena.match import Tally
from othello_arena.arena.rating import fit_ratings
from othello_arena.arena.roster import Opponent, Rating
from othello_arena.players.registry import HUMAN
from othello_arena.storage.game_record import GameRecord

RECENT_GAMES = 40
"""People improve, so older games are left out."""
STRETCH = 50
"""The suggested opponent is this much stronger than the user, if there is one."""


class OwnRating(NamedTuple):
    rating: Rating
    games: int


def own_rating(records: Iterable[GameRecord], ratings: Mapping[str, float]) -> OwnRating | None:
    """From unassisted games of one kind, oldest first, against opponents in `ratings`."""
    counted = [
        (record.seats[1 - seat], record.winner, seat)
        for record in records
        for seat in (0, 1)
        if record.seats[seat] == HUMAN and record.seats[1 - seat] in ratings and not record.assisted
    ][-RECENT_GAMES:]
    results: dict[tuple[str, str], Tally] = {}
    for opponent, winner, seat in counted:
        game = Tally(winner == seat, winner is None, winner == 1 - seat)
        results[HUMAN, opponent] = game.plus(results.get((HUMAN, opponent), Tally()))
    return OwnRating(fit_ratings(results, ratings)[HUMAN], len(counted)) if counted else None


def next_opponent(rating: float, opponents: Iterable[Opponent]) -> Opponent:
    gaps = {
        o.spec: (abs(o.rating - rating - STRETCH), o) for o in opponents if o.rating is not None
    }
    return min(gaps.values(), key=lambda gap: gap[0])[1]
