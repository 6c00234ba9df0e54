"""The search tree that UCT and PUCT share, as one array for each field of a node."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import CELLS, PASS, Rules, can_pass, legal, play
from othello_arena.jit.bitboard import Bitboard, clear_lsb, i64, lsb, popcount, u64
from othello_arena.jit.compiler import inline

MAX_PLIES = 2 * CELLS  # passes included
MAX_NODES = 1 << 23
"""About 150 MB."""
UNVISITED = 1e9
"""Stands for 1 / sqrt(0), so that UCT selects an unvisited child first."""


class Tree(NamedTuple):
    """Each array is indexed by node. A node's children are consecutive."""

    move: NDArray[np.uint8]
    visits: NDArray[np.int32]
    """The visit count N."""
    value: NDArray[np.float32]
    """The mean result Q, from -1 to 1, for the side that made the move."""
    inv_sqrt_visits: NDArray[np.float32]
    """1 / sqrt(N), kept because selection reads it far more often than backup changes it."""
    first_child: NDArray[np.uint32]
    child_count: NDArray[np.uint8]

    @classmethod
    def allocate(cls, nodes: int) -> Tree:
        kinds = (np.uint8, np.int32, np.float32, np.float32, np.uint32, np.uint8)
        return cls(*(np.empty(min(nodes, MAX_NODES), kind) for kind in kinds))  # type: ignore[arg-type]


@inline
def new_node(tree: Tree, node: int, move: int) -> None:
    tree.move[node], tree.visits[node], tree.child_count[node] = move, 0, 0
    tree.value[node], tree.inv_sqrt_visits[node], tree.first_child[node] = 0.0, UNVISITED, 0


@inline
def children(tree: Tree, node: int) -> range:
    first = u64(tree.first_child[node])
    return range(first, first + tree.child_count[node])


@inline
def expand(tree: Tree, node: int, size: int, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Add the node's children, if there is room. Return the tree's new size."""
    moves = legal(rules, me, opp)
    added = popcount(moves) if moves else i64(can_pass(rules, me, opp))
    if size + added > len(tree.move):
        return size
    tree.first_child[node], tree.child_count[node] = size, added
    for child in range(size, size + added):
        new_node(tree, child, lsb(moves) if moves else PASS)
        moves = clear_lsb(moves)
    return size + added


@inline
def child_position(
    tree: Tree, child: int, rules: Rules, me: Bitboard, opp: Bitboard
) -> tuple[Bitboard, Bitboard]:
    """Play the child's move in its parent's position."""
    move = i64(tree.move[child])
    return (opp, me) if move == PASS else play(rules, me, opp, move)


@inline
def update_node(tree: Tree, node: int, result: float) -> None:
    """Back up one result: N += 1, then Q += (result - Q) / N."""
    tree.visits[node] += 1
    step = np.float32(1) / np.float32(tree.visits[node])
    tree.value[node] += (np.float32(result) - tree.value[node]) * step
    tree.inv_sqrt_visits[node] = np.sqrt(step)
