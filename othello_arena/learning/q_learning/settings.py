"""The settings of Q-learning."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.learning.common.settings import (
    Discount,
    Epsilon,
    GameCount,
    OpponentSpec,
    thread_option,
)
from othello_arena.learning.learner import MAX_ROUNDS
from othello_arena.settings import Settings, option


class QSettings(Settings, frozen=True):
    games: GameCount = 0
    opponent: OpponentSpec = "random"
    learning_rate: Annotated[
        float,
        option(
            N_("Minimum learning rate"),
            N_("Alpha's floor while it decays. Without decay, alpha is always this."),
            0,
            1,
        ),
    ] = 0.001
    settling: Annotated[
        bool,
        option(
            N_("Learning rate decay"),
            N_("Alpha starts at 1 for each Q, and falls with its visits to the minimum."),
        ),
    ] = True
    discount: Discount = 0.999
    initial_q: Annotated[
        float,
        option(
            N_("Initial Q"),
            N_("The Q of a move never tried. A high one encourages exploration."),
            -1,
            1,
        ),
    ] = 0.0
    exploration: Epsilon = 0.2
    exploration_span: Annotated[
        int,
        option(
            N_("Epsilon decay span"),
            N_("Moves until epsilon falls to a half, then a third, and so on. 0 is never."),
            0,
            MAX_ROUNDS,
        ),
    ] = 0
    backward: Annotated[
        bool, option(N_("Backward updates"), N_("Learns from a game's last move to its first."))
    ] = True
    merge: Annotated[
        bool,
        option(
            N_("Afterstates"),
            N_("Afterstates: moves to the same or a symmetric position share a Q."),
        ),
    ] = True
    memory: Annotated[
        int,
        option(N_("Memory"), N_("Megabytes for the table and its copies."), 1, 65_536),
    ] = 512
    threads: Annotated[int, thread_option(N_("A table is always learned on one core."))] = 1


CLASSIC = QSettings(
    games=100_000,
    learning_rate=0.3,
    settling=False,
    discount=0.9,
    initial_q=1.0,
    exploration_span=10_000,
    backward=False,
    merge=False,
)
