"""Q-learning as the runner sees it: the growing table, its steps, and slow motion's trace."""

from collections.abc import Iterator

import numpy as np

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.game import Game, Position, Side, boards_of
from othello_arena.games.rules import CELLS
from othello_arena.i18n import _
from othello_arena.jit.bitboard import u64
from othello_arena.jit.rng import seed_rng
from othello_arena.learning.common.episodes import EpisodeCollector
from othello_arena.learning.common.transitions import TERMINAL, Transitions
from othello_arena.learning.learner import StepContext, StepResult
from othello_arena.learning.q_learning.model import WIN_POINTS, QTable
from othello_arena.learning.q_learning.player import QTablePlayer
from othello_arena.learning.q_learning.settings import QSettings
from othello_arena.learning.q_learning.update import QParams, epsilon, learn, run_episodes
from othello_arena.learning.trace import QUpdate
from othello_arena.players.alphabeta_player import SearchLimits
from othello_arena.storage.model_file import Tensors
from othello_arena.storage.model_store import name_key

BYTES_PER_ENTRY = 128
"""An entry takes 24. The rest is for snapshots, and the copies that saving and growing make."""


class QLearner:
    def __init__(self, game: Game, settings: QSettings, _rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        self._collector = EpisodeCollector(game, settings.opponent)
        self._most_entries = (settings.memory << 20) // BYTES_PER_ENTRY
        self._table = QTable.zeros(settings.initial_q, settings.merge)
        self._visits = np.zeros(0, np.uint32)
        self._moves_played = 0

    def step(self, context: StepContext) -> StepResult:
        context.cancel.check()
        game, opponent = self._game, self._collector.opponent
        # Itself and Random need no Python between moves, so each game profits from the last.
        in_kernel = opponent is None or name_key(self._settings.opponent) == "random"
        most = (1 << 21) // len(game.cells) ** 2 if in_kernel else self._collector.most_games
        games = 1 if context.traced else min(most, context.rounds_left)
        self._make_room(games * len(game.cells))
        params = self._params()
        trace: tuple[QUpdate, ...] = ()
        if in_kernel and not context.traced:
            self._moves_played = run_episodes(
                params,
                (u64(game.start.me), u64(game.start.opp)),
                opponent is None,
                (context.rounds, context.rounds + games),
                self._moves_played,
                Transitions.zeros(CELLS),
                seed_rng(context.rng),
            )
        else:
            player = QTablePlayer(game, self._table, SearchLimits(depth=1))
            starts = boards_of(game.start).repeat(games, axis=0)
            seen = self._collector.play(
                player, epsilon(params, self._moves_played), starts, context
            )
            if context.traced:
                trace = tuple(_traced_updates(game, params, player, seen, context))
            else:
                learn(params, seen, len(seen.moves))
            self._moves_played += len(seen.moves)
        entries = float(self._table.size[0])
        metrics = {"entries": entries, "epsilon": epsilon(params, self._moves_played)}
        return StepResult(games, games, metrics, trace)

    def snapshot(self) -> QTable:
        return self._table.snapshot()

    def state(self) -> Tensors:
        visits = self._visits[: self._table.size[0]]
        return self._table.tensors() | {"visits": visits, "moves": np.array([self._moves_played])}

    def restore(self, state: Tensors) -> None:
        table = QTable.from_tensors(self._game, state)
        if table.afterstates != self._settings.merge:
            raise ValueError(_("'merge' cannot change"))
        if len(table.keys) > self._most_entries:
            raise ValueError(_("the table needs more memory"))
        self._visits = validate_tensor(state, "visits", np.uint32, table.keys.shape).copy()
        self._moves_played = max(validate_tensor(state, "moves", np.int64, (1,)).item(), 0)
        self._table = table._replace(initial=self._settings.initial_q)

    def _make_room(self, new_entries: int) -> None:
        capacity, needed = len(self._visits), int(self._table.size[0]) + new_entries
        if capacity < min(needed, self._most_entries):
            wanted = min(2 * needed, self._most_entries)
            self._table = self._table.grown(wanted)
            self._visits = np.pad(self._visits, (0, wanted - capacity))

    def _params(self) -> QParams:
        settings = self._settings
        return QParams(
            self._game.rules,
            self._table,
            self._visits,
            settings.learning_rate,
            settings.settling,
            settings.discount,
            settings.backward,
            settings.exploration,
            settings.exploration_span,
        )


def _traced_updates(
    game: Game, params: QParams, player: QTablePlayer, seen: Transitions, context: StepContext
) -> Iterator[QUpdate]:
    """Learns from one game as `learn` does, but a move at a time, and tells of each."""
    rows = range(len(seen.moves))
    for row in reversed(rows) if params.backward else rows:
        # Against itself, all of one colour's moves come before the other's.
        side = Side((context.rounds + int((seen.signs[:row] == TERMINAL).sum())) % 2)
        one = seen.take(slice(row, row + 1))
        values = player.score_moves(one.states, context.cancel)[0] / WIN_POINTS
        here, there = (
            Position(int(s[0, 0]), int(s[0, 1]), side) for s in (one.states, one.next_states)
        )
        yield QUpdate(
            position=here,
            move=int(one.moves[0]),
            values={cell: float(values[cell]) for cell in game.cells if np.isfinite(values[cell])},
            reward=int(one.rewards[0]),
            next_position=None if one.signs[0] == TERMINAL else there,
            gamma=params.gamma,
            **learn(params, one, 1)._asdict(),
        )
