"""What a side is sure of, without any search, if it only ever answers its opponent's moves.

Pair each column's empty cells from the top. The follower answers the lower cell of a pair with the
upper one, and an unpaired cell with another unpaired cell. That fixes who can get which cells.
"""

from othello_arena.games.connect import COLUMN, ConnectRules, connected, playable
from othello_arena.jit.bitboard import Bitboard, bit, lsb, popcount, u64
from othello_arena.jit.compiler import inline
from othello_arena.search.connect.transposition import LIMIT

EVERY_OTHER_ROW = u64(0x5555555555555555)
WHOLE_COLUMN = u64(2**COLUMN - 1)


@inline
def _above(rules: ConnectRules, cells: Bitboard) -> Bitboard:
    """Subtracting one borrows up to a column's first blocker, and leaves the rest as it is."""
    blockers = cells << 1 | ~rules.cells
    return rules.cells & (blockers | ~(blockers - rules.bottom))


@inline
def claimeven_bound(
    rules: ConnectRules, follower: Bitboard, leader: Bitboard, threats: Bitboard
) -> int:
    """The least that the side that just moved can score, given its threats; or -LIMIT."""
    empty = rules.cells & ~(follower | leader)
    open_cells = playable(rules, follower | leader)
    upper_cells = EVERY_OTHER_ROW << u64(~popcount(rules.cells & WHOLE_COLUMN) & 1)
    waiting = threats & ~open_cells
    # The game ends at a threat on an upper cell, so nobody gets the cells above it.
    endings = waiting & upper_cells
    if popcount(empty) & 1:
        # One cell would have no partner, unless a column ends at a threat on a lower cell.
        odd_threats = waiting & ~upper_cells & ~_above(rules, endings)
        if not odd_threats:
            return -LIMIT
        cell = lsb(odd_threats)
        endings |= bit(cell)
        upper_cells ^= WHOLE_COLUMN << u64(cell & -COLUMN)
    unplayed = _above(rules, endings)
    within_reach = leader | empty & ~unplayed & (~upper_cells | open_cells)
    if connected(rules, within_reach):
        return -LIMIT
    return popcount(unplayed) // 2 + 1 if connected(rules, follower | empty & ~within_reach) else 0
