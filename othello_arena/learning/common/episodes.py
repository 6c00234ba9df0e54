"""Epsilon-greedy episodes against any player, or in self-play, recorded as transitions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import _
from othello_arena.learning.common.settings import SELF, SIMPLE
from othello_arena.learning.common.transitions import OWN_TURN, TERMINAL, Transitions
from othello_arena.learning.learner import StepContext
from othello_arena.players.kernel_player import KernelPlayer
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player
from othello_arena.players.registry import create_player
from othello_arena.storage.model_file import Tensors
from othello_arena.storage.names import name_key

SIMPLE_OPPONENTS = {"othello": "count-stone", "connect": "rules:noise=0.15"}
AGENT, OPPONENT = 0, 1
"""The seats."""
MAX_EPISODES, MAX_EPISODES_WITH_SEARCH = 512, 8
"""In one step, which should stay short even if the opponent searches."""
MAX_REWARD = 10_000
OWN_REWARD = "own_reward"
"""The tensor that marks the checkpoint of a run with a user's rewards."""

type Rewards = Callable[[Boards, Moves, Boards], NDArray[np.float32]]
"""A user's r for each (s, a, s'). The agent is `me` in every s', even a final one."""


def opponent_spec(game: Game, spec: str) -> str | None:
    """Return the player that an `opponent` setting means, or None for self-play."""
    return {SELF: None, SIMPLE: SIMPLE_OPPONENTS[game.family]}.get(name_key(spec), spec)


class EpisodeCollector:
    """The agent's environment: a game, and the opponent that `spec` names."""

    def __init__(self, game: Game, spec: str, reward: Rewards | None = None) -> None:
        self._game, self._random, self.reward = game, random_player(game), reward
        player = opponent_spec(game, spec)
        self.opponent = None if player is None else create_player(player, game)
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
        last_mover = seats.copy()
        while (games.seats != FINISHED).any():
            context.cancel.check()
            if self.opponent is None:
                rows = np.flatnonzero(games.seats != FINISHED)
            else:
                last_mover[games.waiting_for(OPPONENT)] = OPPONENT
                games.ask(OPPONENT, self.opponent, context.rng, context.cancel)
                rows = games.waiting_for(AGENT)
            states = games.boards[rows]
            moves = self._epsilon_greedy(agent, epsilon, states, context)
            turns.append((2 * rows + games.seats[rows], states, moves))
            last_mover[rows] = games.seats[rows]
            games.play(rows, moves)

        sides, states, moves = map(np.concatenate, zip(*turns, strict=True))
        order = sides.argsort(kind="stable")
        sides, states, moves = sides[order], states[order], moves[order]
        last = np.diff(sides, append=-1) != 0
        results = np.sign(games.scores[sides // 2]) * np.where(sides % 2 == AGENT, 1, -1)
        rewards, signs = np.where(last, results, 0), np.where(last, TERMINAL, OWN_TURN)
        next_states = np.roll(states, -1, axis=0)
        rewards = rewards.astype("i1")
        if self.reward:
            ended, seat = divmod(sides[last], 2)
            finals = games.boards[ended]  # as the side that did not move last sees them
            next_states[last] = np.where(
                (last_mover[ended] == seat)[:, None], finals[:, ::-1], finals
            )
            rewards = self.reward(states, moves, next_states)
        return Transitions(states, moves, rewards, next_states, signs.astype("i1"))

    def state(self) -> Tensors:
        return {OWN_REWARD: np.ones(1, np.uint8)} if self.reward else {}

    def restore(self, state: Tensors) -> None:
        """A function is never stored, so a run that had one must be given it again."""
        if OWN_REWARD in state and not self.reward:
            raise ValueError(
                _("only api.train can resume it, given the same {name}=").format(name="reward")
            )
        if self.reward and OWN_REWARD not in state:
            raise ValueError(_("'{name}' cannot change").format(name="reward"))

    def _epsilon_greedy(
        self, agent: Player, epsilon: float, states: Boards, context: StepContext
    ) -> Moves:
        moves = self._random.choose(states, context.rng, context.cancel)
        greedy = context.rng.random(len(states)) >= epsilon
        if greedy.any():
            moves[greedy] = agent.choose(states[greedy], context.rng, context.cancel)
        return moves
