"""The user's outside engines, listed and changed on a worker thread."""

from collections.abc import Callable
from functools import partial

from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.errors import UserError
from othello_arena.jit.cancel import Cancel
from othello_arena.players.outside import OutsideEngine
from othello_arena.players.outside_list import add_engine, list_engines, remove_engine


class EngineList:
    """`notify` is told of a damaged list, from any thread."""

    def __init__(self, tasks: Tasks, notify: Callable[[str], None]) -> None:
        self.engines: list[OutsideEngine] = []
        self.problem = ""
        """Why the last change was refused, if it was."""
        self.slot = TaskSlot(tasks)
        self._notify = notify
        self._change(lambda _cancel: None)

    def add(self, engine: OutsideEngine, added: Callable[[], object]) -> None:
        self._change(partial(add_engine, engine, self._notify), added)

    def remove(self, name: str) -> None:
        self._change(lambda _cancel: remove_engine(name, self._notify))

    def _change(
        self, change: Callable[[Cancel], object], then: Callable[[], object] = lambda: None
    ) -> None:
        def work(cancel: Cancel) -> tuple[list[OutsideEngine], str]:
            problem = ""
            try:
                change(cancel)
            except UserError as error:
                problem = str(error)
            return list_engines(self._notify), problem

        def finish(result: tuple[list[OutsideEngine], str]) -> None:
            self.engines, self.problem = result
            if not self.problem:
                then()

        self.slot.submit(work, finish)
