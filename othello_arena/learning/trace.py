"""What a learner did in one small step, in the run's own numbers, for slow motion to show."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Move, Position


class QUpdate(NamedTuple):
    position: Position
    move: Move
    values: Mapping[Move, float]
    """The Q of each legal move, before the update."""
    reward: int
    next_position: Position | None
    """The same side's next turn. None if the game ended first."""
    best_next: float
    gamma: float
    target: float
    alpha: float
    before: float
    after: float


class GenerationTrace(NamedTuple):
    """One generation, and the making of its first child."""

    fitness: NDArray[np.float64]
    """Fittest first. A network's place here is its rank."""
    survivors: list[int]
    """Ranks, the elites first."""
    elites: int
    parents: list[int]
    """Two ranks."""
    parent_genes: NDArray[np.float32]
    cuts: list[int]
    crossed: NDArray[np.float32]
    mutated: NDArray[np.float32]
    mutations: int
    """In the whole generation."""


type Trace = tuple[QUpdate, ...] | tuple[GenerationTrace]
