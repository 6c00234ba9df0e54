"""Keeps what the user enters in a review, what the engine finds there, and the editor's boards."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from othello_arena.app.save_queue import SaveQueue
from othello_arena.games.game import GAMES, Game, Position, Side
from othello_arena.games.notation import board_string
from othello_arena.storage.analyses import (
    ANALYSES,
    SETUPS,
    Analysis,
    Edits,
    load_analysis,
    save_edits,
    save_setup,
)
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.files import SaveError
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report
from othello_arena.storage.reviews import REVIEWS, StoredReview


class AnalysisStore:
    """Saves changes and not whole trees, so that two copies of the program add to one analysis.

    A read includes what could not be saved yet. It waits for the disk, so make it on a worker.
    """

    def __init__(self, saves: SaveQueue, notify: Report, profile: Id = FIRST_PROFILE) -> None:
        self.revision = 0
        """Rises with every change to an analysis."""
        self._saves, self._notify, self._profile = saves, notify, profile
        self._edits: dict[Id, Edits] = {}
        self._setups: dict[Game, Position] = {}

    def read(self, blank: Analysis) -> Analysis:
        stored = load_analysis(self._profile, blank, self._notify)
        return stored.edited(self._edits.get(blank.id, Edits()))

    def edit(self, blank: Analysis, edits: Edits) -> None:
        edits = self._edits[blank.id] = self._edits.get(blank.id, Edits()).then(edits)
        self._write(blank.id, partial(save_edits, self._profile, blank, edits, self._notify))

    def change_lines(self, blank: Analysis, old: Collection[str], new: Collection[str]) -> None:
        """Remove and add lines, and leave the order of the others."""
        self.edit(blank, Edits(dict.fromkeys(old, False) | dict.fromkeys(new, True)))

    def read_review(self, id: Id) -> StoredReview | None:
        self._saves.wait()
        return REVIEWS.of(self._profile).load(id, self._notify)

    def keep_review(self, id: Id, make: Callable[[], StoredReview]) -> None:
        """`make` is called on the thread that saves."""

        def save() -> None:
            with suppress(SaveError):  # it can be made again, so it is no reason to ask or warn
                REVIEWS.of(self._profile).save(make())

        self._saves.write((self, REVIEWS, id), save)

    def remove(self, id: Id) -> None:
        self._edits.pop(id, None)
        self._write(id, partial(ANALYSES.of(self._profile).remove, id))

    def read_setups(self) -> dict[Game, Position]:
        """Return the board that was last painted for each game, or else its start."""
        boards = SETUPS.of(self._profile).load(self._notify) or {}
        stored = {game: _painted(game, boards.get(id, "")) for id, game in GAMES.items()}
        return stored | self._setups

    def keep_setup(self, game: Game, position: Position) -> None:
        self._setups[game] = position
        save = partial(
            save_setup, self._profile, game.id, board_string(game, position), self._notify
        )
        self._saves.write((self, SETUPS, game), save)

    def _write(self, id: Id, save: Callable[[], object]) -> None:
        self.revision += 1
        self._saves.write((self, ANALYSES, id), save)


def _painted(game: Game, board: str) -> Position:
    """Read a board string that may be half painted, and so one that the rules would refuse."""
    if len(board) != len(game.cells) + 2:
        return game.start
    marks = dict(zip(game.cells, board, strict=False))
    discs = [sum(1 << cell for cell in marks if marks[cell] == mark) for mark in "XO"]
    side = Side(board[-1] == "O")
    return Position(discs[side], discs[side.other], side)
