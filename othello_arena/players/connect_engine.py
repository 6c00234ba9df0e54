"""Connect's top level: the book, then the solver, and a search only when those run out of time."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, Move, Position, boards_of, positions_of
from othello_arena.games.rules import Boards, Moves
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.players.player import Scorer, no_scores
from othello_arena.search.connect.solver import QUICK_NODES, ConnectSolver, ScoreBounds
from othello_arena.search.connect.tie_break import equal_moves, hardest_first

SOLVING_SHARE = 0.8
"""Of the thinking time. The rest goes to choosing among equals, or to the fallback."""
GLANCE_NODES = 500
"""Enough to find a proof that the table already holds."""
GUESS_SCALE = 32.0


def squash[Points: (float, NDArray[np.floating])](points: Points) -> Points:
    """A model's points between -1 and 1, which leaves the whole numbers to proofs."""
    guess: Points = points / (abs(points) + GUESS_SCALE)
    return guess


class ConnectEngine:
    unpredictable = False

    def __init__(
        self,
        game: Game,
        fallback: Callable[[float], Scorer],
        seconds: float,
        threads: int = 1,
        book: bool = True,
    ) -> None:
        """`fallback` makes a searcher that takes so many seconds for a position."""
        self._game, self._solver = game, ConnectSolver(game, threads, book)
        self._seconds = searching_time(seconds)
        self._fallback = fallback((1 - SOLVING_SHARE) * self._seconds)
        # Loads the kernels and the tables' pages now, so that the first move keeps its time limit.
        game.prepare()
        self._solver.forget()
        self._solver.test_bound(game.start, game.legal_moves(game.start), 0, Cancel(), 0)
        fallback(0.001).score_moves(boards_of(game.start), Cancel())

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves = [self._choose(position, rng, cancel) for position in positions_of(boards)]
        cancel.check()
        return np.array(moves, np.int64)

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        """Exact scores where time allows. Otherwise a proved win or loss has the bound nearest to
        zero, and an unsettled move has the fallback's guess, strictly between -1 and 1."""
        scores = no_scores(boards)
        for row, position in enumerate(positions_of(boards)):
            replies = self._examine_moves(position, cancel)
            guesses = np.zeros_like(scores[row])
            if not all(reply.settled for reply in replies.values()):
                guesses = squash(self._guess(position, cancel))
            for move, reply in replies.items():
                scores[row, move] = np.clip(guesses[move], -reply.upper, -reply.lower)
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
            return max(contenders, key=self._guess(position, cancel).__getitem__)
        with self._until(started, 1.0, cancel) as stop:
            if bounds.upper < 0:
                return hardest_first(bounds, moves, stop)[0]
            return next(equal_moves(bounds, moves, stop))

    def _contenders(self, bounds: ScoreBounds, moves: list[Move], cancel: Cancel) -> list[Move]:
        """The moves proved not to lose, or failing that those not proved worse than another."""
        for goal in (0, bounds.lower):
            answers = {
                move: self._solver.test_bound(bounds.position, [move], goal, cancel, GLANCE_NODES)
                for move in moves
            }
            for verdict in (True, None):
                if chosen := [move for move in moves if answers[move].reached is verdict]:
                    return chosen
        return moves

    def _examine_moves(self, position: Position, cancel: Cancel) -> dict[Move, ScoreBounds]:
        """What is proved about the position after each move, in the time for one move."""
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
            for pursue in (ScoreBounds.solve_weak, ScoreBounds.solve):
                # Growing turns, so that one hard move does not keep the easy ones waiting.
                waiting, turn = list(replies.values()), QUICK_NODES
                while waiting and not stop.cancelled:
                    waiting = [one for one in waiting if not pursue(one, stop, one.nodes + turn)]
                    turn *= 2
        return replies

    def _guess(self, position: Position, cancel: Cancel) -> NDArray[np.float32]:
        return self._fallback.score_moves(boards_of(position), cancel).ravel()

    def _until(self, start: float, share: float, cancel: Cancel) -> AbstractContextManager[Cancel]:
        return cancel.within(max(start + share * self._seconds - time.perf_counter(), 0.0))
