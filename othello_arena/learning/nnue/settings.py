"""The settings of NNUE training."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.learning.common.settings import (
    Epsilon,
    ExactEmpties,
    GameCount,
    OptimiserRate,
    SelfPlayDepth,
    TdLambda,
    thread_option,
)
from othello_arena.settings import Settings, option


class NnueSettings(Settings, frozen=True):
    games: GameCount = 0
    learning_rate: OptimiserRate = 0.2
    trace: TdLambda = 0.7
    exploration: Epsilon = 0.1
    depth: SelfPlayDepth = 4
    exact: ExactEmpties = 10
    replay: Annotated[
        int,
        option(
            N_("Replay buffer size"),
            N_("Replay buffer size: the most positions that it keeps."),
            100,
            10**7,
        ),
    ] = 1_000_000
    reuse: Annotated[
        int,
        option(
            N_("Replay ratio"),
            N_("Replay ratio: samples learned from for each move played."),
            1,
            32,
        ),
    ] = 3
    start_from: Annotated[
        str,
        option(
            N_("Start from"), N_("An nnue opponent or model file whose weights it starts with.")
        ),
    ] = ""
    threads: Annotated[int, thread_option(N_("Cores to use. 0 is all."))] = 0
