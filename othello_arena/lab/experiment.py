"""An experiment: every combination of some settings' values, each trained from several seeds."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.learning.learner import Method
from othello_arena.learning.training.config import RunConfig
from othello_arena.settings import Field, fields

MAX_VARIANTS, MAX_SEEDS = 64, 100
DEFAULT_SEEDS, DEFAULT_FIRST_SEED = 3, 1
PRESET = Field("preset", N_("Preset"), N_("A whole set of settings."), str, None, None, None, ())
"""It can be varied as a setting is."""

type Value = str | float


class Variant(NamedTuple):
    """One combination of the varied settings' values."""

    values: tuple[Value, ...]
    changes: Mapping[str, object]
    preset: str | None


class Trial(NamedTuple):
    """One run of an experiment."""

    variant: int
    seed: int


@dataclass(frozen=True)
class Experiment:
    """Raises UserError if any of its runs would have an invalid setting; reads no model file."""

    method: Method
    game: Game
    varied: Mapping[str, str]
    """By each setting's name, its values as they were typed, separated by commas."""
    seconds: float | None = None
    preset: str | None = None
    changes: Mapping[str, object] = field(default_factory=dict)
    seeds: int = DEFAULT_SEEDS
    first_seed: int = DEFAULT_FIRST_SEED
    test_games: int | None = None
    """Games against Random at each point. None chooses by how fast the method plays."""
    rating: float | None = None
    """A run ends sooner if it passes this."""

    def __post_init__(self) -> None:
        seen = set()
        for variant in self.variants:
            if variant.values in seen:
                raise UserError(_("{values} is there twice.").format(values=self.label(variant)))
            seen.add(variant.values)

    @cached_property
    def fields(self) -> list[Field]:
        """The varied settings."""
        known = {one.name: one for one in variable_fields(self.method)}
        for name in self.varied:
            if name in (self.method.rounds, "seconds"):
                refusal = _("'{name}' cannot be varied: each curve shows all the shorter runs.")
                raise UserError(refusal.format(name=flag(name)))
            if name not in known:
                raise UserError(
                    _("There is no setting '{name}'. Settings here: {known}.").format(
                        name=flag(name), known=", ".join(map(flag, known))
                    )
                )
            if name in self.changes or (known[name] is PRESET and self.preset):
                raise UserError(_("'{name}' is both set and varied.").format(name=flag(name)))
        return [known[name] for name in self.varied]

    @cached_property
    def variants(self) -> list[Variant]:
        choices = [_split(one, self.varied[one.name]) for one in self.fields]
        if (count := math.prod(map(len, choices))) > MAX_VARIANTS:
            refusal = _("That makes {count} combinations, and the limit is {limit}.")
            raise UserError(refusal.format(count=count, limit=MAX_VARIANTS))
        return [
            self._variant(dict(zip(self.varied, one, strict=True))) for one in product(*choices)
        ]

    @property
    def trials(self) -> list[Trial]:
        """Seed by seed, so that every variant has a curve early."""
        seeds = range(self.first_seed, self.first_seed + self.seeds)
        return [Trial(variant, seed) for seed in seeds for variant in range(len(self.variants))]

    def config(self, trial: Trial) -> RunConfig:
        variant = self.variants[trial.variant]
        return self._config(variant.preset, variant.changes, trial.seed)

    def label(self, variant: Variant) -> str:
        """Name a variant as the command line does: `learning-rate=0.3`."""
        pairs = zip(self.varied, variant.values, strict=True)
        return ", ".join(f"{flag(name)}={as_text(value)}" for name, value in pairs) or (
            self.method.name
        )

    def _variant(self, typed: dict[str, str]) -> Variant:
        changes = {**self.changes, **typed}
        preset = changes.pop(PRESET.name, self.preset)
        preset = None if preset is None else str(preset)
        if hasattr(self.method.presets["default"], "threads"):
            changes.setdefault("threads", 1)  # only then does a run repeat exactly
        settings = self._config(preset, changes, self.first_seed).settings()
        values = tuple(_plain(getattr(settings, name, preset)) for name in typed)
        return Variant(values, changes, preset)

    def _config(self, preset: str | None, changes: Mapping[str, object], seed: int) -> RunConfig:
        run = self.method, self.game, self.method.name, self.seconds, preset, changes, seed
        return RunConfig(*run, rating=self.rating, keep=False)


def variable_fields(method: Method) -> list[Field]:
    """List what an experiment may vary."""
    own = [one for one in fields(method.settings) if one.name != method.rounds]
    return [*own, PRESET] if len(method.presets) > 1 else own


def count_field(method: Method) -> Field:
    """Return the setting that limits a run by count."""
    return next(one for one in fields(method.settings) if one.name == method.rounds)


def flag(name: str) -> str:
    return name.replace("_", "-")


def as_text(value: object) -> str:
    """Write a setting's value as a user would type it."""
    plain = _plain(value)
    return str(plain).removesuffix(".0") if isinstance(plain, float) else str(plain)


def _plain(value: object) -> Value:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, int | float) else str(value)


def _split(setting: Field, typed: str) -> list[str]:
    values: list[str] = []
    for piece in map(str.strip, re.split("[,、，]", typed)):
        if values and ":" in values[-1] and "=" in piece and ":" not in piece:
            values[-1] += f",{piece}"  # a player's next setting, as in engine:depth=2,exact=4
        else:
            values.append(piece)
    if not all(values):
        refusal = _("'{name}' needs values with commas between them, not '{value}'.")
        raise UserError(refusal.format(name=flag(setting.name), value=typed))
    return values
