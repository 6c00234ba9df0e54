"""Epsilon-greedy episodes against any player, or in self-play, recorded as transitions."""

import numpy as np

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves
from othello_arena.learning.common.settings import SELF, SIMPLE
from othello_arena.learning.common.transitions import OWN_TURN, TERMINAL, Transitions
from othello_arena.learning.learner import StepContext
from othello_arena.players.kernel_player import KernelPlayer
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player
from othello_arena.players.registry import create_player
from othello_arena.storage.names import name_key

SIMPLE_OPPONENTS = {"othello": "count-stone", "connect": "rules:noise=0.15"}
AGENT, OPPONENT = 0, 1
"""The seats."""
MAX_EPISODES, MAX_EPISODES_WITH_SEARCH = 512, 8
"""In one step, which should stay short even if the opponent searches."""


class EpisodeCollector:
    """The agent's environment: a game, and the opponent that `spec` names."""

    def __init__(self, game: Game, spec: str) -> None:
        self._game, self._random, key = game, random_player(game), name_key(spec)
        spec = SIMPLE_OPPONENTS[game.family] if key == SIMPLE else spec
        self.opponent = None if key == SELF else create_player(spec, game)
        """None in self-play."""
        fast = self.opponent is None or isinstance(self.opponent, KernelPlayer)
        self.max_episodes = MAX_EPISODES if fast else MAX_EPISODES_WITH_SEARCH

    def play(
        self, agent: Player, epsilon: float, starts: Boards, context: StepContext
    ) -> Transitions:
        """Play one episode from each start, with the agent moving first in every other one.

        Returns the agent's transitions, grouped by game and side. s' is the same side's next turn,
        so the opponent's reply is part of the environment.
        """
        seats = ((context.rounds + np.arange(len(starts))) % 2).astype(np.int8)
        games, turns = GameBatch(self._game, starts.copy(), seats), []
        while (games.seats != FINISHED).any():
            context.cancel.check()
            if self.opponent is None:
                rows = np.flatnonzero(games.seats != FINISHED)
            else:
                games.ask(OPPONENT, self.opponent, context.rng, context.cancel)
                rows = games.waiting_for(AGENT)
            states = games.boards[rows]
            moves = self._epsilon_greedy(agent, epsilon, states, context)
            turns.append((2 * rows + games.seats[rows], states, moves))
            games.play(rows, moves)

        sides, states, moves = map(np.concatenate, zip(*turns, strict=True))
        order = sides.argsort(kind="stable")
        sides, states, moves = sides[order], states[order], moves[order]
        last = np.diff(sides, append=-1) != 0
        results = np.sign(games.scores[sides // 2]) * np.where(sides % 2 == AGENT, 1, -1)
        rewards, signs = np.where(last, results, 0), np.where(last, TERMINAL, OWN_TURN)
        next_states = np.roll(states, -1, axis=0)
        return Transitions(states, moves, rewards.astype("i1"), next_states, signs.astype("i1"))

    def _epsilon_greedy(
        self, agent: Player, epsilon: float, states: Boards, context: StepContext
    ) -> Moves:
        moves = self._random.choose(states, context.rng, context.cancel)
        greedy = context.rng.random(len(states)) >= epsilon
        if greedy.any():
            moves[greedy] = agent.choose(states[greedy], context.rng, context.cancel)
        return moves
