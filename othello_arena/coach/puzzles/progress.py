"""What follows from the puzzles that the user has tried: an Elo rating, and which one is next."""

import datetime
from collections.abc import Iterable
from itertools import count

from othello_arena.coach.puzzles.puzzle import LEVELS, PuzzleId
from othello_arena.games.game import Game
from othello_arena.storage.practice import Attempt, Result

LEVEL_RATINGS = dict(zip(LEVELS, (800, 1100, 1400, 1700, 2000), strict=True))
"""Set by definition. The scale is the puzzles' own, and not that of the opponents."""
FIRST_RATING = 800
MIN_RATING = 400
FIRST_K, MIN_K, K_DECAY = 120, 32, 0.9
"""Elo's K falls with each puzzle, so that a strong newcomer soon leaves the easy ones."""
SERIES_SEED = 0
"""The seed of the puzzles that the window sets."""


class Progress:
    """In one game. The attempts are given oldest first."""

    def __init__(self, game: Game, attempts: Iterable[Attempt]) -> None:
        self.game = game
        self.results: dict[PuzzleId, Result] = {}
        self.ratings = [float(FIRST_RATING)]
        """At first, and after each attempt."""
        for attempt in attempts:
            if attempt.game == game.id:
                self.add(
                    PuzzleId(game, attempt.level, attempt.seed, attempt.number), attempt.result
                )

    def add(self, id: PuzzleId, result: Result) -> None:
        """Count a first try: R += K * (score - expected). With a hint, the rating stays."""
        if id in self.results:
            return
        rating = self.ratings[-1]
        if result != "hinted":
            expected = 1 / (1 + 10 ** ((LEVEL_RATINGS[id.level] - rating) / 400))
            k = max(FIRST_K * K_DECAY ** len(self.results), MIN_K)
            rating = max(rating + k * ((result == "solved") - expected), MIN_RATING)
        self.results[id] = result
        self.ratings.append(rating)

    @property
    def rating(self) -> int:
        return round(self.ratings[-1])

    @property
    def level(self) -> int:
        """The level whose rating is nearest to the user's."""
        return min(LEVELS, key=lambda level: abs(LEVEL_RATINGS[level] - self.rating))

    def next_puzzle(self, level: int, after: PuzzleId | None = None) -> PuzzleId:
        """Return a level's first puzzle that has not been tried, other than `after`."""
        ids = (PuzzleId(self.game, level, SERIES_SEED, number) for number in count())
        return next(id for id in ids if id not in self.results and id != after)

    def daily_result(self, day: datetime.date) -> Result | None:
        return self.results.get(PuzzleId.daily(self.game, day))

    def streak(self, today: datetime.date) -> int:
        """Count the days in a row whose daily puzzle was tried. Today's may still be to come."""
        last = today if self.daily_result(today) else today - datetime.timedelta(1)
        return next(n for n in count() if not self.daily_result(last - datetime.timedelta(n)))
