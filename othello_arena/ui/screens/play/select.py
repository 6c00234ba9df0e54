"""Choosing the game, and who sits in each seat."""

from functools import partial

from othello_arena.app.library import OpponentIndex
from othello_arena.app.preferences import DEFAULT_SEATS
from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _, ngettext
from othello_arena.play.session import GameSession
from othello_arena.play.user_rating import next_opponent
from othello_arena.players.registry import HUMAN
from othello_arena.ui import wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.opponent_filter import OpponentFilter
from othello_arena.ui.screens.play.options import options_button
from othello_arena.ui.screens.screen import BADGE_WIDTH, Screen

CARD_HEIGHT = 120
SEAT_HEIGHT = 72
BANNER_HEIGHT = 68


class SelectScreen(Screen):
    first_focus = "start"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._filter: OpponentFilter | None = None
        self._preview = view_of(context.game)
        # The seat that a card fills: at first, the one across from the user.
        self._active_seat = Side.FIRST if context.preferences.seats[0] != HUMAN else Side.SECOND

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Choose your opponent"), _("Weakest first, by rating"))
        aside, main = page.cut_right(BADGE_WIDTH, theme.PAD)
        main = self.game_choice(ui, main, self._choose_game)
        index = self.context.library.opponent_index(self.context.game)
        session = GameSession(self.context.game, self._seats(index))
        if index is None:
            widgets.waiting(ui, main, _("Loading"))
        else:
            banner, main = main.cut_top(BANNER_HEIGHT, 12)
            self._draw_own_rating(ui, banner, index, session)
            if self._filter is None:  # it opens with the chosen card in sight
                self._filter = OpponentFilter()
                self._filter.reveal(session.seats[self._active_seat])
            cards, view = self._filter.draw(ui, main, index.players)
            scroll = self._filter.scroll
            for opponent, box in widgets.grid(ui, "cards", scroll, view, cards, 2, CARD_HEIGHT, 12):
                self._draw_card(ui, box, opponent, index, session)
        self._draw_aside(ui, aside, session, index is not None)

    def _seats(self, index: OpponentIndex | None) -> tuple[str, str]:
        """The remembered seats, less any player who is not on offer in this game."""
        if index is None:
            return self.context.preferences.seats
        offered = (*index.opponents, HUMAN)
        default = DEFAULT_SEATS[1] if DEFAULT_SEATS[1] in offered else offered[0]
        # A snapshot stands for the opponent as it is now.
        specs = (spec.partition(":age=")[0] for spec in self.context.preferences.seats)
        first, second = (spec if spec in offered else default for spec in specs)
        return first, second

    def _choose_game(self, game: Game) -> None:
        self.context.prefer(game=game.id)
        self._preview, self._filter = view_of(game), None

    def _seat(self, seats: tuple[str, str], spec: str) -> None:
        self.context.prefer(seats=(seats[0], spec) if self._active_seat else (spec, seats[1]))

    def _swap(self, seats: tuple[str, str]) -> None:
        self.context.prefer(seats=seats[::-1])
        self._active_seat = self._active_seat.other

    def _draw_own_rating(
        self, ui: Frame, box: Box, index: OpponentIndex, session: GameSession
    ) -> None:
        ui.panel(box)
        portrait, words = box.inset(theme.GAP, 10).cut_left(48, theme.GAP)
        draw_portrait(ui, portrait, HUMAN)
        own = index.user_rating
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
            suggested = next_opponent(own.rating.value, index.opponents.values())
            label = _("Next: {name}").format(name=suggested.title)
            button, words = words.cut_right(min(widgets.button_width(ui, label), 320), theme.GAP)
            take = partial(self._choose_suggested, session.seats, suggested.spec)
            widgets.button(ui, "suggested", button, label, take, "trophy")
        upper, lower = words.rows(2)
        ui.text(title, upper, theme.STRONG, theme.ACCENT if own else theme.TEXT)
        ui.text(remark, lower, theme.SMALL, theme.MUTED)

    def _choose_suggested(self, seats: tuple[str, str], spec: str) -> None:
        self._active_seat = Side.FIRST if seats[0] != HUMAN == seats[1] else Side.SECOND
        self._seat((HUMAN, HUMAN), spec)
        self._filter = None

    def _draw_card(
        self, ui: Frame, box: Box, opponent: Opponent, index: OpponentIndex, session: GameSession
    ) -> None:
        spec, human = opponent.spec, opponent.spec == HUMAN
        chosen = spec == session.seats[self._active_seat]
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
            results = index.standings.get(spec)
            colour = theme.GOOD if results and results.wins else theme.FAINT
            ui.text(wording.standing(results), record, theme.SMALL, colour)
        about = opponent.description
        if opponent.origin == "user" and opponent.model:
            info = opponent.model.as_kept()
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
        options_button(ui, self.context, options)
        begin = partial(self.context.start_game, session.game, session.seats) if loaded else None
        label = _("Watch") if watching else _("Start game")
        widgets.button(ui, "start", start, label, begin, "play", "primary")

    def _draw_seat(self, ui: Frame, box: Box, session: GameSession, side: Side) -> None:
        fill = partial(setattr, self, "_active_seat", side)
        widgets.card(ui, f"seat {side}", box, fill, side == self._active_seat)
        portrait, words = box.inset(12).cut_left(48, 12)
        disc, words = words.cut_right(36, 4)
        draw_portrait(
            ui, portrait, self.context.library.opponent(session.game, session.seats[side])
        )
        self._preview.draw_sample(ui, side, disc.centre, 32)
        upper, lower = words.rows(2)
        ui.name(
            wording.seat_name(self.context.library, session.game, session.seats, side),
            upper,
            theme.STRONG,
        )
        ui.text(_("Moves second") if side else _("Moves first"), lower, theme.SMALL, theme.MUTED)
