"""An SQLite file in the data directory, which is migrated on use and set aside if damaged."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.documents import set_aside
from othello_arena.storage.files import SaveError, saving
from othello_arena.storage.notices import NEWER, Report, cannot_use

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
PRIMARY_CODE = 0xFF

type Values = tuple[Any, ...]
type SchemaStep = Callable[[sqlite3.Connection], object]
type Work = Callable[[sqlite3.Connection], sqlite3.Cursor]


class Database:
    """Any thread may call it. `report` is told of a file that cannot be used.

    The first of `steps` makes format 1 from an empty file, and each later one is a migration.
    """

    def __init__(self, file_name: str, steps: Sequence[SchemaStep], report: Report) -> None:
        self._path = data_directory() / file_name
        self._steps, self._report = steps, report
        self._reported: set[str] = set()

    def read(self, query: str, values: Values = ()) -> list[Values]:
        """A file that cannot be read is reported once, and keeps nobody from playing."""
        try:
            if self._path.exists():
                return self._run(lambda connection: connection.execute(query, values), True)
        except SaveError as error:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                self._report(str(error))
        return []

    def write(self, statement: str, rows: Sequence[Values]) -> None:
        """Run it once for each row, for all of them or none. Raises SaveError."""
        self._run(lambda connection: connection.executemany(statement, rows), False)

    def _run(self, work: Work, only_reads: bool) -> list[Values]:
        try:
            try:
                with self._connected(only_reads) as connection:
                    return work(connection).fetchall()
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & PRIMARY_CODE not in DAMAGED:
                    raise
                self._report(set_aside(self._path, str(error)))
                with self._connected(only_reads) as connection:
                    return work(connection).fetchall()
        except sqlite3.DatabaseError as error:
            raise SaveError(cannot_use(self._path, error)) from error

    @contextmanager
    def _connected(self, only_reads: bool) -> Iterator[sqlite3.Connection]:
        with saving(self._path), _connect(self._path) as connection:
            if _format_of(connection) > len(self._steps):
                raise SaveError(cannot_use(self._path, _(NEWER)))
            _check_integrity(connection)
            try:
                self._migrate(connection)
            except sqlite3.OperationalError:
                if not only_reads:
                    raise
                # The disk is full or read-only. The old file is intact, and can still be shown.
                with _connect(":memory:") as copy:
                    connection.backup(copy)
                    self._migrate(copy)
                    yield copy
            else:
                with connection:
                    yield connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """In one transaction, so that a kill or a full disk leaves the old format whole."""
        if _format_of(connection) == len(self._steps):
            return
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in self._steps[_format_of(connection) :]:  # another copy may have been first
                step(connection)
            connection.execute(f"PRAGMA user_version = {len(self._steps)}")


def _connect(location: Any) -> closing[sqlite3.Connection]:
    connection = sqlite3.connect(location, timeout=10)
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    return closing(connection)


def _format_of(connection: sqlite3.Connection) -> int:
    return max(int(connection.execute("PRAGMA user_version").fetchone()[0]), 0)


def _check_integrity(connection: sqlite3.Connection) -> None:
    """SQLite reads the end of a file that was cut short as zeros, and would write on."""
    (result,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if result != "ok":
        damage = sqlite3.DatabaseError(result.splitlines()[-1])
        damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise damage
