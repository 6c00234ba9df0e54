"""The deep Q-network's settings and its entry among the methods. It does not import torch."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.jit.threads import MAX_THREADS
from othello_arena.learning.common.episodes import SELF, SIMPLE, OpponentSpec
from othello_arena.learning.common.settings import HiddenUnits, Opening, OptimiserRate, UseGpu
from othello_arena.learning.dqn.model import MAX_CHANNELS, MAX_CONVOLUTIONS
from othello_arena.learning.learner import MAX_ROUNDS
from othello_arena.settings import Settings, option

MAX_REPLAY = 5_000_000


class DqnSettings(Settings, frozen=True):
    episodes: Annotated[
        int,
        option(N_("Episodes"), N_("Stop after this many games. 0 is no limit."), 0, MAX_ROUNDS),
    ] = 0
    opponent: OpponentSpec = SELF
    opening: Opening = 4
    learning_rate: OptimiserRate = 0.002
    cooling: Annotated[
        bool, option(N_("Cooling"), N_("Lowers the learning rate toward the end of the run."))
    ] = True
    discount: Annotated[
        float,
        option(N_("Discount"), N_("Gamma: what a reward is worth one turn earlier."), 0, 1),
    ] = 0.97
    exploration: Annotated[
        float,
        option(N_("Exploration"), N_("How often it tries a random move in the end."), 0, 1),
    ] = 0.4
    exploration_decay: Annotated[
        float,
        option(
            N_("Exploration decay"), N_("Exploration falls from 1 by this factor a move."), 0, 1
        ),
    ] = 0.9999
    replay: Annotated[
        int, option(N_("Replay"), N_("How many moves it remembers."), 100, MAX_REPLAY)
    ] = 100_000
    warm_up: Annotated[
        int, option(N_("Warm-up"), N_("Moves that it plays before it learns."), 0, MAX_REPLAY)
    ] = 0
    batch: Annotated[int, option(N_("Batch"), N_("Remembered moves in one update."), 1, 4096)] = 128
    reuse: Annotated[
        float, option(N_("Reuse"), N_("Moves replayed for each move played."), 0.1, 1024)
    ] = 1.0
    target_period: Annotated[
        int,
        option(N_("Target period"), N_("Updates between copies to the target network."), 1, 10**6),
    ] = 20
    every_move: Annotated[
        bool,
        option(N_("Every move"), N_("Learns all moves of a position, not just the one played.")),
    ] = True
    mirror: Annotated[
        bool, option(N_("Mirror"), N_("Replays positions turned or mirrored at random."))
    ] = True
    dueling: Annotated[
        bool, option(N_("Dueling"), N_("Learns a value for the position that all its moves share."))
    ] = True
    normalise: Annotated[
        bool, option(N_("Normalise"), N_("Keeps the hidden units from all falling silent."))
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
        int,
        option(
            N_("Threads"),
            N_("Cores to use. 0 leaves one free; only 1 repeats exactly."),
            0,
            MAX_THREADS,
        ),
    ] = 0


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
