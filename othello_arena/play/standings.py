"""A person's record and stars against each opponent."""

from collections.abc import Iterable
from typing import NamedTuple

from othello_arena.arena.match import Tally
from othello_arena.play.results import GameResult


class Stars(NamedTuple):
    """The wins that earn a star. Their sum is the number of stars."""

    first: bool = False
    """A win from the first seat."""
    second: bool = False
    unaided: bool = False
    """A win from either seat with no help."""


def standings(results: Iterable[GameResult], even: bool = True) -> dict[str, Tally]:
    """Add up the even games, or else the handicap games, by the opponent's spec."""
    tallies: dict[str, Tally] = {}
    for result in results:
        if result.even == even:
            tallies[result.opponent] = result.tally.plus(tallies.get(result.opponent, Tally()))
    return tallies


def stars(results: Iterable[GameResult]) -> dict[str, Stars]:
    """By the spec of each opponent that has been beaten in an even game."""
    earned: dict[str, Stars] = {}
    for result in results:
        if result.even and result.saved.winner == result.side:
            first, second, unaided = earned.get(result.opponent, Stars())
            earned[result.opponent] = Stars(
                first or result.side == 0,
                second or result.side == 1,
                unaided or not result.saved.assisted,
            )
    return earned
