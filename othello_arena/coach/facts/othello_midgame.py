"""Othello facts about room to move: mobility, the frontier, walls and quiet moves."""

from collections.abc import Callable, Iterator
from statistics import fmean

from othello_arena.coach.facts.contrast import Branch, Contrast, Fact, Gain
from othello_arena.coach.facts.othello_board import (
    around,
    empty_cells,
    frontier,
    geometry,
    is_endgame,
    moves_of,
    risky_cells,
    walls,
)
from othello_arena.games.game import Game, Position
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import cells_of

PLIES = 8
MIN_RATIO = 1.35
"""Of two counts of moves. Ten against thirteen is no hardship."""
QUIET_OPENNESS = 2
OPENING = 0.7
"""With more than this share of the board empty, neither side is short of moves."""
MIDGAME = 0.3
"""With less than this share of the board empty, nearly every disc near play is frontier."""


def mobility(contrast: Contrast) -> Iterator[Fact]:
    """More moves for the opponent, or fewer for the mover, in a way that lasts."""
    game, played, best = contrast.game, contrast.played, contrast.best
    plies = [
        ply
        for ply in range(1, min(PLIES, contrast.shared_plies) + 1)
        if not is_endgame(game, played.positions[ply])
    ]
    harms = {ply: _harm(contrast, ply, _safe_moves) for ply in plies}
    if not plies or (trend := fmean(harms.values())) < 0.5:
        return
    for ply in (ply for ply in plies if harms[ply] > 0):
        yield from _squeeze(game, contrast.gains[ply % 2], ply)
        counts = [moves_of(game, one.positions[ply]).bit_count() for one in (played, best)]
        gap, fewer = _harm(contrast, ply, moves_of), min(counts)
        if fewer and gap >= (2 if fewer <= 4 else 3) and fewer + gap >= MIN_RATIO * fewer:
            weight = (12 * gap / sum(counts) + gap / 3 + trend) * (1 - (ply - 1) / 14)
            wording = ("their_moves" if ply % 2 else "our_moves") + ("_later" if ply > 1 else "")
            cells = cells_of(moves_of(game, contrast.subject.positions[ply]))
            yield Fact(weight, wording, contrast.subject, ply, cells, (*counts,))


def shape(contrast: Contrast) -> Iterator[Fact]:
    """What the move itself flips: a wall, frontier discs, or discs inside the position."""
    if _is_midgame(contrast):
        yield from _frontiers(contrast)
        yield from _broken_walls(contrast)
        yield from _quiet_moves(contrast)


def replies(contrast: Contrast) -> Iterator[Fact]:
    """The opponent's best reply is one that the best move would have taken away."""
    game, played, best = contrast.game, contrast.played, contrast.best
    if is_endgame(game, contrast.start) or contrast.shared_plies < 2:
        return
    reply = played.moves[1]
    if reply in game.legal_moves(best.positions[1]) or reply == PASS:
        return
    if geometry(game).corners >> reply & 1:
        return  # the corner's own reason says it better
    if reply == best.moves[0]:
        yield Fact(5, "key_square", played, 2, [reply])
    elif not _is_midgame(contrast):
        return
    elif _is_quiet(game, played, 1) and not _is_quiet(game, best, 1):
        yield Fact(4.5, "quiet_given", played, 2, [reply, *cells_of(played.flipped(1))])
    elif reply not in best.turns(contrast.them, 6).values():
        yield Fact(3.5, "access", played, 2, [reply, *cells_of(played.flipped(1))])


def tempo(contrast: Contrast) -> Iterator[Fact]:
    """The move was a spare one: the best line plays it later, and the opponent never could."""
    game, best, move = contrast.game, contrast.best, contrast.played.moves[0]
    is_opening = game.empty_count(contrast.start) > OPENING * len(game.cells)
    if is_opening or (geometry(game).corners | risky_cells(game, contrast.start)) >> move & 1:
        return
    for ply, later in best.turns(contrast.us, PLIES + 1).items():
        if later == move and ply >= 4:
            their_turns = best.turns(contrast.them, ply)
            if not any(move in game.legal_moves(best.positions[turn]) for turn in their_turns):
                yield Fact(3.6, "tempo", best, ply + 1, [move])


def _is_midgame(contrast: Contrast) -> bool:
    return contrast.game.empty_count(contrast.start) >= MIDGAME * len(contrast.game.cells)


def _frontiers(contrast: Contrast) -> Iterator[Fact]:
    game, played, best, us = contrast.game, contrast.played, contrast.best, contrast.us
    sizes = {
        ply: [frontier(game, one.positions[ply], us).bit_count() for one in (played, best)]
        for ply in range(1, min(6, contrast.shared_plies) + 1)
    }
    gaps = {ply: more - fewer for ply, (more, fewer) in sizes.items()}
    for ply, gap in gaps.items():
        cells = cells_of(frontier(game, contrast.subject.positions[ply], us))
        if ply == 1 and gap >= 3:
            yield Fact(1.3 * gap, "frontier", contrast.subject, ply, cells, (*sizes[ply],))
        elif gap >= 4 and fmean(gaps.values()) >= 2:
            weight = 2.5 + gap / 3 - ply / 8
            yield Fact(weight, "frontier_later", contrast.subject, ply, cells, (*sizes[ply],))
    wall = walls(game, played.positions[1], us)
    new = wall & ~walls(game, best.positions[1], us)
    if gaps[1] >= 2 and new.bit_count() >= 4 and (new & played.flipped(0)).bit_count() >= 2:
        yield Fact(1.3 * gaps[1] + 1.5, "wall_built", played, 1, cells_of(new))


def _broken_walls(contrast: Contrast) -> Iterator[Fact]:
    game, played, best = contrast.game, contrast.played, contrast.best
    wall, more = walls(game, contrast.start, contrast.them), _harm(contrast, 1, moves_of)
    opened = moves_of(game, played.positions[1]) & ~moves_of(game, best.positions[1])
    opened &= around(wall | 1 << played.moves[0])
    if wall & played.flipped(0) and not wall & best.flipped(0) and opened and more >= 2:
        yield Fact(3 + more, "wall_broken", played, 1, cells_of(wall & played.flipped(0) | opened))


def _quiet_moves(contrast: Contrast) -> Iterator[Fact]:
    game, played, best = contrast.game, contrast.played, contrast.best
    counts = _openness(game, played, 0), _openness(game, best, 0)
    gap = counts[0] - counts[1]
    if _is_quiet(game, best, 0) and gap >= 2:
        yield Fact(2 + 0.75 * gap, "quiet_missed", best, 1, cells_of(best.flipped(0)), counts)
    elif gap >= 3 and counts[0] >= 1.5 * counts[1]:
        subject = contrast.subject
        yield Fact(2.2 + gap / 3, "openness", subject, 1, cells_of(subject.flipped(0)), counts)


def _safe_moves(game: Game, position: Position) -> int:
    return moves_of(game, position) & ~risky_cells(game, position)


def _harm(contrast: Contrast, ply: int, moves: Callable[[Game, Position], int]) -> int:
    """Count the moves that the played line has given the opponent, or cost the mover, at a ply."""
    played, best = (
        moves(contrast.game, branch.positions[ply]).bit_count()
        for branch in (contrast.played, contrast.best)
    )
    return played - best if ply % 2 else best - played


def _squeeze(game: Game, gain: Gain, ply: int) -> Iterator[Fact]:
    """The side to move has only X- and C-squares left, and it costs that side a corner."""
    position, corners = gain.branch.positions[ply], geometry(game).corners
    falls = corners & gain.branch.end.discs(gain.side) & empty_cells(game, position)
    moves = moves_of(game, position)
    if moves and falls and not _safe_moves(game, position):
        yield Fact(10.5 - 0.75 * ply, f"squeeze_{gain.name}", gain.branch, ply, cells_of(moves))


def _openness(game: Game, branch: Branch, ply: int) -> int:
    """Count the empty cells that touch the discs that a move has flipped."""
    return (around(branch.flipped(ply)) & empty_cells(game, branch.positions[ply + 1])).bit_count()


def _is_quiet(game: Game, branch: Branch, ply: int) -> bool:
    move = branch.moves[ply]
    special = risky_cells(game, branch.positions[ply]) | geometry(game).corners
    if move == PASS or special >> move & 1:
        return False
    return _openness(game, branch, ply) <= QUIET_OPENNESS
