"""What each Connect sentence claims, checked on plain boards."""

from tests.coach.reasons.othello_claims import bare_line
from tests.coach.reasons.plain_boards import walk

UP = (0, -1)


def can_win(board, moves):
    """Whether the side to move wins by force, in at most that many moves of its own."""
    if board.wins(board.side) or moves == 1:
        return bool(board.wins(board.side))
    return any(must_lose(board.play(move), moves - 1) for move in board.moves())


def must_lose(board, moves):
    if board.wins(board.side) or not board.moves():
        return False
    return all(can_win(board.play(m), moves) for m in board.wins(1 - board.side) or board.moves())


def missed_win(c):
    assert c.start.wins(c.us) & {c.move, c.best_move} == {c.cells[0]} == {c.best_move}
    assert set(c.cells) <= c.board.own(c.us)


def missed_block(c):
    assert c.cells[0] == c.best_move
    assert c.cells[0] in c.start.wins(c.them) & c.played.boards[1].wins(c.them)
    assert not c.best.boards[1].wins(c.them)


def under_threat(c):
    assert c.cells[0] == walk(c.move, UP) == c.played.moves[1]
    if c.wording == "threat_spoiled":
        assert c.start.completes(c.cells[0], c.us)
        assert c.best.mover(c.cells[0]) != c.them
    else:
        assert c.start.completes(c.cells[0], c.them)
        assert not c.best.boards[1].wins(c.them)


def double_threat(c):
    assert c.board.side != c.gainer
    assert len(c.cells) >= 2
    assert all(c.board.completes(cell, c.gainer) for cell in c.cells)
    assert set(c.cells) <= c.board.moves() or c.cells[1] == walk(c.cells[0], UP)
    assert c.board.loses_next()
    assert c.counts == ((c.ply + 1) // 2,)
    if c.counts[0] <= 2:
        after = c.shown.boards[1]
        assert can_win(after, 3) if c.gainer == c.them else must_lose(after, 2)


def lasting_threat(c):
    (cell,), stuck = c.cells, c.shown.boards[-3]
    row = c.start.last[1] + 1 - cell[1]
    assert c.wording.startswith("odd" if row % 2 else "even")
    assert c.board.completes(cell, c.gainer)
    assert c.start.completes(cell, c.gainer) == c.wording.endswith("standing")
    assert c.shown.moves[-1] == cell == walk(c.shown.moves[-2], UP)
    assert stuck.side != c.gainer
    assert stuck.loses_next()
    assert not stuck.wins(c.gainer)


def open_lines(c):
    def count(place):
        owners = ({c.start.discs.get(cell) for cell in line} for line in c.start.lines(place))
        return sum(not {0, 1} <= found for found in owners)

    assert c.counts == (count(c.move), count(c.best_move))
    assert c.counts[0] + 2 <= c.counts[1]


CHECKS = {
    "line": bare_line,
    "missed_win": missed_win,
    "missed_block": missed_block,
    "under_threat": under_threat,
    "double_threat": double_threat,
    "odd_threat": lasting_threat,
    "even_threat": lasting_threat,
    "open_lines": open_lines,
}
