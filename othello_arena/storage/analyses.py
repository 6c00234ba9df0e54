"""The variations and comments that the user has entered, and the boards that they have set up."""

import errno
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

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


class Notes(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a file says of a game besides its moves. The fields are those of `Analysis`."""

    lines: tuple[str, ...] = ()
    comments: dict[str, str] = {}
    marks: dict[str, str] = {}


class Details(msgspec.Struct, frozen=True):
    """What the user has said about a game. Empty text leaves the game's own."""

    names: tuple[str, str] = ("", "")
    event: str = ""
    date: str = ""
    user_side: Annotated[int, msgspec.Meta(ge=0, le=1)] | None = None


class Edits(msgspec.Struct, frozen=True):
    """Changes to an analysis, which apply to whatever it holds by then."""

    lines: dict[str, bool] = {}
    """True for each line that was added, and False for each that was removed."""
    order: tuple[str, ...] = ()
    """The lines that come first."""
    comments: dict[str, str] = {}
    """An empty one removes the comment."""
    details: Details | None = None

    @classmethod
    def between(
        cls,
        old_lines: Sequence[str],
        lines: Sequence[str],
        old_comments: Mapping[str, str],
        comments: Mapping[str, str],
    ) -> Edits:
        old, new = set(old_lines), set(lines)
        changed = {line: line in new for line in old ^ new}
        said = dict.fromkeys(old_comments, "") | dict(comments)
        said = {line: text for line, text in said.items() if text != old_comments.get(line)}
        return cls(changed, tuple(lines), said)

    def then(self, later: Edits) -> Edits:
        lines, comments = self.lines | later.lines, self.comments | later.comments
        return Edits(lines, later.order or self.order, comments, later.details or self.details)


class Analysis(msgspec.Struct, frozen=True, kw_only=True):
    """A game or a set-up position, with all that was entered for it.

    A line is the moves from the start, separated by spaces.
    """

    id: Id
    """The game's if it was played or entered here, or else derived from the next three fields."""
    game: SafeText
    start: SafeText = ""
    moves: SafeText = ""
    """The game that was under review. Empty for a set-up position, or a game entered by hand."""
    names: tuple[str, str] = ("", "")
    lines: tuple[SafeText, ...] = ()
    """Each leaf's. At a fork, the move of the earlier line comes first."""
    comments: dict[str, str] = {}
    """By the line that ends with their move."""
    marks: dict[str, str] = {}
    """The signs, such as `?!`, that a file gave its moves."""
    details: Details | None = None
    sources: tuple[Id, ...] = ()
    """A digest of each file's notes that it has taken in, so that what is deleted stays so."""

    def including(self, other: Analysis) -> Analysis:
        """Take in the notes of a file, once."""
        if set(other.sources) <= set(self.sources):
            return self
        comments = dict(self.comments)
        for line, text in other.comments.items():
            if text not in (own := comments.get(line, "")):
                comments[line] = text if own in text else f"{own} {text}"
        return replace(
            self,
            lines=tuple(dict.fromkeys(self.lines + other.lines)),
            comments=comments,
            marks=self.marks | other.marks,
            sources=self.sources + other.sources,
        )

    def edited(self, edits: Edits) -> Analysis:
        kept = dict.fromkeys(self.lines, True) | edits.lines
        lines = dict.fromkeys(line for line in (*edits.order, *kept) if kept.get(line))
        comments = {line: text for line, text in (self.comments | edits.comments).items() if text}
        details = edits.details or self.details
        return replace(self, lines=tuple(lines), comments=comments, details=details)


ANALYSES = DocumentFolder("analyses", Analysis)
SETUPS = Document("editor.json", dict[str, str])
"""The editor's board string for each game."""


def load_analysis(profile: Id, blank: Analysis, report: Report) -> Analysis:
    """Return the stored analysis with any notes that `blank` brings, or `blank` if none is."""
    return (ANALYSES.of(profile).load(blank.id, report) or blank).including(blank)


def save_edits(profile: Id, blank: Analysis, edits: Edits, report: Report) -> None:
    with _alone():
        analysis = load_analysis(profile, blank, report).edited(edits)
        if analysis.lines or analysis.comments or analysis.details or analysis.sources:
            ANALYSES.of(profile).save(analysis)
        else:
            ANALYSES.of(profile).remove(analysis.id)


def save_setup(profile: Id, game: str, board: str, report: Report) -> None:
    with _alone():
        setups = SETUPS.of(profile)
        setups.save((setups.load(report) or {}) | {game: board})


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
