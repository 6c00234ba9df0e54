"""The games that were finished here."""

import time
from collections.abc import Callable
from typing import NamedTuple

from othello_arena.storage.database import Database
from othello_arena.storage.saved_game import SavedGame

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    finished_at REAL NOT NULL,
    game TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    moves TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    winner INTEGER,
    start TEXT NOT NULL DEFAULT ''
)
"""


class Standing(NamedTuple):
    wins: int
    draws: int
    losses: int


class History:
    """Any thread may call it. A damaged file is set aside, and `report` is told."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._database = Database("history.sqlite", SCHEMA, report)

    def add(self, record: SavedGame) -> None:
        moves = " ".join(record.moves)
        ending = (record.assisted, record.resigned, record.winner)
        self._database.write(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(time.time(), record.game, *record.seats, moves, *ending, record.start)],
        )

    def games(self) -> list[SavedGame]:
        """Oldest first."""
        return [record for _time, record in self.dated_games()]

    def dated_games(self) -> list[tuple[float, SavedGame]]:
        """The same, each after the Unix time at which it ended."""
        rows = self._database.read(
            "SELECT finished_at, game, first, second, moves, assisted, resigned, winner, start"
            " FROM games ORDER BY id"
        )
        return [
            (
                finished_at,
                SavedGame(
                    game=game,
                    seats=(first, second),
                    moves=tuple(moves.split()),
                    start=start,
                    assisted=bool(assisted),
                    resigned=bool(resigned),
                    winner=winner,
                ),
            )
            for finished_at, game, first, second, moves, assisted, resigned, winner, start in rows
        ]

    def standings(self, game: str, player: str) -> dict[str, Standing]:
        """The player's results against each opponent."""
        rows = self._database.read(
            """
            SELECT CASE seat WHEN 0 THEN second ELSE first END AS opponent,
                SUM(winner IS seat), SUM(winner IS NULL), SUM(winner IS 1 - seat)
            FROM (SELECT *, second = ?2 AS seat FROM games)
            WHERE game = ?1 AND ?2 IN (first, second) AND first != second
            GROUP BY opponent
            """,
            (game, player),
        )
        return {opponent: Standing(*counts) for opponent, *counts in rows}
