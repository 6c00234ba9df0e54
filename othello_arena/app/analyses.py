"""Keeps the variations that the user enters, and the editor's boards."""

from collections.abc import Callable, Collection
from functools import partial

from othello_arena.app.save_queue import SaveQueue
from othello_arena.games.game import GAMES, Game, Position, Side
from othello_arena.games.notation import board_string
from othello_arena.storage.analyses import ANALYSES, SETUPS, Analysis, save_lines, save_setup
from othello_arena.storage.ids import Id
from othello_arena.storage.notices import Report


class AnalysisStore:
    """Saves changes and not whole trees, so that two copies of the program add to one analysis.

    A read includes what could not be saved yet. It waits for the disk, so make it on a worker.
    """

    def __init__(self, saves: SaveQueue, notify: Report) -> None:
        self.revision = 0
        """Rises with every change to the lines."""
        self._saves, self._notify = saves, notify
        self._changes: dict[Id, dict[str, bool]] = {}
        self._setups: dict[Game, Position] = {}

    def read_lines(self, blank: Analysis) -> tuple[str, ...]:
        stored = ANALYSES.load(blank.id, self._notify) or blank
        return stored.changed(self._changes.get(blank.id, {})).lines

    def change_lines(self, blank: Analysis, old: Collection[str], new: Collection[str]) -> None:
        earlier = self._changes.get(blank.id, {})
        removed = {line: False for line in old if line not in new}
        added = {line: True for line in new if line not in old}
        changes = self._changes[blank.id] = earlier | removed | added
        self._write(blank.id, partial(save_lines, blank, changes, self._notify))

    def remove(self, id: Id) -> None:
        self._changes.pop(id, None)
        self._write(id, partial(ANALYSES.remove, id))

    def read_setups(self) -> dict[Game, Position]:
        """Return the board that was last painted for each game, or else its start."""
        boards = SETUPS.load(self._notify) or {}
        stored = {game: _painted(game, boards.get(id, "")) for id, game in GAMES.items()}
        return stored | self._setups

    def keep_setup(self, game: Game, position: Position) -> None:
        self._setups[game] = position
        save = partial(save_setup, game.id, board_string(game, position), self._notify)
        self._saves.write((SETUPS, game), save)

    def _write(self, id: Id, save: Callable[[], object]) -> None:
        self.revision += 1
        self._saves.write((ANALYSES, id), save)


def _painted(game: Game, board: str) -> Position:
    """Read a board string that may be half painted, and so one that the rules would refuse."""
    if len(board) != len(game.cells) + 2:
        return game.start
    marks = dict(zip(game.cells, board, strict=False))
    discs = [sum(1 << cell for cell in marks if marks[cell] == mark) for mark in "XO"]
    side = Side(board[-1] == "O")
    return Position(discs[side], discs[side.other], side)
