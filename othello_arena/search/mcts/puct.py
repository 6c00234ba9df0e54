"""AlphaZero's tree search (PUCT), for many positions at once.

A playout descends to a new leaf, where a network's value replaces the rollout and its policy gives
the children's priors. Leaves wait under virtual loss, so that one network batch serves every tree.
MCTS-Solver backs up proven results from terminal positions, here draws as well as wins and losses.

See Silver and others, "A general reinforcement learning algorithm that masters chess, shogi, and
Go through self-play" (2018), and Winands and others, "Monte-Carlo tree search solver" (2008).
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.rules import (
    CELLS,
    PASS,
    Boards,
    Rules,
    can_pass,
    final_score,
    legal,
    transform,
)
from othello_arena.jit.bitboard import EMPTY, Bitboard, bit, i64, lsb
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.search.mcts.eval_cache import EVALUATED, VALUE, EvalCache, make_room, probe
from othello_arena.search.mcts.gumbel import improved_logit
from othello_arena.search.mcts.tree import (
    Tree,
    child_position,
    children,
    expand,
    new_node,
    update_node,
)

C_PUCT = 1.5
"""Exploration weight: U(s, a) = C_PUCT * P(s, a) * sqrt(N(s)) / (1 + N(s, a))."""
FPU_REDUCTION = 0.25
"""First-play urgency: below the root, an unvisited child's Q is its parent's value minus this."""
NODES_PER_PLAYOUT = 24
SIZE, WAITING = 0, 1


class BatchedTree(NamedTuple):
    """One tree for each root, in shared arrays. The roots come first, and are their own parents."""

    tree: Tree
    prior: NDArray[np.float32]
    parent: NDArray[np.uint32]
    virtual_loss: NDArray[np.uint8]
    """Playouts through the node that await the network. Until then each counts as a loss."""
    proven: NDArray[np.bool_]
    """Whether the node's value is exact."""
    leaves: NDArray[np.int64]
    """[waiting leaf, 3]: its node, its row in the evaluation cache, and the symmetry."""
    counts: NDArray[np.int64]
    """At SIZE the number of nodes, and at WAITING the number of waiting leaves."""

    @classmethod
    def allocate(cls, params: BatchParams) -> BatchedTree:
        roots = len(params.roots)
        tree = Tree.allocate(roots * (NODES_PER_PLAYOUT * params.playouts + 3 * CELLS))
        kinds = (np.float32, np.uint32, np.uint8, np.bool_)
        prior, parent, virtual_loss, proven = (np.empty(len(tree.move), kind) for kind in kinds)
        leaves, counts = np.empty((roots * params.width, 3), np.int64), np.zeros(2, np.int64)
        return cls(tree, prior, parent, virtual_loss, proven, leaves, counts)  # type: ignore[arg-type]


class BatchParams(NamedTuple):
    roots: Boards
    playouts: int
    width: int
    """The most leaves of one tree that may wait at once."""
    noise: NDArray[np.float32]
    """[root, cell]: added to the policy's logits."""
    schedule: NDArray[np.int32]
    """For Gumbel search, a `sequential_halving_schedule`. If empty, the roots use PUCT too."""


@kernel
def collect_leaves(
    trees: BatchedTree, cache: EvalCache, rules: Rules, params: BatchParams, stop: Flag
) -> int:
    """Back up the last batch's evaluations, then search until each tree is finished or waiting.

    Returns the number of leaves that await the network: zero when the search is over.
    """
    if trees.counts[SIZE] == 0:
        _init_roots(trees, rules, params.roots)
    for leaf in range(trees.counts[WAITING]):
        node, row, symmetry = trees.leaves[leaf]
        _add_virtual_loss(trees, node, -1)
        _apply_evaluation(trees, cache, rules, node, row, symmetry)

    make_room(cache, len(trees.leaves))
    waiting = 0
    for root in range(len(params.roots)):
        while trees.virtual_loss[root] < params.width and not _finished(trees, params, root, stop):
            node, me, opp = _select_leaf(trees, rules, params, root)
            if trees.virtual_loss[node]:
                break
            if trees.proven[node] and node != root:
                _back_up(trees, node, trees.tree.value[node])
                continue
            row, symmetry = probe(cache, rules, me, opp)
            if row < cache.counts[EVALUATED]:
                _apply_evaluation(trees, cache, rules, node, row, symmetry)
            else:
                _add_virtual_loss(trees, node, 1)
                trees.leaves[waiting, 0], trees.leaves[waiting, 1] = node, row
                trees.leaves[waiting, 2] = symmetry
                waiting += 1
    trees.counts[WAITING] = waiting
    return waiting


@inline
def _init_roots(trees: BatchedTree, rules: Rules, roots: Boards) -> None:
    trees.counts[SIZE] = len(roots)
    for root in range(len(roots)):
        new_node(trees.tree, root, PASS)
        trees.parent[root], trees.virtual_loss[root], trees.proven[root] = root, 0, False
        _expand(trees, root, rules, roots[root, 0], roots[root, 1])


@inline
def _finished(trees: BatchedTree, params: BatchParams, root: int, stop: Flag) -> bool:
    tree = trees.tree
    if tree.visits[root] == 0:
        return False
    solved = trees.proven[root]
    for child in children(tree, root):
        solved &= trees.proven[child] or tree.visits[child] > 0
    spent = tree.visits[root] + trees.virtual_loss[root] > params.playouts
    full = trees.counts[SIZE] + CELLS > len(tree.move)
    return bool(solved or spent or full or is_raised(stop))


@inline
def _select_leaf(
    trees: BatchedTree, rules: Rules, params: BatchParams, root: int
) -> tuple[int, Bitboard, Bitboard]:
    """Descend to a proven node, or to a new one, which is expanded. Return it and its position."""
    tree, node = trees.tree, root
    me, opp = params.roots[root, 0], params.roots[root, 1]
    while node == root or not trees.proven[node]:
        if tree.child_count[node] == 0:
            _expand(trees, node, rules, me, opp)
        elif node == root and tree.visits[root] and len(params.schedule) and not trees.proven[root]:
            node = _select_halving(trees, params, root)
            me, opp = child_position(tree, node, rules, me, opp)
        elif tree.visits[node] or tree.move[tree.first_child[node]] == PASS:
            node = _select_puct(trees, params, node)
            me, opp = child_position(tree, node, rules, me, opp)
        else:
            break
    return node, me, opp


@inline
def _expand(trees: BatchedTree, node: int, rules: Rules, me: Bitboard, opp: Bitboard) -> None:
    tree = trees.tree
    trees.counts[SIZE] = expand(tree, node, trees.counts[SIZE], rules, me, opp)
    for child in children(tree, node):
        new_me, new_opp = child_position(tree, child, rules, me, opp)
        over = legal(rules, new_me, new_opp) == EMPTY and not can_pass(rules, new_me, new_opp)
        trees.prior[child], trees.parent[child] = 1.0, node
        trees.virtual_loss[child], trees.proven[child] = 0, over
        if over:
            tree.value[child] = -np.sign(final_score(rules, new_me, new_opp))
    _update_proof(trees, node)


@inline
def _select_puct(trees: BatchedTree, params: BatchParams, node: int) -> int:
    """Pick the child maximising Q + U, skipping proven losses. A root tries every child once."""
    tree, is_root = trees.tree, node < len(params.roots)
    scale = C_PUCT * math.sqrt(tree.visits[node] + trees.virtual_loss[node])
    first_play_urgency = 2.0 if is_root else -tree.value[node] - FPU_REDUCTION
    best, highest = i64(tree.first_child[node]), -math.inf
    for child in children(tree, node):
        if trees.proven[child] and (tree.value[child] < 0 or trees.proven[node]):
            continue
        visits, virtual_loss = i64(tree.visits[child]), i64(trees.virtual_loss[child])
        total, count = tree.value[child] * visits - virtual_loss, visits + virtual_loss
        noise = math.exp(params.noise[node, tree.move[child]]) if is_root else 1.0
        bonus = scale * noise * trees.prior[child] / (1 + count)
        bound = bonus + (total / count if count else first_play_urgency)
        if bound > highest:
            best, highest = i64(child), bound
    return best


@inline
def _select_halving(trees: BatchedTree, params: BatchParams, root: int) -> int:
    """Sequential halving: pick the best of the children whose visit count is due the next."""
    tree = trees.tree
    considered = min(tree.child_count[root], len(params.schedule))
    due_visits = params.schedule[considered - 1, tree.visits[root] - 1]
    best, highest = i64(tree.first_child[root]), -math.inf
    for child in children(tree, root):
        noise = params.noise[root, tree.move[child]]
        score = noise + improved_logit(trees.prior[child], tree.value[child])
        if tree.visits[child] == due_visits and score > highest:
            best, highest = i64(child), score
    return best


@inline
def _apply_evaluation(
    trees: BatchedTree, cache: EvalCache, rules: Rules, node: int, row: int, symmetry: int
) -> None:
    """Set the children's priors by a softmax over legal moves alone, and back up the value."""
    tree, largest, total = trees.tree, np.float32(-np.inf), np.float32(0)
    for child in children(tree, node):
        cell = lsb(transform(rules, bit(tree.move[child]), symmetry))
        trees.prior[child] = cache.outputs[row, cache.output_index[cell]]
        largest = max(largest, trees.prior[child])
    for child in children(tree, node):
        trees.prior[child] = np.exp(trees.prior[child] - largest)
        total += trees.prior[child]
    for child in children(tree, node):
        trees.prior[child] /= total
    _back_up(trees, node, -cache.outputs[row, VALUE])


@inline
def _add_virtual_loss(trees: BatchedTree, node: int, change: int) -> None:
    trees.virtual_loss[node] += change
    while trees.parent[node] != node:
        node = i64(trees.parent[node])
        trees.virtual_loss[node] += change


@inline
def _back_up(trees: BatchedTree, node: int, result: float) -> None:
    while True:
        if trees.proven[node]:
            result = trees.tree.value[node]
        update_node(trees.tree, node, result)
        parent = i64(trees.parent[node])
        if parent == node:
            break
        if trees.proven[node]:
            _update_proof(trees, parent)
        node, result = parent, -result


@inline
def _update_proof(trees: BatchedTree, node: int) -> None:
    """MCTS-Solver: a node is proven once one child is a proven win, or all are proven."""
    best, all_proven = np.float32(-1), True
    for child in children(trees.tree, node):
        all_proven &= trees.proven[child]
        if trees.proven[child]:
            best = max(best, trees.tree.value[child])
    if all_proven or best == 1:
        trees.proven[node], trees.tree.value[node] = True, -best
