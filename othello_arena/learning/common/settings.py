"""Settings that mean the same in several methods, and the check of those that cannot change."""

from collections.abc import Mapping
from typing import Annotated

from othello_arena.i18n import N_, _
from othello_arena.jit.threads import MAX_THREADS
from othello_arena.learning.common.layers import MAX_HIDDEN
from othello_arena.learning.learner import MAX_ROUNDS
from othello_arena.players.registry import KEYWORDS
from othello_arena.settings import option

SELF, SIMPLE = KEYWORDS

type GameCount = Annotated[
    int, option(N_("Games"), N_("Stop after this many games. 0 is no limit."), 0, MAX_ROUNDS)
]
type OpponentSpec = Annotated[
    str,
    option(
        N_("Opponent"),
        N_("Whom it practises against: self, simple, or any player, such as random."),
    ),
]
type Discount = Annotated[
    float,
    option(N_("Discount factor"), N_("Gamma: what a reward is worth one turn earlier."), 0, 1),
]
type Epsilon = Annotated[
    float,
    option(N_("Exploration"), N_("Epsilon-greedy: how often the agent tries a random move."), 0, 1),
]
type Opening = Annotated[
    int, option(N_("Opening"), N_("The most random plies that begin a game."), 0, 60)
]
type OptimiserRate = Annotated[
    float, option(N_("Learning rate"), N_("The step size of gradient descent."), 0, 1)
]
type BatchSize = Annotated[
    int,
    option(
        N_("Batch size"), N_("Minibatch: samples from the replay buffer in one update."), 1, 4096
    ),
]
type HiddenUnits = Annotated[
    int, option(N_("Hidden units"), N_("The size of the hidden layer."), 1, MAX_HIDDEN)
]
type UseGpu = Annotated[bool, option(N_("GPU"), N_("Trains on a graphics card if there is one."))]
type SelfPlayDepth = Annotated[
    int, option(N_("Search depth"), N_("The most plies that it looks ahead in self-play."), 1, 8)
]
type ExactEmpties = Annotated[
    int, option(N_("Exact"), N_("Empty cells from which it solves the game."), 0, 16)
]
type TdLambda = Annotated[
    float,
    option(
        N_("TD(lambda)"),
        N_("TD(lambda): 0 learns from the search's value, 1 from the result."),
        0,
        1,
    ),
]


def thread_option(help: str) -> object:
    """Describe a `threads` setting. `help` says how the method uses its threads."""
    return option(N_("Threads"), help, 0, MAX_THREADS)


def require_unchanged(stored: Mapping[str, object], current: Mapping[str, object]) -> None:
    """Raise ValueError naming the first setting whose value differs from the checkpoint's."""
    for name, value in current.items():
        if stored[name] != value:
            raise ValueError(_("'{name}' cannot change").format(name=name))
