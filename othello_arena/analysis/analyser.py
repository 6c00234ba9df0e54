"""What the engine makes of a position, for reviews and for the scores shown during play."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.threads import thread_count
from othello_arena.players.connect_engine import squash
from othello_arena.players.engine import engine_model
from othello_arena.players.player import no_scores
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, RootParams
from othello_arena.search.alphabeta.parallel import score_each_move, search_parallel
from othello_arena.search.alphabeta.score import strip_win_bonus
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds

EXACT_EMPTIES = 20
DEPTHS = {"othello": 14, "connect": 10}
SOLVING_NODES = 1_500_000
"""The most for one Connect position. Counting nodes keeps the verdicts alike on any machine."""
TABLE_ENTRIES = 1 << 19
LINE_PLIES = 8


class Score(NamedTuple):
    """Othello: the final lead in discs. Connect: Pons' score, the bound nearest to zero of a
    proved win or loss, or a guess strictly between -1 and 1."""

    score: float
    exact: bool

    def __neg__(self) -> Score:
        return Score(0 - self.score, self.exact)


class PositionAnalysis(NamedTuple):
    value: Score
    """For the side to move."""
    move: Move | None
    """The best one. None if the game is over."""


def advantage(game: Game, value: Score) -> float:
    """From -1 to 1, for a graph or a bar."""
    if game.family == "othello":
        return math.tanh(4 * value.score / len(game.cells))
    if abs(value.score) < 1:
        return 0.6 * value.score
    return math.copysign(0.75, value.score) + 0.5 * value.score / len(game.cells)


class Analyser(ABC):
    """Keeps its tables from one question to the next. Two threads may use it at once."""

    def __init__(self, game: Game, threads: int) -> None:
        self.game, self._threads = game, thread_count(threads)
        self._depth = DEPTHS[game.family]
        self._guesses = self._tables()

    def verdict(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        if outcome := self.game.outcome(position):
            return PositionAnalysis(
                Score(-outcome.score if position.side else outcome.score, True), None
            )
        if self.game.legal_moves(position) == [PASS]:
            return PositionAnalysis(self.value_of(position, PASS, cancel), PASS)
        verdict = self._verdict(position, cancel)
        cancel.check()
        return verdict

    def value_of(self, position: Position, move: Move, cancel: Cancel) -> Score:
        return -self.verdict(self.game.play(position, move), cancel).value

    def move_values(self, position: Position, cancel: Cancel) -> dict[Move, Score]:
        """What each legal move leads to, for the side that makes it."""
        moves = self.game.legal_moves(position)
        return {move: self.value_of(position, move, cancel) for move in moves}

    def principal_variation(self, position: Position, first: Move, cancel: Cancel) -> list[Move]:
        """That move, and the best play after it."""
        line: list[Move] = []
        move: Move | None = first
        while move is not None and len(line) < LINE_PLIES:
            line.append(move)
            position = self.game.play(position, move)
            move = self.verdict(position, cancel).move
        return line

    def _tables(self) -> SearchTables:
        return SearchTables(self.game.rules, engine_model(self.game), TABLE_ENTRIES, self._threads)

    def _search(
        self, tables: SearchTables, position: Position, depth: int, cancel: Cancel
    ) -> tuple[float, Move]:
        selective = self.game.family == "othello"
        with cancel.within(None) as stop:
            contexts = tables.contexts(stop, selective, self._threads)
            choice, _nodes = search_parallel(contexts, boards_of(position), RootParams(depth), stop)
        return strip_win_bonus(choice.score) / POINT, choice.move

    @abstractmethod
    def _verdict(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        """The side to move has a move. It means nothing once cancelled."""


class OthelloAnalyser(Analyser):
    def __init__(self, game: Game, threads: int) -> None:
        super().__init__(game, threads)
        # Apart, because the search prefers a proved win by two discs to a likely one by twenty.
        self._proofs = self._tables()

    def move_values(self, position: Position, cancel: Cancel) -> dict[Move, Score]:
        moves, boards = self.game.legal_moves(position), boards_of(position)
        if moves in ([], [PASS]):
            return super().move_values(position, cancel)
        exact, scores = self._is_ending(position), no_scores(boards)
        (search,) = (self._proofs if exact else self._guesses).contexts(cancel, selective=True)
        score_each_move(search, boards, self._depth, EXACT_EMPTIES, scores)
        cancel.check()
        return {move: Score(float(scores[0, move]), exact) for move in moves}

    def _verdict(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        exact = self._is_ending(position)
        tables, depth = (self._proofs, TO_THE_END) if exact else (self._guesses, self._depth)
        score, move = self._search(tables, position, depth, cancel)
        return PositionAnalysis(Score(score, exact), move)

    def _is_ending(self, position: Position) -> bool:
        return self.game.empty_count(position) <= EXACT_EMPTIES


class ConnectAnalyser(Analyser):
    def __init__(self, game: Game, threads: int) -> None:
        super().__init__(game, threads)
        self._solver = ConnectSolver(game, threads)

    def _verdict(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        bounds = ScoreBounds(self._solver, position)
        if bounds.solve(cancel, SOLVING_NODES):
            return PositionAnalysis(Score(bounds.lower, True), bounds.move)
        points, move = self._search(self._guesses, position, self._depth, cancel)
        score = min(max(squash(points), bounds.lower), bounds.upper)
        return PositionAnalysis(Score(score, False), bounds.move if bounds.lower >= 0 else move)


def analyser_for(game: Game, threads: int = 0) -> Analyser:
    """It loads the engine's model, so keep it off the window's thread. Zero is every core."""
    return (OthelloAnalyser if game.family == "othello" else ConnectAnalyser)(game, threads)
