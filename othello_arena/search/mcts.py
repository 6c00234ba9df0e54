"""Monte Carlo tree search: UCT with random playouts, one kernel for every game."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import CELLS, PASS, Rules, can_pass, final_score, legal, play
from othello_arena.jit.bits import NONE, Bits, bit, count, i64, u64
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.jit.dice import Dice, random_cell
from othello_arena.jit.memory import stack_buffer

ROOT = 0
LONGEST_LINE = 2 * CELLS  # passes included
MOST_NODES = 1 << 23
"""About 150 MB. A full tree stops growing, and its statistics go on improving."""
UNTRIED = 1e9
"""The doubt about a move never tried, which makes it the next to try."""


class Tree(NamedTuple):
    """One item for each node. A node's children lie side by side."""

    move: NDArray[np.uint8]
    visits: NDArray[np.int32]
    value: NDArray[np.float32]
    """The mean result, from -1 to 1, for the side that made the move."""
    doubt: NDArray[np.float32]
    """One over the square root of the visits, kept because it is read far more than written."""
    first_child: NDArray[np.uint32]
    child_count: NDArray[np.uint8]

    @classmethod
    def for_playouts(cls, playouts: int) -> "Tree":
        nodes = min(16 * playouts + CELLS, MOST_NODES)
        kinds = (np.uint8, np.int32, np.float32, np.float32, np.uint32, np.uint8)
        return cls(*(np.empty(nodes, kind) for kind in kinds))  # type: ignore[arg-type]


@kernel
def grow(
    tree: Tree,
    rules: Rules,
    root: tuple[Bits, Bits],
    playouts: int,
    exploration: float,
    dice: Dice,
    stop: Flag,
) -> int:
    """Builds a new tree below a position with a move. Returns the number of playouts made."""
    _new_node(tree, ROOT, PASS)
    size = 1
    path = stack_buffer(LONGEST_LINE, np.uint64)
    for done in range(playouts):
        me, opp = root
        node, depth = u64(ROOT), 0
        path[0] = node
        while depth == 0 or tree.visits[node] > 0:
            if tree.child_count[node] == 0:
                size = _expand(tree, node, size, rules, me, opp, dice)
                if tree.child_count[node] == 0:
                    break
            node = _select(tree, node, exploration)
            move = i64(tree.move[node])
            me, opp = (opp, me) if move == PASS else play(rules, me, opp, move)
            depth += 1
            path[depth] = node
        result = _playout(rules, me, opp, dice)
        for level in range(depth, -1, -1):
            result = -result
            _record(tree, path[level], result)
        if is_raised(stop):
            return done + 1
    return playouts


@inline
def _new_node(tree: Tree, node: int, move: int) -> None:
    tree.move[node], tree.visits[node], tree.child_count[node] = move, 0, 0
    tree.value[node], tree.doubt[node] = 0.0, UNTRIED


@inline
def _expand(tree: Tree, node: int, size: int, rules: Rules, me: Bits, opp: Bits, dice: Dice) -> int:
    """Adds the node's children in random order, if there is room. Returns the tree's new size."""
    moves = legal(rules, me, opp)
    children = count(moves) if moves else i64(can_pass(rules, me, opp))
    if size + children > len(tree.move):
        return size
    tree.first_child[node], tree.child_count[node] = size, children
    for child in range(size, size + children):
        move = PASS
        if moves:
            move = random_cell(moves, dice)
            moves ^= bit(move)
        _new_node(tree, child, move)
    return size + children


@inline
def _select(tree: Tree, node: int, exploration: float) -> int:
    """The child with the highest upper confidence bound."""
    optimism = np.float32(exploration * math.sqrt(math.log(np.float32(tree.visits[node] + 2))))
    first = u64(tree.first_child[node])
    best, highest = first, np.float32(-2)
    for child in range(first, first + tree.child_count[node]):
        bound = tree.value[child] + optimism * tree.doubt[child]
        best = child if bound > highest else best
        highest = max(bound, highest)
    return best


@inline
def _playout(rules: Rules, me: Bits, opp: Bits, dice: Dice) -> int:
    """1, 0 or -1 for `me`, after random moves to the end."""
    sign = 1
    while True:
        moves = legal(rules, me, opp)
        if moves != NONE:
            me, opp = play(rules, me, opp, random_cell(moves, dice))
        elif can_pass(rules, me, opp):
            me, opp = opp, me
        else:
            return sign * min(max(final_score(rules, me, opp), -1), 1)
        sign = -sign


@inline
def _record(tree: Tree, node: int, result: int) -> None:
    tree.visits[node] += 1
    share = np.float32(1) / np.float32(tree.visits[node])
    tree.value[node] += (np.float32(result) - tree.value[node]) * share
    tree.doubt[node] = np.sqrt(share)
