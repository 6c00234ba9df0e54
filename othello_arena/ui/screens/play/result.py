"""The card that ends a game."""

import math
from functools import partial

from othello_arena.app.ladder import next_rung, stars_from
from othello_arena.app.library import OpponentIndex
from othello_arena.app.play import PlayController
from othello_arena.coach.lessons.course import course_for
from othello_arena.games.game import Outcome, Side
from othello_arena.i18n import _, ngettext
from othello_arena.players.registry import HUMAN
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.screens.new_game import play_against
from othello_arena.ui.screens.play.players import full_name, short_name
from othello_arena.ui.screens.play.star_goals import star_goals
from othello_arena.ui.screens.profiles.rank import draw_rank
from othello_arena.ui.screens.studio.study import StudyOffer, study_offer

HEIGHT = 156
ROW = theme.CONTROL_HEIGHT
GAP = 8
STAR = 28
STAR_SECONDS = 0.45


def request_to_study(context: AppContext, controller: PlayController) -> StudyOffer | None:
    """What the user's own opponent asks, if the user has just beaten it."""
    seats = controller.session.seats
    if not (controller.person_won and controller.index_with_result):
        return None
    return study_offer(context, controller.game, seats[wording.opposite(seats)])


class ResultCard:
    def __init__(
        self, context: AppContext, controller: PlayController, view: BoardView, review: Action
    ) -> None:
        self.shown_at = -math.inf
        self._context, self._controller = context, controller
        self._session, self._game = controller.session, controller.game
        self._view, self._review = view, review

    def draw(self, ui: Frame, room: Box, outcome: Outcome) -> Box:
        """Draw the card, and return the room below it."""
        context, controller, session = self._context, self._controller, self._session
        index, rating = controller.index_with_result, controller.new_rating
        onward, series = self._onward(index) if index else [], session.seats == (HUMAN, HUMAN)
        rows = bool(rating) + bool(onward) + series
        card, below = room.cut_top(HEIGHT + rows * (ROW + GAP), 12)
        if controller.person_won:
            ui.panel(card, theme.mix(theme.PANEL, theme.GOLD, 0.1), theme.ACCENT)
        else:
            ui.panel(card, edge=theme.FAINT)
        title, room = card.inset(theme.GAP).cut_top(42)
        line, room = room.cut_top(26, GAP)
        if index and context.library.opponent(self._game, self._opponent).level:
            title = self._draw_stars(ui, title, line, index)
        headline = self._headline(outcome)
        style = theme.TITLE if ui.width_of(headline, theme.TITLE) <= title.width else theme.COUNT
        ui.name(headline, title, style, theme.ACCENT if controller.person_won else theme.TEXT)
        ui.text(self._detail(outcome), line, theme.BODY, theme.MUTED)
        if series:
            row, room = room.cut_top(ROW, GAP)
            self._draw_series(ui, row, outcome)
        row, room = room.cut_top(ROW, GAP)
        left, right = row.columns(2, GAP)
        rematch = partial(context.start_game, self._game, session.seats[::-1], session)
        widgets.button(ui, "rematch", left, _("Rematch"), rematch, "again", "primary")
        ui.explain(left, _("Play again with the colours swapped."))
        widgets.button(ui, "review", right, _("Review"), self._review, "grow")
        # These come a moment after the card, so they must not move the buttons.
        if onward:
            row, room = room.cut_top(ROW, GAP)
            for (key, label, action, icon), box in zip(
                onward, row.columns(len(onward), GAP), strict=True
            ):
                widgets.button(ui, key, box, label, action, icon)
        if rating:
            draw_rank(ui, context, room, rating, controller.rating_before)
        return below

    @property
    def _opponent(self) -> str:
        return self._session.seats[wording.opposite(self._session.seats)]

    def _onward(self, index: OpponentIndex) -> list[widgets.Button]:
        """Offer the next level, or with the user's own opponent, its story and more training."""
        context, game, spec = self._context, self._game, self._opponent
        if context.library.opponent(game, spec).origin == "user":
            story = context.link(routes.Story(game, spec.partition(":")[0]))
            offer = request_to_study(context, self._controller)
            study = [("study", offer.label, offer.action, "book")] if offer else []
            return [*study, ("story", _("Its story"), story, "chart")]
        if (suggested := next_rung(index)).spec == spec:
            return self._lesson()
        play = partial(play_against, context, game, suggested.spec)
        easier = (suggested.rating or 0) < (context.library.opponent(game, spec).rating or 0)
        words = _("Easier: {name}") if easier else _("Next: {name}")
        return [("suggested", words.format(name=suggested.title), play, "trophy")]

    def _lesson(self) -> list[widgets.Button]:
        """Offer the next lesson to someone who has not yet beaten this level."""
        practice = self._context.practice
        lesson = course_for(self._game).next_lesson(practice.lesson_stars)
        if lesson is None or self._controller.person_won or not practice.loaded:
            return []
        learn = self._context.link(routes.Lesson(self._game, lesson.id))
        return [("lesson", _("Take a lesson"), learn, "book")]

    def _draw_stars(self, ui: Frame, title: Box, line: Box, index: OpponentIndex) -> Box:
        """Draw the opponent's stars, the new ones popping in, and return the title's room."""
        stars, before = stars_from(index, self._opponent), self._controller.stars_before
        row, title = title.cut_right(len(stars) * (STAR + 2), GAP)
        cells = zip(row.columns(len(stars)), stars, before, star_goals(self._game), strict=True)
        new = 0
        for cell, earned, had, goal in cells:
            new += earned > had
            share = (
                ui.progress(self.shown_at + new * STAR_SECONDS, STAR_SECONDS) if earned > had else 1
            )
            size = round(STAR * (1.8 - 0.8 * ease_out(share))) if share else STAR
            widgets.stars(ui, cell.centred(size, size), [earned and share > 0])
            ui.explain(cell, goal)
        if new:
            words = ngettext("+{count} star", "+{count} stars", new).format(count=new)
            ui.text(words, line, theme.LABEL, theme.ACCENT, RIGHT)
        return title

    def _draw_series(self, ui: Frame, row: Box, outcome: Outcome) -> None:
        series = self._session.series.counting(outcome)
        ui.fill(row, theme.WELL)
        score = f"{series.first} – {series.second}"
        width = ui.width_of(score, theme.COUNT) + 24
        first, rest = row.inset(12, 0).cut_left((row.width - width) / 2 - 12)
        middle, second = rest.cut_left(width)
        ui.text(score, middle, theme.COUNT, align=CENTRE)
        for side, box in zip(Side, (first, second), strict=True):
            name = full_name(self._context, self._game, self._session, side)
            ui.name(name, box, theme.STRONG, align=side.other)
        if series.draws:
            draws = ngettext("And {count} draw", "And {count} draws", series.draws)
            ui.explain(row, draws.format(count=series.draws))

    def _headline(self, outcome: Outcome) -> str:
        session, winner = self._session, outcome.winner
        if winner is None:
            return _("A draw")
        if session.seats.count(HUMAN) == 1 and session.is_human(winner):
            return _("You win!")
        if session.seats[0] == session.seats[1] and not session.names[winner]:
            return _("{side} wins").format(side=_(self._game.side_names[winner]))
        name = short_name(self._context, self._game, session, winner)
        return _("{name} wins").format(name=name)

    def _detail(self, outcome: Outcome) -> str:
        if outcome.resigned and outcome.winner is not None:
            words = _("{side} ran out of time") if outcome.timed_out else _("{side} resigned")
            return words.format(side=_(self._game.side_names[outcome.winner.other]))
        return self._view.final_score(self._session.position, outcome)
