"""Writes that leave the old file or the new one, never a part of either."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from othello_arena.errors import UserError
from othello_arena.i18n import _


class SaveError(UserError):
    """Nothing was written and the old file is intact, so the user may try again."""


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Makes the file's folder, and turns a full disk or a read-only folder into a SaveError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise SaveError(
            _("Could not save to {folder}: {reason}.").format(
                folder=path.parent, reason=error.strerror or error
            )
        ) from error


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """`durable` waits for the disk, so that the file survives a power cut too."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.draft")
    with saving(path):
        try:
            with draft.open("xb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
