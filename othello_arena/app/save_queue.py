"""Saves in order and off the window's thread. What cannot be saved is kept, to try again."""

from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from othello_arena.storage.log import explain


class SaveQueue:
    """`failed` is called on the writer's thread, once for each spell of failures."""

    def __init__(self, failed: Callable[[str], None]) -> None:
        self._failed = failed
        self._thread = ThreadPoolExecutor(1, "writer")
        self._unsaved: dict[Hashable, Callable[[], object]] = {}
        self._told = False

    def write(self, what: Hashable, save: Callable[[], object]) -> None:
        """A later write of the same thing replaces one that is still unsaved."""
        self._thread.submit(self._unsaved.__setitem__, what, save)
        self._thread.submit(self._flush)

    def try_again(self) -> None:
        self._told = False
        self._thread.submit(self._flush)

    def close(self) -> None:
        self._thread.submit(self._flush)
        self._thread.shutdown()

    def _flush(self) -> None:
        for what, save in list(self._unsaved.items()):
            try:
                save()
                del self._unsaved[what]
            except Exception as error:  # noqa: BLE001 - whatever it is, the user must hear of it
                if not self._told:
                    self._told = True
                    self._failed(explain(error))
        self._told &= bool(self._unsaved)
