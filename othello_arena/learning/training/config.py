"""The configuration of a training run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.learning.learner import Method
from othello_arena.players.registry import is_reserved
from othello_arena.settings import Settings, changed
from othello_arena.storage.ids import Id
from othello_arena.storage.names import checked_name

DEFAULT_SECONDS = 60.0
MAX_SECONDS = 30 * 86_400
MAX_RATING = 10_000


@dataclass(frozen=True)
class RunConfig:
    """What to train, and for how long. Raises UserError if invalid; reads no model file.

    A run ends after `seconds` or after the method's count, whichever comes first. With neither,
    it finishes an interrupted run or takes a minute. It ends sooner if it passes `rating`.
    """

    method: Method
    game: Game
    name: str
    seconds: float | None = None
    preset: str | None = None
    """None is the default preset, or on resuming the settings that the run had."""
    changes: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None
    resume: bool = False
    paused: bool = False
    """Whether it waits before its first step, for someone to watch it in slow motion."""
    id: Id | None = None
    """Of the model to make or resume. None makes a new id, or finds the model by its name."""
    rating: float | None = None
    paced: bool = False
    """Whether it lingers at each rating of its infancy, for someone to watch the climb."""
    keep: bool = True
    """If not, it reads and writes no file, and has no snapshots, milestones or heat map."""

    def __post_init__(self) -> None:
        method = self.method
        if self.game.id not in method.games:
            raise UserError(
                _("'{name}' does not play {game}; it plays {games}.").format(
                    name=method.name, game=self.game.id, games=", ".join(method.games)
                )
            )
        if self.keep and not self.resume and is_reserved(checked_name(self.name)):
            raise UserError(
                _("'{name}' is the name of a built-in opponent.").format(name=self.name)
            )
        if self.seconds is not None and not 0 < self.seconds <= MAX_SECONDS:
            raise UserError(
                _("'seconds' must be above 0 and at most {limit}.").format(limit=MAX_SECONDS)
            )
        if self.rating is not None and not abs(self.rating) <= MAX_RATING:
            raise UserError(
                _("'rating' must be between -{limit} and {limit}.").format(limit=MAX_RATING)
            )
        if self.preset is not None and self.preset not in method.presets:
            raise UserError(
                _("'{method}' has no preset '{preset}'. Presets: {known}.").format(
                    method=method.name, preset=self.preset, known=", ".join(method.presets)
                )
            )
        self.settings()

    def settings(self, earlier: Mapping[str, object] | None = None) -> Settings:
        """Resolve the settings. `earlier` holds a resumed run's, whose count is not reused."""
        base = self.method.presets[self.preset or "default"]
        if earlier is not None and self.preset is None:
            inherited = {k: v for k, v in earlier.items() if k not in self.method.first_run_only}
            base = changed(base, {**inherited, self.method.rounds: 0})
        return changed(base, self.changes)
