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


class Minibatch(NamedTuple):
    """Where one of the DQN's gradient steps stands in its training."""

    update: int
    """Its number, from 1."""
    rows: list[int]
    """The samples' places in the replay buffer, where 0 is the oldest."""
    stored: int
    """The number of transitions in the replay buffer."""
    target_age: int
    """The updates since the target network was last copied."""
    gamma: float


class DqnUpdate(NamedTuple):
    """One transition of a minibatch, for the side to move in `position`.

    target = reward + gamma * sign * max(next_values).
    """

    minibatch: Minibatch
    position: Position
    move: Move
    reward: float
    next_position: Position | None
    """s', or None if the game ended."""
    next_values: Mapping[Move, float]
    """The target network's Q(s', a'), for the side to move there."""
    sign: int
    """1 if the same side moves in s', -1 if the other does, and 0 if the game ended."""
    target: float
    before: Mapping[Move, float]
    after: Mapping[Move, float]
    """The online network's Q(s, a) for each legal move, on either side of the gradient step."""


class SearchNode(NamedTuple):
    """A node that a search visited. The root comes first, and every parent before its children."""

    parent: int
    depth: int
    move: Move
    position: Position


class Playout(NamedTuple):
    """The tree after one playout, with an entry in each list for each `SearchNode`."""

    leaf: int
    visits: list[int]
    values: list[float]
    """The mean value Q, from -1 to 1, for the side to move at the root."""
    proven: list[bool]


class SearchTrace(NamedTuple):
    """One search of AlphaZero's self-play."""

    nodes: list[SearchNode]
    playouts: list[Playout]
    """The first only evaluates the root."""
    priors: Mapping[Move, float]
    """The network's policy at the root."""
    policy: Mapping[Move, float]
    """The search's improved policy, which the network will be trained toward."""
    move: Move


type Trace = tuple[QUpdate, ...] | tuple[GenerationTrace] | tuple[DqnUpdate] | tuple[SearchTrace]
