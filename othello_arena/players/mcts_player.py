"""The UCT player: it knows only the rules, and evaluates by random rollouts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Game, boards_of
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import N_
from othello_arena.jit.cancel import Cancel, searching_time
from othello_arena.jit.rng import seed_rng
from othello_arena.players.alphabeta_player import Seconds
from othello_arena.players.decisive import forced_results
from othello_arena.players.player import no_moves, no_scores
from othello_arena.search.mcts.tree import Tree
from othello_arena.search.mcts.uct import ROOT, tree_for, uct_search
from othello_arena.settings import Settings, option

DEFAULT_PLAYOUTS = 1000
MAX_PLAYOUTS = 10**9

type Playouts = Annotated[
    int, option(N_("Playouts"), N_("Random games for each move."), 1, MAX_PLAYOUTS)
]


class MctsSettings(Settings, frozen=True):
    playouts: Playouts | None = None
    seconds: Seconds | None = None
    exploration: Annotated[
        float, option(N_("Exploration"), N_("How much it tries moves that look worse."), 0.01, 10)
    ] = 1.2


@dataclass(frozen=True)
class MctsPlayer:
    game: Game
    settings: MctsSettings
    unpredictable = True

    def __post_init__(self) -> None:
        """Load the kernels now, or they would use up the first move's time."""
        ((me, opp),), rng_state = boards_of(self.game.start), np.zeros(1, np.uint64)
        uct_search(tree_for(1), self.game.rules, (me, opp), 1, 1.0, rng_state, Cancel().flag)
        forced_results(self.game.rules, boards_of(self.game.start))

    def choose(self, boards: Boards, rng: np.random.Generator, cancel: Cancel) -> Moves:
        moves, results = no_moves(boards), forced_results(self.game.rules, boards)
        for row, (tree, children) in enumerate(self._search(boards, rng, cancel)):
            # Visits cannot tell a win now from a sure one later, so a forced result comes first.
            cells = tree.move[children]
            order = np.lexsort((tree.value[children], tree.visits[children], results[row, cells]))
            moves[row] = cells[order[-1]]
        return moves

    def score_moves(self, boards: Boards, cancel: Cancel) -> NDArray[np.float32]:
        scores, rng = no_scores(boards), np.random.default_rng(0)
        for row, (tree, children) in enumerate(self._search(boards, rng, cancel)):
            scores[row, tree.move[children]] = tree.value[children]
        return scores

    def _search(
        self, boards: Boards, rng: np.random.Generator, cancel: Cancel
    ) -> Iterator[tuple[Tree, slice]]:
        """Search each position, and yield its tree and the root's children."""
        seconds, exploration = self.settings.seconds, self.settings.exploration
        playouts = self.settings.playouts or (MAX_PLAYOUTS if seconds else DEFAULT_PLAYOUTS)
        tree, rng_state = tree_for(playouts), seed_rng(rng)
        for me, opp in boards:
            with cancel.within(seconds and searching_time(seconds)) as stop:
                uct_search(
                    tree, self.game.rules, (me, opp), playouts, exploration, rng_state, stop.flag
                )
            cancel.check()
            first = int(tree.first_child[ROOT])
            yield tree, slice(first, first + int(tree.child_count[ROOT]))
