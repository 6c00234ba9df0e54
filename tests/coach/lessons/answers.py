"""The right moves for each goal, worked out on plain boards that share no code with the lessons."""

from othello_arena.coach.lessons import goals
from othello_arena.coach.lessons.marks import Ringed


def place(name):
    """Of an Othello cell."""
    return "abcdefgh".index(name[0]), int(name[1]) - 1


def top(board, measure):
    scores = {move: measure(move) for move in board.moves()}
    return {move for move, score in scores.items() if score == max(scores.values())}


def where(board, test):
    return set(filter(test, board.moves()))


def corners_of(board):
    return where(board, lambda move: board.rims(move) == 2)


def final_lead(board):
    """With perfect play, for the side to move."""
    if board.is_over():
        return len(board.own(board.side)) - len(board.own(1 - board.side))
    return max(-final_lead(board.play(move)) for move in board.moves() or [None])


def forces_corner(board, move):
    after = board.play(move)
    return all(corners_of(after.play(reply)) for reply in after.moves() or [None])


def ringed(task):
    (marker,) = (one for one in task.markers if isinstance(one, Ringed))
    return set(map(place, marker.names.split()))


def wins_within(board, move, moves):
    """Whether a Connect move wins by force, in so many of the mover's moves."""
    if move in board.wins(board.side):
        return True
    after = board.play(move)
    if moves == 1 or not after.moves() or after.wins(after.side):
        return False
    return all(
        can_win(after.play(reply), moves - 1) for reply in after.wins(board.side) or after.moves()
    )


def can_win(board, moves):
    if board.wins(board.side):
        return True
    candidates = board.wins(1 - board.side) or board.moves()
    return moves > 1 and any(wins_within(board, move, moves) for move in candidates)


def open_lines(board, move):
    return sum(not line & board.own(1 - board.side) for line in board.lines(move))


# Each is given the board, the task, and the number of steps that are left.
ANSWERS = {
    goals.flip_most: lambda b, *_: top(b, lambda m: len(b.flips(m))),
    goals.flip_ringed: lambda b, task, _: where(b, lambda m: b.flips(m) & ringed(task)),
    goals.force_pass: lambda b, *_: where(
        b, lambda m: not b.play(m).moves() and not b.play(m).is_over()
    ),
    goals.wipe_out: lambda b, *_: where(b, lambda m: b.flips(m) == b.own(1 - b.side)),
    goals.win_ending: lambda b, *_: where(b, lambda m: final_lead(b.play(m)) < 0),
    goals.take_corner: lambda b, *_: corners_of(b),
    goals.guard_corners: lambda b, *_: where(b, lambda m: not corners_of(b.play(m))),
    goals.win_corner: lambda b, *_: where(b, lambda m: forces_corner(b, m)),
    goals.take_edge: lambda b, *_: where(b, lambda m: any(map(b.rims, b.flips(m)))),
    goals.gain_stable: lambda b, *_: top(b, lambda m: len(b.play(m).stable(b.side))),
    goals.fewest_replies: lambda b, *_: top(b, lambda m: -len(b.play(m).moves())),
    goals.quiet_move: lambda b, *_: where(b, lambda m: b.openness(m) == 0),
    goals.connect_now: lambda b, *_: b.wins(b.side),
    goals.survive: lambda b, *_: where(b, lambda m: not can_win(b.play(m), 1)),
    goals.stop_double: lambda b, *_: where(b, lambda m: not can_win(b.play(m), 2)),
    goals.win_soonest: lambda b, _, left: where(b, lambda m: wins_within(b, m, left)),
    goals.win_by_waiting: lambda b, _, left: where(b, lambda m: wins_within(b, m, left)),
    goals.most_lines: lambda b, *_: top(b, lambda m: open_lines(b, m)),
}
