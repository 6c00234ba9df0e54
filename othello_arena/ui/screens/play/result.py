"""The card that ends a game."""

from functools import partial
from typing import TYPE_CHECKING

from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Outcome, Side
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.play.user_rating import UserRating, next_opponent
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.boards.evaluation import signed
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.play.rival import sit_down

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

HEIGHT = 168
RATING_HEIGHT = 28


class ResultCard:
    def __init__(self, shell: Shell, session: GameSession, review: Action) -> None:
        self._shell, self._sitting, self._review = shell, session, review
        self._rated, self._before = False, self._own_rating()

    def note_rating(self) -> None:
        """Call it before the result is recorded."""
        session = self._sitting
        self._rated = session.record().rated and session.seats.count(HUMAN) == 1
        self._before = self._own_rating()

    def draw(self, ui: Frame, room: Box, outcome: Outcome) -> Box:
        """Returns the room below it."""
        shell, session, own = self._shell, self._sitting, self._own_rating()
        news = own if self._rated and own != self._before else None
        rival = self._suggested(news) if news else None
        height = (
            HEIGHT + (RATING_HEIGHT + 8) * bool(news) + (theme.CONTROL_HEIGHT + 8) * bool(rival)
        )
        card, below = room.cut_top(height, 12)
        ui.panel(card, theme.mix(theme.PANEL, theme.ACCENT, 0.1), theme.ACCENT)
        title, room = card.inset(theme.GAP).cut_top(48)
        ui.text(_headline(session, outcome), title, theme.TITLE, theme.ACCENT, CENTRE)
        line, room = room.cut_top(28)
        ui.text(_detail(session, outcome), line, theme.BODY, theme.TEXT, CENTRE)
        row, room = room.cut_top(12)[1].cut_top(theme.CONTROL_HEIGHT, 8)
        left, right = row.columns(2, 8)
        rematch = partial(shell.start_game, session.game, session.seats[::-1])
        widgets.button(ui, "rematch", left, _("Rematch"), rematch, "again", "primary")
        widgets.button(ui, "review", right, _("Review"), self._review, "grow")
        if news:  # it comes a moment after the card, so it must not move the buttons
            line, room = room.cut_top(RATING_HEIGHT, 8)
            self._draw_rating(ui, line, news)
        if rival:
            label = _("Next: {name}").format(name=rival.title)
            take_on = partial(sit_down, shell, session.game, rival.spec)
            widgets.button(ui, "suggested", room, label, take_on, "trophy")
        return below

    def _own_rating(self) -> UserRating | None:
        shelf = self._shell.library.shelf(self._sitting.game)
        return shelf.user_rating if shelf else None

    def _suggested(self, own: UserRating) -> Opponent | None:
        shelf = self._shell.library.shelf(self._sitting.game)
        rival = next_opponent(own.rating.value, shelf.opponents.values()) if shelf else None
        return rival if rival and rival.spec not in self._sitting.seats else None

    def _draw_rating(self, ui: Frame, line: Box, own: UserRating) -> None:
        words = wording.user_rating(own)
        change = round(own.rating.value) - round(self._before.rating.value) if self._before else 0
        colour = theme.GOOD if change > 0 else theme.BAD if change else theme.MUTED
        ui.text(
            f"{words} ({signed(change)})" if change else words, line, theme.LABEL, colour, CENTRE
        )


def _headline(session: GameSession, outcome: Outcome) -> str:
    game = session.game
    if outcome.winner is None:
        return _("A draw")
    if session.seats.count(HUMAN) == 1:
        return _("You win!") if session.is_human(outcome.winner) else _("You lose")
    return _("{side} wins").format(side=_(game.side_names[outcome.winner]))


def _detail(session: GameSession, outcome: Outcome) -> str:
    game = session.game
    if outcome.resigned and outcome.winner is not None:
        words = _("{side} ran out of time") if session.timed_out else _("{side} resigned")
        return words.format(side=_(game.side_names[outcome.winner.other]))
    if game.family == "othello":
        black, white = (session.position.discs(side).bit_count() for side in Side)
        return _("Black {black} – {white} White").format(black=black, white=white)
    if outcome.winner is None:
        return _("The board is full")
    return _("Connected on move {number}").format(number=session.position.opp.bit_count())
