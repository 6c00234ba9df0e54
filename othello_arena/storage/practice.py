"""One profile's puzzles, drills, openings and lessons, and how well its games were played."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec.structs import astuple

from othello_arena.storage.database import Database
from othello_arena.storage.directories import FIRST_PROFILE, profile_file
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report
from othello_arena.storage.saved_game import Count

PRACTICE_FILE = "practice.sqlite"

type Result = Literal["solved", "hinted", "failed"]
type Accuracy = Annotated[float, msgspec.Meta(ge=0, le=100)] | None
type UnixTime = Annotated[float, msgspec.Meta(ge=0, le=1e10)]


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
    kind: str = ""
    """Of the coach's first reason against the move. Empty until that is known."""


class KnownOpening(msgspec.Struct, frozen=True, array_like=True):
    """One that was drilled with no fault and no hint."""

    game: str
    moves: str
    side: Literal[0, 1]


class LessonStars(msgspec.Struct, frozen=True, array_like=True):
    id: str
    stars: Annotated[int, msgspec.Meta(ge=0, le=3)]
    """The most so far. 0 for a lesson that has only been begun."""


class Assessment(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """How well the user played one game. An accuracy is None where they had no choice."""

    game_id: Id
    accuracy: Accuracy = None
    opening: Accuracy = None
    midgame: Accuracy = None
    endgame: Accuracy = None
    mistakes: str = ""
    """The kind of each, the worst first, separated by spaces."""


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


def _to_2(connection: sqlite3.Connection) -> None:
    for statement in (
        "ALTER TABLE drills ADD COLUMN kind TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE lessons (id TEXT PRIMARY KEY, stars INTEGER)",
        """CREATE TABLE assessments (
            game_id TEXT PRIMARY KEY, accuracy REAL, opening REAL, midgame REAL, endgame REAL,
            mistakes TEXT
        )""",
        "DROP TABLE searched_games",  # they are searched again, for their assessments
    ):
        connection.execute(statement)


PRACTICE_STEPS = (_create, _to_2)


class PracticeStore:
    """Any thread may call it. A damaged file is set aside, and `report` is told."""

    def __init__(self, report: Report, profile: Id = FIRST_PROFILE) -> None:
        self._database = Database(profile_file(profile, PRACTICE_FILE), PRACTICE_STEPS, report)

    def attempts(self) -> list[Attempt]:
        """Oldest first, like the drills."""
        return self._read("attempts", Attempt)

    def add_attempt(self, attempt: Attempt) -> None:
        self._add("attempts", Attempt, [attempt])

    def drills(self) -> list[Drill]:
        return self._read("drills", Drill)

    def add_drills(self, drills: Iterable[Drill]) -> None:
        """One that is there already keeps its schedule, and stays dismissed if it was."""
        self._add(
            "drills", Drill, drills, "(id) DO UPDATE SET kind = excluded.kind WHERE kind = ''"
        )

    def update_drill(self, drill: Drill) -> None:
        self._database.write(
            "UPDATE drills SET due_at = ?, streak = ?, lapses = ?, dismissed = ? WHERE id = ?",
            [(drill.due_at, drill.streak, drill.lapses, drill.dismissed, drill.id)],
        )

    def known_openings(self) -> list[KnownOpening]:
        return self._read("known_openings", KnownOpening)

    def add_known_opening(self, known: KnownOpening) -> None:
        self._add("known_openings", KnownOpening, [known])

    def lesson_stars(self) -> list[LessonStars]:
        return self._read("lessons", LessonStars)

    def add_lesson_stars(self, lesson: LessonStars) -> None:
        """The greater of the stored number and this one is kept."""
        keep = "(id) DO UPDATE SET stars = max(stars, excluded.stars)"
        self._add("lessons", LessonStars, [lesson], keep)

    def assessments(self) -> list[Assessment]:
        return self._read("assessments", Assessment)

    def add_assessment(self, assessment: Assessment) -> None:
        self._add("assessments", Assessment, [assessment])

    def _read[T: msgspec.Struct](self, table: str, kind: type[T]) -> list[T]:
        """A row that was edited into nonsense is passed over, and left as it is."""
        found = []
        for row in self._database.read(f"SELECT * FROM {table} ORDER BY rowid"):
            with suppress(msgspec.ValidationError):
                found.append(msgspec.convert(row, kind))
        return found

    def _add[T: msgspec.Struct](
        self, table: str, kind: type[T], rows: Iterable[T], on_conflict: str = "DO NOTHING"
    ) -> None:
        slots = ", ".join("?" * len(kind.__struct_fields__))
        self._database.write(
            f"INSERT INTO {table} VALUES ({slots}) ON CONFLICT {on_conflict}",
            list(map(astuple, rows)),
        )
