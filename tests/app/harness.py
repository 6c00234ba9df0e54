"""The window's services with a clock that only the test moves, and no window."""

import threading

import pytest

from othello_arena.app.library import Library
from othello_arena.app.preferences import PreferenceStore
from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks

PATIENCE_SECONDS = 120  # a cold compile cache can take a while


def _raise(error):
    raise error


class Harness:
    def __init__(self):
        self.now = 0.0
        self.problems = []
        self._woken = threading.Event()
        self.tasks = Tasks(self._woken.set, _raise)
        self.saves = SaveQueue(self.problems.append)
        self.library = Library(self.tasks, self.saves, self.problems.append)
        self.preferences = PreferenceStore(self.saves, pytest.fail, lambda: None)
        self._closed = False

    def finish_tasks(self):
        """Wait for every task, and for those that their results start. The clock stands still."""
        while self.tasks.running:
            assert self._woken.wait(PATIENCE_SECONDS)
            self._woken.clear()
            self.tasks.deliver()

    def advance(self, controller, seconds=0.0):
        """Move the clock on and update until nothing more is due. Return when the next thing is."""
        self.now += seconds
        while True:
            due = controller.update(self.now)
            if due > self.now and not self.tasks.running:
                return due
            self.finish_tasks()

    def until(self, controller, condition):
        """Update whenever woken, for work that is not among the tasks. The clock stands still."""
        while not condition():
            assert self._woken.wait(PATIENCE_SECONDS)
            self._woken.clear()
            self.advance(controller)

    def close(self):
        """Return once everything has been saved."""
        if not self._closed:
            self._closed = True
            self.saves.close()
            self.library.unfinished.close()
            self.tasks.close()
            assert not self.problems
