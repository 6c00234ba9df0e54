"""The `genetic` method: a genetic algorithm over the weights of a small network."""

import numpy as np

from othello_arena.games.game import OTHELLO_GAMES, Game
from othello_arena.i18n import N_
from othello_arena.learning.genetic.model import FeatureNet
from othello_arena.learning.genetic.settings import CLASSIC, GeneticSettings
from othello_arena.learning.learner import Learner, Method, MetricGroup
from othello_arena.players.alphabeta_player import AlphaBetaPlayer, SearchLimits, SearchSettings
from othello_arena.players.player import Player


def _create(game: Game, settings: GeneticSettings, rng: np.random.Generator) -> Learner:
    from othello_arena.learning.genetic.learner import GeneticLearner

    return GeneticLearner(game, settings, rng)


def _create_player(game: Game, model: FeatureNet, settings: SearchSettings) -> Player:
    return AlphaBetaPlayer(game, model, settings.limits(SearchLimits(depth=1, eval_noise=0.1)))


METHOD = Method(
    name="genetic",
    title=N_("Evolved network"),
    description=N_(
        "A genetic algorithm breeds small networks. The ones that win survive, have children and "
        "mutate."
    ),
    games=OTHELLO_GAMES,
    presets={"default": GeneticSettings(), "classic": CLASSIC},
    rounds="generations",
    charts=(
        MetricGroup(
            N_("Fitness"),
            {"best": N_("Best"), "mean": N_("Mean")},
            N_("Points a game: 3 for a win and 1 for a draw."),
        ),
    ),
    create=_create,
    read_model=FeatureNet.from_tensors,
    create_player=_create_player,
    player_description=N_("A tiny network, bred over generations, judges each move."),
    player_settings=SearchSettings,
)
