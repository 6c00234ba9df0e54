"""Choosing the game, and who sits in each seat."""

from functools import partial

from othello_arena.app.ladder import stars_from
from othello_arena.app.library import OpponentIndex
from othello_arena.app.preferences import DEFAULT_SEATS
from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.players.registry import HUMAN
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import bubble, theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.opponent_filter import OpponentFilter
from othello_arena.ui.screens.play import ladder_strip
from othello_arena.ui.screens.play.options import options_button
from othello_arena.ui.screens.play.players import draw_player, short_name
from othello_arena.ui.screens.play.star_goals import draw_star_goals
from othello_arena.ui.screens.profiles.rank import RANK_HEIGHT, draw_rank
from othello_arena.ui.screens.screen import BADGE_WIDTH, Screen

CARD_HEIGHT = 120
SEAT_HEIGHT = 72


class SelectScreen(Screen):
    first_focus = "start"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._filter: OpponentFilter | None = None
        self._preview = view_of(context.game)
        # The seat that a card fills: at first, the one across from the user.
        self._active_seat = Side.FIRST if context.preferences.seats[0] != HUMAN else Side.SECOND

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Choose your opponent"))
        self._draw_two_people(ui)
        aside, main = page.cut_right(BADGE_WIDTH, theme.PAD)
        main = self.game_choice(ui, main, self._choose_game)
        index = self.context.library.opponent_index(self.context.game)
        session = GameSession(self.context.game, self._seats(index))
        session.names = self.context.preferences.people
        if index is None:
            widgets.waiting(ui, main, _("Loading"))
        else:
            strip, main = main.cut_top(ladder_strip.HEIGHT, 12)
            climb = partial(self._choose_rung, session.seats)
            ladder_strip.draw_ladder(ui, strip, index, session.seats[self._active_seat], climb)
            if self._filter is None:  # it opens with the chosen card in sight
                self._filter = OpponentFilter()
                self._filter.reveal(session.seats[self._active_seat])
            cards, view = self._filter.draw(ui, main, index.players)
            scroll = self._filter.scroll
            for opponent, box in widgets.grid(ui, "cards", scroll, view, cards, 2, CARD_HEIGHT, 12):
                self._draw_card(ui, box, opponent, index, session)
        self._draw_aside(ui, aside, session, index)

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

    def _draw_two_people(self, ui: Frame) -> None:
        """It stands in the header, where the training badge has first claim."""
        box, rest = ui.page.cut_top(theme.CONTROL_HEIGHT)[0].cut_right(BADGE_WIDTH, theme.PAD)
        label, action = _("Two people"), self.context.link(routes.TwoPeople())
        if self.context.active_training:
            box = rest.cut_right(widgets.button_width(ui, label))[0]
        widgets.button(ui, "two people", box, label, action, "people")

    def _choose_rung(self, seats: tuple[str, str], spec: str) -> None:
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
        heading, words = words.cut_top(28)
        record, description = words.cut_bottom(24)
        if not human:
            rating, heading = heading.cut_right(60)
            ui.text(wording.rating(opponent.rating), rating, theme.STRONG, theme.ACCENT, RIGHT)
            ui.explain(rating, _(wording.RATING))
            results = index.standings.get(spec)
            colour = theme.GOOD if results and results.wins else theme.FAINT
            standing = wording.standing(results, index.handicap_standings.get(spec))
            ui.text(standing, record, theme.SMALL, colour)
        if opponent.level:
            stars, portrait = portrait.cut_bottom(18, 4)
            widgets.stars(ui, stars, stars_from(index, spec))
        draw_portrait(ui, portrait, opponent)
        about = opponent.description
        if opponent.origin == "user" and opponent.model:
            info = opponent.model.as_kept()
            about = f"{wording.training_summary(info)}\n{wording.games_played(info)}"
            widgets.tag(
                ui, Box.around((portrait.centre[0], portrait.bottom - 12), 60, 20), _("Yours")
            )
        ui.name(opponent.title, heading, theme.STRONG)
        ui.paragraph(about, description.inset(0, 1), theme.SMALL)

    def _draw_aside(
        self, ui: Frame, aside: Box, session: GameSession, index: OpponentIndex | None
    ) -> None:
        ui.panel(aside)
        start, room = aside.inset(theme.PAD).cut_bottom(56, theme.GAP)
        watching = HUMAN not in session.seats
        options, room = room.cut_bottom(40, 12)
        seats, room = room.cut_bottom(2 * SEAT_HEIGHT + 48, theme.GAP)
        if index:
            rank, room = room.cut_top(RANK_HEIGHT, theme.GAP)
            draw_rank(ui, self.context, rank, index.user_rating)
            ui.rule(room.x, room.y, room.width)
            self._draw_prospect(ui, room.cut_top(theme.GAP)[1], session, index)
        self._draw_seat(ui, seats.cut_top(SEAT_HEIGHT)[0], session, Side.FIRST)
        swap = partial(self._swap, session.seats)
        widgets.button(
            ui, "swap", seats.centred(seats.width, 40), _("Swap seats"), swap, "swap", "quiet"
        )
        self._draw_seat(ui, seats.cut_bottom(SEAT_HEIGHT)[0], session, Side.SECOND)
        options_button(ui, self.context, options)
        begin = partial(self.context.start_game, session.game, session.seats) if index else None
        label = _("Watch") if watching else _("Start game")
        widgets.button(ui, "start", start, label, begin, "play", "primary")

    def _draw_prospect(
        self, ui: Frame, room: Box, session: GameSession, index: OpponentIndex
    ) -> None:
        """Introduce a character and its stars, or else show the board."""
        game, seats = session.game, session.seats
        opponent = self.context.library.opponent(game, seats[wording.opposite(seats)])
        if HUMAN not in seats or opponent.character is None:
            self._preview.fit(ui, room)
            self._preview.draw(ui)
            return
        top, goals = room.centred(room.width, min(room.height, 220)).cut_top(104, 12)
        face, words = top.cut_left(top.height, theme.GAP)
        draw_portrait(ui, face, opponent, "happy")
        bubble.speech(ui, words.inset(0, 8), _(opponent.character.greeting))
        draw_star_goals(ui, goals, game, stars_from(index, opponent.spec))

    def _draw_seat(self, ui: Frame, box: Box, session: GameSession, side: Side) -> None:
        fill = partial(setattr, self, "_active_seat", side)
        widgets.card(ui, f"seat {side}", box, fill, side == self._active_seat)
        portrait, words = box.inset(12).cut_left(48, 12)
        disc, words = words.cut_right(36, 4)
        draw_player(ui, self.context, portrait, session.game, session, side)
        self._preview.draw_sample(ui, side, disc.centre, 32)
        upper, lower = words.rows(2)
        ui.name(short_name(self.context, session.game, session, side), upper, theme.STRONG)
        ui.text(_("Moves second") if side else _("Moves first"), lower, theme.SMALL, theme.MUTED)
