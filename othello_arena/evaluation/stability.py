"""Othello discs that can never be flipped again."""

from othello_arena.games.othello import INNER_COLUMNS
from othello_arena.games.rules import Rules
from othello_arena.jit.bitboard import EMPTY, FULL, Bitboard, u64
from othello_arena.jit.compiler import inline
from othello_arena.jit.simd import broadcast, reduce_or, vec4

INNER_ROWS = u64(0x00FFFFFFFFFFFF00)
NOT_LEFT = u64(0xFEFEFEFEFEFEFEFE)
NOT_RIGHT = u64(0x7F7F7F7F7F7F7F7F)


@inline
def stable_discs(rules: Rules, discs: Bitboard, occupied: Bitboard) -> Bitboard:
    """Those that are safe along all four lines. It may miss some, and never adds one.

    A disc is safe along a line that is full, or where it touches the rim or a stable disc.
    """
    step, board = vec4(1, 8, 9, 7), broadcast(rules.cells)
    # Spread every empty cell along its lines, by one step, then two, then four.
    up = down = broadcast(rules.cells & ~occupied)
    may_go_up = vec4(NOT_LEFT, FULL, NOT_LEFT, NOT_RIGHT)
    may_go_down = vec4(NOT_RIGHT, FULL, NOT_RIGHT, NOT_LEFT)
    leap = step
    for _ in range(3):
        up |= may_go_up & (up << leap)
        down |= may_go_down & (down >> leap)
        may_go_up &= may_go_up << leap
        may_go_down &= may_go_down >> leap
        leap += leap
    inside = (board << step) & (board >> step)
    inside &= vec4(INNER_COLUMNS, INNER_ROWS, INNER_COLUMNS, INNER_COLUMNS)
    exposed = (up | down) & inside

    stable = EMPTY
    while True:
        unsupported = ((broadcast(stable) << step) | (broadcast(stable) >> step)) ^ broadcast(FULL)
        grown = discs & ~u64(reduce_or(exposed & unsupported))
        if grown == stable:
            return stable
        stable = grown
