"""The ladder of levels, and whom the user should play next."""

from othello_arena.app.library import OpponentIndex
from othello_arena.arena.roster import Opponent
from othello_arena.play.ranks import proven
from othello_arena.play.standings import Stars
from othello_arena.play.user_rating import next_opponent

LOSING_STREAK = 3
"""After so many losses in a row to the next level, an easier opponent is offered."""


def rungs(index: OpponentIndex) -> list[Opponent]:
    """List the levels, from the easiest."""
    levels = {one.level: one for one in index.opponents.values() if one.level}
    return [levels[level] for level in sorted(levels)]


def stars_from(index: OpponentIndex, spec: str) -> Stars:
    return index.stars.get(spec, Stars())


def next_rung(index: OpponentIndex) -> Opponent:
    """Choose the level above all that the user has beaten or has surely outgrown.

    At the top, it is the lowest level that still has a star to give.
    """
    ladder, own = rungs(index), index.user_rating
    sure = proven(own.rating) if own else 0
    passed = [
        place
        for place, one in enumerate(ladder, 1)
        if any(stars_from(index, one.spec)) or (one.rating or 0) < sure
    ]
    if (place := max(passed, default=0)) == len(ladder):
        unfinished = (one for one in ladder if not all(stars_from(index, one.spec)))
        return next(unfinished, ladder[-1]) if ladder[-1].spec in index.stars else ladder[-1]
    rung = ladder[place]
    last = index.results[-LOSING_STREAK:]
    if own and sum(one.tally.losses for one in last if one.opponent == rung.spec) == LOSING_STREAK:
        easier = [o for o in index.opponents.values() if (o.rating or 0) < (rung.rating or 0)]
        return next_opponent(own.rating.value, easier or [rung])
    return rung
