"""A game as it is stored, finished or not."""

from typing import Annotated

import msgspec


class GameRecord(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    seats: tuple[str, str]
    moves: Annotated[tuple[str, ...], msgspec.Meta(max_length=200)]
    """By name, passes included."""
    assisted: bool = False
    resigned: bool = False
    winner: Annotated[int, msgspec.Meta(ge=0, le=1)] | None = None
    """An index into `seats`. None for a draw or an unfinished game."""
