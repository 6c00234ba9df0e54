"""The state of a run, as the runner publishes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from othello_arena.learning.trace import Trace
from othello_arena.learning.training.goal import MARGIN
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
    """The share of that time spent on rating, milestones, the heat map and checkpoints."""
    metrics: Mapping[str, float] = field(default_factory=dict)
    player: Player | None = None
    """The newest snapshot, and at the end the kept one."""
    heatmap: Mapping[int, float] = field(default_factory=dict)
    """That snapshot's preference for each cell, from -1 to 1."""
    saves: int = 0
    """Checkpoints written. From the first on, the registry has the opponent."""
    problem: str | None = None
    """Why the run failed, or why the last checkpoint could not be written."""
    error: BaseException | None = None
    """What made it fail."""
    paced: bool = False
    """Whether it is being held back, so that its climb can be watched."""
    notice: str | None = None
    """The learner's remark for the user, such as that the GPU cannot be used."""
    single_steps: int = 0
    trace: Trace = ()
    """Of the last single step."""

    def at(self, info: ModelInfo, first: ModelInfo, overhead: float) -> Progress:
        """Return a copy with the figures of a run that has gone from `first` to `info`."""
        seconds, rounds = info.seconds - first.seconds, info.rounds - first.rounds
        limits = []
        if info.planned_seconds:
            limits.append(info.planned_seconds - info.seconds)
        if info.planned_rounds:
            limits.append((info.planned_rounds - info.rounds) * seconds / max(rounds, 1))
        left = max(min(limits), 0.0)
        fraction = seconds and seconds / (seconds + left)
        if info.planned_rating is not None:
            climb = max(info.planned_rating + MARGIN - first.rating, 1)
            fraction = min(max(fraction, (info.rating - first.rating) / climb), 1.0)
        return replace(
            self,
            info=info,
            fraction=fraction,
            seconds=seconds,
            seconds_left=left,
            games_per_second=seconds and (info.games - first.games) / seconds,
            rating_share=seconds and overhead / seconds,
        )
