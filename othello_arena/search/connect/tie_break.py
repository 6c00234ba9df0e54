"""Tie-breaks among Connect moves that have the same exact score."""

from collections.abc import Iterable, Iterator

from othello_arena.games.game import Move
from othello_arena.jit.cancel import Cancel
from othello_arena.search.connect.solver import ScoreBounds


def equal_moves(bounds: ScoreBounds, moves: Iterable[Move], stop: Cancel) -> Iterator[Move]:
    """Yield those of `moves` that are proved to reach `bounds.lower`."""
    solver, position = bounds.solver, bounds.position
    for move in moves:
        if move == bounds.move or solver.test_bound(position, [move], bounds.lower, stop).reached:
            yield move


def hardest_first(bounds: ScoreBounds, moves: Iterable[Move], stop: Cancel) -> list[Move]:
    """In a lost position, list the moves that last longest, the hardest to answer first."""
    if bounds.lower == bounds.worst and bounds.move is not None:
        return [bounds.move]  # every move loses at once, and this one at least blocks
    longest = list(equal_moves(bounds, moves, stop))
    if len(longest) > 1:
        longest.sort(key=lambda move: _winning_reply_share(bounds, move, stop))
    return longest


def _winning_reply_share(bounds: ScoreBounds, move: Move, stop: Cancel) -> float:
    """Return the share that win of the replies that do not lose at once. A forced block gives 1."""
    solver = bounds.solver
    after = ScoreBounds(solver, solver.game.play(bounds.position, move))

    def replies_reaching(beta: int) -> int:
        results = (solver.test_bound(after.position, [reply], beta, stop) for reply in after.moves)
        return sum(result.reached is not False for result in results)

    return replies_reaching(1) / replies_reaching(after.worst + 1)
