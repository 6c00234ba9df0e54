"""Replays one search of self-play a playout at a time, and records its tree for slow motion."""

import numpy as np

from othello_arena.games.game import positions_of
from othello_arena.games.rules import Boards, Moves
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.trace import Playout, SearchNode, SearchTrace
from othello_arena.search.mcts.batched import BatchedMcts, RootStats
from othello_arena.search.mcts.puct import SIZE, BatchedTree, BatchParams, collect_leaves


class ReplayableMcts(BatchedMcts):
    """Remembers its last search. With the same noise and evaluations, a replay grows the same."""

    def _search(self, params: BatchParams, stop: Cancel) -> RootStats:
        self._params = params._replace(roots=params.roots.copy())  # self-play moves them on
        return super()._search(params, stop)

    def gumbel_search(
        self, roots: Boards, playouts: int, rng: np.random.Generator, cancel: Cancel
    ) -> tuple[RootStats, Moves]:
        self._result = super().gumbel_search(roots, playouts, rng, cancel)
        return self._result

    def replay(self) -> SearchTrace:
        """Trace the last Gumbel search of the oldest game that had a choice to think about."""
        params, (stats, moves) = self._params, self._result
        row = int(((stats.legal.sum(axis=1) > 1) & ~stats.root_values()[1]).argmax())
        params = params._replace(roots=params.roots[[row]], noise=params.noise[[row]])
        trees, stop = BatchedTree.allocate(params), Cancel()
        frames: list[list[np.ndarray]] = []
        tree = trees.tree
        for playouts in range(params.playouts + 1):  # the first evaluates the root
            so_far = params._replace(playouts=playouts)
            while collect_leaves(trees, self._cache, self._game.rules, so_far, stop.flag):
                self._cache.evaluate_pending(self._network)
            if tree.visits[0] <= playouts:  # the root is solved
                break
            columns = tree.visits, tree.value, trees.proven
            frames.append([column[: trees.counts[SIZE]].copy() for column in columns])

        legal, move = np.flatnonzero(stats.legal[row]).tolist(), int(moves[row])
        chosen = int(tree.first_child[0]) + legal.index(move)  # a proven win may have no visit
        kept = sorted({chosen, *np.flatnonzero(frames[-1][0]).tolist()})
        nodes = [SearchNode(0, 0, 0, positions_of(params.roots)[0])]
        for node in kept[1:]:
            parent, played = kept.index(trees.parent[node]), int(tree.move[node])
            position = self._game.play(nodes[parent].position, played)
            nodes.append(SearchNode(parent, nodes[parent].depth + 1, played, position))

        # A node's value is for the side that moved into it: at odd depths, the root's mover.
        signs = np.array([1 if node.depth % 2 else -1 for node in nodes])
        recorded, earlier = [], np.zeros(len(kept), np.int32)
        for frame in frames:
            visits, values, proven = (np.pad(c, (0, kept[-1] + 1))[kept] for c in frame)
            leaf = int(np.flatnonzero(visits > earlier)[-1])
            recorded.append(
                Playout(leaf, visits.tolist(), (signs * values).tolist(), proven.tolist())
            )
            earlier = visits

        priors, policy = (
            {each: float(chances[row, each]) for each in legal}
            for chances in (stats.prior, stats.improved_policy())
        )
        return SearchTrace(nodes, recorded, priors, policy, move)
