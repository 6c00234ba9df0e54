"""Varied places to start a game from."""

import numpy as np

from othello_arena.arena.lockstep import FINISHED, Lockstep
from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.random_player import random_player

VARIED_PLIES = {"othello": 6, "othello6": 4, "othello4": 2, "connect4": 4, "connect3": 2}
"""Enough for games to differ, and few enough that the opening seldom decides them."""


def random_positions(
    game: Game, count: int, plies: int | np.ndarray, rng: np.random.Generator
) -> Boards:
    """Where random play gets to in `plies` moves, or just before it would end the game.

    `plies` is one number, or one for each position. The side to move always has a move.
    """
    boards = np.repeat(boards_of(game.start), count, axis=0)
    games = Lockstep(game, boards.copy(), np.zeros(count, np.int8))
    player, cancel = random_player(game), Cancel()
    for ply in range(int(np.max(plies, initial=0))):
        going = np.flatnonzero((games.seats != FINISHED) & (ply < plies))
        games.play(going, player.choose(games.boards[going], rng, cancel))
        going = going[games.seats[going] != FINISHED]
        boards[going] = games.boards[going]
    return boards
