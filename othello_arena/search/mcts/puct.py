"""AlphaZero's tree search, for many positions at once.

A playout walks down to a new leaf, where a network's value stands in for a random game and its
policy says which moves deserve visits. Each tree waits at its leaf, so that one batch serves all.
The ends of games are facts and not guesses, so wins, losses and draws are proved upward.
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
from othello_arena.jit.bitboard import NONE, Bits, bit, i64, lowest_cell
from othello_arena.jit.cancel import Flag, is_raised
from othello_arena.jit.compiler import inline, kernel
from othello_arena.search.mcts.eval_cache import ANSWERED, VALUE, Opinions, look_up, make_room
from othello_arena.search.mcts.gumbel import standing
from othello_arena.search.mcts.tree import Tree, children, enter, expand, new_node, record

CURIOSITY = 1.5
"""PUCT's constant: how much the policy counts against the values found so far."""
SCEPTICISM = 0.25
"""A move never tried is taken to be this much worse than the position."""
NODES_A_PLAYOUT = 24
SIZE, WAITING = 0, 1


class Forest(NamedTuple):
    """The roots are the first nodes, and their own parents."""

    tree: Tree
    prior: NDArray[np.float32]
    parent: NDArray[np.uint32]
    pending: NDArray[np.uint8]
    """Playouts through the node that wait for the network. Meanwhile each counts as a loss."""
    proven: NDArray[np.bool_]
    leaves: NDArray[np.int64]
    """Those that wait: the node, its row among the opinions, and the symmetry."""
    counts: NDArray[np.int64]
    """The SIZE in nodes, and the leaves WAITING."""

    @classmethod
    def planted(cls, plan: Plan) -> Forest:
        roots = len(plan.roots)
        tree = Tree.with_room(roots * (NODES_A_PLAYOUT * plan.playouts + 3 * CELLS))
        kinds = (np.float32, np.uint32, np.uint8, np.bool_)
        prior, parent, pending, proven = (np.empty(len(tree.move), kind) for kind in kinds)
        leaves, counts = np.empty((roots * plan.width, 3), np.int64), np.zeros(2, np.int64)
        return cls(tree, prior, parent, pending, proven, leaves, counts)  # type: ignore[arg-type]


class Plan(NamedTuple):
    roots: Boards
    playouts: int
    width: int
    """The most leaves of one tree that wait at once."""
    noise: NDArray[np.float32]
    """By root and cell, added to the policy's logits."""
    quotas: NDArray[np.int32]
    """For Gumbel search, from `halving_quotas`; or empty, and the roots use PUCT too."""


@kernel
def advance(forest: Forest, opinions: Opinions, rules: Rules, plan: Plan, stop: Flag) -> int:
    """Takes in the answers, and searches until every tree waits again. Returns how many wait."""
    if forest.counts[SIZE] == 0:
        _plant(forest, rules, plan.roots)
    for leaf in range(forest.counts[WAITING]):
        node, row, symmetry = forest.leaves[leaf]
        _mark(forest, node, -1)
        _adopt(forest, opinions, rules, node, row, symmetry)

    make_room(opinions, len(forest.leaves))
    waiting = 0
    for root in range(len(plan.roots)):
        while forest.pending[root] < plan.width and not _finished(forest, plan, root, stop):
            node, me, opp = _descend(forest, rules, plan, root)
            if forest.pending[node]:
                break
            if forest.proven[node] and node != root:
                _back_up(forest, node, forest.tree.value[node])
                continue
            row, symmetry = look_up(opinions, rules, me, opp)
            if row < opinions.counts[ANSWERED]:
                _adopt(forest, opinions, rules, node, row, symmetry)
            else:
                _mark(forest, node, 1)
                forest.leaves[waiting, 0], forest.leaves[waiting, 1] = node, row
                forest.leaves[waiting, 2] = symmetry
                waiting += 1
    forest.counts[WAITING] = waiting
    return waiting


@inline
def _plant(forest: Forest, rules: Rules, roots: Boards) -> None:
    forest.counts[SIZE] = len(roots)
    for root in range(len(roots)):
        new_node(forest.tree, root, PASS)
        forest.parent[root], forest.pending[root], forest.proven[root] = root, 0, False
        _branch(forest, root, rules, roots[root, 0], roots[root, 1])


@inline
def _finished(forest: Forest, plan: Plan, root: int, stop: Flag) -> bool:
    tree = forest.tree
    if tree.visits[root] == 0:
        return False
    settled = forest.proven[root]
    for child in children(tree, root):
        settled &= forest.proven[child] or tree.visits[child] > 0
    spent = tree.visits[root] + forest.pending[root] > plan.playouts
    full = forest.counts[SIZE] + CELLS > len(tree.move)
    return bool(settled or spent or full or is_raised(stop))


@inline
def _descend(forest: Forest, rules: Rules, plan: Plan, root: int) -> tuple[int, Bits, Bits]:
    """To a node that is proven, or else new and given its children."""
    tree, node = forest.tree, root
    me, opp = plan.roots[root, 0], plan.roots[root, 1]
    while node == root or not forest.proven[node]:
        if tree.child_count[node] == 0:
            _branch(forest, node, rules, me, opp)
        elif node == root and tree.visits[root] and len(plan.quotas) and not forest.proven[root]:
            node = _by_halving(forest, plan, root)
            me, opp = enter(tree, node, rules, me, opp)
        elif tree.visits[node] or tree.move[tree.first_child[node]] == PASS:
            node = _by_puct(forest, plan, node)
            me, opp = enter(tree, node, rules, me, opp)
        else:
            break
    return node, me, opp


@inline
def _branch(forest: Forest, node: int, rules: Rules, me: Bits, opp: Bits) -> None:
    tree = forest.tree
    forest.counts[SIZE] = expand(tree, node, forest.counts[SIZE], rules, me, opp)
    for child in children(tree, node):
        new_me, new_opp = enter(tree, child, rules, me, opp)
        over = legal(rules, new_me, new_opp) == NONE and not can_pass(rules, new_me, new_opp)
        forest.prior[child], forest.parent[child] = 1.0, node
        forest.pending[child], forest.proven[child] = 0, over
        if over:
            tree.value[child] = -np.sign(final_score(rules, new_me, new_opp))
    _try_to_prove(forest, node)


@inline
def _by_puct(forest: Forest, plan: Plan, node: int) -> int:
    """The child whose value, plus a bonus for being likely and little visited, is highest."""
    tree, is_root = forest.tree, node < len(plan.roots)
    reach = CURIOSITY * math.sqrt(tree.visits[node] + forest.pending[node])
    untried = 2.0 if is_root else -tree.value[node] - SCEPTICISM
    best, highest = i64(tree.first_child[node]), -math.inf
    for child in children(tree, node):
        if forest.proven[child] and (tree.value[child] < 0 or forest.proven[node]):
            continue
        visits, pending = i64(tree.visits[child]), i64(forest.pending[child])
        total, tries = tree.value[child] * visits - pending, visits + pending
        whim = math.exp(plan.noise[node, tree.move[child]]) if is_root else 1.0
        bonus = reach * whim * forest.prior[child] / (1 + tries)
        bound = bonus + (total / tries if tries else untried)
        if bound > highest:
            best, highest = i64(child), bound
    return best


@inline
def _by_halving(forest: Forest, plan: Plan, root: int) -> int:
    """The best of the children that are due a visit."""
    tree = forest.tree
    rivals = min(tree.child_count[root], len(plan.quotas))
    quota = plan.quotas[rivals - 1, tree.visits[root] - 1]
    best, highest = i64(tree.first_child[root]), -math.inf
    for child in children(tree, root):
        noise = plan.noise[root, tree.move[child]]
        score = noise + standing(forest.prior[child], tree.value[child])
        if tree.visits[child] == quota and score > highest:
            best, highest = i64(child), score
    return best


@inline
def _adopt(
    forest: Forest, opinions: Opinions, rules: Rules, node: int, row: int, symmetry: int
) -> None:
    """The softmax is over legal moves alone, so what the network says of others does no harm."""
    tree, largest, total = forest.tree, np.float32(-np.inf), np.float32(0)
    for child in children(tree, node):
        cell = lowest_cell(transform(rules, bit(tree.move[child]), symmetry))
        forest.prior[child] = opinions.answers[row, opinions.places[cell]]
        largest = max(largest, forest.prior[child])
    for child in children(tree, node):
        forest.prior[child] = np.exp(forest.prior[child] - largest)
        total += forest.prior[child]
    for child in children(tree, node):
        forest.prior[child] /= total
    _back_up(forest, node, -opinions.answers[row, VALUE])


@inline
def _mark(forest: Forest, node: int, change: int) -> None:
    forest.pending[node] += change
    while forest.parent[node] != node:
        node = i64(forest.parent[node])
        forest.pending[node] += change


@inline
def _back_up(forest: Forest, node: int, result: float) -> None:
    while True:
        if forest.proven[node]:
            result = forest.tree.value[node]
        record(forest.tree, node, result)
        parent = i64(forest.parent[node])
        if parent == node:
            break
        if forest.proven[node]:
            _try_to_prove(forest, parent)
        node, result = parent, -result


@inline
def _try_to_prove(forest: Forest, node: int) -> None:
    """One winning move settles a position, and so does knowing them all."""
    best, all_proven = np.float32(-1), True
    for child in children(forest.tree, node):
        all_proven &= forest.proven[child]
        if forest.proven[child]:
            best = max(best, forest.tree.value[child])
    if all_proven or best == 1:
        forest.proven[node], forest.tree.value[node] = True, -best
