"""The puzzles that the user has tried, the drills of their mistakes, and the openings they know."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec.structs import astuple

from othello_arena.storage.database import Database
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report

type Result = Literal["solved", "hinted", "failed"]
type UnixTime = Annotated[float, msgspec.Meta(ge=0, le=1e10)]
type Count = Annotated[int, msgspec.Meta(ge=0, le=2**62)]


class Attempt(msgspec.Struct, frozen=True, array_like=True):
    """The first try at a puzzle. Later ones are not kept."""

    game: str
    level: Annotated[int, msgspec.Meta(ge=1, le=5)]
    seed: Count
    number: Count
    theme: str
    result: Result
    tried_at: UnixTime


class Drill(msgspec.Struct, frozen=True, array_like=True):
    id: Id
    """A digest of the game and the position, which is the same under every symmetry."""
    game: str
    position: str
    """A board string."""
    played: str
    best: str
    added_at: UnixTime
    due_at: UnixTime
    streak: Count = 0
    """Right answers since the last wrong one."""
    lapses: Count = 0
    dismissed: Literal[0, 1] = 0


class KnownOpening(msgspec.Struct, frozen=True, array_like=True):
    """One that was drilled with no fault and no hint."""

    game: str
    moves: str
    side: Literal[0, 1]


def _create(connection: sqlite3.Connection) -> None:
    for table in (
        """attempts (
            game TEXT, level INTEGER, seed INTEGER, number INTEGER,
            theme TEXT, result TEXT, tried_at REAL,
            PRIMARY KEY (game, level, seed, number)
        )""",
        """drills (
            id TEXT PRIMARY KEY, game TEXT, position TEXT, played TEXT, best TEXT, added_at REAL,
            due_at REAL, streak INTEGER, lapses INTEGER, dismissed INTEGER
        )""",
        "known_openings (game TEXT, moves TEXT, side INTEGER, PRIMARY KEY (game, moves, side))",
        "searched_games (game_id TEXT PRIMARY KEY)",
    ):
        connection.execute(f"CREATE TABLE {table}")


class PracticeStore:
    """Any thread may call it. A damaged file is set aside, and `report` is told."""

    def __init__(self, report: Report) -> None:
        self._database = Database("practice.sqlite", (_create,), report)

    def attempts(self) -> list[Attempt]:
        """Oldest first, like the drills."""
        return self._read("attempts", Attempt)

    def add_attempt(self, attempt: Attempt) -> None:
        self._add("attempts", Attempt, [attempt])

    def drills(self) -> list[Drill]:
        return self._read("drills", Drill)

    def add_drills(self, drills: Iterable[Drill]) -> None:
        """One that is there already keeps its schedule, and stays dismissed if it was."""
        self._add("drills", Drill, drills)

    def update_drill(self, drill: Drill) -> None:
        self._database.write(
            "UPDATE drills SET due_at = ?, streak = ?, lapses = ?, dismissed = ? WHERE id = ?",
            [(drill.due_at, drill.streak, drill.lapses, drill.dismissed, drill.id)],
        )

    def known_openings(self) -> list[KnownOpening]:
        return self._read("known_openings", KnownOpening)

    def add_known_opening(self, known: KnownOpening) -> None:
        self._add("known_openings", KnownOpening, [known])

    def searched_games(self) -> set[Id]:
        """The games of the history that have been searched for mistakes."""
        return {id for (id,) in self._database.read("SELECT game_id FROM searched_games")}

    def add_searched_game(self, id: Id) -> None:
        self._database.write("INSERT OR IGNORE INTO searched_games VALUES (?)", [(id,)])

    def _read[T: msgspec.Struct](self, table: str, kind: type[T]) -> list[T]:
        """A row that was edited into nonsense is passed over, and left as it is."""
        found = []
        for row in self._database.read(f"SELECT * FROM {table} ORDER BY rowid"):
            with suppress(msgspec.ValidationError):
                found.append(msgspec.convert(row, kind))
        return found

    def _add[T: msgspec.Struct](self, table: str, kind: type[T], rows: Iterable[T]) -> None:
        slots = ", ".join("?" * len(kind.__struct_fields__))
        self._database.write(
            f"INSERT OR IGNORE INTO {table} VALUES ({slots})", list(map(astuple, rows))
        )
