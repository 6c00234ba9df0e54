"""Perft counts the leaves of the game tree: the standard test of a move generator."""

from othello_arena.games.game import Game
from othello_arena.games.rules import Rules, can_pass, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, clear_lsb, lsb, popcount, u64
from othello_arena.jit.compiler import inline, recursive


def perft(game: Game, depth: int) -> int:
    """Count from the start to `depth`. A pass is a ply, and a finished game is a leaf."""
    return _leaves(game.rules, u64(game.start.me), u64(game.start.opp), depth)


@recursive
def _leaves(rules: Rules, me: Bitboard, opp: Bitboard, depth: int) -> int:
    if depth == 0:
        return 1
    moves = legal(rules, me, opp)
    if moves == EMPTY:
        return _leaves(rules, opp, me, depth - 1) if can_pass(rules, me, opp) else 1
    if depth == 2:
        return _last_two_plies(rules, me, opp, moves)
    leaves = 0
    while moves:
        new_me, new_opp = play(rules, me, opp, lsb(moves))
        leaves += _leaves(rules, new_me, new_opp, depth - 1)
        moves = clear_lsb(moves)
    return leaves


@inline
def _last_two_plies(rules: Rules, me: Bitboard, opp: Bitboard, moves: Bitboard) -> int:
    """Bulk counting: the last ply's moves are counted and not made."""
    leaves = 0
    while moves:
        new_me, new_opp = play(rules, me, opp, lsb(moves))
        # With no reply, the pass or the ending is the one leaf.
        leaves += max(popcount(legal(rules, new_me, new_opp)), 1)
        moves = clear_lsb(moves)
    return leaves
