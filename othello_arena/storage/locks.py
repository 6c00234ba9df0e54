"""Locks between copies of the program. The system frees one when its holder ends or is killed."""

from typing import TYPE_CHECKING

from othello_arena.storage.directories import data_directory
from othello_arena.storage.files import saving

if TYPE_CHECKING:
    from filelock import BaseFileLock


def try_lock(name: str) -> BaseFileLock | None:
    """None if someone holds it. Raises SaveError if the data directory cannot be written."""
    import filelock  # it imports asyncio, which is slow and which most commands never need

    path = data_directory() / "locks" / f"{name}.lock"
    lock = filelock.FileLock(path, blocking=False, thread_local=False)
    with saving(path):
        try:
            lock.acquire()
        except filelock.Timeout:
            return None
    return lock
