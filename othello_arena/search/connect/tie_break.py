"""Choosing among Connect moves that are proved equally good."""

from collections.abc import Iterable, Iterator

from othello_arena.games.game import Move
from othello_arena.jit.cancel import Cancel
from othello_arena.search.connect.solver import Inquiry


def equal_moves(inquiry: Inquiry, moves: Iterable[Move], stop: Cancel) -> Iterator[Move]:
    """Those of `moves` that it can prove as good as the best so far."""
    solver, position = inquiry.solver, inquiry.position
    for move in moves:
        if move == inquiry.move or solver.reaches(position, [move], inquiry.lower, stop).reached:
            yield move


def hardest_first(inquiry: Inquiry, moves: Iterable[Move], stop: Cancel) -> list[Move]:
    """In a lost position: those of `moves` that last longest, the hardest to answer first."""
    if inquiry.lower == inquiry.worst and inquiry.move is not None:
        return [inquiry.move]  # all is over, but it blocks what it can
    longest = list(equal_moves(inquiry, moves, stop))
    if len(longest) > 1:
        longest.sort(key=lambda move: _ease_of_answer(inquiry, move, stop))
    return longest


def _ease_of_answer(inquiry: Inquiry, move: Move, stop: Cancel) -> float:
    """The share of plausible replies that win. A forced block is the easiest answer of all."""
    solver = inquiry.solver
    after = Inquiry(solver, solver.game.play(inquiry.position, move))

    def replies_reaching(goal: int) -> int:
        answers = (solver.reaches(after.position, [reply], goal, stop) for reply in after.moves)
        return sum(answer.reached is not False for answer in answers)

    return replies_reaching(1) / replies_reaching(after.worst + 1)
