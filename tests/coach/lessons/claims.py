"""What each task's words say about its position, beyond which moves are right.

A claim is given `s`, the solution as a PlainLine; `b`, its first board; and `m`, its first move.
"""

from tests.coach.lessons.answers import can_win, corners_of, final_lead, open_lines, place
from tests.coach.reasons.plain_boards import STEPS, walk


def each(board, measure):
    return sorted(map(measure, board.moves()))


def flips(b):
    return each(b, lambda move: len(b.flips(move)))


def replies(b):
    return each(b, lambda move: len(b.play(move).moves()))


def leads(b):
    return each(b, lambda move: -final_lead(b.play(move)))


def directions(b, m):
    return [step for step in STEPS if walk(m, step) in b.flips(m)]


def is_diagonal(step):
    return 0 not in step


def x_squares(b):
    return {one for one in b.risky() if not b.rims(one)}


def regions(b):
    return sorted(map(len, {frozenset(b.region(one)) for one in b.empty}))


def gains(line):
    return tuple(len(board.stable(0)) for board in line.boards[:2])


def edge(board, column):
    return "".join("xo."[board.discs.get((column, row), 2)] for row in range(8))


def has_last_moves(line):
    start = line.boards[0]
    last = (max(start.region(one), key=line.moves.index) for one in start.empty)
    return all(line.mover(one) == start.side for one in last)


def threats(board, side):
    """As a column from 1 and a row from 1 at the bottom."""
    return {(x + 1, 6 - y) for x, y in board.empty if board.completes((x, y), side)}


def steps_of(board, side, cells):
    """The directions of the lines that these cells would complete."""
    own = board.own(side)
    lines = (sorted(one) for cell in cells for one in board.lines(cell) if one - {cell} <= own)
    return {(abs(second[0] - first[0]), abs(second[1] - first[1])) for first, second, *_ in lines}


ACROSS, UP, DIAGONAL = (1, 0), (0, 1), (1, 1)


def is_forcing(line):
    """Each reply is a block, and the last had two cells to block or lay under the win."""
    side, turns = line.boards[0].side, range(1, len(line.moves), 2)
    return all(line.moves[ply] in line.boards[ply].wins(side) for ply in turns)


def ends_double(line):
    return is_forcing(line) and len(line.boards[-3].wins(line.boards[0].side)) == 2


def ends_stacked(line):
    stuck = line.boards[-3]
    on_top = line.moves[-1] == walk(line.moves[-2], (0, -1))
    return is_forcing(line) and on_top and stuck.completes(line.moves[-1], line.boards[0].side)


def ends_in_zugzwang(line, column, row):
    """No other first move wins, however late, and the threat stood from the start."""
    start, stuck = line.boards[0], line.boards[-3]
    others = (start.play(move) for move in start.moves() - {line.moves[0]})
    return (
        stuck.loses_next()
        and not stuck.wins(start.side)
        and line.moves[-1] == (column - 1, 6 - row)
        and (column, row) in threats(start, start.side)
        and all(can_hold(other) for other in others)
    )


def can_hold(board):
    """Whether the side to move can draw or win."""
    after = map(board.play, board.moves())
    return not board.moves() or board.wins(board.side) or not all(can_win(one, 21) for one in after)


CLAIMS = {
    "flipping": (
        lambda s, b, m: flips(b) == [1, 1, 1, 1],
        lambda s, b, m: len(b.flips(m)) == 3 and len(directions(b, m)) == 1,
        lambda s, b, m: len(b.flips(m)) == 2 and all(map(is_diagonal, directions(b, m))),
        lambda s, b, m: len(b.flips(m)) == 5 and len(directions(b, m)) == 3,
    ),
    "passing": (
        lambda s, b, m: len(b.moves()) == 1 and s.moves[2] is None,
        lambda s, b, m: len(b.moves()) == 3 and len(s.end.own(1)) > 10 and s.end.moves(),
        lambda s, b, m: len(b.empty) == 2 and leads(b)[0] < 0,
    ),
    "counting": (
        lambda s, b, m: len(b.empty) == 1 and flips(b) == [12] and len(b.own(0)) == 21,
        lambda s, b, m: len(b.empty) == len(b.moves()) == 2,
        lambda s, b, m: s.end.is_over() and s.end.empty,
    ),
    "corners": (
        lambda s, b, m: len(b.flips(m)) < max(flips(b)),
        lambda s, b, m: len(b.flips(m)) == 5 and b.flips(m) <= s.end.stable(0),
        lambda s, b, m: (
            len(b.moves()) == 5
            and all(place("a8") in b.play(one).moves() for one in b.moves() - {m})
        ),
    ),
    "x-squares": (
        lambda s, b, m: b.flips(m) & x_squares(b) == {place("b7")},
        lambda s, b, m: (
            len(b.moves()) == 5 and sorted(map(b.rims, b.moves() & b.risky())) == [0, 0, 1, 1]
        ),
        lambda s, b, m: (
            not corners_of(b)
            and b.flips(m) == {place("f3")}
            and s.boards[2].flips(s.moves[2]) == {place("g2")}
        ),
    ),
    "stable-discs": (
        lambda s, b, m: gains(s) == (2, 4),
        lambda s, b, m: gains(s)[1] - gains(s)[0] == 5,
        lambda s, b, m: any(not b.rims(one) for one in s.end.stable(0) - b.stable(0)),
    ),
    "mobility": (
        lambda s, b, m: (
            replies(b) == [3, 5, 6, 7]
            and len(b.play(max(b.moves(), key=lambda one: len(b.flips(one)))).moves()) == 5
        ),
        lambda s, b, m: replies(b)[:2] == [4, 10],
        lambda s, b, m: replies(b)[0] == 2 and s.boards[1].moves() <= x_squares(b),
    ),
    "quiet-moves": (
        lambda s, b, m: len(b.flips(m)) == 1,
        lambda s, b, m: len(b.moves()) == 12,
        lambda s, b, m: len(b.flips(m)) == 2,
    ),
    "edges": (
        lambda s, b, m: place("a3") in b.play(place("e6")).moves() and edge(s.end, 0) == "...xxx..",
        lambda s, b, m: (
            edge(b, 7) == "...oo.o."
            and not any(m in s.boards[1].flips(one) for one in s.boards[1].moves())
        ),
        lambda s, b, m: (
            edge(b, 0) == ".ooooo.." and m in x_squares(b) and edge(s.end, 0) == "xxxxxxxo"
        ),
    ),
    "openings": (
        lambda s, b, m: len(b.moves()) == 3,
        lambda s, b, m: s.boards[2].flips(s.moves[2]) == {place("e4")},
        lambda s, b, m: (
            b.flips(m) == s.boards[1].flips(s.moves[1]) == s.boards[2].flips(s.moves[2])
        ),
        lambda s, b, m: len(b.discs) == 4,
    ),
    "parity": (
        lambda s, b, m: (
            regions(b) == [1, 2] and has_last_moves(s) and len(b.flips(m)) < flips(b)[1]
        ),
        lambda s, b, m: (
            regions(b) == [1, 2, 2] and has_last_moves(s) and corners_of(b) and leads(b)[-2] < 0
        ),
        lambda s, b, m: regions(s.boards[1]) == [2, 2] and has_last_moves(s),
    ),
    "endings": (
        lambda s, b, m: flips(b) == [2, 6] and len(b.flips(m)) == 2 and leads(b) == [-2, 2],
        lambda s, b, m: len(b.empty) == 3,
        lambda s, b, m: len(b.empty) == 4 and leads(b) == [-4, 0, 2],
    ),
    "four-in-a-row": (
        lambda s, b, m: steps_of(b, 0, b.wins(0)) == {ACROSS},
        lambda s, b, m: steps_of(b, 0, b.wins(0)) == {UP},
        lambda s, b, m: steps_of(b, 0, b.wins(0)) == {DIAGONAL},
    ),
    "blocking": (
        lambda s, b, m: steps_of(b, 1, b.wins(1)) == {UP} and not b.wins(0),
        lambda s, b, m: steps_of(b, 1, b.wins(1)) == {DIAGONAL} and not b.wins(0),
        lambda s, b, m: len(b.wins(1)) == 1,
    ),
    "look-above": (
        lambda s, b, m: threats(b, 1) == {(2, 2), (6, 2)} and not b.wins(0),
        lambda s, b, m: len(b.moves()) == 3 and threats(b, 1) == {(1, 2), (7, 2)},
        lambda s, b, m: len(b.moves()) == 3 and not b.wins(1) | b.wins(0),
    ),
    "middle": (
        lambda s, b, m: [open_lines(b, one) for one in (m, (0, 5), (3, 3))] == [7, 3, 13],
        lambda s, b, m: open_lines(b, m) == 9,
        lambda s, b, m: m[0] != 3,
    ),
    "double-threats": (
        lambda s, b, m: ends_double(s) and threats(s.boards[1], 0) == {(1, 1), (5, 1)},
        lambda s, b, m: can_win(b.play((0, 5)), 2) and not b.wins(0),
        lambda s, b, m: (
            ends_double(s) and steps_of(s.boards[1], 0, s.boards[1].wins(0)) == {ACROSS, DIAGONAL}
        ),
    ),
    "stacked-threats": (
        lambda s, b, m: ends_stacked(s) and threats(b, 0) == {(4, 2), (4, 3)},
        lambda s, b, m: (
            ends_stacked(s)
            and not threats(b, 0)
            and {column for column, _row in threats(s.boards[1], 0)} == {3}
            and steps_of(s.boards[1], 0, s.moves[1:]) == {ACROSS, DIAGONAL}
        ),
        lambda s, b, m: ends_stacked(s),
    ),
    "forcing-moves": (
        lambda s, b, m: (
            ends_double(s) and s.moves[1][1] == 5 and s.moves[-1] == walk(s.moves[1], (0, -1))
        ),
        lambda s, b, m: ends_double(s) and sum(bool(b.play(one).wins(0)) for one in b.moves()) > 2,
        lambda s, b, m: ends_double(s) and len(s.moves) == 7,
    ),
    "waiting": (
        lambda s, b, m: ends_in_zugzwang(s, 5, 5),
        lambda s, b, m: (
            ends_in_zugzwang(s, 3, 5) and (len(b.moves()), len(s.boards[1].moves())) == (3, 2)
        ),
        lambda s, b, m: ends_in_zugzwang(s, 1, 3),
    ),
    "odd-and-even": (
        lambda s, b, m: ends_in_zugzwang(s, 2, 3),
        lambda s, b, m: ends_in_zugzwang(s, 7, 2) and len(s.boards[-3].moves()) == 1,
        lambda s, b, m: ends_in_zugzwang(s, 6, 2) and (6, 3) in threats(b, 0),
    ),
}
