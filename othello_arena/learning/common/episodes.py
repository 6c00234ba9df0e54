"""Practice games against any player, or against oneself, recorded as transitions."""

from typing import Annotated

import numpy as np

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards, Moves
from othello_arena.i18n import N_
from othello_arena.learning.common.transitions import OWN_TURN, TERMINAL, Transitions
from othello_arena.learning.learner import StepContext
from othello_arena.players.kernel_player import KernelPlayer
from othello_arena.players.player import Player
from othello_arena.players.random_player import random_player
from othello_arena.players.registry import KEYWORDS, create_player
from othello_arena.settings import option
from othello_arena.storage.model_store import name_key

SELF, SIMPLE = KEYWORDS
SIMPLE_OPPONENTS = {"othello": "count-stone", "connect": "rules:noise=0.15"}
LEARNER, OPPONENT = 0, 1
QUICK_GAMES, SLOW_GAMES = 512, 8

type OpponentSpec = Annotated[
    str,
    option(
        N_("Opponent"),
        N_("Whom it practises against: self, simple, or any player, such as random."),
    ),
]


class EpisodeCollector:
    def __init__(self, game: Game, spec: str) -> None:
        self._game, self._random, key = game, random_player(game), name_key(spec)
        spec = SIMPLE_OPPONENTS[game.family] if key == SIMPLE else spec
        self.opponent = None if key == SELF else create_player(spec, game)
        quick = self.opponent is None or isinstance(self.opponent, KernelPlayer)
        self.most_games = QUICK_GAMES if quick else SLOW_GAMES
        """For one step, which should stay short even if the opponent thinks."""

    def play(
        self, learner: Player, epsilon: float, starts: Boards, context: StepContext
    ) -> Transitions:
        """Plays a game from each start, moving first in every other one.

        Returns the learner's moves, game by game. Each one's next state is the same colour's next
        turn, so the opponent's reply is just part of what the world does.
        """
        seats = ((context.rounds + np.arange(len(starts))) % 2).astype(np.int8)
        games, turns = GameBatch(self._game, starts.copy(), seats), []
        while (games.seats != FINISHED).any():
            context.cancel.check()
            if self.opponent is None:
                rows = np.flatnonzero(games.seats != FINISHED)
            else:
                games.ask(OPPONENT, self.opponent, context.rng, context.cancel)
                rows = games.waiting_for(LEARNER)
            states = games.boards[rows]
            moves = self._epsilon_greedy(learner, epsilon, states, context)
            turns.append((2 * rows + games.seats[rows], states, moves))
            games.play(rows, moves)

        sides, states, moves = map(np.concatenate, zip(*turns, strict=True))
        order = sides.argsort(kind="stable")
        sides, states, moves = sides[order], states[order], moves[order]
        last = np.diff(sides, append=-1) != 0
        results = np.sign(games.scores[sides // 2]) * np.where(sides % 2 == LEARNER, 1, -1)
        rewards, signs = np.where(last, results, 0), np.where(last, TERMINAL, OWN_TURN)
        next_states = np.roll(states, -1, axis=0)
        return Transitions(states, moves, rewards.astype("i1"), next_states, signs.astype("i1"))

    def _epsilon_greedy(
        self, learner: Player, epsilon: float, states: Boards, context: StepContext
    ) -> Moves:
        moves = self._random.choose(states, context.rng, context.cancel)
        greedy = context.rng.random(len(states)) >= epsilon
        if greedy.any():
            moves[greedy] = learner.choose(states[greedy], context.rng, context.cancel)
        return moves
