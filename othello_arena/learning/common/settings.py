"""Settings that mean the same in several methods."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.jit.threads import MAX_THREADS
from othello_arena.learning.dqn.model import MAX_HIDDEN
from othello_arena.learning.learner import MAX_ROUNDS
from othello_arena.settings import option

type GameCount = Annotated[
    int, option(N_("Games"), N_("Stop after this many games. 0 is no limit."), 0, MAX_ROUNDS)
]
type Discount = Annotated[
    float, option(N_("Discount"), N_("Gamma: what a reward is worth one turn earlier."), 0, 1)
]
type Opening = Annotated[
    int, option(N_("Opening"), N_("The most random plies that begin a game."), 0, 60)
]
type OptimiserRate = Annotated[
    float, option(N_("Learning rate"), N_("The size of the optimiser's steps."), 0, 1)
]
type HiddenUnits = Annotated[
    int, option(N_("Hidden units"), N_("The size of the hidden layer."), 1, MAX_HIDDEN)
]
type UseGpu = Annotated[bool, option(N_("GPU"), N_("Trains on a graphics card if there is one."))]
type Lambda = Annotated[
    float,
    option(N_("Lambda"), N_("How much it trusts the game's result over its own guess."), 0, 1),
]


def thread_option(help: str) -> object:
    """Each method says in `help` what it makes of its threads."""
    return option(N_("Threads"), help, 0, MAX_THREADS)
