"""The float32 weights that training updates, and their quantisation for play."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.evaluation.nnue.features import features_of
from othello_arena.evaluation.nnue.network import (
    HALF_ROW,
    HEAD_SIZE,
    HIDDEN,
    HIDDEN_BIAS,
    HIDDEN_WEIGHTS,
    MAX_WEIGHT,
    OUTPUT_BIAS,
    OUTPUT_WEIGHTS,
    ROW_BITS,
    ROW_SIZE,
    SKIP,
    UNITS,
    WEIGHT_BITS,
    Layout,
    NnueNetwork,
    pack_row,
    read_weights,
)
from othello_arena.evaluation.ntuple.network import aligned
from othello_arena.evaluation.ntuple.sparse import to_sparse
from othello_arena.games.game import Game
from othello_arena.jit.compiler import kernel
from othello_arena.jit.vector import clip, convert, load, store, window
from othello_arena.storage.model_file import Tensors

ROW_SCALE = 1 << ROW_BITS
MAX_ROW_WEIGHT = 127 / ROW_SCALE
HEAD_SCALES = np.where(np.arange(HEAD_SIZE) < SKIP, ROW_SCALE, 1 << WEIGHT_BITS).astype(np.float32)
PLAY_ORDER = np.r_[
    :HIDDEN_WEIGHTS,
    np.arange(HIDDEN_WEIGHTS, HIDDEN_BIAS).reshape(HIDDEN, -1, 2).swapaxes(0, 1).ravel(),
    HIDDEN_BIAS:HEAD_SIZE,
]
"""For each weight of a quantised head, its index in a float head."""
INITIAL_FACTOR = 0.7
"""The mean bias of a and b: well inside their range, so that every unit has a gradient."""
ASSUMED_VISITS = 10_000
"""Of each learned row in a quantised network, which does not store them."""


class Weights(NamedTuple):
    """As in `NnueNetwork`, except that W is [hidden unit, input]."""

    rows: NDArray[np.float32]
    heads: NDArray[np.float32]
    visits: NDArray[np.float32]
    """[phase * rows in a phase + row]: how often it was updated."""
    changed: NDArray[np.bool_]
    """Indexed likewise: whether it was updated since it was last quantised."""
    layout: Layout

    @classmethod
    def of(
        cls, game: Game, rows: NDArray[Any], heads: NDArray[Any], visits: NDArray[Any]
    ) -> Weights:
        layout, visits = Layout.of(game, len(rows), len(heads)), visits.astype(np.float32).ravel()
        return cls(aligned(rows), aligned(heads), visits, visits > 0, layout)

    @classmethod
    def initial(cls, game: Game, rng: np.random.Generator) -> Weights:
        """Zero rows, so that an unseen pattern adds nothing, and a small random head."""
        head = np.zeros(HEAD_SIZE, np.float32)
        head[:SKIP] = INITIAL_FACTOR + rng.uniform(-0.2, 0.2, SKIP)
        head[SKIP:HIDDEN_WEIGHTS] = rng.uniform(-0.5, 0.5, UNITS) / UNITS**0.5
        hidden = rng.uniform(-1, 1, (HIDDEN, UNITS)) / UNITS**0.5
        head[HIDDEN_WEIGHTS:HIDDEN_BIAS] = hidden.ravel()
        head[HIDDEN_BIAS:OUTPUT_WEIGHTS] = -hidden.sum(axis=1) * INITIAL_FACTOR**2
        head[OUTPUT_WEIGHTS:OUTPUT_BIAS] = np.resize([-1, 1], HIDDEN) / HIDDEN**0.5
        rows = np.zeros((1, features_of(game).row_count, ROW_SIZE), np.float32)
        return cls.of(game, rows, np.tile(head, (1, 2, 1)), np.zeros(rows.shape[:2]))

    @classmethod
    def from_network(cls, game: Game, network: NnueNetwork) -> Weights:
        """Dequantise, such that quantising gives the same network again."""
        heads = network.heads[..., PLAY_ORDER.argsort()] / HEAD_SCALES
        rows = network.rows()
        return cls.of(game, rows / np.float32(ROW_SCALE), heads, rows.any(axis=2) * ASSUMED_VISITS)

    @classmethod
    def from_state(cls, game: Game, state: Tensors) -> Weights:
        rows, heads = read_weights(game, state, np.float32, np.float32)
        visits = validate_tensor(state, "visits", np.float32, rows.shape[:2])
        if visits.min() < 0:
            raise ValueError("visits has a negative count")
        return cls.of(game, rows, heads, visits)

    def state(self) -> Tensors:
        visits = self.visits.reshape(len(self.rows), -1)
        rows = to_sparse("rows", self.rows.reshape(-1, ROW_SIZE), visits > 0)
        return rows | {"heads": self.heads.copy(), "visits": visits.copy()}

    def split(self, game: Game, row_phases: int, head_phases: int) -> Weights:
        """Return more phases, each a copy of the one that served its part of the game."""
        visits = self.visits.reshape(len(self.rows), -1)
        rows, heads = _repeated(self.rows, row_phases), _repeated(self.heads, head_phases)
        return self.of(game, rows, heads, _repeated(visits, row_phases))

    def quantised(self, game: Game) -> NnueNetwork:
        rows, heads = np.zeros(self.rows.shape, np.int8), np.zeros(self.heads.shape, np.int16)
        network = NnueNetwork.of(game, rows, heads)
        self.changed[...] = self.visits > 0
        self.quantise_into(network)
        return network

    def quantise_into(self, network: NnueNetwork) -> None:
        """Update the network that was last quantised. The heads are first clipped to its range."""
        self.heads.clip(-MAX_WEIGHT, MAX_WEIGHT, out=self.heads)
        network.heads[...] = np.rint(self.heads * HEAD_SCALES)[..., PLAY_ORDER]
        _quantise_rows(self.rows, self.changed, network.words)


def _repeated(by_phase: NDArray[Any], phases: int) -> NDArray[Any]:
    return by_phase[np.arange(phases) * len(by_phase) // phases]


@kernel
def _quantise_rows(
    rows: NDArray[np.float32], changed: NDArray[np.bool_], words: NDArray[np.int16]
) -> None:
    for row in range(len(changed)):
        if changed[row]:
            changed[row] = False
            weights = clip(load(rows, row * ROW_SIZE, ROW_SIZE), -MAX_ROW_WEIGHT, MAX_ROW_WEIGHT)
            lanes = convert(weights * ROW_SCALE, np.int16)
            a, b = window(lanes, 0, HALF_ROW), window(lanes, HALF_ROW, HALF_ROW)
            store(words, row * HALF_ROW, pack_row(a, b))
