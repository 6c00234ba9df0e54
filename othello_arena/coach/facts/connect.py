"""Connect facts: wins and blocks, double threats, and odd and even threats.

A threat is an empty cell that would complete a line. Rows count from 1 at the bottom. See Allis,
"A knowledge-based approach of Connect-Four" (1988).
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import cast

from othello_arena.coach.facts.contrast import Contrast, Fact, Gain
from othello_arena.games import connect
from othello_arena.games.game import Game, Move, Position, Side
from othello_arena.jit.bitboard import Bitboard, cells_of, u64
from othello_arena.jit.compiler import kernel

SHORT_WIN = 10
"""The plies within which a player can be expected to see a win coming."""
OPENING = 2 / 3
"""While this share of the board is empty, possible lines matter as well as threats."""


def immediate(contrast: Contrast) -> Iterator[Fact]:
    """The game is decided by this move or the next."""
    game, played, best = contrast.game, contrast.played, contrast.best
    if _wins_in(contrast.gains[1], 1):
        yield Fact(100, "missed_win", best, 1, _winning_line(game, best.moves[0], best.end))
    elif _wins_in(contrast.gains[0], 2):
        cell = played.moves[1]
        wording = "under_threat" if cell == played.moves[0] + 1 else "missed_block"
        yield Fact(100, wording, played, 2, _winning_line(game, cell, played.end))


def spoiled_threats(contrast: Contrast) -> Iterator[Fact]:
    """A move under the mover's own threat, which the opponent then blocks."""
    played, best, us = contrast.played, contrast.best, contrast.us
    above = played.moves[0] + 1
    is_threat = threats_of(contrast.game, contrast.start, us) >> above & 1
    is_kept = best.is_won_by(us) and best.end.owner(above) is not contrast.them
    if is_threat and is_kept and played.moves[1:2] == (above,):
        yield Fact(12, "threat_spoiled", played, 2, [above])


def wins(contrast: Contrast) -> Iterator[Fact]:
    """How a side wins in one line, where the other line gives it no win or a much later one."""
    for gain in contrast.gains:
        length = len(gain.branch.moves)
        if length < 3 or not gain.branch.is_won_by(gain.side):
            continue
        much_later = length + min(length - 1, SHORT_WIN)
        if gain.other.is_won_by(gain.side) and len(gain.other.moves) < much_later:
            continue
        yield from _double_threat(contrast.game, gain)
        yield from _lasting_threat(contrast.game, gain)


def open_lines(contrast: Contrast) -> Iterator[Fact]:
    """Early on, the best move's cell lies on many more lines that can still be completed."""
    game, start = contrast.game, contrast.start
    played, best = (
        [
            line
            for line in all_lines(game)
            if line >> branch.moves[0] & 1 and not (line & start.me and line & start.opp)
        ]
        for branch in (contrast.played, contrast.best)
    )
    gap = len(best) - len(played)
    if game.empty_count(start) >= OPENING * len(game.cells) and gap >= max(2, len(played) / 3):
        cells = cells_of(reduce(or_, best))
        yield Fact(3 + gap / 2, "open_lines", contrast.best, 1, cells, (len(played), len(best)))


def _wins_in(gain: Gain, plies: int) -> bool:
    """Whether the side wins at just that ply, and in the other line not as soon."""
    branch, other = gain.branch, gain.other
    is_as_soon = other.is_won_by(gain.side) and len(other.moves) <= plies
    return branch.is_won_by(gain.side) and len(branch.moves) == plies and not is_as_soon


def _double_threat(game: Game, gain: Gain) -> Iterator[Fact]:
    """Before the loser's last move there are two threats to block, side by side or stacked."""
    branch, length = gain.branch, len(gain.branch.moves)
    position = branch.positions[length - 2]
    threats = threats_of(game, position, gain.side)
    open_now = [move for move in game.legal_moves(position) if threats >> move & 1]
    stacked = [cell + 1 for cell in open_now if threats >> cell + 1 & 1]
    if len(open_now) > 1 or stacked:
        cells = open_now if len(open_now) > 1 else open_now + stacked
        moves = len(branch.turns(gain.side, length - 2))
        when = "" if moves == 1 else "_soon" if length <= SHORT_WIN else "_later"
        wording = f"double_{gain.name}{when}"
        weight = 20 - length if length <= SHORT_WIN else max(10 - length / 5, 3)
        yield Fact(weight, wording, branch, length - 2, cells, (moves,), length)


def _lasting_threat(game: Game, gain: Gain) -> Iterator[Fact]:
    """The winner has a threat that waits until the loser has to play under it."""
    branch, length = gain.branch, len(gain.branch.moves)
    cell, stuck = branch.moves[-1], branch.positions[-3]
    threats, choices = threats_of(game, stuck, gain.side), game.legal_moves(stuck)
    is_zugzwang = all(threats >> move & 0b11 == 0b10 for move in choices)  # only the cell above
    if branch.moves[-2] != cell - 1 or not is_zugzwang:
        return
    made = next(
        ply
        for ply, position in enumerate(branch.positions)
        if threats_of(game, position, gain.side) >> cell & 1
    )
    is_odd = (game.rows - game.locate(cell)[1]) % 2
    wording = f"{'odd' if is_odd else 'even'}_{gain.name}" + ("" if made else "_standing")
    yield Fact(max(10 - made / 3, 3), wording, branch, made, [cell], (), length)


def _winning_line(game: Game, cell: Move, end: Position) -> list[int]:
    return [cell, *(other for other in game.winning_cells(end) if other != cell)]


@cache
def all_lines(game: Game) -> list[int]:
    run = cast(connect.ConnectRules, game.rules).run
    steps = (1, connect.COLUMN - 1, connect.COLUMN, connect.COLUMN + 1)
    lines = (sum(1 << cell + n * step for n in range(run)) for cell in game.cells for step in steps)
    return [line for line in lines if not line & ~game.mask]


def threats_of(game: Game, position: Position, side: Side) -> int:
    rules = cast(connect.ConnectRules, game.rules)
    return _threat_cells(rules, u64(position.discs(side)), u64(position.discs(side.other)))


@kernel
def _threat_cells(rules: connect.ConnectRules, own: Bitboard, theirs: Bitboard) -> Bitboard:
    return connect.threats(rules, own, theirs)
