"""The settings of deep Q-learning."""

from typing import Annotated

from othello_arena.games.game import Game
from othello_arena.i18n import N_
from othello_arena.learning.common.layers import MAX_CHANNELS
from othello_arena.learning.common.settings import (
    SELF,
    SIMPLE,
    BatchSize,
    Discount,
    HiddenUnits,
    Opening,
    OpponentSpec,
    OptimiserRate,
    UseGpu,
    thread_option,
)
from othello_arena.learning.dqn.model import MAX_CONVOLUTIONS, Architecture
from othello_arena.learning.learner import MAX_ROUNDS
from othello_arena.settings import Settings, option

MAX_REPLAY = 5_000_000


class DqnSettings(Settings, frozen=True):
    episodes: Annotated[
        int,
        option(
            N_("Episodes"),
            N_("Stop after this many episodes, or games. 0 is no limit."),
            0,
            MAX_ROUNDS,
        ),
    ] = 0
    opponent: OpponentSpec = SELF
    opening: Opening = 4
    learning_rate: OptimiserRate = 0.002
    cooling: Annotated[
        bool,
        option(
            N_("Learning rate decay"), N_("Lowers the learning rate toward the end of the run.")
        ),
    ] = True
    discount: Discount = 0.97
    exploration: Annotated[
        float,
        option(
            N_("Final epsilon"),
            N_("Epsilon's floor: how often it tries a random move in the end."),
            0,
            1,
        ),
    ] = 0.4
    exploration_decay: Annotated[
        float,
        option(
            N_("Epsilon decay"),
            N_("Epsilon starts at 1, and is multiplied by this at each move."),
            0,
            1,
        ),
    ] = 0.9999
    replay: Annotated[
        int,
        option(
            N_("Replay buffer size"),
            N_("Experience replay: the most transitions that it remembers."),
            100,
            MAX_REPLAY,
        ),
    ] = 100_000
    warm_up: Annotated[
        int, option(N_("Warm-up"), N_("Moves that it plays before it learns."), 0, MAX_REPLAY)
    ] = 0
    batch: BatchSize = 128
    reuse: Annotated[
        float,
        option(
            N_("Replay ratio"),
            N_("Replay ratio: samples learned from for each move played."),
            0.1,
            1024,
        ),
    ] = 1.0
    target_period: Annotated[
        int,
        option(
            N_("Target network period"),
            N_("Target network: updates between copies of the weights to it."),
            1,
            10**6,
        ),
    ] = 20
    every_move: Annotated[
        bool,
        option(
            N_("All-action updates"), N_("Learns all moves of a position, not just the one played.")
        ),
    ] = True
    mirror: Annotated[
        bool,
        option(
            N_("Data augmentation"),
            N_("Data augmentation: rotates or mirrors each sample at random."),
        ),
    ] = True
    dueling: Annotated[
        bool,
        option(
            N_("Dueling head"),
            N_("Dueling head: Q is the position's value plus the move's advantage."),
        ),
    ] = True
    normalise: Annotated[
        bool,
        option(
            N_("Layer normalisation"),
            N_("Layer normalisation: keeps the hidden ReLU units from all dying."),
        ),
    ] = True
    convolutions: Annotated[
        int, option(N_("Convolutions"), N_("Layers of 3×3 filters."), 1, MAX_CONVOLUTIONS)
    ] = 2
    channels: Annotated[
        int,
        option(N_("Channels"), N_("Filters in a layer. The first has half."), 2, MAX_CHANNELS),
    ] = 64
    hidden: HiddenUnits = 256
    gpu: UseGpu = True
    threads: Annotated[
        int, thread_option(N_("Cores to use. 0 leaves one free; only 1 repeats exactly."))
    ] = 0

    def architecture(self, game: Game) -> Architecture:
        channels = (self.channels // 2, *[self.channels] * (self.convolutions - 1))
        return Architecture(game, channels, self.hidden, self.normalise)


CLASSIC = DqnSettings(
    episodes=20_000,
    opponent=SIMPLE,
    opening=4,
    learning_rate=5e-4,
    cooling=False,
    discount=0.99,
    exploration=0.1,
    exploration_decay=0.9999,
    replay=20_000,
    warm_up=2000,
    batch=128,
    reuse=128.0,
    target_period=500,
    every_move=False,
    mirror=False,
    dueling=False,
    normalise=False,
    convolutions=2,
    channels=64,
    hidden=256,
)
