"""What each Othello sentence claims, checked on plain boards."""

from tests.coach.reasons.plain_boards import walk


def wipe_out(c):
    assert c.ply == len(c.shown.moves)
    assert not c.board.own(1 - c.gainer)
    assert c.other.end.own(1 - c.gainer)


def corner(c):
    (cell,) = c.cells
    assert c.start.rims(cell) == 2
    assert (c.shown.moves[c.ply - 1], c.shown.mover(cell)) == (cell, c.gainer)
    match c.wording:
        case "corner_opened":
            assert c.ply == 2
            assert cell not in c.best.boards[1].moves()
        case "corner_delayed":
            assert cell == c.best_move
            assert c.start.rims(c.move) < 2
        case "corner_early":
            assert (cell, c.gainer) == (c.move, c.us)
        case _:
            assert c.other.mover(cell) != c.gainer
            assert (c.ply > 2) == c.wording.endswith("later")


def good_x_square(c):
    cell, move, *answer = c.cells
    assert move == c.best_move
    assert (c.start.rims(cell), c.start.rims(move)) == (2, 0)
    assert cell in c.start.empty & c.start.touching([move])
    if c.wording == "sacrifice":
        assert c.best.moves[1:3] == [cell, *answer]
        assert set(answer) <= c.start.touching([cell]) & c.best.end.own(c.us)
    else:
        assert cell not in c.best.boards[1].moves()


def square(c):
    if c.wording == "x_square_safe":
        good_x_square(c)
        return
    cell, move = c.cells
    assert move == c.move
    assert cell in c.start.empty & c.start.touching([move])
    assert c.start.rims(cell) == 2
    assert c.start.rims(move) == (c.wording == "c_square")
    assert c.best_move not in c.start.risky() or c.start.rims(c.best_move) > c.start.rims(move)


def wedge(c):
    cell, *sides = c.cells
    assert (c.shown.moves[c.ply - 1], c.shown.mover(cell)) == (cell, c.gainer)
    assert c.start.rims(cell) == 1
    assert set(sides) == {side for side in c.start.touching([cell]) if c.start.rims(side)} - {
        walk(cell, (x, y)) for x in (-1, 1) for y in (-1, 1)
    }
    assert set(sides) <= c.shown.boards[c.ply - 1].own(1 - c.gainer)
    assert cell not in c.other.end.own(c.gainer)


def edge(c):
    assert all(c.start.rims(cell) for cell in c.cells)
    assert 1 in (len({x for x, _y in c.cells}), len({y for _x, y in c.cells}))
    cells, length = set(c.cells), c.start.last[0] + 1
    match c.wording:
        case "edge_at_end":
            assert len(cells) == length
            assert c.played.end.is_over()
            assert c.best.end.is_over()
            assert c.counts == tuple(len(x.end.own(c.us) & cells) for x in (c.played, c.best))
            assert c.counts[0] + 3 <= c.counts[1]
        case "unbalanced_edge":
            first, second = c.cells[:2]
            step = second[0] - first[0], second[1] - first[1]
            assert len(cells) == length - 3
            assert cells <= c.board.own(c.us)
            assert {walk(first, step, n) for n in (-1, length - 3, length - 2)} <= c.board.empty
        case _:
            taken = cells - {c.shown.moves[c.ply - 1]}
            assert taken
            assert taken <= c.shown.boards[c.ply - 1].flips(c.cells[0])
            assert all(cells <= board.own(c.gainer) for board in c.shown.boards[c.ply :])
            assert not taken & c.other.end.own(c.gainer)


def mobility(c):
    assert set(c.cells) == c.board.moves()
    if c.wording.startswith("squeeze"):
        other = c.other.boards[c.ply]
        assert c.board.side != c.gainer
        assert set() < c.board.moves() <= c.board.risky()
        assert other.moves() - other.risky()
        return
    assert c.counts == c.both(lambda board: len(board.moves()))
    is_theirs = c.wording.startswith("their")
    assert c.board.side == (c.them if is_theirs else c.us)
    assert (c.counts[0] - c.counts[1]) * (1 if is_theirs else -1) >= 2
    assert (c.ply > 1) == c.wording.endswith("later")


def openness(c):
    assert c.counts == (c.start.openness(c.move), c.start.openness(c.best_move))
    assert c.counts[0] >= c.counts[1] + 2
    assert set(c.cells) == c.start.flips(c.shown.moves[0])


def frontier(c):
    if c.wording == "openness":
        openness(c)
        return
    assert c.counts == c.both(lambda board: len(board.frontier(c.us)))
    assert c.counts[0] >= c.counts[1] + 3
    assert set(c.cells) == c.board.frontier(c.us)
    assert (c.ply > 1) == c.wording.endswith("later")


def wall(c):
    if c.wording == "wall_built":
        assert set(c.cells) <= c.board.walls(c.us)
        assert set(c.cells) & c.start.flips(c.move)
        played, best = c.both(lambda board: len(board.frontier(c.us)))
        assert played > best
    else:
        assert c.start.flips(c.move) & c.start.walls(c.them) & set(c.cells)
        played, best = c.both(lambda board: board.moves())
        assert len(played) > len(best)
        assert (played - best) & set(c.cells)


def reply(c):
    assert c.cells[0] == c.played.moves[1]
    assert c.cells[0] not in c.best.boards[1].moves()
    assert (c.cells[0] == c.best_move) == (c.wording == "key_square")


def quiet_move(c):
    if c.wording == "quiet_missed":
        openness(c)
        assert c.counts[1] <= 2
    else:
        reply(c)
        assert c.played.boards[1].openness(c.cells[0]) <= 2


def tempo(c):
    assert c.cells == [c.move] == [c.best.moves[c.ply - 1]]
    assert c.best.mover(c.move) == c.us
    assert not any(c.move in board.moves() for board in c.best.boards[1 : c.ply : 2])


def forced_pass(c):
    assert c.board.side != c.gainer
    assert not c.board.moves()
    assert not c.board.is_over()
    turns = zip(c.other.moves, c.other.boards, strict=False)
    assert all(move for move, board in turns if board.side != c.gainer)


def parity(c):
    region = set(c.cells)
    assert region == c.start.region(c.cells[0])
    assert c.counts == (len(region),)
    last = [line.mover(max(region, key=line.moves.index)) for line in (c.played, c.best)]
    assert last == [c.them, c.us]
    if c.wording != "parity":
        is_odd = c.wording == "parity_odd"
        assert len(region) % 2 == is_odd
        assert (c.best_move if is_odd else c.move) in region


def stable_discs(c):
    assert c.counts == (len(c.cells),)
    assert len(c.cells) >= 3
    assert set(c.cells) <= c.board.stable(c.gainer)
    assert not set(c.cells) & c.other.end.own(c.gainer)


def bare_line(c):
    assert c.shown is c.best
    assert not c.cells


CHECKS = {
    "line": bare_line,
    "wipe_out": wipe_out,
    "corner": corner,
    "x_square": square,
    "c_square": square,
    "sacrifice": good_x_square,
    "wedge": wedge,
    "edge": edge,
    "mobility": mobility,
    "frontier": frontier,
    "wall": wall,
    "quiet_move": quiet_move,
    "key_square": reply,
    "access": reply,
    "tempo": tempo,
    "pass": forced_pass,
    "parity": parity,
    "stable_discs": stable_discs,
}
