"""A Q table in training: it counts each entry's updates, and grows up to a memory limit."""

import numpy as np

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.learning.common.settings import require_unchanged
from othello_arena.learning.q_learning.model import QTable
from othello_arena.learning.q_learning.settings import QSettings
from othello_arena.storage.model_file import Tensors

BYTES_PER_ENTRY = 128
"""An entry takes 24. The rest is for snapshots, and the copies that saving and growing make."""


class GrowingTable:
    def __init__(self, game: Game, settings: QSettings) -> None:
        self._game = game
        self._max_entries = (settings.memory << 20) // BYTES_PER_ENTRY
        self.table = QTable.zeros(settings.initial_q, settings.merge)
        self.visits = np.zeros(0, np.uint32)

    def reserve(self, new_entries: int) -> None:
        """Make room for more entries if the limit allows, since a kernel cannot allocate."""
        capacity, needed = len(self.visits), int(self.table.size[0]) + new_entries
        if capacity < min(needed, self._max_entries):
            new_capacity = min(2 * needed, self._max_entries)
            self.table = self.table.grown(new_capacity)
            self.visits = np.pad(self.visits, (0, new_capacity - capacity))

    def state(self) -> Tensors:
        return self.table.tensors() | {"visits": self.visits[: self.table.size[0]]}

    def restore(self, state: Tensors) -> None:
        table = QTable.from_tensors(self._game, state)
        require_unchanged({"merge": table.afterstates}, {"merge": self.table.afterstates})
        if len(table.keys) > self._max_entries:
            raise ValueError(_("the table needs more memory"))
        self.visits = validate_tensor(state, "visits", np.uint32, table.keys.shape).copy()
        self.table = table._replace(initial=self.table.initial)
