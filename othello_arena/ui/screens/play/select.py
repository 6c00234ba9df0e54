"""Choosing the game, and who sits in each seat."""

from functools import partial
from typing import TYPE_CHECKING

from othello_arena.app.game import view_of
from othello_arena.app.library import OpponentIndex
from othello_arena.app.preferences import FIRST_SEATS
from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _, ngettext
from othello_arena.play.session import GameSession
from othello_arena.play.user_rating import next_opponent
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.opponent_filter import OpponentFilter
from othello_arena.ui.screens.play.options import options_button
from othello_arena.ui.screens.screen import BADGE_WIDTH, Screen

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

CARD_HEIGHT = 120
SEAT_HEIGHT = 72
BANNER_HEIGHT = 68


class SelectScreen(Screen):
    first_focus = "start"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._sieve: OpponentFilter | None = None
        self._preview = view_of(shell.game)
        # The seat that a card fills: at first, the one across from the user.
        self._filling = Side.FIRST if shell.preferences.seats[0] != HUMAN else Side.SECOND

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Choose your opponent"), _("Weakest first, by rating"))
        aside, main = page.cut_right(BADGE_WIDTH, theme.PAD)
        main = self.game_choice(ui, main, self._choose_game)
        shelf = self.shell.library.shelf(self.shell.game)
        session = GameSession(self.shell.game, self._seats(shelf))
        if shelf is None:
            widgets.waiting(ui, main, _("Loading"))
        else:
            banner, main = main.cut_top(BANNER_HEIGHT, 12)
            self._draw_own_rating(ui, banner, shelf, session)
            if self._sieve is None:  # it opens with the chosen card in sight
                self._sieve = OpponentFilter()
                self._sieve.reveal(session.seats[self._filling])
            cards, view = self._sieve.draw(ui, main, shelf.rivals)
            scroll = self._sieve.scroll
            for opponent, box in widgets.grid(ui, "cards", scroll, view, cards, 2, CARD_HEIGHT, 12):
                self._draw_card(ui, box, opponent, shelf, session)
        self._draw_aside(ui, aside, session, shelf is not None)

    def _seats(self, shelf: OpponentIndex | None) -> tuple[str, str]:
        """The remembered seats, less any player who is not on offer in this game."""
        if shelf is None:
            return self.shell.preferences.seats
        offered = (*shelf.opponents, HUMAN)
        usual = FIRST_SEATS[1] if FIRST_SEATS[1] in offered else offered[0]
        # A younger self, or one under its former name, stands for the opponent as it is now.
        known = {spec: opponent.spec for spec, opponent in shelf.everyone.items()}
        specs = (known.get(s.partition(":age=")[0], s) for s in self.shell.preferences.seats)
        first, second = (spec if spec in offered else usual for spec in specs)
        return first, second

    def _choose_game(self, game: Game) -> None:
        self.shell.prefer(game=game.id)
        self._preview, self._sieve = view_of(game), None

    def _seat(self, seats: tuple[str, str], spec: str) -> None:
        self.shell.prefer(seats=(seats[0], spec) if self._filling else (spec, seats[1]))

    def _swap(self, seats: tuple[str, str]) -> None:
        self.shell.prefer(seats=seats[::-1])
        self._filling = self._filling.other

    def _draw_own_rating(
        self, ui: Frame, box: Box, shelf: OpponentIndex, session: GameSession
    ) -> None:
        ui.panel(box)
        portrait, words = box.inset(theme.GAP, 10).cut_left(48, theme.GAP)
        draw_portrait(ui, portrait, HUMAN)
        own = shelf.user_rating
        if own is None:
            title = _("You have no rating yet")
            remark = _("Finish a game without hints or undo to get one.")
        else:
            title = wording.user_rating(own)
            remark = ngettext(
                "From {count} game without hints or undo",
                "From {count} games without hints or undo",
                own.games,
            ).format(count=own.games)
            rival = next_opponent(own.rating.value, shelf.opponents.values())
            label = _("Next: {name}").format(name=rival.title)
            button, words = words.cut_right(min(widgets.button_width(ui, label), 320), theme.GAP)
            take = partial(self._take_on, session.seats, rival.spec)
            widgets.button(ui, "suggested", button, label, take, "trophy")
        upper, lower = words.rows(2)
        ui.text(title, upper, theme.STRONG, theme.ACCENT if own else theme.TEXT)
        ui.text(remark, lower, theme.SMALL, theme.MUTED)

    def _take_on(self, seats: tuple[str, str], spec: str) -> None:
        self._filling = Side.FIRST if seats[0] != HUMAN == seats[1] else Side.SECOND
        self._seat((HUMAN, HUMAN), spec)
        self._sieve = None

    def _draw_card(
        self, ui: Frame, box: Box, opponent: Opponent, shelf: OpponentIndex, session: GameSession
    ) -> None:
        spec, human = opponent.spec, opponent.spec == HUMAN
        chosen = spec == session.seats[self._filling]
        widgets.card(ui, f"opponent {spec}", box, partial(self._seat, session.seats, spec), chosen)
        if not box.overlaps(ui.page):
            return
        portrait, words = box.inset(theme.GAP, 12).cut_left(72, theme.GAP)
        draw_portrait(ui, portrait, opponent)
        heading, words = words.cut_top(28)
        record, description = words.cut_bottom(24)
        if not human:
            rating, heading = heading.cut_right(60)
            ui.text(wording.rating(opponent.rating), rating, theme.STRONG, theme.ACCENT, RIGHT)
            ui.explain(rating, _(wording.RATING))
            results = shelf.standings.get(spec)
            colour = theme.GOOD if results and results.wins else theme.FAINT
            ui.text(wording.standing(results), record, theme.SMALL, colour)
        about = opponent.description
        if opponent.origin == "user" and (info := opponent.model):
            about = f"{wording.training_summary(info)}\n{wording.games_played(info)}"
            widgets.tag(
                ui, Box.around((portrait.centre[0], portrait.bottom - 12), 60, 20), _("Yours")
            )
        ui.name(opponent.title, heading, theme.STRONG)
        ui.paragraph(about, description.inset(0, 1), theme.SMALL)

    def _draw_aside(self, ui: Frame, aside: Box, session: GameSession, loaded: bool) -> None:
        ui.panel(aside)
        start, room = aside.inset(theme.PAD).cut_bottom(56, theme.GAP)
        watching = HUMAN not in session.seats
        if self.shell.library.unfinished and not watching:
            warning, room = room.cut_bottom(42, 8)
            ui.paragraph(_(wording.DISPLACES), warning, theme.SMALL, align=CENTRE)
        options, room = room.cut_bottom(40, 12)
        seats, room = room.cut_bottom(2 * SEAT_HEIGHT + 56, theme.PAD)
        self._preview.fit(ui, room)
        self._preview.draw(ui)
        self._draw_seat(ui, seats.cut_top(SEAT_HEIGHT)[0], session, Side.FIRST)
        swap = partial(self._swap, session.seats)
        widgets.button(
            ui, "swap", seats.centred(seats.width, 40), _("Swap seats"), swap, "swap", "quiet"
        )
        self._draw_seat(ui, seats.cut_bottom(SEAT_HEIGHT)[0], session, Side.SECOND)
        options_button(ui, self.shell, options)
        begin = partial(self.shell.start_game, session.game, session.seats) if loaded else None
        label = _("Watch") if watching else _("Start game")
        widgets.button(ui, "start", start, label, begin, "play", "primary")

    def _draw_seat(self, ui: Frame, box: Box, session: GameSession, side: Side) -> None:
        fill = partial(setattr, self, "_filling", side)
        widgets.card(ui, f"seat {side}", box, fill, side == self._filling)
        portrait, words = box.inset(12).cut_left(48, 12)
        disc, words = words.cut_right(36, 4)
        draw_portrait(ui, portrait, self.shell.library.opponent(session.game, session.seats[side]))
        self._preview.draw_sample(ui, side, disc.centre, 32)
        upper, lower = words.rows(2)
        ui.name(wording.seat_name(self.shell.library, session, side), upper, theme.STRONG)
        ui.text(_("Moves second") if side else _("Moves first"), lower, theme.SMALL, theme.MUTED)
