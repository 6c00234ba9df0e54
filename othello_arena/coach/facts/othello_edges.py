"""Othello facts at the rim of the board: corners, X- and C-squares, wedges and edges."""

from collections.abc import Iterator

from othello_arena.coach.facts.contrast import Branch, Contrast, Fact, Gain
from othello_arena.coach.facts.othello_board import (
    around,
    empty_cells,
    geometry,
    is_endgame,
    mask_of,
    risky_cells,
)
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.jit.bitboard import cells_of

CORNER_PLIES, EDGE_PLIES = 8, 4
"""Further along a line, the first move is no longer the plain cause of what happens."""
OPEN_BOARD = 0.45
"""With less than this share of the board empty, good players often go next to a corner."""


def corners(contrast: Contrast) -> Iterator[Fact]:
    """A corner that a side takes in one line and not in the other, with none given in return."""
    game, played, best = contrast.game, contrast.played, contrast.best
    for gain in contrast.gains:
        if _corner_lead(game, gain.branch, gain.side) <= _corner_lead(game, gain.other, gain.side):
            continue
        for ply, move in gain.branch.turns(gain.side, CORNER_PLIES).items():
            if _is_corner(game, move) and gain.other.end.owner(move) != gain.side:
                wording = f"corner_{gain.name}" + ("_later" if ply > 1 else "")
                weight = 16 if ply <= 1 else 12.5 - 1.25 * ply
                yield Fact(weight, wording, gain.branch, ply + 1, [move])
    for reply in played.turns(contrast.them, 2).values():
        is_held = reply not in best.turns(contrast.them, CORNER_PLIES).values()
        if _is_corner(game, reply) and is_held and reply not in game.legal_moves(best.positions[1]):
            yield Fact(6, "corner_opened", played, 2, [reply])
    move = played.moves[0]
    if _is_corner(game, best.moves[0]) and not _is_corner(game, move):
        yield Fact(7, "corner_delayed", best, 1, best.moves[:1])
    # The corner is still there two turns later, so it was a move in hand.
    if _is_corner(game, move) and move in list(best.turns(contrast.us).values())[2:]:
        yield Fact(5, "corner_early", best, best.moves.index(move) + 1, [move])


def squares(contrast: Contrast) -> Iterator[Fact]:
    """A move next to an empty corner, where the best line stays away."""
    game, played, best, us = contrast.game, contrast.played, contrast.best, contrast.us
    move, shape, risky = played.moves[0], geometry(game), risky_cells(game, contrast.start)
    is_x = not shape.rim >> move & 1
    as_risky = risky & ~shape.rim if is_x else risky
    if not risky >> move & 1 or as_risky >> best.moves[0] & 1:
        return
    corner = next(cells_of(around(1 << move) & shape.corners))
    if us is played.end.owner(corner) or move in best.turns(us, CORNER_PLIES).values():
        return
    falls = played.end.owner(corner) is contrast.them
    is_early = game.empty_count(contrast.start) > OPEN_BOARD * len(game.cells)
    wording = "x_square" if is_x else "c_square"
    if falls and best.end.owner(corner) is not contrast.them:
        ply = played.moves.index(corner)
        weight = (14 if is_x else 12) - ply / 2
        yield Fact(weight, wording, played, ply + 1, [corner, move])
    elif is_early and (is_x or not around(1 << move) & shape.rim & contrast.start.me):
        yield Fact(9 if is_x else 5, wording, played, 1, [corner, move])


def good_x_squares(contrast: Contrast) -> Iterator[Fact]:
    """The best move is an X-square, which is safe for now or gives the corner for a foothold."""
    game, best, us = contrast.game, contrast.best, contrast.us
    shape, move = geometry(game), best.moves[0]
    x_squares = risky_cells(game, contrast.start) & ~shape.rim
    if not x_squares >> move & 1 or x_squares >> contrast.played.moves[0] & 1 or not best.moves[2:]:
        return
    corner, answer = next(cells_of(around(1 << move) & shape.corners)), best.moves[2]
    is_beside = (around(1 << corner) & shape.rim) >> answer & 1
    if not any(corner in game.legal_moves(position) for position in best.positions[1:4:2]):
        yield Fact(4, "x_square_safe", best, 1, [corner, move])
    elif best.moves[1] == corner and is_beside and best.end.owner(answer) is us:
        yield Fact(4, "sacrifice", best, 3, [corner, move, answer])


def edges(contrast: Contrast) -> Iterator[Fact]:
    game, us = contrast.game, contrast.us
    yield from _edges_at_the_end(contrast)
    if is_endgame(game, contrast.start):
        return
    for gain in contrast.gains:
        yield from _wedges(game, gain)
        yield from _edges_taken(game, gain)
    wings = _wings(game, contrast.played.positions[1], us) - _wings(game, contrast.start, us)
    for wing in wings - _wings(game, contrast.best.end, us):
        yield Fact(4, "unbalanced_edge", contrast.played, 1, wing)


def _is_corner(game: Game, move: Move) -> bool:
    return bool(geometry(game).corners >> move & 1)


def _corner_lead(game: Game, branch: Branch, side: Side) -> int:
    own, theirs = (branch.end.discs(one) & geometry(game).corners for one in (side, side.other))
    return own.bit_count() - theirs.bit_count()


def _wedges(game: Game, gain: Gain) -> Iterator[Fact]:
    """A disc put on an edge between two of the other side's, which is never flipped in the line."""
    for ply, move in gain.branch.turns(gain.side, EDGE_PLIES).items():
        if gain.other.end.owner(move) is gain.side or not _keeps(gain, ply, 1 << move):
            continue
        for edge in geometry(game).edges:
            if move in edge[1:-1]:
                sides = edge[edge.index(move) - 1], edge[edge.index(move) + 1]
                if not mask_of(sides) & ~gain.branch.positions[ply].opp:
                    wording = f"wedge_{gain.name}"
                    yield Fact(9 - ply, wording, gain.branch, ply + 1, [move, *sides])


def _edges_taken(game: Game, gain: Gain) -> Iterator[Fact]:
    """A move that gains discs of an edge and keeps them, where the other line does not."""
    shape = geometry(game)
    for ply, move in gain.branch.turns(gain.side, EDGE_PLIES).items():
        if not (shape.rim & ~shape.corners) >> move & 1:
            continue
        taken = gain.branch.flipped(ply) & mask_of(next(e for e in shape.edges if move in e))
        discs = taken | 1 << move
        if taken and _keeps(gain, ply, discs) and not taken & gain.other.end.discs(gain.side):
            weight = 3 + taken.bit_count() - ply / 2
            yield Fact(weight, f"edge_{gain.name}", gain.branch, ply + 1, [move, *cells_of(taken)])


def _edges_at_the_end(contrast: Contrast) -> Iterator[Fact]:
    """An edge that changes hands between two finished lines, and is half of the loss or more."""
    played, best, us = contrast.played, contrast.best, contrast.us
    if not (played.outcome and best.outcome):
        return
    loss = abs(best.outcome.score - played.outcome.score)
    for edge in geometry(contrast.game).edges:
        counts = [(one.end.discs(us) & mask_of(edge)).bit_count() for one in (played, best)]
        gap = counts[1] - counts[0]
        if gap >= max(3, loss / 4):  # a disc that changes hands is two of the score
            subject = contrast.subject
            yield Fact(2.5 + gap / 4, "edge_at_end", subject, len(subject.moves), edge, (*counts,))


def _keeps(gain: Gain, ply: int, discs: int) -> bool:
    return all(not discs & ~later.discs(gain.side) for later in gain.branch.positions[ply + 1 :])


def _wings(game: Game, position: Position, side: Side) -> set[tuple[int, ...]]:
    """Find unbalanced edges: a run from one C-square that stops short of the other one."""
    empty, own = empty_cells(game, position), position.discs(side)
    return {
        edge[1:-2]
        for edge in geometry(game).edges
        if len(edge[1:-2]) > 1
        if not mask_of(edge[1:-2]) & ~own and not mask_of((edge[0], *edge[-2:])) & ~empty
    }
