"""Best play after a move, for each family.

A weak game has thirty mistakes, whose lines hold ten times as many positions as the game. So the
lines are searched less deeply than the grades, by analysers that share the review's tables.
"""

from othello_arena.analysis.analyser import (
    Analyser,
    ConnectAnalyser,
    OthelloAnalyser,
    PositionAnalysis,
)
from othello_arena.analysis.score import Score
from othello_arena.games.game import Move, Position
from othello_arena.jit.cancel import Cancel
from othello_arena.search.connect.solver import ScoreBounds

OTHELLO_PLIES, CONNECT_PLIES = 12, 4
"""The length of a line that is not followed to the end of the game."""
EXACT_EMPTIES = 12
WEAK_NODES, MARGIN_NODES = 300_000, 20_000
"""The limits for proving who wins a Connect position, and then how soon."""


class _QuickOthelloAnalyser(OthelloAnalyser):
    depth = 8

    def __init__(self, full: Analyser) -> None:
        vars(self).update(vars(full))

    def _is_endgame(self, position: Position) -> bool:
        return self.game.empty_count(position) <= EXACT_EMPTIES


class _QuickConnectAnalyser(ConnectAnalyser):
    """Its score is a proved win or loss, or else zero."""

    depth = 8

    def __init__(self, full: Analyser) -> None:
        vars(self).update(vars(full))

    def _analyse(self, position: Position, cancel: Cancel) -> PositionAnalysis:
        bounds = ScoreBounds(self._solver, position)
        if bounds.solve_weak(cancel, WEAK_NODES):
            bounds.solve(cancel, bounds.nodes + MARGIN_NODES)
        score = Score(min(max(0, bounds.lower), bounds.upper), bounds.exact, position.side)
        if bounds.exact or bounds.lower >= 0:
            return PositionAnalysis(score, bounds.move)
        _points, move = self._search(self._midgame_tables, position, self.depth, cancel)
        return PositionAnalysis(score, move)


def othello_line(analyser: Analyser, start: Position, first: Move, cancel: Cancel) -> list[Move]:
    """Follow a solved position to the end, and any other for OTHELLO_PLIES."""
    moves, position = [first], analyser.game.play(start, first)
    score, move = analyser.analyse(position, cancel)
    later = analyser if score.exact else _QuickOthelloAnalyser(analyser)
    while move is not None and (score.exact or len(moves) < OTHELLO_PLIES):
        moves.append(move)
        position = analyser.game.play(position, move)
        move = later.analyse(position, cancel).best_move
    return moves


def connect_line(analyser: Analyser, start: Position, first: Move, cancel: Cancel) -> list[Move]:
    """Follow a win to the end, as long as each of the winner's moves is proved to win."""
    moves, position = [first], analyser.game.play(start, first)
    quick = _QuickConnectAnalyser(analyser)
    score, move = quick.analyse(position, cancel)
    winner = None if score.value == 0 else position.side if score.value > 0 else start.side
    while move is not None:
        if position.side is winner and score.value <= 0:
            return moves[:CONNECT_PLIES]
        moves.append(move)
        if winner is None and len(moves) == CONNECT_PLIES:
            break
        position = analyser.game.play(position, move)
        score, move = quick.analyse(position, cancel)
    return moves
