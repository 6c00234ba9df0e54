"""The games that one profile has finished."""

import time
from typing import NamedTuple

from othello_arena.storage.database import Database, Values
from othello_arena.storage.directories import FIRST_PROFILE, profile_file
from othello_arena.storage.ids import Id
from othello_arena.storage.migrations import HISTORY_STEPS
from othello_arena.storage.notices import Report
from othello_arena.storage.saved_game import SavedGame

HISTORY_FILE = "history.sqlite"
KEPT_DAYS = 30
"""For how long a deleted game or profile can be restored."""
KEPT_SECONDS = KEPT_DAYS * 24 * 3600
COLUMNS = (
    "finished_at, opponent_rating, game_id, game, first, second, first_name, second_name,"
    " start, moves, opening, practice, assisted, termination, winner"
)


class FinishedGame(NamedTuple):
    row_id: int
    finished_at: float
    """Unix time."""
    saved: SavedGame
    opponent_rating: float | None = None
    """That of the program which the user played, at the time, if it was recorded."""


class History:
    """Any thread may call it. A damaged file is set aside, and `report` is told.

    A deleted game keeps its row, and can be restored, until it is erased.
    """

    def __init__(self, report: Report, profile: Id = FIRST_PROFILE) -> None:
        self._database = Database(profile_file(profile, HISTORY_FILE), HISTORY_STEPS, report)

    def add(self, saved: SavedGame, opponent_rating: float | None = None) -> None:
        """One game has one result: if it is taken back and finished again, the first stands."""
        players = (*saved.seats, *saved.names)
        line = (saved.start, " ".join(saved.moves), saved.opening, saved.practice)
        ending = (saved.assisted, saved.termination, saved.winner)
        row = (time.time(), opponent_rating, saved.id, saved.game, *players, *line, *ending)
        self._database.write(
            f"INSERT INTO games ({COLUMNS}) VALUES ({', '.join('?' * len(row))})"
            " ON CONFLICT (game_id) DO NOTHING",
            [row],
        )

    def games(self, game: str | None = None) -> list[FinishedGame]:
        """List those of one game, or of all, oldest first."""
        return self._select("deleted_at IS NULL AND game = coalesce(?, game)", game)

    def deleted_games(self, before: float | None = None) -> list[FinishedGame]:
        """List those that were deleted before a Unix time, or at any, oldest first."""
        return self._select("deleted_at < coalesce(?, deleted_at + 1)", before)

    def set_deleted(self, id: Id, deleted_at: float | None) -> None:
        """Delete a game at a Unix time, or with None restore it."""
        self._database.write(
            "UPDATE games SET deleted_at = ? WHERE game_id = ?", [(deleted_at, id)]
        )

    def erase(self, id: Id) -> None:
        """Remove a deleted game for good."""
        statement = "DELETE FROM games WHERE game_id = ? AND deleted_at IS NOT NULL"
        self._database.write(statement, [(id,)])

    def _select(self, condition: str, value: object) -> list[FinishedGame]:
        query = f"SELECT id, {COLUMNS} FROM games WHERE {condition} ORDER BY id"
        return list(map(_finished_game, self._database.read(query, (value,))))


def _finished_game(row: Values) -> FinishedGame:
    row_id, finished_at, opponent_rating, id, game = row[:5]
    start, moves, opening, practice, assisted, termination, winner = row[9:]
    saved = SavedGame(
        id=id,
        game=game,
        seats=(row[5], row[6]),
        names=(row[7], row[8]),
        start=start,
        moves=tuple(moves.split()),
        opening=opening,
        practice=bool(practice),
        assisted=bool(assisted),
        termination=termination,
        winner=winner,
    )
    return FinishedGame(row_id, finished_at, saved, opponent_rating)
