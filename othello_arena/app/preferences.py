"""What the window remembers between launches."""

from typing import Annotated, Literal

import msgspec
import pygame

from othello_arena.players.registry import HUMAN
from othello_arena.storage.documents import Document
from othello_arena.ui.kit import theme as themes

Language = Literal["system", "en", "ja"]
Start = Literal["usual", "balanced", "corners"]
Scores = Literal["none", "engine", "opponent"]
type Seconds = Annotated[int, msgspec.Meta(ge=0, le=10_000)]

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "ja": "日本語"}
FIRST_SEATS = (HUMAN, "engine:level=1")


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    language: Language = "system"
    theme: themes.Name = "dark"
    sound: bool = True
    reduced_motion: bool = False
    full_screen: bool = False
    game: str = "othello"
    seats: tuple[str, str] = FIRST_SEATS
    clock: tuple[Seconds, Seconds] = (0, 0)
    start: Start = "usual"
    corners: Annotated[int, msgspec.Meta(ge=1, le=4)] = 1
    corners_to_opponent: bool = False
    evaluation: bool = False
    scores: Scores = "none"
    file_format: Literal["pgn", "ggf", "sgf", "transcript"] = "pgn"
    beaten_by: tuple[str, ...] = ()

    @property
    def spoken_language(self) -> str:
        if self.language != "system":
            return self.language
        wanted = (locale["language"] for locale in pygame.system.get_pref_locales())
        return next((language for language in wanted if language in LANGUAGE_NAMES), "en")


PREFERENCES = Document("settings.json", Preferences)
