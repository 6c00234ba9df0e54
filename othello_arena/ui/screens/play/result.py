"""The card that ends a game."""

from functools import partial

from othello_arena.app.play import PlayController
from othello_arena.games.game import Outcome
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.play.user_rating import UserRating
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.new_game import play_against

HEIGHT = 168
RATING_HEIGHT = 28


class ResultCard:
    def __init__(
        self, context: AppContext, controller: PlayController, view: BoardView, review: Action
    ) -> None:
        self._context, self._controller = context, controller
        self._view, self._review = view, review

    def draw(self, ui: Frame, room: Box, outcome: Outcome) -> Box:
        """Draw the card, and return the room below it."""
        context, session = self._context, self._controller.session
        rating = self._controller.new_rating
        suggested = self._controller.suggested_opponent(rating) if rating else None
        height = (
            HEIGHT
            + (RATING_HEIGHT + 8) * bool(rating)
            + (theme.CONTROL_HEIGHT + 8) * bool(suggested)
        )
        card, below = room.cut_top(height, 12)
        ui.panel(card, theme.mix(theme.PANEL, theme.ACCENT, 0.1), theme.ACCENT)
        title, room = card.inset(theme.GAP).cut_top(48)
        ui.text(_headline(session, outcome), title, theme.TITLE, theme.ACCENT, CENTRE)
        line, room = room.cut_top(28)
        ui.text(_detail(self._view, session, outcome), line, theme.BODY, theme.TEXT, CENTRE)
        row, room = room.cut_top(12)[1].cut_top(theme.CONTROL_HEIGHT, 8)
        left, right = row.columns(2, 8)
        rematch = partial(context.start_game, session.game, session.seats[::-1])
        widgets.button(ui, "rematch", left, _("Rematch"), rematch, "again", "primary")
        widgets.button(ui, "review", right, _("Review"), self._review, "grow")
        if rating:  # it comes a moment after the card, so it must not move the buttons
            line, room = room.cut_top(RATING_HEIGHT, 8)
            self._draw_rating(ui, line, rating)
        if suggested:
            label = _("Next: {name}").format(name=suggested.title)
            play = partial(play_against, context, session.game, suggested.spec)
            widgets.button(ui, "suggested", room, label, play, "trophy")
        return below

    def _draw_rating(self, ui: Frame, line: Box, own: UserRating) -> None:
        words, before = wording.user_rating(own), self._controller.rating_before
        change = round(own.rating.value) - round(before.rating.value) if before else 0
        colour = theme.GOOD if change > 0 else theme.BAD if change else theme.MUTED
        ui.text(
            f"{words} ({wording.signed(change)})" if change else words,
            line,
            theme.LABEL,
            colour,
            CENTRE,
        )


def _headline(session: GameSession, outcome: Outcome) -> str:
    game = session.game
    if outcome.winner is None:
        return _("A draw")
    if session.seats.count(HUMAN) == 1:
        return _("You win!") if session.is_human(outcome.winner) else _("You lose")
    return _("{side} wins").format(side=_(game.side_names[outcome.winner]))


def _detail(view: BoardView, session: GameSession, outcome: Outcome) -> str:
    game = session.game
    if outcome.resigned and outcome.winner is not None:
        words = _("{side} ran out of time") if session.timed_out else _("{side} resigned")
        return words.format(side=_(game.side_names[outcome.winner.other]))
    return view.final_score(session.position, outcome)
