"""Rates a newcomer by quick matches against the built-in opponents nearest to it in strength."""

from functools import cache

import numpy as np

from othello_arena.arena.rated_match import play_rated
from othello_arena.arena.rating import Evidence, Rating, fit_ratings
from othello_arena.arena.roster import measured_ratings
from othello_arena.games.game import Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.levels import level_specs
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player

MAX_RUNG_DEPTH = 4
"""Deeper levels would take more time than the training that they measure."""
NEWCOMER = ""


class Ladder:
    """The rungs are Random and the shallow levels, with their ratings held fixed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        quick = ["random"] + [
            spec for spec, limits in level_specs(game).items() if limits.depth <= MAX_RUNG_DEPTH
        ]
        ratings = measured_ratings(game)
        self._rungs = {spec: ratings[spec].value for spec in quick if spec in ratings}
        self._player = cache(lambda spec: create_player(spec, game))

    def rate(
        self, player: Player, guess: float, games: int, rng: np.random.Generator, cancel: Cancel
    ) -> Rating:
        """Play `games` against one rung after another, until the two nearest have been met."""
        results: dict[tuple[str, str], Evidence] = {}
        rating = Rating(guess, 0.0)
        while unmet := [s for s in self._nearest(rating.value) if (NEWCOMER, s) not in results]:
            players = (player, self._player(unmet[0]))
            results[NEWCOMER, unmet[0]] = play_rated(self._game, players, games, rng, cancel)
            rating = fit_ratings(results, self._rungs)[NEWCOMER]
        return rating

    def _nearest(self, rating: float) -> list[str]:
        return sorted(self._rungs, key=lambda spec: abs(self._rungs[spec] - rating))[:2]
