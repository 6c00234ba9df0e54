"""The settings of pattern learning."""

from typing import Annotated

from othello_arena.i18n import N_
from othello_arena.learning.common.settings import GameCount, Lambda, thread_option
from othello_arena.settings import Settings, option


class PatternSettings(Settings, frozen=True):
    games: GameCount = 0
    learning_rate: Annotated[
        float,
        option(N_("Learning rate"), N_("How far one mistake moves a weight at first."), 0, 1),
    ] = 0.025
    trace: Lambda = 0.6
    exploration: Annotated[
        float, option(N_("Exploration"), N_("How often it tries a random move."), 0, 1)
    ] = 0.1
    depth: Annotated[
        int, option(N_("Depth"), N_("The most plies that it looks ahead while it practises."), 1, 8)
    ] = 3
    exact: Annotated[
        int, option(N_("Exact"), N_("Empty cells from which it solves the game."), 0, 16)
    ] = 8
    threads: Annotated[
        int, thread_option(N_("Cores to use. 0 is all; only 1 repeats exactly."))
    ] = 0
