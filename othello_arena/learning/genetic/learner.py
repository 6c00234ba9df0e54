"""A genetic algorithm over the weights of a small network.

Each generation plays games. The fittest survive, their children fill the other places, and some
weights mutate. No gradient is ever taken.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.evaluation.othello_features import FEATURE_COUNT, border_of, usual_sizes
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.jit.simd_float import WIDTH
from othello_arena.jit.threads import thread_count
from othello_arena.learning.genetic.fitness import fitness, pairings, play_pairings
from othello_arena.learning.genetic.model import MAX_WEIGHT, FeatureNet
from othello_arena.learning.genetic.settings import GeneticSettings
from othello_arena.learning.learner import StepContext, StepResult
from othello_arena.learning.trace import GenerationTrace, Trace
from othello_arena.storage.model_file import Tensors

type Genes = NDArray[np.float32]
"""A row of weights for each network."""
type Places = NDArray[np.intp]
"""Rows of a population."""

LAST_SLICE = 1e-6
"""Of the roulette wheel, so that even a network without a point can be drawn."""


class Generation(NamedTuple):
    """A new population, and how it came from the old one."""

    genes: Genes
    survivors: Places
    """Of the old population, elites first. They take the first places in the new one."""
    parents: Places
    """Of the new population before it mutated: two for each child."""
    cuts: Places
    """For each child, where its second parent's genes begin and end."""
    mutated: NDArray[np.bool_]


def next_generation(
    genes: Genes,
    fitness: NDArray[np.float64],
    settings: GeneticSettings,
    mutation_size: float,
    rng: np.random.Generator,
) -> Generation:
    survivors = select(fitness, settings, rng)
    pool = genes[survivors]
    vacancies = len(genes) - len(pool)

    # The first two survivors have two children, who may be parents of the others.
    first_parents = np.array([[0, 1], [1, 0]])[:vacancies]
    first_cuts = _two_of(genes.shape[1] + 1, 1, rng).repeat(len(first_parents), axis=0)
    first_cuts.sort()
    pool = np.concatenate([pool, crossover(pool, first_parents, first_cuts)])

    parents = _two_of(len(pool), len(genes) - len(pool), rng)
    cuts = np.sort(_two_of(genes.shape[1] + 1, len(parents), rng))
    genes = np.concatenate([pool, crossover(pool, parents, cuts)])

    mutated = rng.random((len(genes), 1)) < settings.mutation_rate
    mutated = mutated & (rng.random(genes.shape) < settings.gene_rate)
    if settings.keep_elites:
        mutated[: settings.elites] = False
    genes[mutated] = mutate(genes[mutated], mutation_size, rng)
    parents, cuts = np.concatenate([first_parents, parents]), np.concatenate([first_cuts, cuts])
    return Generation(genes, survivors, parents, cuts, mutated)


def select(
    fitness: NDArray[np.float64], settings: GeneticSettings, rng: np.random.Generator
) -> Places:
    """The elites, and then others by roulette without replacement."""
    elites, others = np.split(np.argsort(-fitness, kind="stable"), [settings.elites])
    if settings.by_rank:
        slices = np.exp(-2 * np.arange(len(others)) / max(settings.roulette, 1)) + LAST_SLICE
    else:
        slices = fitness[others] + LAST_SLICE
    lucky = rng.choice(others, settings.roulette, replace=False, p=slices / slices.sum())
    return np.concatenate([elites, lucky])


def crossover(genes: Genes, parents: Places, cuts: Places) -> Genes:
    """Two-point crossover: the first parent's genes, but the second's between the cuts."""
    place = np.arange(genes.shape[1])
    between = (cuts[:, :1] <= place) & (place < cuts[:, 1:])
    return np.where(between, genes[parents[:, 1]], genes[parents[:, 0]])


def mutate(genes: Genes, size: float, rng: np.random.Generator) -> Genes:
    """Blends in a fresh draw, in such a way that genes from N(0, 1) stay so."""
    fresh = rng.standard_normal(genes.shape, np.float32)
    return np.asarray((1 - size**2) ** 0.5 * genes + size * fresh, np.float32)


def _two_of(choices: int, pairs: int, rng: np.random.Generator) -> Places:
    """Pairs of different numbers below `choices`."""
    first = rng.integers(choices, size=pairs)
    return np.stack([first, (first + rng.integers(1, choices, size=pairs)) % choices], axis=1)


def _trace(
    genes: Genes, fitness: NDArray[np.float64], new: Generation, elites: int
) -> GenerationTrace:
    order = np.argsort(-fitness, kind="stable")
    ranks, parents = order.argsort(), new.survivors[new.parents[0]]
    return GenerationTrace(
        fitness=fitness[order],
        survivors=ranks[new.survivors].tolist(),
        elites=elites,
        parents=ranks[parents].tolist(),
        parent_genes=genes[parents],
        cuts=new.cuts[0].tolist(),
        crossed=crossover(genes, parents[None], new.cuts[:1])[0],
        mutated=new.genes[len(new.survivors)],
        mutations=int(new.mutated.sum()),
    )


class GeneticLearner:
    def __init__(self, game: Game, settings: GeneticSettings, rng: np.random.Generator) -> None:
        self._game, self._settings, self._inputs = game, settings, settings.inputs()
        length = (len(self._inputs) + 1) * settings.hidden
        self._genes = rng.standard_normal((settings.population, length), np.float32)
        self._champion = self._genes[:1].copy()
        """The fittest of the last generation that played."""

    def step(self, context: StepContext) -> StepResult:
        game, settings, genes = self._game, self._settings, self._genes
        games = pairings(
            game, len(genes), settings.rivals, settings.opening, settings.random_games, context.rng
        )
        threads = thread_count(settings.threads)
        scores = play_pairings(game, self._weights(genes), games, threads, context.cancel)
        points = fitness(game, games, scores, settings.margin)

        size = settings.mutation_size * (1.1 - context.progress) / 1.1
        size = size if settings.cooling else settings.mutation_size
        self._champion = genes[[points.argmax()]]
        new = next_generation(genes, points, settings, size, context.rng)
        self._genes = new.genes
        metrics = {"best": float(points.max()), "mean": float(points.mean())}
        trace: Trace = (_trace(genes, points, new, settings.elites),) if context.traced else ()
        return StepResult(1, len(scores), metrics, trace)

    def snapshot(self) -> FeatureNet:
        return FeatureNet(self._weights(self._champion)[0], border_of(self._game))

    def state(self) -> Tensors:
        return {"genes": self._genes, "champion": self._champion, "scales": self._scales()}

    def restore(self, state: Tensors) -> None:
        if not np.array_equal(
            validate_tensor(state, "scales", np.float32, (None,)), self._scales()
        ):
            raise ValueError(_("its inputs cannot change"))
        genes = validate_tensor(state, "genes", np.float32, self._genes.shape)
        champion = validate_tensor(state, "champion", np.float32, self._champion.shape)
        self._genes = genes.clip(-MAX_WEIGHT, MAX_WEIGHT)
        self._champion = champion.clip(-MAX_WEIGHT, MAX_WEIGHT)

    def _scales(self) -> NDArray[np.float32]:
        """What each feature is multiplied by: zero if it is off."""
        scales = np.zeros(FEATURE_COUNT, np.float32)
        scales[self._inputs] = 1
        if self._settings.scaled:
            scales /= usual_sizes(self._game)
        return scales

    def _weights(self, genes: Genes) -> NDArray[np.float32]:
        """Each row of genes as the weights of a FeatureNet."""
        hidden, rows = self._settings.hidden, [*self._inputs, FEATURE_COUNT]
        weights = np.zeros((len(genes), FEATURE_COUNT + 1, hidden + -hidden % WIDTH), np.float32)
        weights[:, rows, :hidden] = genes.reshape(len(genes), len(rows), hidden)
        weights[:, :FEATURE_COUNT] *= self._scales()[:, None]
        return weights
