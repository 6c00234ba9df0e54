"""The settings of AlphaZero's training."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.learning.alphazero.model import MAX_BLOCKS
from othello_arena.learning.common.layers import MAX_CHANNELS
from othello_arena.learning.common.settings import (
    BatchSize,
    GameCount,
    HiddenUnits,
    Opening,
    OptimiserRate,
    TdLambda,
    UseGpu,
    thread_option,
)
from othello_arena.settings import Settings, option


class AlphaZeroSettings(Settings, frozen=True):
    games: GameCount = 0
    playouts: Annotated[
        int, option(N_("Playouts"), N_("Simulations of the tree search for each move."), 2, 256)
    ] = 24
    parallel: Annotated[
        int,
        option(
            N_("Parallel games"),
            N_("Self-play games that share each batch of network evaluations."),
            1,
            1024,
        ),
    ] = 256
    opening: Opening = 10
    learning_rate: OptimiserRate = 0.002
    trace: TdLambda = 0.7
    replay: Annotated[
        int,
        option(
            N_("Replay buffer size"),
            N_("Replay buffer size: the most positions that it keeps."),
            100,
            2_000_000,
        ),
    ] = 150_000
    batch: BatchSize = 256
    reuse: Annotated[
        float,
        option(
            N_("Replay ratio"),
            N_("Replay ratio: samples learned from for each move played."),
            0.1,
            64,
        ),
    ] = 4.0
    blocks: Annotated[
        int,
        option(
            N_("Residual blocks"), N_("Residual blocks, of two convolutions each."), 1, MAX_BLOCKS
        ),
    ] = 2
    channels: Annotated[
        int, option(N_("Channels"), N_("Filters in each convolution."), 2, MAX_CHANNELS)
    ] = 32
    hidden: HiddenUnits = 128
    gpu: UseGpu = True
    threads: Annotated[
        int, thread_option(N_("Cores to use. 0 is all; two play and learn at the same time."))
    ] = 0
