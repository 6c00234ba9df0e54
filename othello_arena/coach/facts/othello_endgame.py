"""Othello facts that settle a game: parity, stable discs, passes and wipe-outs."""

from collections.abc import Iterator

from othello_arena.coach.facts.contrast import Branch, Contrast, Fact
from othello_arena.coach.facts.othello_board import regions, stable
from othello_arena.games.game import Side
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import cells_of

PLIES = 6
MAX_REGION = 7
MIN_STABLE = 3


def wipe_outs(contrast: Contrast) -> Iterator[Fact]:
    for gain in contrast.gains:
        loser = gain.side.other
        if not gain.branch.end.discs(loser) and gain.other.end.discs(loser):
            ply = len(gain.branch.moves)
            last_discs = cells_of(gain.branch.flipped(ply - 1))
            yield Fact(64 / ply**0.5, f"wipe_out_{gain.name}", gain.branch, ply, last_discs)


def passes(contrast: Contrast) -> Iterator[Fact]:
    """A side has to pass in one line, and never in the other."""
    for gain in contrast.gains:
        stuck = gain.side.other
        if PASS in gain.other.turns(stuck).values():
            continue
        for ply, move in gain.branch.turns(stuck, PLIES + 1).items():
            if move == PASS:
                free_move = gain.branch.moves[ply + 1 : ply + 2]
                yield Fact(10 - ply / 2, f"pass_{gain.name}", gain.branch, ply, free_move)


def parity(contrast: Contrast) -> Iterator[Fact]:
    """The last move in a region changes hands, and the mover gets fewer last moves in all."""
    played, best, us = contrast.played, contrast.best, contrast.us
    if not (played.outcome and best.outcome):
        return
    areas = list(regions(contrast.game, contrast.start))
    after_played, after_best = (
        [_last_mover(branch, area) for area in areas] for branch in (played, best)
    )
    if after_played.count(us) >= after_best.count(us):
        return
    for area, one, other in zip(areas, after_played, after_best, strict=True):
        size = area.bit_count()
        if (one, other) != (contrast.them, us) or size > MAX_REGION:
            continue
        if area >> played.moves[0] & 1 and size % 2 == 0:
            weight, wording, branch = 10, "parity_even", played
        elif area >> best.moves[0] & 1 and size % 2 and size > 1:
            weight, wording, branch = 10, "parity_odd", best
        else:
            weight, wording, branch = 7, "parity", contrast.subject
        ply = _last_ply(branch, area) + 1
        yield Fact(weight - size / 2, wording, branch, ply, cells_of(area), (size,))


def stable_discs(contrast: Contrast) -> Iterator[Fact]:
    """Discs that a side soon has for good in one line, and that the other line leaves the other."""
    game = contrast.game
    for ply in range(1, min(PLIES, contrast.shared_plies) + 1):
        won = [
            stable(game, gain.branch.positions[ply], gain.side)
            & ~stable(game, contrast.start, gain.side)
            & ~gain.other.end.discs(gain.side)
            for gain in contrast.gains
        ]
        leads = [
            stable(game, branch.positions[ply], contrast.us).bit_count()
            - stable(game, branch.positions[ply], contrast.them).bit_count()
            for branch in (contrast.best, contrast.played)
        ]
        for gain, discs in zip(contrast.gains, won, strict=True):
            count, is_theirs = discs.bit_count(), gain.side is contrast.them
            # At the end every disc is stable, and the count would only repeat the score.
            if ply % 2 == is_theirs or (gain.branch.outcome and ply == len(gain.branch.moves)):
                continue
            if min(count, leads[0] - leads[1]) >= MIN_STABLE:
                weight = min(1.5 * count, 12) * (1 - ply / 12)
                wording = f"stable_{gain.name}"
                yield Fact(weight, wording, gain.branch, ply, cells_of(discs), (count,))


def _last_ply(branch: Branch, area: int) -> int:
    return max(ply for ply, move in enumerate(branch.moves) if area >> move & 1)


def _last_mover(branch: Branch, area: int) -> Side | None:
    """Return who fills the region, or None if it is never filled."""
    if area & ~(branch.end.me | branch.end.opp):
        return None
    return branch.positions[_last_ply(branch, area)].side
