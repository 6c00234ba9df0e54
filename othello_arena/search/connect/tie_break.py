"""Choosing among Connect moves that are proved equally good."""

from collections.abc import Iterable, Iterator

from othello_arena.games.game import Move
from othello_arena.jit.cancel import Cancel
from othello_arena.search.connect.solver import ScoreBounds


def equal_moves(bounds: ScoreBounds, moves: Iterable[Move], stop: Cancel) -> Iterator[Move]:
    """Those of `moves` that it can prove as good as the best so far."""
    solver, position = bounds.solver, bounds.position
    for move in moves:
        if move == bounds.move or solver.test_bound(position, [move], bounds.lower, stop).reached:
            yield move


def hardest_first(bounds: ScoreBounds, moves: Iterable[Move], stop: Cancel) -> list[Move]:
    """In a lost position: those of `moves` that last longest, the hardest to answer first."""
    if bounds.lower == bounds.worst and bounds.move is not None:
        return [bounds.move]  # all is over, but it blocks what it can
    longest = list(equal_moves(bounds, moves, stop))
    if len(longest) > 1:
        longest.sort(key=lambda move: _ease_of_answer(bounds, move, stop))
    return longest


def _ease_of_answer(bounds: ScoreBounds, move: Move, stop: Cancel) -> float:
    """The share of plausible replies that win. A forced block is the easiest answer of all."""
    solver = bounds.solver
    after = ScoreBounds(solver, solver.game.play(bounds.position, move))

    def replies_reaching(goal: int) -> int:
        answers = (solver.test_bound(after.position, [reply], goal, stop) for reply in after.moves)
        return sum(answer.reached is not False for answer in answers)

    return replies_reaching(1) / replies_reaching(after.worst + 1)
