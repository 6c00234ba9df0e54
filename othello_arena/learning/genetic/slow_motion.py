"""Records one generation of the genetic algorithm for slow motion."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.learning.genetic.population import Generation
from othello_arena.learning.trace import GenerationTrace


def trace_generation(fitness: NDArray[np.float64], new: Generation, elites: int) -> GenerationTrace:
    """`fitness` is that of the population from which `new` was bred."""
    order = np.argsort(-fitness, kind="stable")
    ranks, first_child = order.argsort(), len(new.survivors)
    return GenerationTrace(
        fitness=fitness[order],
        survivors=ranks[new.survivors].tolist(),
        elites=elites,
        parents=ranks[new.survivors[new.parents[0]]].tolist(),
        parent_genes=new.unmutated[new.parents[0]],
        cuts=new.cuts[0].tolist(),
        crossed=new.unmutated[first_child],
        mutated=new.genes[first_child],
        mutations=new.mutations,
    )
