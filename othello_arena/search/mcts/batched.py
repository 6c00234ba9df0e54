"""Runs the search of `trees` with a network, and reads what it found."""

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

GOOD_BATCH = 64
MAX_LEAVES_PER_TREE = 32
NO_QUOTAS = np.zeros((0, 0), np.int32)
CERTAINTY = 1e7
"""Puts a proven win above any number of visits, and a proven loss below."""


class RootStats(NamedTuple):
    """By position and cell, for the side to move. Only `legal` cells mean anything."""

    legal: NDArray[np.bool_]
    prior: NDArray[np.float32]
    visits: NDArray[np.int32]
    value: NDArray[np.float32]
    """A move never tried has the policy's mean over those that were."""
    proven: NDArray[np.bool_]

    def best_moves(self, tie_break: NDArray[np.floating]) -> Moves:
        moves: Moves = np.where(self._finalists(), tie_break, -np.inf).argmax(axis=1)
        return moves

    def improved_policy(self) -> NDArray[np.float32]:
        won = (self.proven * self.value > 0).any(axis=1, keepdims=True)
        candidates = np.where(won, self._finalists(), self.legal)
        logits = np.where(candidates, improved_logit(self.prior, self.value), -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

    def root_values(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Each position's value under the improved policy, and whether that is proven."""
        known = np.where(self.proven, self.value, -1).max(axis=1)
        proven = (known == 1) | (self.proven == self.legal).all(axis=1)
        return np.where(proven, known, (self.improved_policy() * self.value).sum(axis=1)), proven

    def _finalists(self) -> NDArray[np.bool_]:
        """The most visited moves are the surest, unless there is a proof. A short proof is best."""
        result = self.proven * self.value
        trust = np.where(result > 0, -self.visits, self.visits) + result.astype(float) * CERTAINTY
        trust[~self.legal] = -np.inf
        return np.asarray(trust == trust.max(axis=1, keepdims=True))


class BatchedMcts:
    """Searches with one network, and remembers its opinions. It is for one thread at a time."""

    def __init__(self, game: Game, network: Network, positions: int) -> None:
        """`positions` is how many it may be asked about in all; past that it starts afresh."""
        self._game, self._network = game, network
        self._cache = EvalCache.allocate(game, positions)

    def gumbel_search(
        self, roots: Boards, playouts: int, rng: np.random.Generator, cancel: Cancel
    ) -> tuple[RootStats, Moves]:
        """Gumbel search, for practice."""
        noise = rng.gumbel(size=(len(roots), CELLS)).astype(np.float32)
        found = self._search(
            BatchParams(roots, playouts, 1, noise, sequential_halving_schedule(playouts)), cancel
        )
        return found, found.best_moves(noise + improved_logit(found.prior, found.value))

    def puct_search(
        self, roots: Boards, playouts: int, noise: NDArray[np.float32], stop: Cancel
    ) -> RootStats:
        """PUCT, for play, as it may be stopped at any time."""
        # Leaves that wait together cannot learn from each other, so they stay a small share.
        width = max(min(GOOD_BATCH // len(roots), MAX_LEAVES_PER_TREE, int(playouts**0.5)), 1)
        return self._search(BatchParams(roots, playouts, width, noise, NO_QUOTAS), stop)

    def _search(self, params: BatchParams, stop: Cancel) -> RootStats:
        if not legal_cells(self._game, params.roots).any(axis=1).all():
            raise ValueError("a position has no move to search")
        trees, cache = BatchedTree.planted(params), self._cache
        while collect_leaves(trees, cache, self._game.rules, params, stop.flag):
            cache.evaluate_pending(self._network)
        kinds = (np.bool_, np.float32, np.int32, np.float32, np.bool_)
        found = RootStats(*(np.zeros((len(params.roots), CELLS), kind) for kind in kinds))  # type: ignore[arg-type]
        _read_roots(trees, found)
        return found


@kernel
def _read_roots(trees: BatchedTree, found: RootStats) -> None:
    tree = trees.tree
    for root in range(len(found.legal)):
        total, weight = -1e-6 * tree.value[root], 1e-6
        for child in children(tree, root):
            if tree.visits[child] or trees.proven[child]:
                total += trees.prior[child] * tree.value[child]
                weight += trees.prior[child]
        for child in children(tree, root):
            cell, known = tree.move[child], tree.visits[child] or trees.proven[child]
            found.legal[root, cell], found.proven[root, cell] = True, trees.proven[child]
            found.prior[root, cell], found.visits[root, cell] = (
                trees.prior[child],
                tree.visits[child],
            )
            found.value[root, cell] = tree.value[child] if known else total / weight
