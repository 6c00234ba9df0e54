"""Games and positions that are made from a seed."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import numpy as np

from othello_arena.arena.start_lines import random_positions
from othello_arena.arena.tournament import play_tournament
from othello_arena.games.game import GAMES, Game, Position
from othello_arena.jit.cancel import Cancel
from othello_arena.records.record import Record
from othello_arena.storage.directories import data_directory

OTHELLO, CONNECT4 = GAMES["othello"], GAMES["connect4"]

type Rng = np.random.Generator


def engine_games(game: Game, count: int, level: int, rng: Rng) -> list[Record]:
    """Between a level and the next."""
    pair = f"engine:level={level}", f"engine:level={level + 1}"
    *_earlier, table = play_tournament(game, pair, count, rng, Cancel())
    return [played.record for played in table.games][:count]


def positions(game: Game, count: int, rng: Rng) -> list[Position]:
    """From the first three quarters of random games."""
    plies = rng.integers(len(game.cells) * 3 // 4, size=count)
    return [Position.of(*board) for board in random_positions(game, count, plies, rng).tolist()]


def insert_rows(file: Path, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
    """All at once, since a store checks its whole file for each row that it is given."""
    with closing(sqlite3.connect(data_directory() / file)) as database, database:
        database.executemany(statement, rows)


def new_seed(rng: Rng) -> int:
    return int(rng.integers(1, 2**31))
