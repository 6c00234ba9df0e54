"""Saves in order and off the window's thread. What cannot be saved is kept, to try again."""

from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from othello_arena.storage.log import explain


class SaveQueue:
    """`failed` is called on the queue's thread, once until every save has succeeded again."""

    def __init__(self, failed: Callable[[str], None]) -> None:
        self._failed = failed
        self._thread = ThreadPoolExecutor(1, "save")
        self._unsaved: dict[Hashable, Callable[[], object]] = {}
        self._reported = False

    def write(self, key: Hashable, save: Callable[[], object]) -> None:
        """Queue a save. It replaces one with the same key that is still unsaved."""
        self._thread.submit(self._unsaved.__setitem__, key, save)
        self._thread.submit(self._flush)

    def try_again(self) -> None:
        self._reported = False
        self._thread.submit(self._flush)

    def close(self) -> None:
        self._thread.submit(self._flush)
        self._thread.shutdown()

    def _flush(self) -> None:
        for key, save in list(self._unsaved.items()):
            try:
                save()
                del self._unsaved[key]
            except Exception as error:  # noqa: BLE001 - whatever it is, the user must hear of it
                if not self._reported:
                    self._reported = True
                    self._failed(explain(error))
        self._reported &= bool(self._unsaved)
