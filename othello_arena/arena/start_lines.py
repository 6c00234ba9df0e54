"""Starting positions for matches: the usual start, balanced openings, and random play."""

from functools import cache
from typing import Literal

import msgspec
import numpy as np

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.games.game import Game, boards_of
from othello_arena.games.line import Line
from othello_arena.games.notation import move_words, replay
from othello_arena.games.rules import PASS, Boards
from othello_arena.jit.cancel import Cancel
from othello_arena.players.random_player import random_player
from othello_arena.resources import bundled

type Openings = Literal["start", "balanced", "distinct"]

OPENINGS_FILE = "openings.json"


@cache
def balanced_lines(game: Game) -> list[str]:
    """Load the short lines, such as `f5d6c3`, after which the engine sees an even game."""
    stored = (bundled("trained") / OPENINGS_FILE).read_bytes()
    return msgspec.json.decode(stored, type=dict[str, list[str]])[game.id]


def starting_positions(game: Game, kind: Openings, count: int, rng: np.random.Generator) -> Boards:
    """Return `count` positions in random order, repeating only when that kind runs out."""
    if kind == "start":
        return boards_of(game.start).repeat(count, axis=0)
    lines = (distinct_openings if kind == "distinct" else _some_lines)(game, count, rng)
    return np.resize(boards_of(*(line.end for line in lines)), (count, 2))


def distinct_openings(game: Game, count: int, rng: np.random.Generator) -> list[Line]:
    """Pick balanced lines to different positions. While there are too few, extend all a ply."""
    lines = _playable(game, _some_lines(game, 2 * count, rng))
    while len(lines) < count:
        longer = [
            Line((*line.moves, move), game.play(line.end, move))
            for line in lines
            for move in game.legal_moves(line.end)
        ]
        if len(longer := _playable(game, longer)) <= len(lines):
            break
        lines = longer
    return [lines[index] for index in rng.permutation(len(lines))[:count]]


def _playable(game: Game, lines: list[Line]) -> list[Line]:
    by_end = {line.end: line for line in lines}
    return [line for end, line in by_end.items() if game.legal_moves(end) not in ([], [PASS])]


def _some_lines(game: Game, most: int, rng: np.random.Generator) -> list[Line]:
    stored = balanced_lines(game)
    return [_played(game, stored[index]) for index in rng.permutation(len(stored))[:most]]


@cache
def _played(game: Game, line: str) -> Line:
    return replay(game, game.start, move_words(game, line))


def random_positions(
    game: Game, count: int, plies: int | np.ndarray, rng: np.random.Generator
) -> Boards:
    """Play `plies` random moves from the start, stopping short of a move that ends the game.

    `plies` is one number, or one for each position. The side to move always has a move.
    """
    boards = boards_of(game.start).repeat(count, axis=0)
    games = GameBatch(game, boards.copy(), np.zeros(len(boards), np.int8))
    player, cancel = random_player(game), Cancel()
    for ply in range(int(np.max(plies, initial=0))):
        going = np.flatnonzero((games.seats != FINISHED) & (ply < plies))
        games.play(going, player.choose(games.boards[going], rng, cancel))
        going = going[games.seats[going] != FINISHED]
        boards[going] = games.boards[going]
    return boards
