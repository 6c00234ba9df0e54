"""The opening explorer: each move's value in the book, and its record in a collection of games."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.coach.book_values import book_values
from othello_arena.coach.game_index import END, GameIndex
from othello_arena.coach.opening_names import Opening, opening_at
from othello_arena.coach.symmetry import symmetries
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.storage.directories import FIRST_PROFILE, data_directory, profile_file
from othello_arena.storage.history import HISTORY_FILE, History
from othello_arena.storage.ids import Id
from othello_arena.storage.imported import Imported, ListedGame
from othello_arena.storage.notices import Report

RESULTS = WIN, DRAW, LOSS, UNFINISHED = range(4)
TIMESTAMP_STEP = 0.02
"""Seconds within which two writes may give a file the same time."""


class ExploredMove(NamedTuple):
    move: Move
    value: float | None
    """The book's, for the mover, on the scale of final scores."""
    wins: int
    draws: int
    losses: int
    unfinished: int
    twins: tuple[Move, ...]
    """The moves that a symmetry of the position makes the same as this one, itself included.

    All of them have the figures of the whole group.
    """
    opening: Opening | None
    """That of the position which the move leads to."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses + self.unfinished

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float | None:
        """The mover's share of the points in the games that have a result."""
        finished = self.games - self.unfinished
        return self.points / finished if finished else None


class Collection:
    """Games of one kind, indexed, with their results."""

    def __init__(self, game: Game, games: Sequence[tuple[str, str, int | None]]) -> None:
        """Take each game's start, moves and lead, as in `ListedGame`."""
        self._index = GameIndex(game, ((start, moves) for start, moves, _lead in games))
        results = (UNFINISHED if lead is None else _result(lead) for *_line, lead in games)
        self._results = np.fromiter(results, np.uint8, len(games))

    @classmethod
    def of(cls, game: Game, games: Iterable[ListedGame]) -> Collection:
        return cls(game, [(one.start, one.moves, one.lead) for one in games if one.game == game.id])

    def counts(self, position: Position) -> NDArray[np.intp]:
        """Count the games by [next move, result for the mover]."""
        rows, moves, movers = self._index.visits(position)
        results = self._results[rows]
        results = np.where((movers == Side.FIRST) | (results > LOSS), results, LOSS - results)
        shape = (END + 1, len(RESULTS))
        pairs = np.ravel_multi_index((moves, results), shape)
        return np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)


def explore(
    game: Game, position: Position, collections: Iterable[Collection]
) -> list[ExploredMove]:
    """List every legal move but a pass: the most played first, and then the best."""
    counts = [collection.counts(position) for collection in collections]
    own_symmetries = [one for one in symmetries(game) if one.image(position) == position]
    values = book_values(game, position)

    def explored(move: Move) -> ExploredMove:
        twins = sorted({symmetry.moves[move] for symmetry in own_symmetries})
        results = (sum(int(one[twins, result].sum()) for one in counts) for result in RESULTS)
        wins, draws, losses, unfinished = results
        opening = opening_at(game, game.play(position, move))
        value = values.get(move)
        return ExploredMove(move, value, wins, draws, losses, unfinished, tuple(twins), opening)

    moves = [explored(move) for move in game.legal_moves(position) if move != PASS]
    return sorted(moves, key=lambda one: (-one.games, one.value is None, -(one.value or 0)))


class Explorer:
    """Explores the stored games, which it reads again whenever their files have changed.

    Any thread may call it, but it may wait for the disk.
    """

    def __init__(self, report: Report, profile: Id = FIRST_PROFILE) -> None:
        history = History(report, profile)
        self._stores = {
            False: _Store(profile_file(profile, HISTORY_FILE), partial(_played, history)),
            True: _Store("imported.sqlite", partial(_imported, Imported(report))),
        }

    def explore(
        self,
        game: Game,
        position: Position,
        imported: bool | None = None,
        others: Iterable[Collection] = (),
    ) -> list[ExploredMove]:
        """`imported` chooses the imported games, those played here, or with None both.

        The games of `others` are counted as well.
        """
        stores = (store for kind, store in self._stores.items() if imported in (None, kind))
        return explore(game, position, [*(store.collection(game) for store in stores), *others])


class _Store:
    """The collections that one database holds, kept until its file changes."""

    def __init__(self, file_name: str, read: Callable[[Game], Collection]) -> None:
        self._path, self._read = data_directory() / file_name, cache(read)
        self._stamp: tuple[int, int] | None = None
        self._lock = threading.Lock()

    def collection(self, game: Game) -> Collection:
        with self._lock:
            if (stamp := self._current_stamp()) != self._stamp:
                self._stamp = stamp
                self._read.cache_clear()
                time.sleep(TIMESTAMP_STEP)  # so that a write after the reading changes the stamp
            return self._read(game)

    def _current_stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


def _result(lead: int) -> int:
    return WIN if lead > 0 else LOSS if lead < 0 else DRAW


def _imported(imported: Imported, game: Game) -> Collection:
    return Collection.of(game, imported.games())


def _played(history: History, game: Game) -> Collection:
    saved = (one.saved for one in history.games(game.id))
    leads = {None: 0, 0: 1, 1: -1}
    return Collection(game, [(one.start, " ".join(one.moves), leads[one.winner]) for one in saved])
