"""Four whole-board features that no small tuple can see. Each selects one more weight."""

from othello_arena.games.connect import ConnectRules, playable, threats
from othello_arena.games.othello import OthelloRules, neighbours
from othello_arena.games.rules import Rules, empty_count, legal
from othello_arena.jit.bitboard import Bitboard, popcount, u64
from othello_arena.jit.compiler import dispatched, implements, inline

type Counts = tuple[int, int, int, int]

COUNTS = 4
COUNT_RANGE = 130
ODD_ROWS = u64(0x1515151515151515)


@dispatched
def board_counts(rules: Rules, me: Bitboard, opp: Bitboard) -> Counts:
    """Return the four features for `me`, each below COUNT_RANGE."""
    raise NotImplementedError


@implements(board_counts, OthelloRules)
def _mobility(rules: OthelloRules, me: Bitboard, opp: Bitboard) -> Counts:
    """Both sides' mobility and potential mobility, each paired with the empty cells' parity."""
    empty = rules.cells & ~(me | opp)
    parity = popcount(empty) & 1
    return (
        2 * popcount(legal(rules, me, opp)) + parity,
        2 * popcount(legal(rules, opp, me)) + parity,
        2 * popcount(neighbours(opp) & empty) + parity,
        2 * popcount(neighbours(me) & empty) + parity,
    )


@implements(board_counts, ConnectRules)
def _threats(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> Counts:
    """Immediate threats, odd and even threats, each column's lowest threat, and empty cells."""
    mine, theirs = threats(rules, me, opp), threats(rules, opp, me)
    open_cells = playable(rules, me | opp)
    urgency = 3 if mine & open_cells else min(popcount(theirs & open_cells), 2)
    safe_columns = popcount(open_cells & ~(theirs >> 1))
    # Subtracting one borrows up to a column's first threat. The cells above the board stop it.
    blockers = mine | theirs | ~rules.cells
    lowest = blockers & ~(blockers - rules.bottom)
    return (
        8 * urgency + safe_columns,
        9 * _by_parity(mine) + _by_parity(theirs),
        9 * _by_parity(mine & lowest) + _by_parity(theirs & lowest),
        empty_count(rules, me, opp),
    )


@inline
def _by_parity(cells: Bitboard) -> int:
    return 3 * min(popcount(cells & ODD_ROWS), 2) + min(popcount(cells & ~ODD_ROWS), 2)
