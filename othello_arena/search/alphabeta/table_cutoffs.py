"""Cutoffs that the transposition table proves without any search."""

import numpy as np

from othello_arena.games.rules import CELLS, play
from othello_arena.jit.bitboard import Bitboard, clear_lsb, hash_pair, lsb
from othello_arena.jit.compiler import inline
from othello_arena.jit.memory import stack_buffer
from othello_arena.search.alphabeta.context import SearchContext
from othello_arena.search.alphabeta.endgame import NO_CUTOFF
from othello_arena.search.alphabeta.transposition import TTEntry, prefetch_entry, probe


@inline
def tt_cutoff(entry: TTEntry, depth: int, alpha: int, beta: int) -> int:
    """Return the entry's bound if it is deep enough and decides this window, else NO_CUTOFF."""
    if entry.depth >= depth and (entry.lower >= beta or entry.lower == entry.upper):
        return entry.lower
    return entry.upper if entry.depth >= depth and entry.upper <= alpha else NO_CUTOFF


@inline
def etc_cutoff(
    context: SearchContext, me: Bitboard, opp: Bitboard, candidates: Bitboard, depth: int, beta: int
) -> int:
    """Enhanced transposition cutoff: probe every child before searching any.

    Returns a lower bound of at least `beta` if an entry proves one, else NO_CUTOFF.
    """
    keys, length = stack_buffer(CELLS, np.uint64), 0
    while candidates:
        new_me, new_opp = play(context.rules, me, opp, lsb(candidates))
        keys[length] = hash_pair(new_me, new_opp)
        prefetch_entry(context.table, keys[length])
        length += 1
        candidates = clear_lsb(candidates)
    for child in range(length):
        entry = probe(context.table, keys[child])
        if entry.depth >= depth - 1 and -entry.upper >= beta:
            return -entry.upper
    return NO_CUTOFF
