"""What the window remembers between launches."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

import msgspec

from othello_arena.app.save_queue import SaveQueue
from othello_arena.games.game import GAMES, Game
from othello_arena.players.registry import HUMAN
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.documents import Document
from othello_arena.storage.ids import Id
from othello_arena.storage.migrations import SETTINGS_MIGRATIONS
from othello_arena.storage.saved_game import SafeText

type Language = Literal["system", "en", "ja"]
type Theme = Literal["dark", "light", "contrast"]
type Start = Literal["usual", "balanced", "corners"]
type Scores = Literal["none", "engine", "opponent"]
type Seconds = Annotated[int, msgspec.Meta(ge=0, le=10_000)]

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "ja": "日本語"}
DEFAULT_SEATS = (HUMAN, "engine:level=1")
INHERITED = ("language", "theme", "sound", "reduced_motion", "game")
"""What a new profile takes from the one that made it."""


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    language: Language = "system"
    theme: Theme = "dark"
    sound: bool = True
    reduced_motion: bool = False
    full_screen: bool = False
    game: str = "othello"
    seats: tuple[str, str] = DEFAULT_SEATS
    clock: tuple[Seconds, Seconds] = (0, 0)
    start: Start = "usual"
    corners: Annotated[int, msgspec.Meta(ge=1, le=4)] = 1
    corners_to_opponent: bool = False
    coach: bool = False
    evaluation: bool = False
    scores: Scores = "none"
    file_format: Literal["pgn", "ggf", "sgf", "transcript"] = "pgn"
    beaten_by: tuple[str, ...] = ()
    reactions: bool = True
    """Whether the levels' characters speak during a game."""
    dots: bool = True
    """Whether the legal moves are marked."""
    last_played: str = ""
    """The id of the game that was last played, if any."""
    people: tuple[SafeText, SafeText] = ("", "")
    """The names last given to two people who play each other."""
    rating_number: bool = False
    """Whether the user's rating is shown beside their rank."""


PREFERENCES = Document("settings.json", Preferences, SETTINGS_MIGRATIONS)


class PreferenceStore:
    """Holds a profile's preferences and saves every change. `changed` is called after each."""

    def __init__(
        self,
        saves: SaveQueue,
        notify: Callable[[str], None],
        changed: Callable[[], object],
        profile: Id = FIRST_PROFILE,
        inherited: Preferences | None = None,
    ) -> None:
        """A profile that has none yet takes the INHERITED ones from `inherited`."""
        self._saves, self._changed, self._document = saves, changed, PREFERENCES.of(profile)
        stored = self._document.load(notify)
        self.current = stored or Preferences()
        if inherited and not stored:
            self.current = Preferences(**{name: getattr(inherited, name) for name in INHERITED})
            self._save()

    @property
    def game(self) -> Game:
        """The game that was last chosen."""
        return GAMES.get(self.current.game) or GAMES[Preferences().game]

    def change(self, **changes: Any) -> None:
        before, self.current = self.current, msgspec.structs.replace(self.current, **changes)
        if self.current != before:
            self._changed()
            self._save()

    def _save(self) -> None:
        self._saves.write(self, partial(self._document.save, self.current))
