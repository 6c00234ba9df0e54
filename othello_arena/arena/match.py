"""A series of games between two players."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import GameBatch
from othello_arena.arena.start_lines import Openings, starting_positions
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player

BATCH = 8192
"""Games at a time: enough to amortise Python's overhead, few enough to stay in cache."""


class Tally(NamedTuple):
    """One player's results."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, scores: NDArray[np.int8]) -> Tally:
        return cls(int((scores > 0).sum()), int((scores == 0).sum()), int((scores < 0).sum()))

    @classmethod
    def of_game(cls, winner: int | None, side: int) -> Tally:
        return cls(int(winner == side), int(winner is None), int(winner == 1 - side))

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        """The share of the points, from 0 to 1."""
        return self.points / max(self.games, 1)

    def plus(self, other: Tally) -> Tally:
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def usual_openings(players: tuple[Player, Player]) -> Openings:
    """Choose the start if a player is unpredictable. Any other pair would repeat its games."""
    return "start" if any(player.unpredictable for player in players) else "distinct"


def play_match(
    game: Game,
    players: tuple[Player, Player],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    openings: Openings | None = None,
    report: Callable[[float], None] = lambda _fraction: None,
) -> Tally:
    """Return the first player's tally. `report` is told roughly what fraction is done."""
    openings, tally = openings or usual_openings(players), Tally()
    for batch in match_batches(game, players, games, rng, cancel, openings, report):
        tally = tally.plus(Tally.of(batch.scores))
    return tally


def match_batches(
    game: Game,
    players: tuple[Player, Player],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    openings: Openings,
    report: Callable[[float], None] = lambda _fraction: None,
    first_batch: int = BATCH,
) -> Iterator[GameBatch]:
    """Yield a match's finished games. Each opening is played twice, once with either colour.

    From `first_batch`, an even number, batches double in size.
    """
    played = 0
    while (count := min(BATCH, games - played)) > 0:
        starts = starting_positions(game, openings, (count + 1) // 2, rng).repeat(2, 0)[:count]
        while len(starts):
            size = min(max(first_batch, played), len(starts))
            batch, starts = GameBatch(game, starts[:size]), starts[size:]
            for ply in batch.play_on(players, rng, cancel):
                report((played + size * min(ply / len(game.cells), 1)) / games)
            played += size
            yield batch
