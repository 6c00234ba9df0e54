"""JSON files in the data directory, each in an envelope that gives its format."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from othello_arena.i18n import _
from othello_arena.storage.directories import FIRST_PROFILE, data_directory, profile_file
from othello_arena.storage.files import saving, with_retries, write_atomically
from othello_arena.storage.notices import MAX_REASON_LENGTH, NEWER, Report, cannot_use, printable

UNREADABLE = (OSError, ValueError, RecursionError)

type Migration = Callable[[Any, Path], Any]
"""From the content of the file at that path, as plain JSON values, to that of the next format."""


class _Header(msgspec.Struct):
    format: int


class _Envelope(_Header):
    content: Any


class Document[T]:
    """One value of a msgspec type in one file.

    The format is 1 plus the number of migrations. An older file is migrated in memory as it is
    read, so nothing is written until there is something new to save.
    """

    def __init__(
        self, file_name: str, content_type: type[T], migrations: Sequence[Migration] = ()
    ) -> None:
        self.file_name, self.content_type = file_name, content_type
        self._migrations, self.format = migrations, len(migrations) + 1

    def of(self, profile: str) -> Document[T]:
        """Return a profile's own file of this name."""
        if profile == FIRST_PROFILE:
            return self
        return Document(profile_file(profile, self.file_name), self.content_type, self._migrations)

    @property
    def path(self) -> Path:
        """A newer version's file is left alone, and this version keeps its own beside it."""
        usual = data_directory() / self.file_name
        with suppress(*UNREADABLE):
            if msgspec.json.decode(usual.read_bytes(), type=_Header).format > self.format:
                return usual.with_name(f"{usual.name}.format-{self.format}")
        return usual

    def load(self, report: Report) -> T | None:
        """None if there is no file. An unusable one is set aside, and `report` is told."""
        path, usual = self.path, data_directory() / self.file_name
        try:
            envelope = msgspec.json.decode(with_retries(path.read_bytes), type=_Envelope)
            return msgspec.convert(self._migrated(envelope, usual), self.content_type)
        except FileNotFoundError, NotADirectoryError:
            if path != usual:
                report(cannot_use(usual, _(NEWER)))
        except UNREADABLE as error:
            report(set_aside(path, str(error)))
        return None

    def save(self, content: T) -> None:
        self.load(lambda _notice: None)  # a file that was damaged since is set aside first
        encoded = msgspec.json.encode({"format": self.format, "content": content})
        write_atomically(self.path, msgspec.json.format(encoded) + b"\n")

    def remove(self) -> None:
        path = self.path
        with saving(path):
            with_retries(lambda: path.unlink(missing_ok=True))

    def _migrated(self, envelope: _Envelope, path: Path) -> Any:
        content = envelope.content
        for migrate in self._migrations[max(envelope.format - 1, 0) :]:
            content = migrate(content, path)
        return content


def set_aside(path: Path, reason: str) -> str:
    """Rename a file that cannot be used, so that nothing overwrites it. Returns the notice."""
    aside = path.with_name(f"{path.name}.set-aside-{time.time_ns()}")
    try:
        path.rename(aside)
    except OSError:
        return cannot_use(path, reason)
    notice = _("Could not read {name} ({reason}). It is kept as {aside}.")
    return printable(notice.format(name=path.name, reason=reason[:MAX_REASON_LENGTH], aside=aside))
