"""The small JSON files: the user's preferences and the game in progress."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from othello_arena.i18n import _
from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import saving, write_atomically
from othello_arena.storage.game_record import GameRecord

T = TypeVar("T")

FORMAT = 1


class _Envelope(msgspec.Struct):
    format: int
    content: msgspec.Raw


@dataclass(frozen=True)
class Document(Generic[T]):
    """One value of a msgspec type in one file of the data directory."""

    file_name: str
    content_type: type[T]

    @property
    def path(self) -> Path:
        return data_directory() / self.file_name

    def load(self, report: Callable[[str], None]) -> T | None:
        """None if there is no file. An unusable one is set aside, and `report` is told."""
        try:
            envelope = msgspec.json.decode(self.path.read_bytes(), type=_Envelope)
            if envelope.format > FORMAT:
                raise ValueError(_("it was made by a newer version of Othello Arena"))
            return msgspec.json.decode(envelope.content, type=self.content_type)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            report(set_aside(self.path, str(error)))
            return None

    def save(self, content: T) -> None:
        encoded = msgspec.json.encode({"format": FORMAT, "content": content})
        write_atomically(self.path, msgspec.json.format(encoded) + b"\n")

    def remove(self) -> None:
        with saving(self.path):
            self.path.unlink(missing_ok=True)


SAVED_GAME = Document("game.json", GameRecord)


def set_aside(path: Path, reason: str) -> str:
    """Renames a file that cannot be used, so that nothing overwrites it. Returns the notice."""
    aside = path.with_name(f"{path.name}.set-aside-{time.time_ns()}")
    try:
        path.rename(aside)
    except OSError:
        return _("Cannot use {path}: {reason}.").format(path=path, reason=reason)
    return _("Could not read {name} ({reason}). It is kept as {aside}.").format(
        name=path.name, reason=reason, aside=aside
    )
