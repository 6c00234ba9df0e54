"""Makes an episode's Q-learning updates one at a time, and records each for slow motion."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from othello_arena.games.game import Position, Side
from othello_arena.learning.common.columns import take
from othello_arena.learning.common.transitions import TERMINAL, Transitions
from othello_arena.learning.learner import StepContext
from othello_arena.learning.q_learning.model import WIN_POINTS
from othello_arena.learning.q_learning.player import QTablePlayer
from othello_arena.learning.q_learning.settings import QSettings
from othello_arena.learning.trace import QUpdate


class UpdateTerms(NamedTuple):
    """The numbers of one update, as in `QUpdate`."""

    best_next: float
    target: float
    alpha: float
    before: float
    after: float


def traced_updates(
    episode: Transitions,
    update: Callable[[Transitions], UpdateTerms],
    agent: QTablePlayer,
    settings: QSettings,
    context: StepContext,
) -> Iterator[QUpdate]:
    """Call `update` with each transition in training order. `agent` reads the same table."""
    rows = range(len(episode.moves))
    for row in reversed(rows) if settings.backward else rows:
        # In self-play, all of one side's transitions come before the other's.
        side = Side((context.rounds + int((episode.signs[:row] == TERMINAL).sum())) % 2)
        transition = take(episode, slice(row, row + 1))
        state, move, reward, next_state, sign = (column[0].tolist() for column in transition)
        q = agent.score_moves(transition.states, context.cancel)[0] / WIN_POINTS
        yield QUpdate(
            position=Position(state[0], state[1], side),
            move=move,
            values={cell: float(q[cell]) for cell in np.flatnonzero(np.isfinite(q)).tolist()},
            reward=reward,
            next_position=None
            if sign == TERMINAL
            else Position(next_state[0], next_state[1], side),
            gamma=settings.discount,
            **update(transition)._asdict(),
        )
