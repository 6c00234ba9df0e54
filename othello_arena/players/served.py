"""Any Othello player, as the engine behind `serve`."""

import math
from functools import lru_cache, partial

import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player, Scorer, choose_move
from othello_arena.players.registry import create_player, find_player, read_spec
from othello_arena.protocols.backend import Limits
from othello_arena.settings import fields

STRENGTH = {"level", "depth", "seconds", "playouts"}
"""A spec that has one of these settings keeps its strength, whatever the other program asks."""
MAX_FULL_WIDTH_DEPTH = 10
"""A full-width search any deeper would lose to a selective one of the same time."""
ONE_SECOND_DEPTH = 20
MIN_SECONDS, MAX_SECONDS = 2.0**-9, 2.0**6
"""Seconds for a move."""


class ServedPlayer:
    """A `Thinker`. It makes the player anew when the board size or the limits change."""

    def __init__(self, spec: str, rng: np.random.Generator) -> None:
        self.name, self._rng = spec, rng
        self._create = lru_cache(maxsize=1)(partial(create_player, spec))
        self._adjustable: dict[Game, set[str]] = {}

    def prepare(self, game: Game) -> None:
        if game.family != "othello":
            raise UserError(_("NBoard and GTP carry only Othello."))
        if game not in self._adjustable:
            self._create(game)
            name, given = read_spec(self.name)
            offered = {field.name for field in fields(find_player(name, game).settings)}
            self._adjustable[game] = offered - set(given) if STRENGTH.isdisjoint(given) else set()

    def choose(self, game: Game, position: Position, limits: Limits, cancel: Cancel) -> Move:
        return choose_move(game, self._player(game, limits), position, self._rng, cancel)

    def rank(
        self, game: Game, position: Position, limits: Limits, cancel: Cancel
    ) -> list[tuple[Move, float]]:
        """A player that keeps no scores offers its own move, at zero."""
        player, moves = self._player(game, limits), game.legal_moves(position)
        if moves == [PASS]:
            _reply, score = self.rank(game, game.play(position, PASS), limits, cancel)[0]
            return [(PASS, -score)]
        if not isinstance(player, Scorer):
            return [(self.choose(game, position, limits, cancel), 0.0)]
        scores = player.score_moves(boards_of(position), cancel)[0]
        return sorted(((move, float(scores[move])) for move in moves), key=lambda pair: -pair[1])

    def _player(self, game: Game, limits: Limits) -> Player:
        wanted = _settings_for(limits)
        changes = {key: value for key, value in wanted.items() if key in self._adjustable[game]}
        return self._create(game, **changes)


def _settings_for(limits: Limits) -> dict[str, float]:
    depth, seconds = limits
    if depth and depth <= MAX_FULL_WIDTH_DEPTH:
        return {"depth": depth, "exact": 2 * depth}
    if depth:
        seconds = 2 ** ((depth - ONE_SECOND_DEPTH) / 2)
    if seconds is None:
        return {}
    # Rounded down to a power of two, so that one player and its table serve for many moves.
    return {"seconds": 2.0 ** math.floor(math.log2(min(max(seconds, MIN_SECONDS), MAX_SECONDS)))}
