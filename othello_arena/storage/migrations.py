"""Each file type's migrations, oldest first. Those of models are in `model_migrations`.

Format 1 referred to the user's models by name, and format 2 does so by id. Format 1 marked
practice as assisted, so an assisted game from a set-up position is taken to be practice.
"""

import math
import sqlite3
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from othello_arena.storage.database import SchemaStep
from othello_arena.storage.documents import Migration
from othello_arena.storage.ids import derived_id
from othello_arena.storage.model_store import (
    bin_directory,
    model_spec,
    own_models,
    scan,
)
from othello_arena.storage.names import name_key


class _Format1Names:
    """Finds the model that a name meant in format 1. One made since then is never a candidate."""

    def __init__(self) -> None:
        present = [(math.inf, info) for info in own_models().models.values()]
        deleted = []
        for path, info in scan(bin_directory()).models.items():
            with suppress(OSError):
                deleted.append((path.stat().st_mtime, info))
        self._models = sorted(deleted, key=lambda pair: pair[0]) + present
        """Each after the time of its deletion."""

    def spec(self, game: str, spec: str, at: float) -> str:
        """The spec with an id for its name, as of that Unix time. Any other player's is kept."""
        name, colon, settings = spec.partition(":")
        candidates = [i for until, i in self._models if i.game == game and until >= at]
        for names in (slice(0, 1), slice(1, None)):  # its own name, and then its former ones
            for info in candidates:
                if name_key(name) in map(name_key, info.format_1_names[names]):
                    return model_spec(info.id) + colon + settings
        return spec


class _Seated(msgspec.Struct):
    game: str = "othello"
    seats: list[str] = []


def _seats_to_2(content: Any, path: Path) -> Any:
    old, names, at = msgspec.convert(content, _Seated), _Format1Names(), path.stat().st_mtime
    seats = [names.spec(old.game, seat, at) for seat in old.seats]
    return content | {"seats": seats} if seats else content


def _saved_game_to_2(content: Any, path: Path) -> Any:
    return _seats_to_2(content, path) | {
        "id": derived_id(path.name, content),
        "practice": bool(content.get("assisted") and content.get("start")),
        "termination": "resigned" if content.get("resigned") else None,
    }


class _Tournament1(msgspec.Struct):
    players: list[str]
    known: dict[str, Any]
    games: list[tuple[str, str, str]]


def _tournament_to_2(content: Any, path: Path) -> Any:
    old, names = msgspec.convert(content, _Tournament1), _Format1Names()
    game, at = path.stem.removeprefix("tournament-"), path.stat().st_mtime
    spec = cache(lambda name: names.spec(game, name, at))
    return content | {
        "id": derived_id(path.name, content),
        "game": game,
        "started_at": at,
        "players": list(map(spec, old.players)),
        "known": {spec(name): rating for name, rating in old.known.items()},
        "games": [(spec(first), spec(second), moves) for first, second, moves in old.games],
    }


def _create_history(connection: sqlite3.Connection) -> None:
    connection.execute("""
        CREATE TABLE games (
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
        )""")


def _history_to_2(connection: sqlite3.Connection) -> None:
    connection.create_function("spec_of", 3, _Format1Names().spec)
    for statement in (
        # AUTOINCREMENT, so that a deleted game's row id never comes to mean another game.
        """CREATE TABLE games_2 (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game_id TEXT NOT NULL UNIQUE,
            finished_at REAL NOT NULL,
            game TEXT NOT NULL,
            first TEXT NOT NULL,
            second TEXT NOT NULL,
            start TEXT NOT NULL,
            moves TEXT NOT NULL,
            opening INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            assisted INTEGER NOT NULL,
            termination TEXT NOT NULL,
            winner INTEGER
        )""",
        """INSERT INTO games_2 SELECT
            id, printf('%016x', id), finished_at, game,
            spec_of(game, first, finished_at), spec_of(game, second, finished_at),
            start, moves, 0, assisted AND start != '', assisted,
            CASE WHEN resigned THEN 'resigned' ELSE 'finished' END, winner
        FROM games""",
        "DROP TABLE games",
        "ALTER TABLE games_2 RENAME TO games",
    ):
        connection.execute(statement)


def _history_to_3(connection: sqlite3.Connection) -> None:
    for column in (
        "first_name TEXT NOT NULL DEFAULT ''",
        "second_name TEXT NOT NULL DEFAULT ''",
        "opponent_rating REAL",
        "deleted_at REAL",
    ):
        connection.execute(f"ALTER TABLE games ADD COLUMN {column}")


def _imported_to_2(connection: sqlite3.Connection) -> None:
    connection.execute("ALTER TABLE games ADD COLUMN notes TEXT NOT NULL DEFAULT ''")
    connection.execute("ALTER TABLE games ADD COLUMN timed_out INTEGER NOT NULL DEFAULT 0")


def _create_imported(connection: sqlite3.Connection) -> None:
    connection.execute("""
        CREATE TABLE games (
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
        )""")


SETTINGS_MIGRATIONS: tuple[Migration, ...] = (_seats_to_2,)
SAVED_GAME_MIGRATIONS: tuple[Migration, ...] = (_saved_game_to_2,)
TOURNAMENT_MIGRATIONS: tuple[Migration, ...] = (_tournament_to_2,)
HISTORY_STEPS: tuple[SchemaStep, ...] = (_create_history, _history_to_2, _history_to_3)
IMPORTED_STEPS: tuple[SchemaStep, ...] = (_create_imported, _imported_to_2)
