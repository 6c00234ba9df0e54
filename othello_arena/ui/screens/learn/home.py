"""Learn: the next lesson, the daily puzzle, and the ways to puzzles, drills and openings."""

from othello_arena.app.learn import OPENINGS_GAME, Covers, LearnController
from othello_arena.coach.lessons.course import course_for
from othello_arena.games.game import Game, Position, Side
from othello_arena.i18n import _, ngettext
from othello_arena.ui import routes
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.thumbnail import draw_thumbnail
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn import course_parts, parts
from othello_arena.ui.screens.learn.puzzles import task
from othello_arena.ui.screens.screen import Screen

THUMBNAILS = 3
RECENT_RESULTS = 8


class LearnScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._practice = context.practice
        self.controller = LearnController(context.tasks, context.practice)

    def enter(self) -> None:
        self.controller.open(self.context.game)
        self._view = view_of(self.controller.puzzle_game)
        self._covers = Covers(self.context.tasks, course := course_for(self.context.game))
        stars = self._practice.lesson_stars
        midway = course.is_begun(stars) and course.next_lesson(stars)
        self.first_focus = "next lesson" if midway else "daily"

    def leave(self) -> None:
        self.controller.close()

    def update(self, now: float) -> float:
        self.controller.update()
        return super().update(now)

    def draw(self, ui: Frame) -> None:
        context, page = self.context, self.header(ui, _("Learn"))
        bar, page = page.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        glossary, bar = bar.cut_right(widgets.button_width(ui, _("Glossary")), 8)
        rules, tabs = bar.cut_right(widgets.button_width(ui, _("How to play")), theme.GAP)
        self.game_choice(ui, tabs, self._choose_game)
        how = context.link(routes.HowToPlay(context.game))
        widgets.button(ui, "how to play", rules, _("How to play"), how, "help")
        look_up = context.link(routes.Glossary())
        widgets.button(ui, "glossary", glossary, _("Glossary"), look_up, "list")
        if not self._practice.loaded:
            widgets.waiting(ui, page, _("Loading"))
            return
        column, others = page.cut_left(page.width * 0.46, theme.GAP)
        lessons, daily = column.rows(2, theme.GAP)
        self._draw_lessons(ui, lessons)
        self._draw_daily(ui, daily)
        puzzles, drills, openings = others.rows(3, theme.GAP)
        self._draw_puzzles(ui, puzzles)
        self._draw_drills(ui, drills)
        self._draw_openings(ui, openings)

    def _choose_game(self, game: Game) -> None:
        self.context.prefer(game=game.id)
        self.enter()

    def _draw_lessons(self, ui: Frame, card: Box) -> None:
        course, stars, link = self._covers.course, self._practice.lesson_stars, self.context.link
        game, lesson = course.game, course.next_lesson(stars)
        ui.panel(card)
        room = self._heading(ui, card, None, "book", _("Lessons"), game, bool(lesson))
        course_parts.draw_tally(ui, card.inset(20).cut_top(44)[0].cut_right(216)[0], course, stars)
        buttons, room = room.cut_bottom(theme.CONTROL_HEIGHT, theme.GAP)
        every, onward = buttons.columns(2, 12)
        if lesson:
            course_parts.draw_lesson(ui, room, self._covers, lesson)
            label = _("Next lesson") if course.is_begun(stars) else _("First lesson")
            begin = link(routes.Lesson(game, lesson.id))
        else:
            sign, words = room.cut_left(room.height, theme.GAP)
            ui.icon("trophy", sign.centre, theme.STAR, 72)
            title, words = words.centred(words.width, 76).cut_top(32, 2)
            ui.text(_("Course complete!"), title, theme.COUNT)
            ui.paragraph(_("Time to try it all in a game."), words, theme.SMALL)
            label, begin = _("Play a game"), link(routes.Select())
        widgets.button(ui, "lessons", every, _("All lessons"), link(routes.Lessons(game)), "list")
        widgets.button(ui, "next lesson", onward, label, begin, "play", "primary")

    def _draw_daily(self, ui: Frame, card: Box) -> None:
        game, puzzle, view = self.controller.puzzle_game, self.controller.daily, self._view
        today, progress = self._practice.today, self._practice.progress[game]
        to_do = not progress.daily_result(today)
        widgets.card(ui, "daily", card, self.context.link(routes.Puzzles(game, daily=True)), to_do)
        room = self._heading(ui, card, "daily", "clock", _("Daily puzzle"), game, to_do)
        stage, room = room.cut_left(min(room.height, room.width - 320), theme.GAP)
        foot, room = room.cut_bottom(56, 12)
        parts.draw_week(ui, foot, progress, today)
        if puzzle is None:
            widgets.waiting(ui, stage, _("Preparing"))
            return
        view.show(puzzle.position)
        view.fit(ui, stage)
        view.draw(ui)
        line, streak = room.centred(room.width, 56).rows(2)
        disc, words = line.cut_left(24, 10)
        view.draw_sample(ui, puzzle.position.side, disc.centre, 22)
        ui.text(task(puzzle), words, theme.STRONG)
        ui.text(parts.streak(progress, today), streak.cut_left(34)[1], theme.SMALL, theme.MUTED)
        parts.draw_level(ui, card.inset(56, 20).cut_top(44)[0], puzzle.id.level)

    def _draw_puzzles(self, ui: Frame, card: Box) -> None:
        game = self.controller.puzzle_game
        progress = self._practice.progress[game]
        widgets.card(ui, "puzzles", card, self.context.link(routes.Puzzles(game)))
        room = self._heading(ui, card, "puzzles", "trophy", _("Puzzles"), game)
        parts.draw_level(ui, card.inset(56, 20).cut_top(44)[0], progress.level)
        rating, rest = room.centred(room.width, 72).columns(2, theme.PAD)
        parts.draw_rating(ui, rating, progress)
        results = list(progress.results.values())
        if not results:
            ui.paragraph(_("Find the only move that wins. They get harder as you improve."), rest)
            return
        caption, signs = rest.cut_top(20)
        words = _("{solved} of {count} solved at the first try")
        words = words.format(solved=results.count("solved"), count=len(results))
        ui.text(words, caption, theme.SMALL, theme.MUTED)
        recent = [*results[-RECENT_RESULTS:], *[None] * RECENT_RESULTS]
        for result, box in zip(recent, signs.columns(RECENT_RESULTS), strict=False):
            parts.draw_result(ui, (box.x + 13, box.centre[1]), 26, result)

    def _draw_drills(self, ui: Frame, card: Box) -> None:
        game, practice = self.context.game, self._practice
        drills, due, searching = practice.drills(game), practice.due(game), practice.unsearched
        route = routes.Drills(game) if drills else routes.Select()
        widgets.card(ui, "drills", card, self.context.link(route))
        room = self._heading(ui, card, "drills", "again", _("Your mistakes"), game, bool(due))
        if due:
            headline, note = (
                parts.drills_due(len(due)),
                _("Positions where you went wrong in your own games."),
            )
        elif drills:
            when = parts.return_time(drills[0].due_at, practice.clock())
            headline, note = _("All caught up"), _("The next is due {when}.").format(when=when)
        else:
            headline = _("No drills yet")
            note = _("Play a game. Your mistakes come back here until you get them right.")
        if searching:
            note = ngettext(
                "Looking through {count} game", "Looking through {count} games", len(searching)
            ).format(count=len(searching))
            widgets.busy(ui, card.inset(80, 20).cut_top(44)[0].cut_right(0)[0].centre)
        _draw_summary(ui, room, headline, note, game, self.controller.drill_positions)

    def _draw_openings(self, ui: Frame, card: Box) -> None:
        game, openings = OPENINGS_GAME, self.controller.opening_list.openings
        widgets.card(ui, "openings", card, self.context.link(routes.Openings(game)))
        room = self._heading(ui, card, "openings", "list", _("Openings"), game)
        new = [one for one in openings if not any(self._practice.knows(game, one, s) for s in Side)]
        if openings:
            headline = _("{known} of {count} learned")
            headline = headline.format(known=len(openings) - len(new), count=len(openings))
            note = _("Play a named line from memory, and on against the book.")
            positions = [one.position for one in (new or openings)[:THUMBNAILS]]
            _draw_summary(ui, room, headline, note, game, positions)

    def _heading(
        self,
        ui: Frame,
        card: Box,
        key: str | None,
        icon: str,
        title: str,
        game: Game,
        lit: bool = False,
    ) -> Box:
        """Draw a card's sign and title, and return the room below. `key` is its control, if any."""
        row, room = card.inset(20).cut_top(44, theme.GAP)
        tile, words = row.cut_left(44, 12)
        ui.fill(tile, theme.ACCENT if lit else theme.LINE, 12)
        ui.icon(icon, tile.centre, theme.ON_ACCENT if lit else theme.ACCENT, 24)
        arrow, words = words.cut_right(20)
        if key:
            ui.icon("forward", arrow.moved(4 * ui.hover(key), 0).centre, theme.FAINT)
        upper, lower = words.cut_top(26)
        ui.text(title, upper, theme.COUNT)
        ui.text(_(game.title), lower.moved(0, 2), theme.SMALL, theme.MUTED)
        return room


def _draw_summary(
    ui: Frame, room: Box, headline: str, note: str, game: Game, positions: list[Position]
) -> None:
    side = min(room.height, 96)
    boards, words = room.centred(room.width, side).cut_right(THUMBNAILS * (side + 8) - 8, theme.GAP)
    line, words = words.cut_top(30, 2)
    ui.text(headline, line, theme.STRONG)
    ui.paragraph(note, words, theme.SMALL)
    for place, box in enumerate(boards.columns(THUMBNAILS, 8)):
        if place < len(positions):
            draw_thumbnail(ui, box, game, positions[place])
        else:
            ui.fill(box, theme.mix(theme.PANEL, theme.WELL, 0.6), 8)
