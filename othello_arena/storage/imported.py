"""Games brought in from files and the clipboard. They may be many, so they have their own file."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, count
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

NUMBER = re.compile(r" \(\d+\)$")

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
    notes: str = ""
    """Its file's variations, comments and grades, as the JSON of `Notes`. Empty if it has none."""
    timed_out: int = False
    game_id: str | None = None
    """Of a game that was played or entered here."""
    opening: int = 0
    """How many of the moves were made for the players."""
    user_side: int | None = None
    analysed: bool = False
    """Whether the user has entered anything for it."""
    entered: bool = False
    """Whether its moves are the main line of an analysis, and so can still be changed."""


class Imported:
    def __init__(self, report: Report) -> None:
        self._database = Database("imported.sqlite", IMPORTED_STEPS, report)

    def add(self, games: Iterable[ListedGame]) -> None:
        """Add the games of one file. Opening it again adds only what is new in it.

        Another file of the same name is listed with a number, so that either can be removed.
        """
        games = list(games)
        values = list(map(_values_of, games))
        if not values:
            return
        source = self._source_for(values[0][0], Counter(one[1:] for one in values))
        rows, seen = [], Counter[Values]()
        for one, game in zip(values, games, strict=True):
            row = (source, *one[1:])
            seen[row] += 1  # two games of one file may well be alike
            facts = msgspec.msgpack.encode((dict(zip(COLUMNS, row, strict=True)), seen[row]))
            rows.append(
                (hashlib.blake2b(facts, digest_size=12).digest(), *row, game.notes, game.timed_out)
            )
        self._database.write(
            f"INSERT INTO games (digest, {', '.join(COLUMNS)}, notes, timed_out)"
            f" VALUES (?, ?, ?{', ?' * len(COLUMNS)})"
            " ON CONFLICT (digest) DO UPDATE SET timed_out = excluded.timed_out,"
            " notes = coalesce(nullif(excluded.notes, ''), notes)",
            rows[::-1],
        )

    def remove(self, source: str) -> None:
        self._database.write("DELETE FROM games WHERE source = ?", [(source,)])

    def games(self) -> list[ListedGame]:
        """The newest file first, and each in its own order."""
        query = f"SELECT {', '.join(COLUMNS)}, id, notes, timed_out FROM games ORDER BY id DESC"
        return [ListedGame(*row) for row in self._database.read(query)]

    def _source_for(self, name: str, games: Counter[Values]) -> str:
        """One of `name`, `name (2)`... that lists no game besides these, in use if possible."""
        query = f"SELECT {', '.join(COLUMNS)} FROM games WHERE instr(source, ?) = 1"
        listed = defaultdict[str, Counter[Values]](Counter)
        for row in self._database.read(query, (name,)):
            listed[row[0]][row[1:]] += 1
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        known = [source for source in listed if NUMBER.sub("", source) == name or source == name]
        return next(source for source in chain(known, numbered) if listed[source] <= games)
