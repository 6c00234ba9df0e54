"""The games that were finished here."""

import time
from typing import NamedTuple

from othello_arena.storage.database import Database, Values
from othello_arena.storage.migrations import HISTORY_STEPS
from othello_arena.storage.notices import Report
from othello_arena.storage.saved_game import SavedGame

COLUMNS = (
    "game_id, game, first, second, start, moves, opening, practice, assisted, termination, winner"
)


class FinishedGame(NamedTuple):
    row_id: int
    finished_at: float
    """Unix time."""
    saved: SavedGame


class History:
    """Any thread may call it. A damaged file is set aside, and `report` is told."""

    def __init__(self, report: Report) -> None:
        self._database = Database("history.sqlite", HISTORY_STEPS, report)

    def add(self, saved: SavedGame) -> None:
        """One game has one result: if it is taken back and finished again, the first stands."""
        line = (saved.start, " ".join(saved.moves), saved.opening, saved.practice)
        ending = (saved.assisted, saved.termination, saved.winner)
        row = (time.time(), saved.id, saved.game, *saved.seats, *line, *ending)
        self._database.write(
            f"INSERT INTO games (finished_at, {COLUMNS}) VALUES ({', '.join('?' * len(row))})"
            " ON CONFLICT (game_id) DO NOTHING",
            [row],
        )

    def games(self) -> list[FinishedGame]:
        """Oldest first."""
        rows = self._database.read(f"SELECT id, finished_at, {COLUMNS} FROM games ORDER BY id")
        return [FinishedGame(row[0], row[1], _saved_game(row[2:])) for row in rows]


def _saved_game(values: Values) -> SavedGame:
    id, game, first, second, start, moves, opening, practice, assisted, termination, winner = values
    return SavedGame(
        id=id,
        game=game,
        seats=(first, second),
        start=start,
        moves=tuple(moves.split()),
        opening=opening,
        practice=bool(practice),
        assisted=bool(assisted),
        termination=termination,
        winner=winner,
    )
