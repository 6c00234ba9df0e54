"""Varied places to start a game from."""

from functools import cache

import msgspec
import numpy as np

from othello_arena.arena.lockstep import FINISHED, Lockstep
from othello_arena.games.game import Game, Position, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.rules import Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.random_player import random_player
from othello_arena.resources import bundled

OPENINGS_FILE = "openings.json"


@cache
def balanced_lines(game: Game) -> list[str]:
    """Short lines such as `f5d6c3`, after which the engine sees an even game."""
    stored = (bundled("trained") / OPENINGS_FILE).read_bytes()
    return msgspec.json.decode(stored, type=dict[str, list[str]])[game.id]


def balanced_positions(game: Game, count: int, rng: np.random.Generator) -> Boards:
    """Where balanced lines lead, in random order.

    Once the lines run out, each further round of them is followed by one more random ply, so that
    two players who never vary do not replay their games.
    """
    lines = balanced_lines(game)
    order = rng.permutation(len(lines))[:count]
    ends = boards_of(*(_end_of(game, lines[index]) for index in order))
    rounds = np.minimum(np.arange(count) // len(lines), len(game.cells) // 3)
    return _wander(game, np.resize(ends, (count, 2)), rounds, rng)


@cache
def _end_of(game: Game, line: str) -> Position:
    return read_position(game, line)


def random_positions(
    game: Game, count: int, plies: int | np.ndarray, rng: np.random.Generator
) -> Boards:
    """Where random play gets to in `plies` moves, or just before it would end the game.

    `plies` is one number, or one for each position. The side to move always has a move.
    """
    return _wander(game, boards_of(game.start).repeat(count, axis=0), plies, rng)


def _wander(
    game: Game, boards: Boards, plies: int | np.ndarray, rng: np.random.Generator
) -> Boards:
    games = Lockstep(game, boards.copy(), np.zeros(len(boards), np.int8))
    player, cancel = random_player(game), Cancel()
    for ply in range(int(np.max(plies, initial=0))):
        going = np.flatnonzero((games.seats != FINISHED) & (ply < plies))
        games.play(going, player.choose(games.boards[going], rng, cancel))
        going = going[games.seats[going] != FINISHED]
        boards[going] = games.boards[going]
    return boards
