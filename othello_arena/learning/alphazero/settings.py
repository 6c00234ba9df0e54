"""AlphaZero's settings and its entry among the methods. It does not import torch."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.encoding import encode
from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.games.rules import Boards
from othello_arena.i18n import N_, _
from othello_arena.learning.alphazero.model import MAX_BLOCKS
from othello_arena.learning.alphazero.samples import Samples
from othello_arena.learning.common.settings import (
    GameCount,
    HiddenUnits,
    Lambda,
    Opening,
    OptimiserRate,
    UseGpu,
    thread_option,
)
from othello_arena.learning.common.torch_loader import load_torch
from othello_arena.learning.dqn.model import MAX_CHANNELS
from othello_arena.learning.learner import Learner, Method, MetricGroup, StepContext
from othello_arena.search.mcts.batched import BatchedMcts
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


def _create(game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> Learner:
    load_torch(to_learn=True)
    from othello_arena.learning.alphazero.learner import AlphaZeroLearner

    return AlphaZeroLearner(game, settings, rng)


def _compile_kernels(game: Game, context: StepContext) -> None:
    from othello_arena.learning.alphazero.self_play import SelfPlay  # it imports the settings above

    def blank_network(boards: Boards) -> NDArray[np.float32]:
        return np.zeros((len(boards), len(game.cells) + 1), np.float32)

    SelfPlay(game, AlphaZeroSettings()).turn(BatchedMcts(game, blank_network, 1), 1, context)
    encode(game, Samples.zeros(1).augmented(game, context.rng).boards)


def _caution(game: Game) -> str | None:
    if game.id != "othello":
        return None
    return _(
        "On this board AlphaZero needs many minutes to play well. It is quicker to watch on 6×6 "
        "or in Connect Four."
    )


METHOD = Method(
    name="alphazero",
    title=N_("AlphaZero"),
    description=N_(
        "A neural network guides a search in games against itself, and learns to foresee what "
        "the search finds."
    ),
    games=ALL_GAMES,
    presets={"default": AlphaZeroSettings()},
    rounds="games",
    charts=(
        MetricGroup(
            N_("Policy loss"),
            {"policy_loss": N_("Policy loss")},
            N_("How far its hunches miss the search."),
        ),
        MetricGroup(
            N_("Value loss"),
            {"value_loss": N_("Value loss")},
            N_("How far it misjudges who is winning."),
        ),
    ),
    create=_create,
    caution=_caution,
    needs_torch=True,
    compile_kernels=_compile_kernels,
)
