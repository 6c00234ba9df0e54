"""What an experiment measures of each snapshot, besides its rating."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.match import match_batches
from othello_arena.games.game import Game, Position, boards_of
from othello_arena.games.rules import CELLS, Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import Method
from othello_arena.players.engine import exact_solver
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player

SOLVED_FROM_PLY = {"othello4": 0, "connect3": 0, "connect4": 12}
"""The games that can be solved, and the ply from which that takes milliseconds."""
TEST_GAMES, NETWORK_TEST_GAMES, SEARCH_TEST_GAMES = 1000, 200, 40
MAX_TEST_GAMES = 100_000
MAX_POSITIONS = 5000


class CriticalPositions(NamedTuple):
    """Positions in which some moves keep the game's value and others do not."""

    boards: Boards
    sound: NDArray[np.bool_]
    """[position, cell]: whether a won game stays won after that move, and a drawn one drawn."""


def usual_test_games(method: Method) -> int:
    """Fewer for the methods whose players are slow, so that testing does not outlast training."""
    if hasattr(method.player_settings(), "playouts"):
        return SEARCH_TEST_GAMES
    return NETWORK_TEST_GAMES if method.needs_torch or method.added else TEST_GAMES


def measure(game: Game, player: Player, games: int, rng: np.random.Generator) -> dict[str, float]:
    """Return the shares of `games` won against Random, and of as many positions played soundly."""
    batches = match_batches(game, (player, random_player(game)), games, rng, Cancel(), "start")
    won = np.concatenate([batch.scores > 0 for batch in batches])
    shares = {"win_rate": won, "win_rate_first": won[0::2], "win_rate_second": won[1::2]}
    if game.id in SOLVED_FROM_PLY:
        boards, sound = critical_positions(game, min(games, MAX_POSITIONS))
        shares["keeps_value"] = sound[np.arange(len(boards)), player.choose(boards, rng, Cancel())]
    return {name: float(outcomes.mean()) for name, outcomes in shares.items()}


@cache
def critical_positions(game: Game, count: int) -> CriticalPositions:
    """Take them from random games, as often as they arise there. They are always the same."""
    solver, rng = exact_solver(game, 1, book=False), np.random.default_rng(0)
    value = cache(lambda position: np.sign(solver.solve(position, Cancel()).score))
    found: list[Position] = []
    sound = np.zeros((count, CELLS), np.bool_)
    position, ply = game.start, 0
    while len(found) < count:
        if not (moves := game.legal_moves(position)):
            position, ply = game.start, 0
            continue
        children = [game.play(position, move) for move in moves]
        if ply >= SOLVED_FROM_PLY[game.id]:
            results = -np.array([value(child) for child in children])
            if results.min() < results.max():
                sound[len(found), moves] = results == results.max()
                found.append(position)
        position, ply = children[rng.integers(len(children))], ply + 1
    return CriticalPositions(boards_of(*found), sound)
