"""Work done off the window's thread, with its results handed back to that thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

from othello_arena.jit.cancel import Cancel, CancelledError

WORKERS = 16  # nearly all idle, but several may be stuck behind one compile


class Tasks:
    """A pool of worker threads, and a queue of calls for the window's thread to make."""

    def __init__(self, wake: Callable[[], None], report: Callable[[BaseException], None]) -> None:
        self.report = report
        self.pool = ThreadPoolExecutor(WORKERS, "task")
        self.running: set[Cancel] = set()
        self.wake = wake
        """Asks the window for a frame, from any thread."""
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post(self, call: Callable[[], object]) -> None:
        """Have the window's thread make the call before its next frame. Any thread may post."""
        self._inbox.put(call)
        self.wake()

    def deliver(self) -> None:
        while not self._inbox.empty():
            self.wake()  # the last frame may have begun between the post and now
            self._inbox.get()()

    def close(self) -> None:
        for cancel in self.running:
            cancel.cancel()
        self.pool.shutdown(cancel_futures=True)


class TaskSlot:
    """Runs one task at a time: a new one cancels the last, whose result is then dropped."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._request = 0
        self._cancel: Cancel | None = None

    @property
    def busy(self) -> bool:
        return self._cancel is not None

    def submit[T](self, work: Callable[[Cancel], T], answer: Callable[[T], object]) -> None:
        """Run `work` on a worker, and then give its result to `answer` on the window's thread."""
        self.cancel()
        tasks, request, cancel = self._tasks, self._request, Cancel()
        self._cancel = cancel
        tasks.running.add(cancel)

        def finish(conclude: Callable[[], object]) -> None:
            if request == self._request:
                self.cancel()
                conclude()

        def run() -> None:
            try:
                cancel.check()
                tasks.post(partial(finish, partial(answer, work(cancel))))
            except CancelledError:
                pass
            except Exception as error:  # noqa: BLE001 - whatever it is, the user must hear of it
                tasks.post(partial(finish, partial(tasks.report, error)))

        tasks.pool.submit(run)

    def cancel(self) -> None:
        self._request += 1
        if self._cancel:
            self._cancel.cancel()
            self._tasks.running.discard(self._cancel)
            self._cancel = None
