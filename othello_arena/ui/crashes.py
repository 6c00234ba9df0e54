"""A crash in compiled code leaves no chance to speak, so the next launch tells of it."""

import faulthandler
import os
from contextlib import suppress

from othello_arena.storage.directories import data_directory


class EarlierCrashError(Exception):
    """Its message is the stack of every thread at that moment."""


def record_crashes() -> EarlierCrashError | None:
    """Has the stacks written down if this process crashes. Returns those of the last one."""
    path = data_directory() / "crash.txt"
    with suppress(OSError):  # a read-only folder is reported when there is something to save
        path.parent.mkdir(parents=True, exist_ok=True)
        stacks = path.read_text("utf-8", errors="replace") if path.exists() else ""
        faulthandler.enable(
            os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o644)
        )
        return EarlierCrashError(stacks) if stacks else None
    return None
