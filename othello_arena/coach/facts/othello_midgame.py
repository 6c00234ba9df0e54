"""Othello facts about room to move: mobility, the frontier, walls and quiet moves."""

from collections.abc import Iterator
from statistics import fmean

from othello_arena.coach.facts.contrast import Branch, Contrast, Fact
from othello_arena.coach.facts.othello_board import (
    around,
    empty_cells,
    frontier,
    geometry,
    moves_of,
    risky_cells,
    walls,
)
from othello_arena.games.game import Game
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import cells_of

PLIES = 6
ENDGAME = 0.2
"""With less than this share of the board empty, discs count for more than room to move."""
QUIET_OPENNESS = 2


def mobility(contrast: Contrast) -> Iterator[Fact]:
    """More moves for the opponent, or fewer for the mover, in a way that lasts."""
    if _is_endgame(contrast):
        return
    game, plies = contrast.game, range(1, min(PLIES, contrast.shared_plies) + 1)
    played, best = (
        {ply: moves_of(game, branch.positions[ply]) for ply in plies}
        for branch in (contrast.played, contrast.best)
    )

    def harm(ply: int, safe_only: bool) -> int:
        after_played, after_best = (
            moves[ply] & ~(risky_cells(game, branch.positions[ply]) if safe_only else 0)
            for moves, branch in ((played, contrast.played), (best, contrast.best))
        )
        return (after_played.bit_count() - after_best.bit_count()) * (1 if ply % 2 else -1)

    if (trend := fmean(harm(ply, True) for ply in plies)) < 0.5:
        return
    for ply in plies:
        counts = played[ply].bit_count(), best[ply].bit_count()
        gain = contrast.gains[ply % 2]  # the side to move is squeezed in that line
        moves = moves_of(game, gain.branch.positions[ply])
        safe = moves & ~risky_cells(game, gain.branch.positions[ply])
        if moves and not safe and harm(ply, True) > 0:
            weight = 9 + harm(ply, True) / 2 - ply / 2
            yield Fact(weight, f"squeeze_{gain.name}", gain.branch, ply, cells_of(moves))
        gap = harm(ply, False)
        if min(counts) and gap >= (2 if min(counts) <= 4 else 3) and harm(ply, True) > 0:
            weight = (12 * gap / sum(counts) + gap / 3 + trend) * (1 - (ply - 1) / 12)
            wording = "their_moves" if ply % 2 else "our_moves"
            shown = (best if contrast.is_hint else played)[ply]
            wording += "_later" if ply > 1 else ""
            yield Fact(weight, wording, contrast.subject, ply, cells_of(shown), counts)


def shape(contrast: Contrast) -> Iterator[Fact]:
    """What the move itself flips: a wall, frontier discs, or discs inside the position."""
    if _is_endgame(contrast):
        return
    game, played, best, us = contrast.game, contrast.played, contrast.best, contrast.us
    after, after_best = played.positions[1], best.positions[1]
    counts = frontier(game, after, us).bit_count(), frontier(game, after_best, us).bit_count()
    gap = counts[0] - counts[1]
    if gap >= 2:
        shown = frontier(game, contrast.subject.positions[1], us)
        weight = 1.3 * gap
        if gap >= 3:
            yield Fact(weight, "frontier", contrast.subject, 1, cells_of(shown), counts)
        built = walls(game, after, us) & ~walls(game, after_best, us)
        if (built & played.flipped(0)).bit_count() >= 2 and built.bit_count() >= 4:
            yield Fact(weight + 1.5, "wall_built", played, 1, cells_of(walls(game, after, us)))
    wall = walls(game, contrast.start, contrast.them)
    opened = (
        moves_of(game, after) & ~moves_of(game, after_best) & around(wall | 1 << played.moves[0])
    )
    more = moves_of(game, after).bit_count() - moves_of(game, after_best).bit_count()
    if wall & played.flipped(0) and not wall & best.flipped(0) and opened and more >= 2:
        cells = cells_of(wall & played.flipped(0) | opened)
        yield Fact(3 + more, "wall_broken", played, 1, cells)
    openness = _openness(game, played, 0), _openness(game, best, 0)
    if _is_quiet(game, best, 0) and openness[0] >= openness[1] + 3:
        weight = 3 + (openness[0] - openness[1]) / 2
        yield Fact(weight, "quiet_missed", best, 1, cells_of(best.flipped(0)), openness)


def replies(contrast: Contrast) -> Iterator[Fact]:
    """A quiet move for the opponent that the best move would have denied."""
    game, played, best = contrast.game, contrast.played, contrast.best
    if _is_endgame(contrast) or contrast.shared_plies < 2 or not _is_quiet(game, played, 1):
        return
    reply = played.moves[1]
    if not _is_quiet(game, best, 1) and not moves_of(game, best.positions[1]) >> reply & 1:
        yield Fact(4.5, "quiet_given", played, 2, [reply, *cells_of(played.flipped(1))])


def _is_endgame(contrast: Contrast) -> bool:
    return contrast.game.empty_count(contrast.start) < ENDGAME * len(contrast.game.cells)


def _openness(game: Game, branch: Branch, ply: int) -> int:
    """Count the empty cells that touch the discs that a move has flipped."""
    return (around(branch.flipped(ply)) & empty_cells(game, branch.positions[ply + 1])).bit_count()


def _is_quiet(game: Game, branch: Branch, ply: int) -> bool:
    move = branch.moves[ply]
    special = risky_cells(game, branch.positions[ply]) | geometry(game).corners
    if move == PASS or special >> move & 1:
        return False
    return _openness(game, branch, ply) <= QUIET_OPENNESS
