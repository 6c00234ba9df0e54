"""The small JSON files: the user's preferences and the game in progress."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import msgspec

from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import SaveError, saving, with_retries, write_atomically
from othello_arena.storage.locks import try_lock
from othello_arena.storage.notices import MAX_REASON_LENGTH, NEWER, cannot_use, printable
from othello_arena.storage.saved_game import SavedGame

FORMAT = 1
UNREADABLE = (OSError, ValueError, RecursionError)


class _Header(msgspec.Struct):
    format: int


class _Envelope(_Header):
    content: msgspec.Raw


class Document[T]:
    """One value of a msgspec type in one file of the data directory."""

    def __init__(self, file_name: str, content_type: type[T]) -> None:
        self.file_name = file_name
        self.content_type = content_type

    @property
    def path(self) -> Path:
        """A newer version's file is left alone, and this version keeps its own beside it."""
        usual = self._usual_path()
        with suppress(*UNREADABLE):
            if msgspec.json.decode(usual.read_bytes(), type=_Header).format > FORMAT:
                return usual.with_name(f"{usual.name}.format-{FORMAT}")
        return usual

    def load(self, report: Callable[[str], None]) -> T | None:
        """None if there is no file. An unusable one is set aside, and `report` is told."""
        path, usual = self.path, self._usual_path()
        try:
            envelope = msgspec.json.decode(with_retries(path.read_bytes), type=_Envelope)
            return msgspec.json.decode(envelope.content, type=self.content_type)
        except FileNotFoundError, NotADirectoryError:
            if path != usual:
                report(cannot_use(usual, _(NEWER)))
        except UNREADABLE as error:
            report(set_aside(path, str(error)))
        return None

    def save(self, content: T) -> None:
        self.load(lambda _notice: None)  # a file that was damaged since is set aside first
        encoded = msgspec.json.encode({"format": FORMAT, "content": content})
        write_atomically(self.path, msgspec.json.format(encoded) + b"\n")

    def remove(self) -> None:
        path = self.path
        with saving(path):
            with_retries(lambda: path.unlink(missing_ok=True))

    def _usual_path(self) -> Path:
        return data_directory() / self.file_name


class ClaimedDocument[T](Document[T]):
    """Each running copy claims a file of its own: `game.json`, `game-2.json` and so on.

    It takes the newest one that no other copy holds, so every file comes up again in its turn.
    """

    def __init__(self, file_name: str, content_type: type[T]) -> None:
        super().__init__(file_name, content_type)
        self._claiming = threading.Lock()
        self._path: Path | None = None

    def _usual_path(self) -> Path:
        first = super()._usual_path()
        with self._claiming:
            if self._path is None or self._path.parent != first.parent:
                try:
                    self._path = self._claim(first)
                except SaveError:  # in a read-only folder no copy can harm another
                    return first
            return self._path

    def _claim(self, first: Path) -> Path:
        ages = {}
        for path in (first, *first.parent.glob(f"{first.stem}-[0-9]*{first.suffix}")):
            with suppress(OSError):
                ages[path] = -path.stat().st_mtime
        others = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
        for path in chain(sorted(ages, key=ages.__getitem__), [first], others):
            self._lock = try_lock(path.name)
            if self._lock:
                break
        return path


SAVED_GAME = ClaimedDocument("game.json", SavedGame)


def set_aside(path: Path, reason: str) -> str:
    """Renames a file that cannot be used, so that nothing overwrites it. Returns the notice."""
    aside = path.with_name(f"{path.name}.set-aside-{time.time_ns()}")
    try:
        path.rename(aside)
    except OSError:
        return cannot_use(path, reason)
    notice = _("Could not read {name} ({reason}). It is kept as {aside}.")
    return printable(notice.format(name=path.name, reason=reason[:MAX_REASON_LENGTH], aside=aside))
