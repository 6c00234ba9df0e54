"""The `alphazero` method: a policy and value network, trained by its own tree search."""

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.encoding import encode
from othello_arena.games.game import ALL_GAMES, Game
from othello_arena.games.rules import Boards
from othello_arena.i18n import N_, _
from othello_arena.learning.alphazero.model import PolicyValueWeights
from othello_arena.learning.alphazero.player import AlphaZeroPlayer, PlayerSettings
from othello_arena.learning.alphazero.settings import AlphaZeroSettings
from othello_arena.learning.common.torch_loader import load_torch
from othello_arena.learning.learner import Learner, Method, MetricGroup, StepContext
from othello_arena.players.player import Player
from othello_arena.search.mcts.batched import BatchedMcts


def _create(game: Game, settings: AlphaZeroSettings, rng: np.random.Generator) -> Learner:
    load_torch(to_learn=True)
    from othello_arena.learning.alphazero.learner import AlphaZeroLearner

    return AlphaZeroLearner(game, settings, rng)


def _create_player(game: Game, model: PolicyValueWeights, settings: PlayerSettings) -> Player:
    load_torch()
    from othello_arena.learning.alphazero.network import NetworkEvaluator
    from othello_arena.learning.common.device import fastest_cpu

    return AlphaZeroPlayer(game, NetworkEvaluator(model, fastest_cpu()), settings)


def _compile_kernels(game: Game, context: StepContext) -> None:
    from othello_arena.learning.alphazero.samples import Samples
    from othello_arena.learning.alphazero.self_play import SelfPlay

    def uniform_network(boards: Boards) -> NDArray[np.float32]:
        return np.zeros((len(boards), len(game.cells) + 1), np.float32)

    SelfPlay(game, AlphaZeroSettings()).step(BatchedMcts(game, uniform_network, 1), 1, context)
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
    read_model=PolicyValueWeights.from_tensors,
    create_player=_create_player,
    player_description=N_("A neural network's hunches guide its search."),
    player_settings=PlayerSettings,
)
