"""What the registry knows of a player."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from othello_arena.games.game import Game
from othello_arena.players.player import Player
from othello_arena.settings import Settings
from othello_arena.storage.model_file import ModelInfo
from othello_arena.storage.model_store import model_spec


@dataclass(frozen=True)
class PlayerEntry:
    """`title` and `description` are untranslated. A user's own opponent has no title."""

    name: str
    title: str
    description: str
    games: tuple[str, ...]
    settings: type[Settings]
    build: Callable[[Game, Any], Player]
    model: ModelInfo | None = None
    path: Path | None = None
    outside: bool = False
    """Whether it is someone else's program or Python function."""

    @property
    def is_own_model(self) -> bool:
        return self.model is not None and not self.title

    @property
    def spec(self) -> str:
        """What to store. A user's model goes by its id, since its name may pass to another."""
        return model_spec(self.model.id) if self.model and self.is_own_model else self.name


class Listing(NamedTuple):
    entries: list[PlayerEntry]
    problems: list[str]
    """One line for each file that was skipped."""
