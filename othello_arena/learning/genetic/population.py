"""A population's genes, and how they decode into the weights of networks.

A network's genes are a row of `hidden` weights for each input that is on, and then a row of
output weights.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.evaluation.othello_features import FEATURE_COUNT, usual_sizes
from othello_arena.games.game import Game
from othello_arena.jit.simd_float import WIDTH
from othello_arena.learning.genetic.settings import INPUT_FEATURES, GeneticSettings
from othello_arena.storage.model_file import Tensors

type Genes = NDArray[np.float32]
"""Shape (networks, genes)."""
type Indices = NDArray[np.intp]


class Generation(NamedTuple):
    """A new population, and how it was bred from the old one."""

    genes: Genes
    unmutated: Genes
    """The population after crossover and before mutation."""
    survivors: Indices
    """Rows of the old population, elites first. They are the first rows of the new one."""
    parents: Indices
    """Shape (children, 2): rows of `unmutated`."""
    cuts: Indices
    """Shape (children, 2): the start and end of the slice taken from the second parent."""
    mutations: int


def input_scales(game: Game, settings: GeneticSettings) -> NDArray[np.float32]:
    """Return the factor that each feature is multiplied by, which is zero if it is off."""
    scales = np.zeros(FEATURE_COUNT, np.float32)
    scales[settings.inputs()] = 1
    if settings.scaled:
        scales /= usual_sizes(game)
    return scales


def decode(game: Game, settings: GeneticSettings, genes: Genes) -> NDArray[np.float32]:
    """Return `FeatureNet.weights` for each network, with the input scales folded in."""
    hidden, rows = settings.hidden, [*settings.inputs(), FEATURE_COUNT]
    weights = np.zeros((len(genes), FEATURE_COUNT + 1, hidden + -hidden % WIDTH), np.float32)
    weights[:, rows, :hidden] = genes.reshape(len(genes), len(rows), hidden)
    weights[:, :FEATURE_COUNT] *= input_scales(game, settings)[:, None]
    return weights


def fixed_settings(state: Tensors) -> dict[str, object]:
    """Measure in a checkpoint what each setting that shapes the population determines."""
    scales = validate_tensor(state, "scales", np.float32, (FEATURE_COUNT,))
    population, length = validate_tensor(state, "genes", np.float32, (None, None)).shape
    inputs = {name: bool(scales[features].all()) for name, features in INPUT_FEATURES.items()}
    return {**inputs, "scaled": scales.tolist(), "population": population, "hidden": length}
