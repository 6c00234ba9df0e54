"""Records of one small training step, which slow motion shows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Move, Position


class QUpdate(NamedTuple):
    """One Q-learning update, for the side to move in `position`.

    target = reward + gamma * best_next, and after = before + alpha * (target - before).
    """

    position: Position
    move: Move
    values: Mapping[Move, float]
    """Q(s, a) for each legal move, before the update."""
    reward: int
    next_position: Position | None
    """s': the same side's next turn, or None if the game ended first."""
    best_next: float
    """max Q(s', a'), or 0 if the game ended."""
    gamma: float
    target: float
    alpha: float
    before: float
    after: float


class GenerationTrace(NamedTuple):
    """One generation's selection, and the crossover and mutation of its first child."""

    fitness: NDArray[np.float64]
    """In descending order, so a network's index here is its rank."""
    survivors: list[int]
    """Ranks, the elites first."""
    elites: int
    parents: list[int]
    """Two ranks."""
    parent_genes: NDArray[np.float32]
    """Shape (2, genes)."""
    cuts: list[int]
    """The start and end of the slice that the child takes from its second parent."""
    crossed: NDArray[np.float32]
    """The child's genes before mutation."""
    mutated: NDArray[np.float32]
    mutations: int
    """The number of genes that mutated in the whole generation."""


type Trace = tuple[QUpdate, ...] | tuple[GenerationTrace]
