"""An SQLite file in the data directory, which is set aside if it is damaged."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.documents import set_aside
from othello_arena.storage.files import SaveError, saving
from othello_arena.storage.notices import NEWER, cannot_use

FORMAT = 1
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
PRIMARY_CODE = 0xFF

type Values = tuple[Any, ...]


class Database:
    """Any thread may call it. `report` is told of a file that cannot be used."""

    def __init__(self, file_name: str, schema: str, report: Callable[[str], None]) -> None:
        self._path = data_directory() / file_name
        self._schema = f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {FORMAT}; COMMIT;"
        self._report = report
        self._reported: set[str] = set()

    def read(self, query: str, values: Values = ()) -> list[Values]:
        """A file that cannot be read is reported once, and keeps nobody from playing."""
        try:
            if self._path.exists():
                return self._run(lambda connection: connection.execute(query, values))
        except SaveError as error:
            if str(error) not in self._reported:
                self._reported.add(str(error))
                self._report(str(error))
        return []

    def write(self, statement: str, rows: Sequence[Values]) -> None:
        """Runs it once for each row, for all of them or none. Raises SaveError."""
        self._run(lambda connection: connection.executemany(statement, rows))

    def _run(self, work: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> list[Values]:
        try:
            try:
                with self._connected() as connection:
                    return work(connection).fetchall()
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & PRIMARY_CODE not in DAMAGED:
                    raise
                self._report(set_aside(self._path, str(error)))
                with self._connected() as connection:
                    return work(connection).fetchall()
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
                connection.executescript(self._schema)
            with connection:
                yield connection
