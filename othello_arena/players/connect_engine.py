"""Connect at full strength: the exact solver, and alpha-beta where that runs out of time."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Move, Position, boards_of, positions_of
from othello_arena.games.rules import Boards, Moves
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.players.alphabeta_player import AlphaBetaPlayer
from othello_arena.players.player import no_scores
from othello_arena.search.connect.solver import QUICK_NODES, ConnectSolver, ScoreBounds
from othello_arena.search.connect.tie_break import equal_moves, hardest_first

SOLVING_SHARE = 0.8
"""The solver's share of the time. The rest goes to tie-breaks, or to the fallback."""
PROBE_NODES = 500
"""Enough to find a proof that the transposition table already holds."""
SQUASH_POINTS = 32.0


def squash[Points: (float, NDArray[np.floating])](points: Points) -> Points:
    """Map an evaluation into (-1, 1), which leaves the whole numbers to exact scores."""
    estimate: Points = points / (abs(points) + SQUASH_POINTS)
    return estimate


class ConnectEngine:
    unpredictable = False

    def __init__(
        self,
        game: Game,
        fallback: Callable[[float], AlphaBetaPlayer],
        seconds: float,
        threads: int = 1,
        book: bool = True,
    ) -> None:
        """`fallback` builds a search with that many seconds a position.

        `book` lets the solver take exact scores from the opening book.
        """
        self._game, self._solver = game, ConnectSolver(game, threads, book)
        self._seconds = searching_time(seconds)
        self._fallback = fallback((1 - SOLVING_SHARE) * self._seconds)
        # Loads the kernels and the tables' pages now, so that the first move keeps its time limit.
        game.prepare()
        self._solver.clear_tables()
        self._solver.test_bound(game.start, game.legal_moves(game.start), 0, Cancel(), 0)
        fallback(0.001).rank_moves(boards_of(game.start), Cancel())

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = [self._choose(position, rng, cancel) for position in positions_of(boards)]
        cancel.check()
        return np.array(moves, np.int64)

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        """Score exactly where time allows.

        Otherwise a proven win or loss has its bound nearest to zero, and an unsolved move has the
        fallback's estimate, strictly between -1 and 1.
        """
        scores = no_scores(boards)
        for row, position in enumerate(positions_of(boards)):
            replies = self._bound_moves(position, cancel)
            estimates = np.zeros_like(scores[row])
            if not all(reply.settled for reply in replies.values()):
                estimates = squash(self._estimate(position, cancel))
            for move, reply in replies.items():
                scores[row, move] = np.clip(estimates[move], -reply.upper, -reply.lower)
        cancel.check()
        return scores

    def _choose(self, position: Position, rng: np.random.Generator, cancel: Cancel) -> Move:
        cancel.check()
        started = time.perf_counter()
        bounds = ScoreBounds(self._solver, position)
        moves: list[Move] = rng.permutation(bounds.moves).tolist()
        with self._until(started, SOLVING_SHARE, cancel) as stop:
            bounds.solve(stop)
        if not bounds.exact and bounds.lower < 1:
            contenders = self._contenders(bounds, moves, cancel)
            return max(contenders, key=self._estimate(position, cancel).__getitem__)
        with self._until(started, 1.0, cancel) as stop:
            if bounds.upper < 0:
                return hardest_first(bounds, moves, stop)[0]
            return next(equal_moves(bounds, moves, stop))

    def _contenders(self, bounds: ScoreBounds, moves: list[Move], cancel: Cancel) -> list[Move]:
        """List the moves proved not to lose, or else those not proved worse than another."""
        for beta in (0, bounds.lower):
            results = {
                move: self._solver.test_bound(bounds.position, [move], beta, cancel, PROBE_NODES)
                for move in moves
            }
            for reached in (True, None):
                if chosen := [move for move in moves if results[move].reached is reached]:
                    return chosen
        return moves

    def _bound_moves(self, position: Position, cancel: Cancel) -> dict[Move, ScoreBounds]:
        """Bound the score of the position after each move, in the time for one move."""
        started = time.perf_counter()
        replies = {
            move: ScoreBounds(self._solver, self._game.play(position, move))
            for move in self._game.legal_moves(position)
        }
        if entry := self._solver.book.probe(position):
            for move, reply in replies.items():
                reply.lower = max(reply.lower, -entry.score)
                reply.upper = -entry.score if move in entry.moves else reply.upper
        with self._until(started, SOLVING_SHARE, cancel) as stop:
            for solve in (ScoreBounds.solve_weak, ScoreBounds.solve):
                # Doubling node budgets, so that one hard move does not keep the easy ones waiting.
                waiting, budget = list(replies.values()), QUICK_NODES
                while waiting and not stop.cancelled:
                    waiting = [one for one in waiting if not solve(one, stop, one.nodes + budget)]
                    budget *= 2
        return replies

    def _estimate(self, position: Position, cancel: Cancel) -> NDArray[np.float32]:
        return self._fallback.rank_moves(boards_of(position), cancel).ravel()

    def _until(self, start: float, share: float, cancel: Cancel) -> AbstractContextManager[Cancel]:
        return cancel.within(max(start + share * self._seconds - time.perf_counter(), 0.0))
