"""The variations that the user has entered, and the boards that they have set up."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from othello_arena.storage.document_folder import DocumentFolder
from othello_arena.storage.documents import Document
from othello_arena.storage.files import saving, with_retries
from othello_arena.storage.ids import Id
from othello_arena.storage.locks import try_lock
from othello_arena.storage.notices import Report
from othello_arena.storage.saved_game import SafeText

if TYPE_CHECKING:
    from filelock import BaseFileLock

type LineChanges = Mapping[str, bool]
"""True for each line that was added, and False for each that was removed."""


class Analysis(msgspec.Struct, frozen=True, kw_only=True):
    """A game or a set-up position, with the tree of moves that was entered for it."""

    id: Id
    """The game's if it was played here, and otherwise derived from the next three fields."""
    game: SafeText
    start: SafeText = ""
    moves: SafeText = ""
    """The game that was under review. Empty for a set-up position."""
    names: tuple[str, str] = ("", "")
    lines: tuple[SafeText, ...] = ()
    """Each leaf's moves from the start, separated by spaces. The newest comes last."""

    def changed(self, changes: LineChanges) -> Analysis:
        lines = dict.fromkeys(self.lines, True) | dict(changes)
        return replace(self, lines=tuple(line for line, kept in lines.items() if kept))


ANALYSES = DocumentFolder("analyses", Analysis)
SETUPS = Document("editor.json", dict[str, str])
"""The editor's board string for each game."""


def save_lines(blank: Analysis, changes: LineChanges, report: Report) -> None:
    """Apply the changes to the stored analysis, or to `blank` if there is none."""
    with _alone():
        analysis = (ANALYSES.load(blank.id, report) or blank).changed(changes)
        if analysis.lines:
            ANALYSES.save(analysis)
        else:
            ANALYSES.remove(analysis.id)


def save_setup(game: str, board: str, report: Report) -> None:
    with _alone():
        SETUPS.save((SETUPS.load(report) or {}) | {game: board})


@contextmanager
def _alone() -> Iterator[None]:
    """Keep other copies of the program from writing between a read and its write."""

    def acquire() -> BaseFileLock:
        if lock := try_lock("analyses"):
            return lock
        raise PermissionError(errno.EBUSY, os.strerror(errno.EBUSY))

    with saving(SETUPS.path):
        lock = with_retries(acquire)
    try:
        yield
    finally:
        lock.release()
