"""The line that says whether a game is rated, and why not."""

from othello_arena.app.library import Library
from othello_arena.app.play import PlayController
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.play.session import GameSession
from othello_arena.players.registry import HUMAN
from othello_arena.storage.saved_game import Aid, SavedGame
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame

HEIGHT = 28
ASSISTED: dict[Aid | None, str] = {
    "hint": N_("Not rated: a hint was used"),
    "undo": N_("Not rated: a move was taken back"),
    "scores": N_("Not rated: scores were shown"),
    "review": N_("Not rated: it was reviewed before the end"),
    "coach": N_("Not rated: the coach was on"),
    None: N_("Not rated: help was used"),
}


def why_unrated(library: Library, game: Game, played: GameSession | SavedGame) -> str:
    """Return the reason in words, or "" if the game is rated."""
    if (people := played.seats.count(HUMAN)) != 1:
        return (
            _("Not rated: two people are playing") if people else _("Not rated: you are watching")
        )
    if played.practice:
        return _("Not rated: this is practice")
    if played.assisted:
        return _(ASSISTED[played.aid])
    if played.set_up:
        return _("Not rated: it has a handicap")
    opponent = library.opponent(game, played.seats[wording.opposite(played.seats)])
    if library.opponent_index(game) and opponent.rating is None:
        return _("Not rated: the opponent has no rating")
    return ""


def why_board_unrated(context: AppContext, controller: PlayController) -> str:
    session = controller.session
    reason = why_unrated(context.library, session.game, session)
    if session.has_result and not controller.result_counts and not controller.watching:
        return _("Not rated: the first result stands")
    if reason or controller.outcome:
        return reason
    if context.preferences.coach:
        return _("Not rated if you move with Coach on")
    return _("Not rated if you move with Evaluation on") if context.preferences.evaluation else ""


def draw_rated_line(ui: Frame, line: Box, reason: str) -> None:
    words, colour = (reason, theme.MUTED) if reason else (_("Rated game"), theme.GOOD)
    width = min(ui.width_of(words, theme.LABEL) + 26, line.width)
    sign, rest = line.centred(width, line.height).cut_left(16, 8)
    ui.icon("close" if reason else "trophy", sign.centre, colour, 16)
    ui.text(words, rest, theme.LABEL, colour)
