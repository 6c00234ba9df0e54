"""What the window remembers between launches."""

from typing import Literal

import msgspec
import pygame

from othello_arena.players.registry import HUMAN
from othello_arena.storage.documents import Document

Language = Literal["system", "en", "ja"]

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "ja": "日本語"}
FIRST_SEATS = (HUMAN, "engine:level=1")


class Preferences(msgspec.Struct, frozen=True, kw_only=True):
    language: Language = "system"
    reduced_motion: bool = False
    full_screen: bool = False
    game: str = "othello"
    seats: tuple[str, str] = FIRST_SEATS

    @property
    def spoken_language(self) -> str:
        if self.language != "system":
            return self.language
        wanted = (locale["language"] for locale in pygame.system.get_pref_locales())
        return next((language for language in wanted if language in LANGUAGE_NAMES), "en")


PREFERENCES = Document("settings.json", Preferences)
