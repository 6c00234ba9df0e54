"""The exact Connect solver: narrows the bounds on a score with null-window searches.

It tests near the highest and lowest scores, then solves weakly (win, draw or loss), then bisects.
"""

from collections.abc import Iterable
from typing import NamedTuple, cast

import numpy as np

from othello_arena.games.connect import ConnectRules
from othello_arena.games.game import Game, Move, Position
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import in_parallel, thread_count
from othello_arena.search.book.connect import ConnectBook, bundled_book
from othello_arena.search.connect.null_window import (
    SolverContext,
    cell_priorities,
    null_window_search,
)
from othello_arena.search.connect.transposition import new_bound_table
from othello_arena.search.solver import Solution

UNLIMITED = 2**62
ENTRIES, LATE_ENTRIES, ABDADA_SLOTS = 1 << 23, 1 << 17, 1 << 12
SINGLE_THREAD_NODES = 4000
"""A search this short is over before more threads could start."""
QUICK_NODES, QUICK_STEP = 10_000, 2


class BoundResult(NamedTuple):
    reached: bool | None
    """Whether it failed high. None if it was stopped, and then only `nodes` means anything."""
    score: int
    move: Move
    nodes: int


class ConnectSolver:
    """Keeps its transposition tables between calls. Two threads may use it at once."""

    def __init__(
        self, game: Game, threads: int = 1, book: bool = True, entries: int = ENTRIES
    ) -> None:
        self.game, self._threads = game, thread_count(threads)
        self.book = bundled_book(game) if book else ConnectBook(game)
        self._rules = cast(ConnectRules, game.rules)
        self._priorities = cell_priorities(game, self._rules)
        self._tables = (
            new_bound_table(min(entries, 1 << len(game.cells) * 3 // 4)),
            new_bound_table(LATE_ENTRIES),
            np.zeros(ABDADA_SLOTS, np.uint64),
        )

    def solve(self, position: Position, cancel: Cancel) -> Solution:
        bounds = ScoreBounds(self, position)
        bounds.solve(cancel)
        cancel.check()
        return Solution(bounds.lower, bounds.move, bounds.nodes)

    def solve_moves(self, position: Position, cancel: Cancel) -> dict[Move, int]:
        """Return the exact score of each legal move, for the side that makes it."""
        return {
            move: -self.solve(self.game.play(position, move), cancel).score
            for move in self.game.legal_moves(position)
        }

    def clear_tables(self) -> None:
        for table in self._tables:
            table.fill(0)

    def test_bound(
        self,
        position: Position,
        moves: Iterable[Move],
        beta: int,
        stop: Cancel,
        node_limit: int = UNLIMITED,
    ) -> BoundResult:
        """Test whether one of these legal moves scores at least `beta`."""
        boards = u64(position.me), u64(position.opp), u64(sum(1 << move for move in moves))

        def attempt(stop: Cancel, limit: int) -> BoundResult:
            nodes = np.zeros(16, np.int64)  # padded against false sharing
            context = SolverContext(
                self._rules, self._priorities, *self._tables, stop.flag, nodes, limit
            )
            finished, score, move = null_window_search(context, *boards, beta)
            return BoundResult(score >= beta if finished else None, score, move, int(nodes[0]))

        if self._threads == 1 or node_limit <= SINGLE_THREAD_NODES:
            return attempt(stop, node_limit)
        results = [attempt(stop, SINGLE_THREAD_NODES)]
        if results[0].reached is None and not stop.cancelled:
            with stop.within(None) as race:

                def run(_thread: int) -> BoundResult:
                    result = attempt(race, node_limit // self._threads)
                    race.cancel()
                    return result

                results += in_parallel(run, self._threads)
        first = next((result for result in results if result.reached is not None), results[0])
        return first._replace(nodes=sum(result.nodes for result in results))


class ScoreBounds:
    """Proven bounds, lower <= score <= upper, from a solve that can be stopped and resumed."""

    def __init__(self, solver: ConnectSolver, position: Position) -> None:
        self.solver, self.position = solver, position
        game = solver.game
        self.moves = game.legal_moves(position)
        self.move: Move | None = None
        """A move that scores at least `lower`."""
        self.nodes = 0
        empties = game.empty_count(position)
        self.worst = -(empties // 2)
        """The score of losing to the very next disc."""
        # One below the worst score, so that even the worst is proved by a fail high, with a move.
        self.lower, self.upper = self.worst - 1, (empties + 1) // 2
        if not self.moves:
            self.lower = self.upper = self.lower if game.winning_cells(position) else 0
        elif entry := solver.book.probe(position):
            self.lower, self.upper, self.move = entry.score, entry.score, entry.moves[0]

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    @property
    def settled(self) -> bool:
        """Whether it is known to be won, drawn or lost."""
        return self.lower > 0 or self.upper < 0 or self.exact

    def solve_weak(self, stop: Cancel, node_limit: int = UNLIMITED) -> bool:
        """Search until `settled`, stopped, or past `node_limit` nodes in all. Return `settled`."""
        self._test_extremes(stop, min(node_limit, QUICK_NODES))
        while not self.settled and self._test(min(1, self.upper), stop, node_limit):
            pass
        return self.settled

    def solve(self, stop: Cancel, node_limit: int = UNLIMITED) -> bool:
        """Search until `exact`, stopped, or past `node_limit` nodes in all. Return `exact`."""
        running = self.solve_weak(stop, node_limit)
        while running and not self.exact:
            running = self._test((self.lower + self.upper + 1) // 2, stop, node_limit)
        return self.exact

    def _test_extremes(self, stop: Cancel, node_limit: int) -> None:
        """Look for a short win or loss. A beta near either extreme bounds the search's depth."""
        while not self.exact and self.nodes < node_limit:
            high = max(self.upper - QUICK_STEP, self.lower + 1)
            low = min(self.lower + 1 + QUICK_STEP, self.upper)
            if not self._test(high if self.upper >= -self.lower else low, stop, node_limit):
                return

    def _test(self, beta: int, stop: Cancel, node_limit: int) -> bool:
        result = self.solver.test_bound(
            self.position, self.moves, beta, stop, node_limit - self.nodes
        )
        self.nodes += result.nodes
        if result.reached:
            self.lower, self.move = result.score, result.move
        elif result.reached is not None:
            self.upper = result.score
        return result.reached is not None
