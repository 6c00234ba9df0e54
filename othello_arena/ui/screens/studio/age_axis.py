"""The horizontal axis of a run's charts."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from othello_arena.i18n import ngettext
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui import wording
from othello_arena.ui.kit.chart import number

FIRST_HORIZON = 15.0
"""Seconds."""
WORDED_GAMES = 10
"""A tick beyond this has room only for its number."""


class Aged(Protocol):
    @property
    def seconds(self) -> float: ...

    @property
    def games(self) -> int: ...


class AgeAxis(NamedTuple):
    """Seconds, or log10(1 + games) for a model whose climb is over in a moment."""

    by_games: bool
    end: float

    @classmethod
    def of(cls, info: ModelInfo, running: bool = False) -> AgeAxis:
        """While a run goes on the axis grows in steps, ahead of it."""
        if info.infancy:
            reached = math.log10(1 + info.games)
            return cls(True, max(math.floor(reached) + 1, 2) + 0.01 if running else reached)
        horizon = FIRST_HORIZON
        while horizon < info.seconds:
            horizon *= 2
        return cls(
            False, min(horizon, info.planned_seconds or horizon) if running else info.seconds
        )

    def place(self, age: Aged) -> float:
        return math.log10(1 + age.games) if self.by_games else age.seconds

    def label(self, x: float) -> str:
        if not self.by_games:
            return wording.duration(x)
        games = round(10**x - 1)
        return number(games) if games > WORDED_GAMES else count_of_games(games)

    @property
    def ticks(self) -> Sequence[float] | None:
        powers = (math.log10(1 + 10**power) for power in range(1, math.floor(self.end) + 1))
        return [0, *([x for x in powers if x <= self.end] or [self.end])] if self.by_games else None


def count_of_games(games: int) -> str:
    return ngettext("{count} game", "{count} games", games).format(count=wording.count(games))
