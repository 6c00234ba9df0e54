"""Games brought in from files and the clipboard. They may be many, so they have their own file."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

import msgspec

from othello_arena.storage.database import Database, Values
from othello_arena.storage.migrations import IMPORTED_STEPS
from othello_arena.storage.notices import Report

COLUMNS = (
    "source",
    "game",
    "start",
    "moves",
    "first",
    "second",
    "date",
    "event",
    "lead",
    "resigned",
)
"""The digest is made of these names and their values, so a change would list every game twice."""

_values_of = attrgetter(*COLUMNS)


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
    row_id: int | None = None
    """In the history if it was played here, and otherwise among the imported. None until stored."""


class Imported:
    def __init__(self, report: Report) -> None:
        self._database = Database("imported.sqlite", IMPORTED_STEPS, report)

    def add(self, games: Iterable[ListedGame]) -> None:
        """Opening a file again adds only what is new in it."""
        rows, seen = [], Counter[Values]()
        for values in map(_values_of, games):
            seen[values] += 1  # two games of one file may well be alike
            facts = msgspec.msgpack.encode((dict(zip(COLUMNS, values, strict=True)), seen[values]))
            rows.append((hashlib.blake2b(facts, digest_size=12).digest(), *values))
        self._database.write(
            f"INSERT OR IGNORE INTO games (digest, {', '.join(COLUMNS)})"
            f" VALUES (?{', ?' * len(COLUMNS)})",
            rows[::-1],
        )

    def remove(self, source: str) -> None:
        self._database.write("DELETE FROM games WHERE source = ?", [(source,)])

    def games(self) -> list[ListedGame]:
        """The newest file first, and each in its own order."""
        rows = self._database.read(f"SELECT {', '.join(COLUMNS)}, id FROM games ORDER BY id DESC")
        return [ListedGame(*row) for row in rows]
