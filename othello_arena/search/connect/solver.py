"""The exact Connect solver: closes in on a score with a sequence of proofs."""

from collections.abc import Iterable
from typing import NamedTuple, cast

import numpy as np

from othello_arena.games.connect import ConnectRules
from othello_arena.games.game import Game, Move, Position
from othello_arena.jit.bitboard import u64
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import in_parallel, thread_count
from othello_arena.search.book.connect import ConnectBook, bundled_book
from othello_arena.search.connect.null_window import SolverContext, cell_worth, null_window_search
from othello_arena.search.connect.transposition import new_bound_table
from othello_arena.search.solver import Solution

UNLIMITED = 2**62
ENTRIES, LATE_ENTRIES, BUSY_MARKS = 1 << 23, 1 << 17, 1 << 12
SOLO_NODES = 4000
"""A proof this short is over before more threads could start."""
QUICK_NODES, QUICK_STEP = 10_000, 2


class BoundResult(NamedTuple):
    reached: bool | None
    """None if the search was stopped first, and then only `nodes` means anything."""
    score: int
    move: Move
    nodes: int


class ConnectSolver:
    """Remembers what it has proved. Two threads may use it at once."""

    def __init__(
        self, game: Game, threads: int = 1, book: bool = True, entries: int = ENTRIES
    ) -> None:
        self.game, self._threads = game, thread_count(threads)
        self.book = bundled_book(game) if book else ConnectBook(game)
        self._rules = cast(ConnectRules, game.rules)
        self._worth = cell_worth(game, self._rules)
        self._tables = (
            new_bound_table(min(entries, 1 << len(game.cells) * 3 // 4)),
            new_bound_table(LATE_ENTRIES),
            np.zeros(BUSY_MARKS, np.uint64),
        )

    def solve(self, position: Position, cancel: Cancel) -> Solution:
        bounds = ScoreBounds(self, position)
        bounds.solve(cancel)
        cancel.check()
        return Solution(bounds.lower, bounds.move, bounds.nodes)

    def solve_moves(self, position: Position, cancel: Cancel) -> dict[Move, int]:
        """The exact score of each legal move, for the side that makes it."""
        return {
            move: -self.solve(self.game.play(position, move), cancel).score
            for move in self.game.legal_moves(position)
        }

    def forget(self) -> None:
        for table in self._tables:
            table.fill(0)

    def test_bound(
        self,
        position: Position,
        moves: Iterable[Move],
        goal: int,
        stop: Cancel,
        node_limit: int = UNLIMITED,
    ) -> BoundResult:
        """Whether one of these legal moves scores `goal` or more."""
        boards = u64(position.me), u64(position.opp), u64(sum(1 << move for move in moves))

        def attempt(stop: Cancel, limit: int) -> BoundResult:
            nodes = np.zeros(16, np.int64)  # a cache line to itself
            context = SolverContext(
                self._rules, self._worth, *self._tables, stop.flag, nodes, limit
            )
            finished, score, move = null_window_search(context, *boards, goal)
            return BoundResult(score >= goal if finished else None, score, move, int(nodes[0]))

        if self._threads == 1 or node_limit <= SOLO_NODES:
            return attempt(stop, node_limit)
        answers = [attempt(stop, SOLO_NODES)]
        if answers[0].reached is None and not stop.cancelled:
            with stop.within(None) as race:

                def run(_thread: int) -> BoundResult:
                    answer = attempt(race, node_limit // self._threads)
                    race.cancel()
                    return answer

                answers += in_parallel(run, self._threads)
        first = next((answer for answer in answers if answer.reached is not None), answers[0])
        return first._replace(nodes=sum(answer.nodes for answer in answers))


class ScoreBounds:
    """What is proved so far about one position's score. It can be stopped and taken up again."""

    def __init__(self, solver: ConnectSolver, position: Position) -> None:
        self.solver, self.position = solver, position
        game = solver.game
        self.moves = game.legal_moves(position)
        self.move: Move | None = None
        """Scores at least `lower`."""
        self.nodes = 0
        empties = game.empty_count(position)
        self.worst = -(empties // 2)
        """The score of losing to the very next disc."""
        # One below the worst score, so that the proof that reaches the worst names a move.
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
        """Searches until it is `settled`, or stopped, or has used that many nodes in all."""
        self._try_quick_endings(stop, min(node_limit, QUICK_NODES))
        while not self.settled and self._test(min(1, self.upper), stop, node_limit):
            pass
        return self.settled

    def solve(self, stop: Cancel, node_limit: int = UNLIMITED) -> bool:
        """The same until it is `exact`."""
        going = self.solve_weak(stop, node_limit)
        while going and not self.exact:
            going = self._test((self.lower + self.upper + 1) // 2, stop, node_limit)
        return self.exact

    def _try_quick_endings(self, stop: Cancel, node_limit: int) -> None:
        """A goal near either extreme bounds the depth, so it finds a short win or loss cheaply."""
        while not self.exact and self.nodes < node_limit:
            high = max(self.upper - QUICK_STEP, self.lower + 1)
            low = min(self.lower + 1 + QUICK_STEP, self.upper)
            if not self._test(high if self.upper >= -self.lower else low, stop, node_limit):
                return

    def _test(self, goal: int, stop: Cancel, node_limit: int) -> bool:
        answer = self.solver.test_bound(
            self.position, self.moves, goal, stop, node_limit - self.nodes
        )
        self.nodes += answer.nodes
        if answer.reached:
            self.lower, self.move = answer.score, answer.move
        elif answer.reached is not None:
            self.upper = answer.score
        return answer.reached is not None
