"""The name and face of whoever sits in a seat."""

import zlib
from typing import Protocol

from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.faces.robot import tint
from othello_arena.ui.faces.sheet import Mood
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.profiles.faces import draw_face


class Seating(Protocol):
    """A session or a saved game."""

    @property
    def seats(self) -> tuple[str, str]: ...

    @property
    def names(self) -> tuple[str, str]: ...


def full_name(context: AppContext, game: Game, seating: Seating, side: Side) -> str:
    return wording.seat_name(context.library, game, seating.seats, side, seating.names)


def short_name(context: AppContext, game: Game, seating: Seating, side: Side) -> str:
    """The same, but a character goes without its level."""
    character = context.library.opponent(game, seating.seats[side]).character
    return _(character.name) if character else full_name(context, game, seating, side)


def opposition(context: AppContext, game: Game, seating: Seating) -> str:
    """Name the user's opponent, or both of two people."""
    if seating.seats != (HUMAN, HUMAN):
        return full_name(context, game, seating, wording.opposite(seating.seats))
    first, second = (full_name(context, game, seating, side) for side in Side)
    return _("{first} and {second}").format(first=first, second=second)


def draw_player(
    ui: Frame,
    context: AppContext,
    box: Box,
    game: Game,
    seating: Seating,
    side: Side,
    mood: Mood = "calm",
) -> None:
    if seating.seats == (HUMAN, HUMAN):
        draw_person(ui, context, box, seating.names[side], mood)
    elif seating.seats[side] == HUMAN:
        draw_face(ui, box, context.profiles.current.face, mood)
    else:
        draw_portrait(ui, box, context.library.opponent(game, seating.seats[side]), mood)


def draw_person(ui: Frame, context: AppContext, box: Box, name: str, mood: Mood = "calm") -> None:
    """Draw the face of the profile of that name, or else its initial on a colour of its own."""
    square = box.centred(box.width, box.width)
    face = next((one.face for one in context.profiles.everyone if one.name == name), 0)
    if face or not name:
        draw_face(ui, square, face if name else 0, mood)
        return
    ui.circle(square.centre, box.width, tint(zlib.crc32(name.encode()) / 2**32, 0.42, 0.98))
    initial = name[-1] if name[-1].isdigit() else name[0].upper()  # as in "Player 2"
    ui.name(initial, square, theme.Style(box.width / 2, bold=True), theme.BLACK, CENTRE)
