"""The exact Othello solver: the alpha-beta search, deepened to the end of the game."""

from othello_arena.evaluation.evaluator import POINT, Evaluator
from othello_arena.games.game import Game, Position, Side, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.search.alphabeta.context import SearchTables
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, RootParams
from othello_arena.search.alphabeta.parallel import search_parallel
from othello_arena.search.alphabeta.score import strip_win_bonus
from othello_arena.search.solver import Solution

MAX_TABLE_BITS = 24
PARALLEL_MIN_EMPTIES = 16
"""A smaller endgame is solved before a second thread has started."""


class OthelloSolver:
    """The evaluator only guides the search, so a poor one costs time and never changes a score."""

    def __init__(self, game: Game, model: Evaluator, threads: int = 1) -> None:
        self._game, self._model, self._threads = game, model, threads

    def solve(self, position: Position, cancel: Cancel) -> Solution:
        game = self._game
        if outcome := game.outcome(position):
            return Solution(outcome.score * (1 if position.side == Side.FIRST else -1), None, 0)
        if game.legal_moves(position) == [PASS]:
            score, _move, nodes = self.solve(game.play(position, PASS), cancel)
            return Solution(-score, PASS, nodes)

        empties = game.empty_count(position)
        threads = self._threads if empties >= PARALLEL_MIN_EMPTIES else 1
        entries = 1 << min(max(empties - 3, 8), MAX_TABLE_BITS)
        tables = SearchTables(game.rules, self._model, entries, threads, enhanced=True)
        board, params = boards_of(position), RootParams(TO_THE_END)
        with cancel.within(None) as stop:
            best, nodes = search_parallel(tables.contexts(stop, True, threads), board, params, stop)
        cancel.check()
        return Solution(strip_win_bonus(best.score) // POINT, best.move, nodes)
