"""Any Othello player, as the engine behind `serve`."""

import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.player import Player, Scorer, choose_move
from othello_arena.players.registry import create_player


class Served:
    """A `Thinker`. It makes the player anew for each board size that it is asked for."""

    def __init__(self, spec: str, rng: np.random.Generator) -> None:
        self.name, self._rng = spec, rng
        self._players: dict[Game, Player] = {}

    def prepare(self, game: Game) -> None:
        if game.family != "othello":
            raise UserError(_("NBoard and GTP carry only Othello."))
        if game not in self._players:
            self._players[game] = create_player(self.name, game)

    def choose(self, game: Game, position: Position, cancel: Cancel) -> Move:
        return choose_move(game, self._players[game], position, self._rng, cancel)

    def rank(self, game: Game, position: Position, cancel: Cancel) -> list[tuple[Move, float]]:
        """A player that keeps no scores offers its own move, at zero."""
        player, moves = self._players[game], game.legal_moves(position)
        if moves == [PASS]:
            _reply, score = self.rank(game, game.play(position, PASS), cancel)[0]
            return [(PASS, -score)]
        if not isinstance(player, Scorer):
            return [(self.choose(game, position, cancel), 0.0)]
        scores = player.score_moves(boards_of(position), cancel)[0]
        return sorted(((move, float(scores[move])) for move in moves), key=lambda pair: -pair[1])
