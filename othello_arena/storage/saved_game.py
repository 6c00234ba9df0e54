"""A game as it is stored, finished or not."""

from typing import Annotated, Literal

import msgspec

from othello_arena.storage.document_folder import DocumentFolder
from othello_arena.storage.ids import Id, new_id
from othello_arena.storage.migrations import SAVED_GAME_MIGRATIONS

type SafeText = Annotated[str, msgspec.Meta(max_length=2000, pattern=r"^[^\x00-\x1f]*\Z")]
type Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
type Count = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
type Aid = Literal["hint", "undo", "scores", "review", "coach"]
type Termination = Literal["finished", "resigned", "time"]


class SavedGame(msgspec.Struct, frozen=True, kw_only=True):
    id: Id = msgspec.field(default_factory=new_id)
    game: SafeText
    seats: tuple[SafeText, SafeText]
    """Each side's spec. That of a user's model holds its id."""
    names: tuple[SafeText, SafeText] = ("", "")
    """Those of two people who play each other, by seat. Empty if none was given."""
    series: tuple[Count, Count, Count] = (0, 0, 0)
    """Two people's score before this game: each seat's wins, and the draws."""
    moves: Annotated[tuple[SafeText, ...], msgspec.Meta(max_length=200)]
    """By name, passes included."""
    variations: tuple[SafeText, ...] = ()
    """The lines that were taken back, each from the start with spaces between its moves."""
    start: SafeText = ""
    """A set-up position as a board string. Empty for the usual start."""
    opening: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many of the moves were made for the players, and cannot be undone."""
    clocks: tuple[Seconds, Seconds] | None = None
    increment: Seconds = 0
    practice: bool = False
    """Whether it began from a position that the user had set up or reviewed."""
    assisted: bool = False
    aid: Aid | None = None
    """The first help that was used, if that is known."""
    has_result: bool = False
    """Whether it was finished, and so is in the history, before it was taken back."""
    termination: Termination | None = None
    """None while the game goes on."""
    winner: Annotated[int, msgspec.Meta(ge=0, le=1)] | None = None
    """An index into `seats`. None for a draw or an unfinished game."""

    @property
    def set_up(self) -> bool:
        return bool(self.start)

    @property
    def rated(self) -> bool:
        """Whether it shows how well its players play."""
        return not (self.assisted or self.practice or self.set_up)


UNFINISHED_GAMES = DocumentFolder("unfinished", SavedGame, SAVED_GAME_MIGRATIONS, "game*.json")
