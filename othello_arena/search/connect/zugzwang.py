"""Claimeven and Baseinverse: a static bound on the score of the side that controls zugzwang.

Pair each column's empty cells from the top. The follower answers the lower cell of a pair with the
upper one (Claimeven), and an unpaired cell with another unpaired cell (Baseinverse). If the cells
left to the leader hold no line, the follower cannot lose.

See Allis, "A knowledge-based approach of Connect-Four" (1988).
"""

from othello_arena.games.connect import COLUMN, ConnectRules, connected, playable
from othello_arena.jit.bitboard import Bitboard, bit, lsb, popcount, u64
from othello_arena.jit.compiler import inline
from othello_arena.search.connect.transposition import INFINITY

EVERY_OTHER_ROW = u64(0x5555555555555555)
WHOLE_COLUMN = u64(2**COLUMN - 1)


@inline
def _above(rules: ConnectRules, cells: Bitboard) -> Bitboard:
    """Return the cells above the lowest of `cells` in each column."""
    # Subtracting one borrows up to a column's first blocker, and leaves the rest as it is.
    blockers = cells << 1 | ~rules.cells
    return rules.cells & (blockers | ~(blockers - rules.bottom))


@inline
def claimeven_bound(
    rules: ConnectRules, follower: Bitboard, leader: Bitboard, threats: Bitboard
) -> int:
    """Return a lower bound for `follower`, who just moved and has `threats`; or -INFINITY."""
    empty = rules.cells & ~(follower | leader)
    open_cells = playable(rules, follower | leader)
    upper_cells = EVERY_OTHER_ROW << u64(~popcount(rules.cells & WHOLE_COLUMN) & 1)
    pending_threats = threats & ~open_cells
    # The game ends at a threat on an upper cell, so nobody gets the cells above it.
    final_threats = pending_threats & upper_cells
    if popcount(empty) & 1:
        # One cell would be unpaired, unless a column ends at a threat on a lower cell.
        odd_threats = pending_threats & ~upper_cells & ~_above(rules, final_threats)
        if not odd_threats:
            return -INFINITY
        cell = lsb(odd_threats)
        final_threats |= bit(cell)
        upper_cells ^= WHOLE_COLUMN << u64(cell & -COLUMN)
    unplayed = _above(rules, final_threats)
    leader_cells = leader | empty & ~unplayed & (~upper_cells | open_cells)
    if connected(rules, leader_cells):
        return -INFINITY
    return popcount(unplayed) // 2 + 1 if connected(rules, follower | empty & ~leader_cells) else 0
