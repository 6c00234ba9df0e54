"""A series of games between two players."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.lockstep import Lockstep
from othello_arena.arena.openings import VARIED_PLIES, random_positions
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player

BATCH = 8192
"""Games at a time: enough to hide Python's share, few enough to stay in the processor's cache."""


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, scores: NDArray[np.int8]) -> "Tally":
        return cls(int((scores > 0).sum()), int((scores == 0).sum()), int((scores < 0).sum()))

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


def play_match(
    game: Game,
    players: tuple[Player, Player],
    games: int,
    rng: np.random.Generator,
    cancel: Cancel,
    opening_plies: int | None = None,
) -> Tally:
    """From the first player's side, who moves first in every other game.

    Each pair of games shares an opening of random plies. By default there is none if a player is
    unpredictable; two others would only repeat the same few games.
    """
    if opening_plies is None:
        opening_plies = 0 if any(p.unpredictable for p in players) else VARIED_PLIES[game.id]
    totals = np.zeros(3, np.int64)
    for played in range(0, games, BATCH):
        count = min(BATCH, games - played)
        openings = random_positions(game, (count + 1) // 2, opening_plies, rng)
        starts = np.repeat(openings, 2, axis=0)[:count]
        totals += Tally.of(play_out(game, players, starts, rng, cancel))
    return Tally(*totals.tolist())


def play_out(
    game: Game,
    players: tuple[Player, Player],
    starts: Boards,
    rng: np.random.Generator,
    cancel: Cancel,
) -> NDArray[np.int8]:
    """The first player's final scores. It is to move in the starts of even index."""
    games = Lockstep(game, starts.copy(), (np.arange(len(starts)) % 2).astype(np.int8))
    while games.ask(0, players[0], rng, cancel) | games.ask(1, players[1], rng, cancel):
        pass
    return games.scores
