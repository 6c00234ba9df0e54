"""The settings of TD(lambda) learning of an n-tuple network."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.learning.common.settings import (
    Epsilon,
    ExactEmpties,
    GameCount,
    SelfPlayDepth,
    TdLambda,
    thread_option,
)
from othello_arena.settings import Settings, option


class PatternSettings(Settings, frozen=True):
    games: GameCount = 0
    learning_rate: Annotated[
        float,
        option(N_("Learning rate"), N_("Alpha: how far a TD error moves a weight at first."), 0, 1),
    ] = 0.025
    trace: TdLambda = 0.6
    exploration: Epsilon = 0.1
    depth: SelfPlayDepth = 3
    exact: ExactEmpties = 8
    threads: Annotated[
        int, thread_option(N_("Cores to use. 0 is all; only 1 repeats exactly."))
    ] = 0
