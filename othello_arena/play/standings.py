"""A person's results against each opponent."""

from collections.abc import Iterable

from othello_arena.arena.match import Tally
from othello_arena.players.registry import HUMAN
from othello_arena.storage.saved_game import SavedGame


def standings(games: Iterable[SavedGame]) -> dict[str, Tally]:
    """By the opponent's spec, for the games between a person and a program, less practice."""
    tallies: dict[str, Tally] = {}
    for saved in games:
        if saved.seats.count(HUMAN) == 1 and not saved.practice:
            seat = saved.seats.index(HUMAN)
            opponent = saved.seats[1 - seat]
            tallies[opponent] = Tally.of_game(saved.winner, seat).plus(
                tallies.get(opponent, Tally())
            )
    return tallies
