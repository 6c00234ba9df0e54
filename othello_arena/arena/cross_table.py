"""A round robin's results so far, and the ratings that follow from them."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from othello_arena.arena.match import Tally
from othello_arena.arena.rating import Rating, fit_ratings
from othello_arena.games.game import Position, Side
from othello_arena.records.record import Record
from othello_arena.storage.ids import Id, new_id
from othello_arena.storage.spreadsheet import Row

PRIOR_SIGMA = 1000.0
"""The deviation of the prior on an unrated player's rating. It only keeps the fit finite."""


class Played(NamedTuple):
    """A finished game and its last position."""

    record: Record
    """Its names are the players' specs."""
    end: Position


@dataclass(frozen=True)
class CrossTable:
    players: tuple[str, ...]
    known: Mapping[str, Rating]
    """Ratings from before the tournament, which tie it to the game's scale."""
    planned: int = 0
    games: tuple[Played, ...] = ()
    id: Id = field(default_factory=new_id)
    started_at: float = field(default_factory=time.time)
    unrecorded: Mapping[tuple[str, str], Tally] = field(default_factory=dict)
    """The results of games that are not kept in `games`, for the first of each pair."""

    @property
    def played(self) -> int:
        return len(self.games) + sum(tally.games for tally in self.unrecorded.values())

    def tally(self, player: str, opponent: str | None = None) -> Tally:
        """Return a player's results against one opponent, or against all."""
        tally = Tally()
        for other in self.players if opponent is None else (opponent,):
            tally = tally.plus(self._tallies.get((player, other), Tally()))
        return tally

    def between(self, *players: str) -> list[Played]:
        """The games that all of these took part in."""
        wanted = set(players)
        return [game for game in self.games if wanted.issubset(game.record.names)]

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """Bradley-Terry ratings, with `known` as priors. A newcomer has none until it plays.

        If none is known, the ratings and their errors are relative to the field's average.
        """
        results = {pair: tally for pair, tally in self._tallies.items() if pair[0] < pair[1]}
        if not results:
            return dict(self.known)
        if not self.known:
            fitted = fit_ratings(results, {}, dict.fromkeys(self.players, Rating(0, PRIOR_SIGMA)))
            shared = PRIOR_SIGMA**2 / len(fitted)  # the variance of the average itself
            return {
                name: Rating(value, math.sqrt(max(error**2 - shared, 0)))
                for name, (value, error) in fitted.items()
            }
        middle = sum(rating.value for rating in self.known.values()) / len(self.known)
        priors = {name: self.known.get(name, Rating(middle, PRIOR_SIGMA)) for name in self.players}
        fixed = {name: rating.value for name, rating in priors.items() if not rating.error}
        return {**self.known, **fit_ratings(results, fixed, priors)}

    @cached_property
    def ranking(self) -> list[str]:
        """The players, best first: by share of the points, and then by rating."""

        def merit(name: str) -> tuple[float, float]:
            return self.tally(name).share, self.ratings.get(name, Rating(0, 0)).value

        return sorted(self.players, key=merit, reverse=True)

    def rows(self, title: Callable[[str], str] = str) -> Iterator[Row]:
        """Yield spreadsheet rows. The last columns hold the points against each opponent."""
        yield ("player", "rating", "error", "wins", "draws", "losses", *map(title, self.ranking))
        for name in self.ranking:
            rating = map(round, self.ratings[name]) if name in self.ratings else ("", "")
            points = ("" if name == o else self.tally(name, o).points for o in self.ranking)
            yield (title(name), *rating, *self.tally(name), *points)

    @cached_property
    def _tallies(self) -> dict[tuple[str, str], Tally]:
        results = Counter((r.names, r.outcome.winner) for r, _end in self.games if r.outcome)
        tallies = dict(self.unrecorded)
        tallies |= {(b, a): Tally(*tally[::-1]) for (a, b), tally in self.unrecorded.items()}
        for ((names, winner), count), side in product(results.items(), Side):
            pair = names[side], names[side.other]
            tally = Tally(*(count * result for result in Tally.of_game(winner, side)))
            tallies[pair] = tally.plus(tallies.get(pair, Tally()))
        return tallies
