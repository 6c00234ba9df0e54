"""Neuroevolution: a genetic algorithm whose genes are the weights of a small network.

    1. Evaluation: every network plays games, and its fitness is its mean points (fitness.py).
    2. Selection: the elites survive, with some more drawn by roulette wheel.
    3. Crossover: the survivors' children fill the other places.
    4. Mutation: some genes change at random.

After Holland, "Adaptation in natural and artificial systems" (1975). Departures: the genes are real
numbers and not bits, and only the survivors and their first two children breed.
"""

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.evaluation.othello_features import border_of
from othello_arena.games.game import Game
from othello_arena.jit.threads import thread_count
from othello_arena.learning.common.settings import require_unchanged
from othello_arena.learning.genetic.fitness import mean_points, pairings, play_pairings
from othello_arena.learning.genetic.model import MAX_WEIGHT, FeatureNet
from othello_arena.learning.genetic.population import (
    Generation,
    Genes,
    Indices,
    decode,
    fixed_settings,
    input_scales,
)
from othello_arena.learning.genetic.settings import GeneticSettings
from othello_arena.learning.genetic.slow_motion import trace_generation
from othello_arena.learning.learner import StepContext, StepResult
from othello_arena.learning.trace import Trace
from othello_arena.storage.model_file import Tensors

MIN_ROULETTE_WEIGHT = 1e-6
"""Added to each weight, so that even a network with no points can be drawn."""


def next_generation(
    genes: Genes,
    fitness: NDArray[np.float64],
    settings: GeneticSettings,
    mutation_size: float,
    rng: np.random.Generator,
) -> Generation:
    """Breed a population of the same size by selection, crossover and mutation."""
    population, length = genes.shape
    survivors = select(fitness, settings, rng)
    pool = genes[survivors]

    # The first two survivors have two children, who join the mating pool.
    first_parents = np.array([[0, 1], [1, 0]])[: population - len(pool)]
    first_cuts = np.sort(_distinct_pairs(length + 1, 1, rng)).repeat(len(first_parents), axis=0)
    pool = np.concatenate([pool, crossover(pool, first_parents, first_cuts)])

    parents = _distinct_pairs(len(pool), population - len(pool), rng)
    cuts = np.sort(_distinct_pairs(length + 1, len(parents), rng))
    unmutated = np.concatenate([pool, crossover(pool, parents, cuts)])

    mutants = rng.random((population, 1)) < settings.mutation_rate
    mutating = mutants & (rng.random(genes.shape) < settings.gene_rate)
    if settings.keep_elites:
        mutating[: settings.elites] = False
    genes = unmutated.copy()
    genes[mutating] = mutate(genes[mutating], mutation_size, rng)

    parents, cuts = np.concatenate([first_parents, parents]), np.concatenate([first_cuts, cuts])
    return Generation(genes, unmutated, survivors, parents, cuts, int(mutating.sum()))


def select(
    fitness: NDArray[np.float64], settings: GeneticSettings, rng: np.random.Generator
) -> Indices:
    """Return the elites, and then others by roulette-wheel selection without replacement.

    A network's weight on the wheel is its fitness, or exp(-2 * rank / draws) in rank selection.
    """
    elites, others = np.split(np.argsort(-fitness, kind="stable"), [settings.elites])
    by_rank = np.exp(-2 * np.arange(len(others)) / max(settings.roulette, 1))
    weights = (by_rank if settings.by_rank else fitness[others]) + MIN_ROULETTE_WEIGHT
    drawn = rng.choice(others, settings.roulette, replace=False, p=weights / weights.sum())
    return np.concatenate([elites, drawn])


def crossover(genes: Genes, parents: Indices, cuts: Indices) -> Genes:
    """Two-point crossover: the first parent's genes, but the second's between the cuts."""
    locus = np.arange(genes.shape[1])
    between = (cuts[:, :1] <= locus) & (locus < cuts[:, 1:])
    return np.where(between, genes[parents[:, 1]], genes[parents[:, 0]])


def mutate(
    genes: NDArray[np.float32], size: float, rng: np.random.Generator
) -> NDArray[np.float32]:
    """Gaussian mutation that keeps genes N(0, 1): sqrt(1 - size ** 2) * gene + size * N(0, 1)."""
    noise = rng.standard_normal(genes.shape, np.float32)
    return np.asarray((1 - size**2) ** 0.5 * genes + size * noise, np.float32)


def _distinct_pairs(limit: int, count: int, rng: np.random.Generator) -> Indices:
    """Draw `count` pairs of different numbers below `limit`."""
    first = rng.integers(limit, size=count)
    return np.stack([first, (first + rng.integers(1, limit, size=count)) % limit], axis=1)


class GeneticLearner:
    def __init__(self, game: Game, settings: GeneticSettings, rng: np.random.Generator) -> None:
        self._game, self._settings = game, settings
        length = (len(settings.inputs()) + 1) * settings.hidden
        self._genes = rng.standard_normal((settings.population, length), np.float32)
        self._champion = self._genes[:1].copy()
        """The fittest network of the last generation that was evaluated."""

    def step(self, context: StepContext) -> StepResult:
        """Evaluate the population, and replace it with the next generation."""
        game, settings, genes = self._game, self._settings, self._genes
        games = pairings(
            game, len(genes), settings.rivals, settings.opening, settings.random_games, context.rng
        )
        weights, threads = decode(game, settings, genes), thread_count(settings.threads)
        scores = play_pairings(game, weights, games, threads, context.cancel)
        fitness = mean_points(game, games, scores, settings.margin)
        self._champion = genes[[fitness.argmax()]]

        mutation_size = settings.mutation_size
        if settings.cooling:
            mutation_size = mutation_size * (1.1 - context.progress) / 1.1
        new = next_generation(genes, fitness, settings, mutation_size, context.rng)
        self._genes = new.genes

        metrics = {"best": float(fitness.max()), "mean": float(fitness.mean())}
        trace: Trace = (trace_generation(fitness, new, settings.elites),) if context.traced else ()
        return StepResult(1, len(scores), metrics, trace)

    def snapshot(self) -> FeatureNet:
        (weights,) = decode(self._game, self._settings, self._champion)
        return FeatureNet(weights, border_of(self._game))

    def state(self) -> Tensors:
        scales = input_scales(self._game, self._settings)
        return {"genes": self._genes, "champion": self._champion, "scales": scales}

    def restore(self, state: Tensors) -> None:
        require_unchanged(fixed_settings(state), fixed_settings(self.state()))
        genes = validate_tensor(state, "genes", np.float32, self._genes.shape)
        champion = validate_tensor(state, "champion", np.float32, self._champion.shape)
        self._genes = genes.clip(-MAX_WEIGHT, MAX_WEIGHT)
        self._champion = champion.clip(-MAX_WEIGHT, MAX_WEIGHT)
