"""Games brought in from files and the clipboard. They may be many, so they have their own file."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from othello_arena.storage.database import Database

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    source TEXT NOT NULL,
    game TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    date TEXT NOT NULL,
    event TEXT NOT NULL,
    lead INTEGER,
    resigned INTEGER NOT NULL
)
"""


class ListedGame(msgspec.Struct, frozen=True, gc=False):
    """Plain values, so that a hundred thousand cost the garbage collector nothing."""

    source: str
    """The name of its file. Empty for a game that was played here."""
    game: str
    start: str
    moves: str
    first: str
    second: str
    date: str
    event: str
    lead: int | None
    """The first player's score, or only its sign if `resigned`. None if it is unfinished."""
    resigned: int


class Imported:
    def __init__(self, report: Callable[[str], None]) -> None:
        self._database = Database("imported.sqlite", SCHEMA, report)

    def add(self, games: Iterable[ListedGame]) -> None:
        """Opening a file again adds only what is new in it."""
        rows, seen = [], Counter[ListedGame]()
        for game in games:
            seen[game] += 1  # two games of one file may well be alike
            digest = hashlib.blake2b(msgspec.msgpack.encode((game, seen[game])), digest_size=12)
            rows.append((digest.digest(), *msgspec.structs.astuple(game)))
        marks = ", ?" * len(ListedGame.__struct_fields__)
        self._database.write(f"INSERT OR IGNORE INTO games VALUES (NULL, ?{marks})", rows[::-1])

    def remove(self, source: str) -> None:
        self._database.write("DELETE FROM games WHERE source = ?", [(source,)])

    def games(self) -> list[ListedGame]:
        """The newest file first, and each in its own order."""
        columns = ", ".join(ListedGame.__struct_fields__)
        rows = self._database.read(f"SELECT {columns} FROM games ORDER BY id DESC")
        return [ListedGame(*row) for row in rows]
