"""What a runner tells those who watch it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from othello_arena.learning.trace import Trace
from othello_arena.players.player import Player
from othello_arena.storage.model_file import ModelInfo


class Stage(Enum):
    PREPARING = auto()
    RUNNING = auto()
    PAUSED = auto()
    UNSAVED = auto()
    """Training is over but saving failed. The runner waits for `save` or `abandon`."""
    FINISHED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Progress:
    stage: Stage = Stage.PREPARING
    info: ModelInfo | None = None
    """Counters and curve, from the end of PREPARING on."""
    path: Path | None = None
    fraction: float = 0.0
    seconds: float = 0.0
    """Since this runner's first learning step, less pauses."""
    seconds_left: float = 0.0
    games_per_second: float = 0.0
    rating_share: float = 0.0
    """How much of that time went into rating, the picture and checkpoints."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    player: Player | None = None
    """The newest snapshot."""
    picture: Mapping[int, float] = field(default_factory=dict)
    """How much that snapshot likes each cell, from -1 to 1."""
    saves: int = 0
    """Checkpoints written. From the first on, the registry has the opponent."""
    problem: str | None = None
    """Why the run failed, or why the last checkpoint could not be written."""
    single_steps: int = 0
    trace: Trace = ()
    """Of the last single step."""

    def at(self, info: ModelInfo, first: ModelInfo, overhead: float) -> Progress:
        """With the figures of a run that has got from `first` to `info`."""
        seconds, rounds = info.seconds - first.seconds, info.rounds - first.rounds
        limits = []
        if info.planned_seconds:
            limits.append(info.planned_seconds - info.seconds)
        if info.planned_rounds:
            limits.append((info.planned_rounds - info.rounds) * seconds / max(rounds, 1))
        left = max(min(limits), 0.0)
        return replace(
            self,
            info=info,
            fraction=seconds and seconds / (seconds + left),
            seconds=seconds,
            seconds_left=left,
            games_per_second=seconds and (info.games - first.games) / seconds,
            rating_share=seconds and overhead / seconds,
        )
