"""What the engine makes of a position, for reviews and for the scores shown during play."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import thread_count
from othello_arena.players.connect_engine import squeezed
from othello_arena.players.engine import engine_model
from othello_arena.players.player import no_scores
from othello_arena.search.alphabeta.context import Workspace
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, Goal
from othello_arena.search.alphabeta.parallel import score_each_move, search_together
from othello_arena.search.alphabeta.score import as_guess
from othello_arena.search.connect.solver import ConnectSolver, Inquiry

EXACT_EMPTIES = 20
DEPTHS = {"othello": 14, "connect": 10}
SOLVING_NODES = 1_500_000
"""The most for one Connect position. Counting nodes keeps the verdicts alike on any machine."""
TABLE_ENTRIES = 1 << 19
LINE_PLIES = 8


class Value(NamedTuple):
    """Othello: the final lead in discs. Connect: Pons' score, the bound nearest to zero of a
    proved win or loss, or a guess strictly between -1 and 1."""

    score: float
    exact: bool

    def __neg__(self) -> Value:
        return Value(0 - self.score, self.exact)


class Verdict(NamedTuple):
    value: Value
    """For the side to move."""
    move: Move | None
    """The best one. None if the game is over."""


def advantage(game: Game, value: Value) -> float:
    """From -1 to 1, for a graph or a bar."""
    if game.family == "othello":
        return math.tanh(4 * value.score / len(game.cells))
    if abs(value.score) < 1:
        return 0.6 * value.score
    return math.copysign(0.75, value.score) + 0.5 * value.score / len(game.cells)


class Analyst(ABC):
    """Keeps its tables from one question to the next. Two threads may use it at once."""

    def __init__(self, game: Game, threads: int) -> None:
        self.game, self._threads = game, thread_count(threads)
        self._depth = DEPTHS[game.family]
        self._guesses = self._workspace()

    def verdict(self, position: Position, cancel: Cancel) -> Verdict:
        if outcome := self.game.outcome(position):
            return Verdict(Value(-outcome.score if position.side else outcome.score, True), None)
        if self.game.legal_moves(position) == [PASS]:
            return Verdict(self.value_of(position, PASS, cancel), PASS)
        verdict = self._verdict(position, cancel)
        cancel.check()
        return verdict

    def value_of(self, position: Position, move: Move, cancel: Cancel) -> Value:
        return -self.verdict(self.game.play(position, move), cancel).value

    def move_values(self, position: Position, cancel: Cancel) -> dict[Move, Value]:
        """What each legal move leads to, for the side that makes it."""
        moves = self.game.legal_moves(position)
        return {move: self.value_of(position, move, cancel) for move in moves}

    def line(self, position: Position, first: Move, cancel: Cancel) -> list[Move]:
        """That move, and the best play after it."""
        line: list[Move] = []
        move: Move | None = first
        while move is not None and len(line) < LINE_PLIES:
            line.append(move)
            position = self.game.play(position, move)
            move = self.verdict(position, cancel).move
        return line

    def _workspace(self) -> Workspace:
        return Workspace(self.game.rules, engine_model(self.game), TABLE_ENTRIES, self._threads)

    def _search(
        self, workspace: Workspace, position: Position, depth: int, cancel: Cancel
    ) -> tuple[float, Move]:
        selective = self.game.family == "othello"
        with cancel.within(None) as stop:
            searches = workspace.searches(stop, selective, self._threads)
            choice, _nodes = search_together(searches, boards_of(position), Goal(depth), stop)
        return as_guess(choice.score) / POINT, choice.move

    @abstractmethod
    def _verdict(self, position: Position, cancel: Cancel) -> Verdict:
        """The side to move has a move. It means nothing once cancelled."""


class OthelloAnalyst(Analyst):
    def __init__(self, game: Game, threads: int) -> None:
        super().__init__(game, threads)
        # Apart, because the search prefers a proved win by two discs to a likely one by twenty.
        self._proofs = self._workspace()

    def move_values(self, position: Position, cancel: Cancel) -> dict[Move, Value]:
        moves, boards = self.game.legal_moves(position), boards_of(position)
        if moves in ([], [PASS]):
            return super().move_values(position, cancel)
        exact, scores = self._is_ending(position), no_scores(boards)
        (search,) = (self._proofs if exact else self._guesses).searches(cancel, selective=True)
        score_each_move(search, boards, self._depth, EXACT_EMPTIES, scores)
        cancel.check()
        return {move: Value(float(scores[0, move]), exact) for move in moves}

    def _verdict(self, position: Position, cancel: Cancel) -> Verdict:
        exact = self._is_ending(position)
        workspace, depth = (self._proofs, TO_THE_END) if exact else (self._guesses, self._depth)
        score, move = self._search(workspace, position, depth, cancel)
        return Verdict(Value(score, exact), move)

    def _is_ending(self, position: Position) -> bool:
        return self.game.empty_count(position) <= EXACT_EMPTIES


class ConnectAnalyst(Analyst):
    def __init__(self, game: Game, threads: int) -> None:
        super().__init__(game, threads)
        self._solver = ConnectSolver(game, threads)

    def _verdict(self, position: Position, cancel: Cancel) -> Verdict:
        inquiry = Inquiry(self._solver, position)
        if inquiry.solve(cancel, SOLVING_NODES):
            return Verdict(Value(inquiry.lower, True), inquiry.move)
        points, move = self._search(self._guesses, position, self._depth, cancel)
        score = min(max(squeezed(points), inquiry.lower), inquiry.upper)
        return Verdict(Value(score, False), inquiry.move if inquiry.lower >= 0 else move)


def analyst_for(game: Game, threads: int = 0) -> Analyst:
    """It loads the engine's model, so keep it off the window's thread. Zero is every core."""
    return (OthelloAnalyst if game.family == "othello" else ConnectAnalyst)(game, threads)
