"""Writes that leave the old file or the new one, never a part of either."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.notices import printable

DRAFT_SUFFIX = ".othello-arena-draft"
DRAFT_LIFE = 600.0
"""Seconds after which a draft's writer is taken to have been killed."""
RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)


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
                folder=printable(path.parent), reason=error.strerror or error
            )
        ) from error


def with_retries[T](action: Callable[[], T]) -> T:
    """Windows denies access to a file while another copy or a virus scanner is busy with it."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """`durable` waits for the disk, so that the file survives a power cut too."""
    draft = path.with_name(secrets.token_hex(8) + DRAFT_SUFFIX)
    with saving(path):
        _remove_dead_drafts(path.parent)
        try:
            with draft.open("xb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            with_retries(lambda: draft.replace(path))
        finally:
            with suppress(OSError):
                draft.unlink()
    if durable:
        _sync_folder(path.parent)


def _remove_dead_drafts(folder: Path) -> None:
    for draft in folder.glob(f"*{DRAFT_SUFFIX}"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - DRAFT_LIFE:
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
