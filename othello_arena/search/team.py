"""Runs the search from Python, on one thread or several."""

from typing import NamedTuple

from othello_arena.jit.bits import Bits
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.jit.memory import reference
from othello_arena.jit.threads import in_parallel
from othello_arena.search.context import Search, Workspace
from othello_arena.search.deepening import Choice, Goal, best_move


class Result(NamedTuple):
    choice: Choice
    nodes: int


def search_position(
    workspace: Workspace,
    position: tuple[Bits, Bits],
    goal: Goal,
    selective: bool,
    threads: int,
    stop: Cancel,
) -> Result:
    """All threads run the same search, and keep out of each other's way through shared tables.

    The first to finish raises `stop`.
    """
    searches = workspace.searches(stop, selective, threads)
    finished: list[Choice] = []

    def work(thread: int) -> Choice:
        choice = _best_move(searches[thread], *position, goal)
        if not stop.cancelled:
            finished.append(choice)
            stop.cancel()
        return choice

    choices = in_parallel(work, threads)
    choice = finished[0] if finished else max(choices, key=lambda choice: choice.depth)
    return Result(choice, sum(int(search.nodes[0]) for search in searches))


@kernel
def _best_move(search: Search, me: Bits, opp: Bits, goal: Goal) -> Choice:
    return best_move(reference(search), me, opp, goal)
