"""Records one transition of a real gradient step, for slow motion."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from othello_arena.games.game import Move, Position, positions_of
from othello_arena.games.rules import Boards
from othello_arena.learning.common.columns import take
from othello_arena.learning.common.transitions import OWN_TURN, TERMINAL, Transitions
from othello_arena.learning.dqn.network import QValues
from othello_arena.learning.trace import DqnUpdate, Minibatch


def traced_update(
    batch: Transitions,
    targets: NDArray[np.float32],
    minibatch: Minibatch,
    networks: tuple[QValues, QValues],
    update: Callable[[], float],
) -> tuple[DqnUpdate, float]:
    """Call `update` between two readings of the online network. Also returns its loss."""
    online, target = networks
    errors = targets - online.legal_q(batch.states)[np.arange(len(targets)), batch.moves]
    # The largest errors are at games' ends, so every other update shows one from within a game.
    wanted = (batch.signs == TERMINAL) == (minibatch.update % 2 == 0)
    row = int(np.lexsort((np.abs(errors), wanted))[-1])
    shown = take(batch, slice(row, row + 1))
    (position,), sign = positions_of(shown.states), int(shown.signs[0])
    next_position, next_values = None, {}
    if sign != TERMINAL:
        me, opp = shown.next_states[0].tolist()
        next_position = Position(
            me, opp, position.side if sign == OWN_TURN else position.side.other
        )
        next_values = _values(target, shown.next_states)
    before, loss = _values(online, shown.states), update()
    return DqnUpdate(
        minibatch=minibatch,
        position=position,
        move=int(shown.moves[0]),
        reward=float(shown.rewards[0]),
        next_position=next_position,
        next_values=next_values,
        sign=sign,
        target=float(targets[row]),
        before=before,
        after=_values(online, shown.states),
    ), loss


def _values(network: QValues, board: Boards) -> dict[Move, float]:
    q = network.legal_q(board)[0]
    return {cell: float(q[cell]) for cell in np.flatnonzero(np.isfinite(q)).tolist()}
