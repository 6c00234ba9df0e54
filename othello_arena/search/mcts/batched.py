"""Drives the batched tree search of `puct.py` with a network, and reads its roots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.search.mcts.eval_cache import EvalCache, Network
from othello_arena.search.mcts.gumbel import improved_logit, sequential_halving_schedule
from othello_arena.search.mcts.puct import BatchedTree, BatchParams, collect_leaves
from othello_arena.search.mcts.tree import children

TARGET_BATCH = 64
MAX_LEAVES_PER_TREE = 32
NO_SCHEDULE = np.zeros((0, 0), np.int32)
PROOF_WEIGHT = 1e7
"""Ranks a proven win above any number of visits, and a proven loss below."""


class RootStats(NamedTuple):
    """Arrays of [position, cell], for the side to move. Only `legal` cells mean anything."""

    legal: NDArray[np.bool_]
    prior: NDArray[np.float32]
    visits: NDArray[np.int32]
    value: NDArray[np.float32]
    """Completed Q: an unvisited move has the prior-weighted mean of the visited ones."""
    proven: NDArray[np.bool_]

    def best_moves(self, tie_break: NDArray[np.floating]) -> Moves:
        moves: Moves = np.where(self._finalists(), tie_break, -np.inf).argmax(axis=1)
        return moves

    def improved_policy(self) -> NDArray[np.float32]:
        """Return softmax(log prior + sigma(completed Q)), or only the best of any proven wins."""
        won = (self.proven * self.value > 0).any(axis=1, keepdims=True)
        candidates = np.where(won, self._finalists(), self.legal)
        logits = np.where(candidates, improved_logit(self.prior, self.value), -np.inf)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)

    def root_values(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Return each position's value under the improved policy, and whether it is proven."""
        known = np.where(self.proven, self.value, -1).max(axis=1)
        proven = (known == 1) | (self.proven == self.legal).all(axis=1)
        return np.where(proven, known, (self.improved_policy() * self.value).sum(axis=1)), proven

    def _finalists(self) -> NDArray[np.bool_]:
        """Mark the proven wins with the fewest visits, or else the most visited moves not lost."""
        result = self.proven * self.value
        rank = np.where(result > 0, -self.visits, self.visits) + result.astype(float) * PROOF_WEIGHT
        rank[~self.legal] = -np.inf
        return np.asarray(rank == rank.max(axis=1, keepdims=True))


class BatchedMcts:
    """Searches with one network, and caches its evaluations. It is for one thread at a time."""

    def __init__(self, game: Game, network: Network, positions: int) -> None:
        """`positions` sizes the cache, which is cleared whenever it is full."""
        self._game, self._network = game, network
        self._cache = EvalCache.allocate(game, positions)

    def gumbel_search(
        self, roots: Boards, playouts: int, rng: np.random.Generator, cancel: Cancel
    ) -> tuple[RootStats, Moves]:
        """Search for self-play, with Gumbel noise and sequential halving, and pick the moves."""
        noise = rng.gumbel(size=(len(roots), CELLS)).astype(np.float32)
        stats = self._search(
            BatchParams(roots, playouts, 1, noise, sequential_halving_schedule(playouts)), cancel
        )
        return stats, stats.best_moves(noise + improved_logit(stats.prior, stats.value))

    def puct_search(
        self, roots: Boards, playouts: int, noise: NDArray[np.float32], stop: Cancel
    ) -> RootStats:
        """Search for play, with PUCT at the root too, so that it may be stopped at any time."""
        # Leaves of one batch are chosen without each other's results, so they stay a small share.
        width = max(min(TARGET_BATCH // len(roots), MAX_LEAVES_PER_TREE, int(playouts**0.5)), 1)
        return self._search(BatchParams(roots, playouts, width, noise, NO_SCHEDULE), stop)

    def _search(self, params: BatchParams, stop: Cancel) -> RootStats:
        if not legal_cells(self._game, params.roots).any(axis=1).all():
            raise ValueError("a position has no move to search")
        trees, cache = BatchedTree.allocate(params), self._cache
        while collect_leaves(trees, cache, self._game.rules, params, stop.flag):
            cache.evaluate_pending(self._network)
        kinds = (np.bool_, np.float32, np.int32, np.float32, np.bool_)
        stats = RootStats(*(np.zeros((len(params.roots), CELLS), kind) for kind in kinds))  # type: ignore[arg-type]
        _read_roots(trees, stats)
        return stats


@kernel
def _read_roots(trees: BatchedTree, stats: RootStats) -> None:
    tree = trees.tree
    for root in range(len(stats.legal)):
        total, weight = -1e-6 * tree.value[root], 1e-6
        for child in children(tree, root):
            if tree.visits[child] or trees.proven[child]:
                total += trees.prior[child] * tree.value[child]
                weight += trees.prior[child]
        for child in children(tree, root):
            cell, known = tree.move[child], tree.visits[child] or trees.proven[child]
            stats.legal[root, cell], stats.proven[root, cell] = True, trees.proven[child]
            stats.prior[root, cell] = trees.prior[child]
            stats.visits[root, cell] = tree.visits[child]
            stats.value[root, cell] = tree.value[child] if known else total / weight
