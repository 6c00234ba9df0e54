"""A game as it is stored, finished or not."""

from typing import Annotated

import msgspec

type SafeText = Annotated[str, msgspec.Meta(max_length=2000, pattern=r"^[^\x00-\x1f]*\Z")]
type Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e6)]


class SavedGame(msgspec.Struct, frozen=True, kw_only=True):
    game: SafeText
    seats: tuple[SafeText, SafeText]
    moves: Annotated[tuple[SafeText, ...], msgspec.Meta(max_length=200)]
    """By name, passes included."""
    start: SafeText = ""
    """A set-up position as a board string. Empty for the usual start."""
    opening: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many of the moves were made for the players, and cannot be undone."""
    clocks: tuple[Seconds, Seconds] | None = None
    increment: Seconds = 0
    assisted: bool = False
    resigned: bool = False
    winner: Annotated[int, msgspec.Meta(ge=0, le=1)] | None = None
    """An index into `seats`. None for a draw or an unfinished game."""

    @property
    def rated(self) -> bool:
        """Whether it shows how well its players play."""
        return not (self.assisted or self.start)
