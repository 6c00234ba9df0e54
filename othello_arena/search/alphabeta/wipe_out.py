"""A threat-space search for wipe-outs, which a shallow search with a pattern model walks into.

The model learns that few discs are good, and its self-play never shows it the limit of that. This
search follows only the attacker's forcing moves, those that leave at most FEW_DISCS, so it looks
eight plies ahead for about the cost of a one-ply evaluation.
"""

from othello_arena.games.connect import ConnectRules
from othello_arena.games.othello import OthelloRules
from othello_arena.games.rules import Rules, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, clear_lsb, i64, lsb, popcount
from othello_arena.jit.compiler import dispatched, implements, recursive

ATTACKING_MOVES = 4
FEW_DISCS = 2
UNGUARDED_DEPTH = 6
"""A search of this depth or more sees enough of a wipe-out by itself."""


@dispatched
def wipe_out_threat(rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Rate how soon `me`, to move, can force a wipe-out: 0 if not, ATTACKING_MOVES if at once."""
    raise NotImplementedError


@implements(wipe_out_threat, ConnectRules)
def _connect_threat(rules: ConnectRules, me: Bitboard, opp: Bitboard) -> int:
    return 0


@implements(wipe_out_threat, OthelloRules)
def _othello_threat(rules: OthelloRules, me: Bitboard, opp: Bitboard) -> int:
    threat = i64(0)
    while threat < ATTACKING_MOVES and _forces_wipe_out(rules, me, opp, ATTACKING_MOVES - threat):
        threat += 1
    return threat


@recursive
def _forces_wipe_out(rules: OthelloRules, me: Bitboard, opp: Bitboard, turns: int) -> int:
    """Return 1 if `me` can take all of `opp` within `turns` moves.

    A few outnumbered discs that cannot move count as taken on the next move: even where they
    survive, the game tends to end 63 to 1.
    """
    attacks = legal(rules, me, opp)
    while attacks:
        defender, attacker = play(rules, me, opp, lsb(attacks))
        attacks = clear_lsb(attacks)
        if defender == EMPTY:
            return 1
        if turns == 1 or popcount(defender) > FEW_DISCS:
            continue
        defences = legal(rules, defender, attacker)
        forced = i64(defences != EMPTY or popcount(attacker) > popcount(defender))
        while defences != EMPTY and forced:
            new_me, new_opp = play(rules, defender, attacker, lsb(defences))
            forced = _forces_wipe_out(rules, new_me, new_opp, turns - 1)
            defences = clear_lsb(defences)
        if forced:
            return 1
    return 0
