"""UCT: Monte Carlo tree search with UCB1 selection and random rollouts, for every game.

See Kocsis and Szepesvári, "Bandit based Monte-Carlo planning" (2006).
"""

import math

import numpy as np

from othello_arena.games.rules import CELLS, PASS, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bitboard import EMPTY, Bitboard, i64, u64
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.memory import stack_buffer
from othello_arena.jit.rng import RngState, next_u32, random_cell
from othello_arena.search.mcts.tree import (
    MAX_PLIES,
    Tree,
    child_position,
    children,
    expand,
    new_node,
    update_node,
)

ROOT = 0


def tree_for(playouts: int) -> Tree:
    """Allocate a tree. If it fills up it stops growing, and its statistics go on improving."""
    return Tree.allocate(16 * playouts + CELLS)


@kernel
def uct_search(
    tree: Tree,
    rules: Rules,
    root: tuple[Bitboard, Bitboard],
    playouts: int,
    exploration: float,
    rng_state: RngState,
    stop: Flag,
) -> int:
    """Build a new tree: select, expand, roll out and back up, once for each playout.

    `root` must have a legal move. Returns the number of playouts made before `stop` was raised.
    """
    new_node(tree, ROOT, PASS)
    size = 1
    path = stack_buffer(MAX_PLIES, np.uint64)
    for done in range(playouts):
        me, opp = root
        node, depth = u64(ROOT), 0
        path[0] = node
        while depth == 0 or tree.visits[node] > 0:
            if tree.child_count[node] == 0:
                size = expand(tree, node, size, rules, me, opp)
                if tree.child_count[node] == 0:
                    break
                _shuffle_children(tree, node, rng_state)
            node = _select(tree, node, exploration)
            me, opp = child_position(tree, node, rules, me, opp)
            depth += 1
            path[depth] = node
        result = _rollout(rules, me, opp, rng_state)
        for level in range(depth, -1, -1):
            result = -result
            update_node(tree, path[level], result)
        if is_raised(stop):
            return done + 1
    return playouts


@inline
def _shuffle_children(tree: Tree, node: int, rng_state: RngState) -> None:
    """Shuffle new children (Fisher-Yates). They are tried in order, which must favour no cell."""
    first = i64(tree.first_child[node])
    for placed in range(1, tree.child_count[node]):
        child, other = first + placed, first + (i64(next_u32(rng_state)) * (placed + 1) >> 32)
        tree.move[child], tree.move[other] = tree.move[other], tree.move[child]


@inline
def _select(tree: Tree, node: int, exploration: float) -> int:
    """UCB1: pick the child maximising Q(s, a) + exploration * sqrt(ln(N(s) + 2) / N(s, a))."""
    scale = np.float32(exploration * math.sqrt(math.log(np.float32(tree.visits[node] + 2))))
    best, highest = u64(tree.first_child[node]), np.float32(-2)
    for child in children(tree, node):
        bound = tree.value[child] + scale * tree.inv_sqrt_visits[child]
        best = child if bound > highest else best
        highest = max(bound, highest)
    return best


@inline
def _rollout(rules: Rules, me: Bitboard, opp: Bitboard, rng_state: RngState) -> int:
    """Play uniformly random moves to the end. Return 1, 0 or -1 for `me`."""
    sign = 1
    while True:
        moves = legal(rules, me, opp)
        if moves != EMPTY:
            me, opp = play(rules, me, opp, random_cell(moves, rng_state))
        elif can_pass(rules, me, opp):
            me, opp = opp, me
        else:
            return sign * min(max(final_score(rules, me, opp), -1), 1)
        sign = -sign
