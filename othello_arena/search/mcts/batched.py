"""Runs the search of `forest` with a network, and reads what it found."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import Game
from othello_arena.games.rules import CELLS, Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.jit.compiler import kernel
from othello_arena.search.mcts.eval_cache import Network, Opinions
from othello_arena.search.mcts.gumbel import halving_quotas, standing
from othello_arena.search.mcts.puct import Forest, Plan, advance
from othello_arena.search.mcts.tree import children

GOOD_BATCH = 64
WIDEST = 32
NO_QUOTAS = np.zeros((0, 0), np.int32)
CERTAINTY = 1e7
"""Puts a proven win above any number of visits, and a proven loss below."""


class Findings(NamedTuple):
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
        logits = np.where(candidates, standing(self.prior, self.value), -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

    def verdicts(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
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


class Guide:
    """Searches with one network, and remembers its opinions. It is for one thread at a time."""

    def __init__(self, game: Game, network: Network, positions: int) -> None:
        """`positions` is how many it may be asked about in all; past that it starts afresh."""
        self._game, self._network = game, network
        self._opinions = Opinions.with_room(game, positions)

    def explore(
        self, roots: Boards, playouts: int, rng: np.random.Generator, cancel: Cancel
    ) -> tuple[Findings, Moves]:
        """Gumbel search, for practice."""
        noise = rng.gumbel(size=(len(roots), CELLS)).astype(np.float32)
        found = self._search(Plan(roots, playouts, 1, noise, halving_quotas(playouts)), cancel)
        return found, found.best_moves(noise + standing(found.prior, found.value))

    def think(
        self, roots: Boards, playouts: int, noise: NDArray[np.float32], stop: Cancel
    ) -> Findings:
        """PUCT, for play, as it may be stopped at any time."""
        # Leaves that wait together cannot learn from each other, so they stay a small share.
        width = max(min(GOOD_BATCH // len(roots), WIDEST, int(playouts**0.5)), 1)
        return self._search(Plan(roots, playouts, width, noise, NO_QUOTAS), stop)

    def _search(self, plan: Plan, stop: Cancel) -> Findings:
        if not legal_cells(self._game, plan.roots).any(axis=1).all():
            raise ValueError("a position has no move to search")
        forest, opinions = Forest.planted(plan), self._opinions
        while advance(forest, opinions, self._game.rules, plan, stop.flag):
            opinions.consult(self._network)
        kinds = (np.bool_, np.float32, np.int32, np.float32, np.bool_)
        found = Findings(*(np.zeros((len(plan.roots), CELLS), kind) for kind in kinds))  # type: ignore[arg-type]
        _read_roots(forest, found)
        return found


@kernel
def _read_roots(forest: Forest, found: Findings) -> None:
    tree = forest.tree
    for root in range(len(found.legal)):
        total, weight = -1e-6 * tree.value[root], 1e-6
        for child in children(tree, root):
            if tree.visits[child] or forest.proven[child]:
                total += forest.prior[child] * tree.value[child]
                weight += forest.prior[child]
        for child in children(tree, root):
            cell, known = tree.move[child], tree.visits[child] or forest.proven[child]
            found.legal[root, cell], found.proven[root, cell] = True, forest.proven[child]
            found.prior[root, cell], found.visits[root, cell] = (
                forest.prior[child],
                tree.visits[child],
            )
            found.value[root, cell] = tree.value[child] if known else total / weight
