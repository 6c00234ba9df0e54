"""Saves in order and off the window's thread. What cannot be saved is kept, to try again."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from othello_arena.storage.log import explain


class SaveQueue:
    """`failed` is called on the queue's thread, once until every save has succeeded again."""

    def __init__(self, failed: Callable[[str], None]) -> None:
        self._failed = failed
        self._thread = ThreadPoolExecutor(1, "save")
        self._unsaved: dict[Hashable, Callable[[], object]] = {}
        self._changing = Lock()
        self._reported = False
        self.problem = ""
        """Why something is still unsaved after the last attempt. Empty if nothing is."""

    def write(self, key: Hashable, save: Callable[[], object]) -> None:
        """Queue a save. It replaces one with the same key that is still unsaved."""
        with self._changing:
            self._unsaved.pop(key, None)
            self._unsaved[key] = save
        self._thread.submit(self._flush)

    def in_turn[T](self, work: Callable[[], T]) -> Future[T]:
        """Run `work` once, on the queue's thread, after every save so far has been tried."""
        return self._thread.submit(work)

    def wait(self) -> None:
        """Return once every save so far has been tried. Call it on a worker."""
        self.in_turn(lambda: None).result()

    def try_again(self) -> None:
        self._reported = False
        self._thread.submit(self._flush)

    def close(self) -> None:
        self._thread.submit(self._flush)
        self._thread.shutdown()

    def _flush(self) -> None:
        with self._changing:
            waiting = list(self._unsaved.items())
        problem = ""
        for key, save in waiting:
            try:
                save()
            except Exception as error:  # noqa: BLE001 - whatever it is, the user must hear of it
                if not self._reported:
                    self._reported, self.problem = True, explain(error)
                    self._failed(self.problem)
                problem = self.problem
            else:
                with self._changing:
                    if self._unsaved.get(key) is save:
                        del self._unsaved[key]
        self.problem, self._reported = problem, self._reported and bool(problem)
