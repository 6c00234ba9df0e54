"""Finished games, in an SQLite database."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.documents import set_aside
from othello_arena.storage.files import SaveError, saving
from othello_arena.storage.game_record import GameRecord
from othello_arena.storage.notices import NEWER, cannot_use

FORMAT = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    finished_at REAL NOT NULL,
    game TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    moves TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    winner INTEGER
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
PRIMARY_CODE = 0xFF


class Standing(NamedTuple):
    wins: int
    draws: int
    losses: int


class History:
    """Any thread may call it. A damaged file is set aside, and `report` is told."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._path = data_directory() / "history.sqlite"
        self._report = report
        self._reported: set[str] = set()

    def add(self, record: GameRecord) -> None:
        moves = " ".join(record.moves)
        ending = (record.assisted, record.resigned, record.winner)
        self._execute(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (time.time(), record.game, *record.seats, moves, *ending),
        )

    def games(self) -> list[GameRecord]:
        """Oldest first."""
        rows = self._read(
            "SELECT game, first, second, moves, assisted, resigned, winner FROM games ORDER BY id"
        )
        return [
            GameRecord(
                game=game,
                seats=(first, second),
                moves=tuple(moves.split()),
                assisted=bool(assisted),
                resigned=bool(resigned),
                winner=winner,
            )
            for game, first, second, moves, assisted, resigned, winner in rows
        ]

    def standings(self, game: str, player: str) -> dict[str, Standing]:
        """The player's results against each opponent."""
        rows = self._read(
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

    def _read(self, query: str, values: tuple[object, ...] = ()) -> list[sqlite3.Row]:
        """A history that cannot be read is reported once, and keeps nobody from playing."""
        try:
            return self._execute(query, values) if self._path.exists() else []
        except SaveError as error:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                self._report(str(error))
            return []

    def _execute(self, query: str, values: tuple[object, ...]) -> list[sqlite3.Row]:
        try:
            try:
                with self._connected() as connection:
                    return connection.execute(query, values).fetchall()
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & PRIMARY_CODE not in DAMAGED:
                    raise
                self._report(set_aside(self._path, str(error)))
                with self._connected() as connection:
                    return connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise SaveError(cannot_use(self._path, error)) from error

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with saving(self._path), closing(sqlite3.connect(self._path, timeout=10)) as connection:
            connection.text_factory = lambda stored: stored.decode(errors="replace")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise SaveError(cannot_use(self._path, _(NEWER)))
            # SQLite reads the end of a file that was cut short as zeros, and would write on.
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                damage = sqlite3.DatabaseError(verdict.splitlines()[-1])
                damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise damage
            if version < FORMAT:
                connection.executescript(SCHEMA)
            with connection:
                yield connection
