"""The engine's scores and best lines, for reviews and for the scores shown during play."""

import hashlib
import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from functools import cache
from typing import ClassVar, NamedTuple

from othello_arena.analysis.score import Score, within_board
from othello_arena.evaluation.evaluator import POINT
from othello_arena.evaluation.loader import evaluator_path
from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.players.connect_engine import squash
from othello_arena.players.engine import engine_model
from othello_arena.players.levels import ENGINE_LEVELS
from othello_arena.players.player import no_scores
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, RootParams
from othello_arena.search.alphabeta.parallel import score_each_move, search_parallel
from othello_arena.search.alphabeta.probcut import ENDGAME_DEPTH_DISCOUNT
from othello_arena.search.alphabeta.score import strip_win_bonus
from othello_arena.search.connect.solver import ConnectSolver, ScoreBounds

TABLE_ENTRIES = 1 << 19
LINE_PLIES = 8

EXACT_EMPTIES = 20
"""Othello positions with at most this many empty cells are solved."""
DISCS_LOST = (3, 6, 12)
"""The least loss of an inaccuracy, a mistake and a blunder in Othello."""
LIKELY_WIN_DISCS = 8

SOLVING_NODES = 1_500_000
"""The limit for one Connect position. Unlike a time limit, it is the same on any machine."""
SETTLING_NODES = 40_000_000
"""The limit for finding only who wins, where a grade would set a guess against a proof."""
ADVANTAGE_LOST = (0.26, 0.5, 1.0)
"""The least loss of each of those grades in Connect. A slower win loses less than the first."""
MOVES_LOST = 8
"""In a lost Connect position, it is an inaccuracy to lose this many moves sooner."""


class PositionAnalysis(NamedTuple):
    score: Score
    """For the side to move."""
    best_move: Move | None
    """None if the game is over."""


class Analyser(ABC):
    """Searches one family's positions, and says what that family's scores mean.

    An instance keeps its transposition tables between calls, and two threads may use it at once.
    Each search has one thread and no clock, so a new instance repeats its answers on any machine.
    The static and class methods need no instance, and so no tables.
    """

    depth: int
    selective: ClassVar[bool]
    """Whether its searches use ProbCut."""

    def __init__(self, game: Game, table_entries: int = TABLE_ENTRIES) -> None:
        self.game, self._table_entries = game, table_entries
        self._midgame_tables = self._new_tables()

    @staticmethod
    @abstractmethod
    def advantage(game: Game, score: Score) -> float:
        """Map a score to about -1 to 1, for a graph or a bar."""

    @staticmethod
    @abstractmethod
    def is_proved(score: Score) -> bool:
        """Whether it is certain who wins, even if the margin is not."""

    @classmethod
    @abstractmethod
    def severity(cls, game: Game, best: Score, played: Score) -> int:
        """Rank the loss from `best` to `played`, from 0 (negligible) to 3 (a blunder)."""

    @classmethod
    def expected_result(cls, score: Score) -> float:
        """From -1 for a certain loss to 1 for a certain win, by whatever margin."""
        if cls.is_proved(score):
            return (score.value > 0) - (score.value < 0)
        return cls._estimated_result(score)

    @abstractmethod
    def deepen(self, position: Position, level: int) -> int:
        """Make `move_scores` search this position harder, and return the depth that it will reach.

        Level 1 is one step past the usual search, and a high enough level is exact.
        """

    def analyse(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        if outcome := self.game.outcome(position):
            return PositionAnalysis(Score.of(outcome).for_side(position.side), None)
        if self.game.legal_moves(position) == [PASS]:
            return PositionAnalysis(self.move_score(position, PASS, cancel), PASS)
        analysis = self._analyse(position, cancel)
        cancel.check()
        return analysis

    def settle(self, position: Position, cancel: Cancel) -> PositionAnalysis | None:
        """Try harder than `analyse` to prove who wins. None if that is out of reach."""
        return None

    def move_score(self, position: Position, move: Move, cancel: Cancel) -> Score:
        """Score the position after a move, for the side that makes it."""
        return self.analyse(self.game.play(position, move), cancel).score.for_side(position.side)

    def move_scores(self, position: Position, cancel: Cancel) -> dict[Move, Score]:
        """Score every legal move, for the side to move."""
        moves = self.game.legal_moves(position)
        return {move: self.move_score(position, move, cancel) for move in moves}

    def principal_variation(self, position: Position, first: Move, cancel: Cancel) -> list[Move]:
        """Return `first` and the best play after it, up to LINE_PLIES moves."""
        line: list[Move] = []
        move: Move | None = first
        while move is not None and len(line) < LINE_PLIES:
            line.append(move)
            position = self.game.play(position, move)
            move = self.analyse(position, cancel).best_move
        return line

    def _new_tables(self) -> SearchTables:
        return SearchTables(self.game.rules, engine_model(self.game), self._table_entries)

    def _search(
        self, tables: SearchTables, position: Position, depth: int, cancel: Cancel
    ) -> tuple[float, Move]:
        with cancel.within(None) as stop:
            contexts = tables.contexts(stop, self.selective)
            result, _nodes = search_parallel(contexts, boards_of(position), RootParams(depth), stop)
        return strip_win_bonus(result.score) / POINT, result.move

    @staticmethod
    @abstractmethod
    def _estimated_result(score: Score) -> float:
        """The expected result of a score that is not proved."""

    @abstractmethod
    def _analyse(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        """Search a position that has a move other than a pass. Once cancelled, it is garbage."""


class OthelloAnalyser(Analyser):
    """A score is the final lead in discs."""

    depth, selective = 14, True

    def __init__(self, game: Game, table_entries: int = TABLE_ENTRIES) -> None:
        super().__init__(game, table_entries)
        # Separate, because the search prefers a proved win by two discs to a likely one by twenty.
        self._endgame_tables = self._new_tables()
        self._exact_empties = EXACT_EMPTIES

    @staticmethod
    def advantage(game: Game, score: Score) -> float:
        return math.tanh(4 * score.value / len(game.cells))

    @staticmethod
    def is_proved(score: Score) -> bool:
        return score.exact

    @classmethod
    def severity(cls, game: Game, best: Score, played: Score) -> int:
        return bisect_right(DISCS_LOST, round(best.value - played.value))

    @staticmethod
    def _estimated_result(score: Score) -> float:
        return math.tanh(score.value / LIKELY_WIN_DISCS)

    def deepen(self, position: Position, level: int) -> int:
        """Two plies at a time, then selectively to the end of the game, and last exactly."""
        empties = self.game.empty_count(position)
        depths = [*range(type(self).depth + 2, empties - ENDGAME_DEPTH_DISCOUNT + 1, 2), empties]
        self.depth = depths[min(level, len(depths)) - 1]
        self._exact_empties = empties if level > len(depths) else EXACT_EMPTIES
        return self.depth

    def move_scores(self, position: Position, cancel: Cancel) -> dict[Move, Score]:
        moves, boards = self.game.legal_moves(position), boards_of(position)
        if moves in ([], [PASS]):
            return super().move_scores(position, cancel)
        exact, scores = self._is_endgame(position), no_scores(boards)
        tables = self._endgame_tables if exact else self._midgame_tables
        (context,) = tables.contexts(cancel, self.selective)
        score_each_move(context, boards, self.depth, self._exact_empties, scores)
        cancel.check()
        return {move: self._score(float(scores[0, move]), position) for move in moves}

    def _analyse(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        exact = self._is_endgame(position)
        tables = self._endgame_tables if exact else self._midgame_tables
        discs, move = self._search(tables, position, TO_THE_END if exact else self.depth, cancel)
        return PositionAnalysis(self._score(discs, position), move)

    def _score(self, discs: float, position: Position) -> Score:
        return Score(within_board(self.game, discs), self._is_endgame(position), position.side)

    def _is_endgame(self, position: Position) -> bool:
        return self.game.empty_count(position) <= self._exact_empties


class ConnectAnalyser(Analyser):
    """An exact score is Pons': the sooner the win, the larger.

    An inexact one is the bound nearest to zero of a proved win or loss, or else an estimate
    strictly between -1 and 1.
    """

    depth, selective = 10, False

    def __init__(self, game: Game, table_entries: int = TABLE_ENTRIES) -> None:
        super().__init__(game, table_entries)
        self._solver, self._solving_nodes = ConnectSolver(game), SOLVING_NODES

    @staticmethod
    def advantage(game: Game, score: Score) -> float:
        if abs(score.value) < 1:
            return 0.6 * score.value
        return math.copysign(0.75, score.value) + 0.5 * score.value / len(game.cells)

    @staticmethod
    def is_proved(score: Score) -> bool:
        return score.exact or abs(score.value) >= 1

    @classmethod
    def severity(cls, game: Game, best: Score, played: Score) -> int:
        lost = cls.advantage(game, best) - cls.advantage(game, played)
        hastened = played.value <= min(best.value, 0) - MOVES_LOST
        return max(bisect_right(ADVANTAGE_LOST, lost), int(hastened))

    @staticmethod
    def _estimated_result(score: Score) -> float:
        return score.value

    def deepen(self, position: Position, level: int) -> int:
        """Two plies at a time, with four times the nodes for the solver."""
        self.depth = min(type(self).depth + 2 * level, self.game.empty_count(position))
        self._solving_nodes = SOLVING_NODES * 4**level
        return self.depth

    def settle(self, position: Position, cancel: Cancel) -> PositionAnalysis | None:
        bounds = ScoreBounds(self._solver, position)
        settled = bounds.solve_weak(cancel, SETTLING_NODES)
        analysis = self._within(bounds, cancel) if settled else None
        cancel.check()
        return analysis

    def _analyse(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        bounds = ScoreBounds(self._solver, position)
        bounds.solve(cancel, self._solving_nodes)
        return self._within(bounds, cancel)

    def _within(self, bounds: ScoreBounds, cancel: Cancel) -> PositionAnalysis:
        """Return the exact score, or else the evaluator's, held within the proved bounds."""
        position = bounds.position
        if bounds.exact:
            return PositionAnalysis(Score(bounds.lower, True, position.side), bounds.move)
        points, move = self._search(self._midgame_tables, position, self.depth, cancel)
        estimate = Score(min(max(squash(points), bounds.lower), bounds.upper), False, position.side)
        return PositionAnalysis(estimate, bounds.move if bounds.lower >= 0 else move)


ANALYSERS: dict[str, type[Analyser]] = {"othello": OthelloAnalyser, "connect": ConnectAnalyser}


def analyser_for(game: Game, table_entries: int = TABLE_ENTRIES) -> Analyser:
    """Make the game's analyser, which loads the engine's model."""
    return ANALYSERS[game.family](game, table_entries)


@cache
def evaluator_digest(game: Game) -> str:
    """Identify what a review's values come from: the engine's model and the search's limits."""
    limits = (ANALYSERS[game.family].depth, EXACT_EMPTIES, SOLVING_NODES, SETTLING_NODES)
    path = evaluator_path(game, ENGINE_LEVELS[game.id][-1].evaluator)
    content = path.read_bytes() + repr(limits).encode()
    return hashlib.blake2b(content, digest_size=8).hexdigest()
