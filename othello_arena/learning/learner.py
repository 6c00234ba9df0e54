"""What the runner needs from a way to learn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, cast

import numpy as np

from othello_arena.errors import UserError
from othello_arena.evaluation.evaluator import Model
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.learning.trace import Trace
from othello_arena.players.methods import METHODS, load_method
from othello_arena.players.player import Player
from othello_arena.settings import Settings
from othello_arena.storage.model_file import Tensors

type Metrics = dict[str, float]

MAX_ROUNDS = 10**12


class DivergedError(UserError):
    def __init__(self) -> None:
        super().__init__(
            _("Training diverged, so the last good model was kept. Try a lower learning rate.")
        )


class StepContext(NamedTuple):
    """Where the run stands as a step begins."""

    progress: float
    """From 0 to 1 over the whole run, for schedules."""
    rounds: int
    """Done so far."""
    rounds_left: int
    """The most that this step may do; at least one."""
    rng: np.random.Generator
    """The learner's only source of chance. The runner saves and restores it."""
    cancel: Cancel
    traced: bool = False
    """Asks for the smallest step, and for its trace if the method can give one."""


class StepResult(NamedTuple):
    rounds: int
    games: int
    metrics: Metrics
    trace: Trace = ()


class Learner(Protocol):
    def step(self, context: StepContext) -> StepResult:
        """Learns for some tens of milliseconds. How much it does never depends on the clock."""

    def snapshot(self) -> Model: ...

    def state(self) -> Tensors:
        """All that `restore` needs to go on as if there had been no break."""

    def restore(self, state: Tensors) -> None:
        """Raises ValueError if the state is not one that this learner could have saved."""


class MetricGroup(NamedTuple):
    """Metrics that share an axis: the label of each, by its key."""

    title: str
    lines: Mapping[str, str]
    explanation: str = ""


@dataclass(frozen=True)
class Method:
    """All text is untranslated, except what `caution` returns."""

    name: str
    title: str
    description: str
    games: tuple[str, ...]
    presets: Mapping[str, Settings]
    """`default` comes first."""
    rounds: str
    """The setting that limits a run by count, such as `games`. Zero is no limit."""
    charts: tuple[MetricGroup, ...]
    create: Callable[[Game, Any, np.random.Generator], Learner]
    """Takes the settings, and a generator for the first weights."""
    read_model: Callable[[Game, Tensors], Model]
    """Raises ValueError unless the tensors are safe to play with in that game."""
    create_player: Callable[[Game, Any, Any], Player]
    """Takes a model and `player_settings`."""
    player_description: str
    player_settings: type[Settings] = Settings
    caution: Callable[[Game], str | None] = field(default=lambda _game: None)
    """Why the method will disappoint in this game, if it will."""
    needs_torch: bool = False
    compile_kernels: Callable[[Game, StepContext], None] = field(default=lambda _game, _pace: None)
    """If it needs torch: runs each of its kernels once, without importing torch."""

    @property
    def settings(self) -> type[Settings]:
        return type(self.presets["default"])


def get_method(name: str) -> Method:
    return cast(Method, load_method(name))


def all_methods() -> list[Method]:
    return list(map(get_method, METHODS))
