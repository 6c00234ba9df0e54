"""A learning method from outside the package. Run as a module, it is the command line with it.

It learns one value a cell: the mean result of the games in which it played there.
"""

import sys
from typing import NamedTuple

import numpy as np

from othello_arena.cli.main import main
from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.games.encoding import legal_cells
from othello_arena.games.game import OTHELLO_GAMES, boards_of
from othello_arena.games.rules import CELLS
from othello_arena.learning.common.episodes import EpisodeCollector
from othello_arena.learning.common.settings import Epsilon, GameCount
from othello_arena.learning.common.transitions import TERMINAL
from othello_arena.learning.learner import Method, StepResult
from othello_arena.players.methods import register_method
from othello_arena.settings import Settings


class CellSettings(Settings, frozen=True):
    games: GameCount = 0
    epsilon: Epsilon = 0.5


class CellValues(NamedTuple):
    values: np.ndarray

    def tensors(self):
        return {"values": self.values}


def read_model(_game, tensors):
    return CellValues(validate_tensor(tensors, "values", np.float64, (CELLS,)))


class CellPlayer:
    unpredictable = False

    def __init__(self, game, model, _settings=None):
        self.game, self.model = game, model

    def choose(self, boards, rng, cancel):
        return np.where(legal_cells(self.game, boards), self.model.values, -np.inf).argmax(axis=1)


class CellLearner:
    def __init__(self, game, settings, _rng):
        self.game, self.settings = game, settings
        self.collector = EpisodeCollector(game, "random")
        self.totals, self.visits = np.zeros(CELLS), np.zeros(CELLS)

    def step(self, context):
        games = min(context.rounds_left, 100)
        starts = boards_of(self.game.start).repeat(games, axis=0)
        agent = CellPlayer(self.game, self.snapshot())
        played = self.collector.play(agent, self.settings.epsilon, starts, context)
        ends = np.flatnonzero(played.signs == TERMINAL)
        results = played.rewards[ends].repeat(np.diff(ends, prepend=-1))
        self.totals += np.bincount(played.moves, results, CELLS)
        self.visits += np.bincount(played.moves, minlength=CELLS)
        return StepResult(games, games, {})

    def snapshot(self):
        return CellValues(self.totals / np.maximum(self.visits, 1))

    def state(self):
        return {"totals": self.totals, "visits": self.visits}

    def restore(self, state):
        self.totals, self.visits = (
            validate_tensor(state, name, np.float64, (CELLS,)) for name in ("totals", "visits")
        )


METHOD = Method(
    name="cells",
    title="Cell values",
    description="Learns a value for each cell.",
    games=OTHELLO_GAMES,
    presets={"default": CellSettings()},
    rounds="games",
    charts=(),
    create=CellLearner,
    read_model=read_model,
    create_player=CellPlayer,
    player_description="Plays on its favourite cells.",
)

if __name__ == "__main__":
    register_method(METHOD)
    sys.exit(main(sys.argv[1:]))
