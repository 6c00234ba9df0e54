"""Settings that mean the same in several methods."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.jit.threads import MAX_THREADS
from othello_arena.learning.learner import MOST_ROUNDS
from othello_arena.settings import option

GameCount = Annotated[
    int, option(N_("Games"), N_("Stop after this many games. 0 is no limit."), 0, MOST_ROUNDS)
]
Discount = Annotated[
    float, option(N_("Discount"), N_("Gamma: what a reward is worth one turn earlier."), 0, 1)
]


def thread_option(help: str) -> object:
    """Each method says in `help` what it makes of its threads."""
    return option(N_("Threads"), help, 0, MAX_THREADS)
