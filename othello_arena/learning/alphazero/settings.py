"""AlphaZero's settings and its entry among the methods. It does not import torch."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.learning.alphazero.model import MAX_BLOCKS
from othello_arena.learning.common.settings import (
    GameCount,
    HiddenUnits,
    Lambda,
    Opening,
    OptimiserRate,
    UseGpu,
    thread_option,
)
from othello_arena.learning.dqn.model import MAX_CHANNELS
from othello_arena.settings import Settings, option


class AlphaZeroSettings(Settings, frozen=True):
    games: GameCount = 0
    playouts: Annotated[
        int, option(N_("Playouts"), N_("Lines that it looks into for each move."), 2, 256)
    ] = 24
    parallel: Annotated[
        int,
        option(N_("Games at once"), N_("They share each call to the network."), 1, 1024),
    ] = 256
    opening: Opening = 10
    learning_rate: OptimiserRate = 0.002
    trace: Lambda = 0.7
    replay: Annotated[
        int, option(N_("Replay"), N_("How many positions it remembers."), 100, 2_000_000)
    ] = 150_000
    batch: Annotated[
        int, option(N_("Batch"), N_("Remembered positions in one update."), 1, 4096)
    ] = 256
    reuse: Annotated[
        float, option(N_("Reuse"), N_("Positions replayed for each one played."), 0.1, 64)
    ] = 4.0
    blocks: Annotated[
        int, option(N_("Blocks"), N_("Residual blocks, of two convolutions each."), 1, MAX_BLOCKS)
    ] = 2
    channels: Annotated[int, option(N_("Channels"), N_("Filters in a layer."), 2, MAX_CHANNELS)] = (
        32
    )
    hidden: HiddenUnits = 128
    gpu: UseGpu = True
    threads: Annotated[
        int, thread_option(N_("Cores to use. 0 is all; two play and learn at the same time."))
    ] = 0
