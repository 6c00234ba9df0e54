"""The tree that every Monte Carlo search grows, whether random games or a network judge it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import CELLS, PASS, Rules, can_pass, legal, play
from othello_arena.jit.bitboard import Bitboard, clear_lsb, i64, lsb, popcount, u64
from othello_arena.jit.compiler import inline

MAX_PLIES = 2 * CELLS  # passes included
MAX_NODES = 1 << 23
"""About 150 MB."""
UNTRIED = 1e9
"""The doubt about a move never tried, which makes it the next to try."""


class Tree(NamedTuple):
    """One item for each node. A node's children lie side by side."""

    move: NDArray[np.uint8]
    visits: NDArray[np.int32]
    value: NDArray[np.float32]
    """The mean result, from -1 to 1, for the side that made the move."""
    inv_sqrt_visits: NDArray[np.float32]
    """One over the square root of the visits, kept because it is read far more than written."""
    first_child: NDArray[np.uint32]
    child_count: NDArray[np.uint8]

    @classmethod
    def allocate(cls, nodes: int) -> Tree:
        kinds = (np.uint8, np.int32, np.float32, np.float32, np.uint32, np.uint8)
        return cls(*(np.empty(min(nodes, MAX_NODES), kind) for kind in kinds))  # type: ignore[arg-type]


@inline
def new_node(tree: Tree, node: int, move: int) -> None:
    tree.move[node], tree.visits[node], tree.child_count[node] = move, 0, 0
    tree.value[node], tree.inv_sqrt_visits[node], tree.first_child[node] = 0.0, UNTRIED, 0


@inline
def children(tree: Tree, node: int) -> range:
    first = u64(tree.first_child[node])
    return range(first, first + tree.child_count[node])


@inline
def expand(tree: Tree, node: int, size: int, rules: Rules, me: Bitboard, opp: Bitboard) -> int:
    """Adds the node's children, if there is room. Returns the tree's new size."""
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
def enter(
    tree: Tree, child: int, rules: Rules, me: Bitboard, opp: Bitboard
) -> tuple[Bitboard, Bitboard]:
    """The child's position, given its parent's."""
    move = i64(tree.move[child])
    return (opp, me) if move == PASS else play(rules, me, opp, move)


@inline
def update_node(tree: Tree, node: int, result: float) -> None:
    tree.visits[node] += 1
    share = np.float32(1) / np.float32(tree.visits[node])
    tree.value[node] += (np.float32(result) - tree.value[node]) * share
    tree.inv_sqrt_visits[node] = np.sqrt(share)
