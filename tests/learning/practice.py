"""Drives a learner without the runner."""

import numpy as np

from othello_arena.arena.match import play_match
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.learner import StepContext, get_method
from othello_arena.players.registry import create_player
from othello_arena.players.trained import player_of
from othello_arena.settings import changed


class Practice:
    def __init__(self, method, game, preset="default", **changes):
        self.method, self.game, self.rng = method, GAMES[game], np.random.default_rng(1)
        settings = changed(get_method(method).presets[preset], {"threads": 1} | changes)
        self.learner = get_method(method).create(self.game, settings, self.rng)
        self.rounds = 0

    def run(self, rounds):
        end = self.rounds + rounds
        while self.rounds < end:
            context = StepContext(
                self.rounds / end, self.rounds, end - self.rounds, self.rng, Cancel()
            )
            self.step = self.learner.step(context)
            self.rounds += self.step.rounds
        assert self.rounds == end
        return self

    def player(self):
        return player_of(self.game, self.method, self.learner.snapshot())

    def wins_against(self, opponent, games):
        players = self.player(), opponent
        return play_match(self.game, players, games, self.rng, Cancel()).wins / games

    def wins_against_random(self, games):
        return self.wins_against(create_player("random", self.game), games)
