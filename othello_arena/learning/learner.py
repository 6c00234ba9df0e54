"""The contract between a learning method and the runner.

A method counts its training in rounds: games, episodes or generations. The runner calls
`Learner.step` until the run's rounds or seconds are spent, and rates and saves between steps.
"""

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
MAX_CHARTS = 3


class DivergedError(UserError):
    def __init__(self) -> None:
        super().__init__(
            _("Training diverged, so the last good model was kept. Try a lower learning rate.")
        )


class StepContext(NamedTuple):
    """The state of the run as a step begins."""

    progress: float
    """The share of the run that is done, from 0 to 1, for schedules."""
    rounds: int
    """The rounds done so far."""
    rounds_left: int
    """The most rounds that this step may do; at least one."""
    rng: np.random.Generator
    """The learner's only source of randomness. The runner saves and restores it."""
    cancel: Cancel
    traced: bool = False
    """Whether slow motion wants the smallest step, and its trace if the method has one."""


class StepResult(NamedTuple):
    """The rounds and games that one step completed, and its measurements."""

    rounds: int
    games: int
    metrics: Metrics
    trace: Trace = ()
    notice: str | None = None
    """A translated remark for the user, such as a fallback. Every step repeats it."""


class Learner(Protocol):
    def step(self, context: StepContext) -> StepResult:
        """Train for some tens of milliseconds. The amount of work never depends on the clock."""

    def snapshot(self) -> Model:
        """Return the model as it is now. Later steps must not change it."""

    def state(self) -> Tensors:
        """Return all that `restore` needs to continue as if the run had not stopped."""

    def restore(self, state: Tensors) -> None:
        """Load a checkpoint. Raises ValueError if it is damaged or does not fit the settings."""


class MetricGroup(NamedTuple):
    """One chart: metrics that share an axis."""

    title: str
    lines: Mapping[str, str]
    """Each line's label, by its key in `StepResult.metrics`."""
    explanation: str = ""


@dataclass(frozen=True, kw_only=True)
class Method:
    """How to train, load and play one kind of model. Its text is translated when it is shown."""

    name: str
    """Its name on the command line and in model files."""
    title: str
    description: str
    games: tuple[str, ...]
    """The ids of the games that it can learn."""
    presets: Mapping[str, Settings]
    """Named sets of settings. The first is `default`."""
    rounds: str
    """The setting that limits a run by count, such as `games`. Zero is no limit."""
    charts: tuple[MetricGroup, ...]
    create: Callable[[Game, Any, np.random.Generator], Learner]
    """Makes a learner from the settings and a generator for the initial weights."""
    extras: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Further keywords of `create`, such as `reward`, each with the defaults that it changes."""
    read_model: Callable[[Game, Tensors], Model]
    """Inverts `Model.tensors`. Raises ValueError unless the model is safe to play in that game."""
    create_player: Callable[[Game, Any, Any], Player]
    """Makes a player from a model and an instance of `player_settings`."""
    player_description: str
    player_settings: type[Settings] = Settings
    first_run_only: tuple[str, ...] = ()
    """The settings that a resumed run does not inherit."""
    infancy: int = 0
    """Rounds at the start in which it changes so fast that the runner rates it every few."""
    caution: Callable[[Game], str | None] = lambda _game: None
    """Returns a translated warning if the method learns that game poorly."""
    needs_torch: bool = False
    """Whether precompilation must call `compile_kernels` in place of training a step."""
    compile_kernels: Callable[[Game, StepContext], None] = lambda _game, _context: None
    """Runs each of the method's kernels once, without importing torch."""
    add_again: Callable[[], Method] | None = None
    """For a method that a script added: a picklable call that adds it in another process."""
    version: str = ""
    """For such a method, a hash of its source code."""

    @property
    def settings(self) -> type[Settings]:
        return type(self.presets["default"])

    @property
    def added(self) -> bool:
        return self.add_again is not None

    def charts_for(self, metrics: Mapping[str, float]) -> tuple[MetricGroup, ...]:
        """An added method declares no charts, and gets one for each of its first measures."""
        if not self.added:
            return self.charts
        titles = {key: (key[:1].upper() + key[1:]).replace("_", " ") for key in metrics}
        return tuple(MetricGroup(title, {key: title}) for key, title in titles.items())[:MAX_CHARTS]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it as a reference, for worker processes."""
        return (self.add_again, ()) if self.add_again else (get_method, (self.name,))


def get_method(name: str) -> Method:
    return cast(Method, load_method(name))


def all_methods() -> list[Method]:
    return list(map(get_method, METHODS))
