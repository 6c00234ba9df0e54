"""The user's progress in one game: rank, totals, curves, and what to practise."""

from operator import countOf

from othello_arena.app.progress import Overview, ProgressController
from othello_arena.coach.lessons.course import course_for
from othello_arena.coach.puzzles.generator import nearest_puzzle_game
from othello_arena.games.game import Game
from othello_arena.i18n import _, ngettext
from othello_arena.play.ranks import TITLES
from othello_arena.play.standings import Stars
from othello_arena.players.levels import level_specs
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.profiles import curves
from othello_arena.ui.screens.profiles.advice import Advice
from othello_arena.ui.screens.profiles.faces import draw_face
from othello_arena.ui.screens.profiles.rank import RANK_HEIGHT, draw_medal, draw_rank
from othello_arena.ui.screens.screen import Screen

TOP_HEIGHT = 96
ADVICE_HEIGHT = 204


class ProgressScreen(Screen):
    first_focus = "play"
    controller: ProgressController

    def enter(self) -> None:
        context = self.context
        self.controller = ProgressController(
            context.tasks, context.library, context.practice, context.game
        )
        self.controller.open()

    def leave(self) -> None:
        self.controller.close()

    def update(self, now: float) -> float:
        self.controller.update()
        return super().update(now)

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Your progress"))
        page = self.game_choice(ui, page, self._choose_game, self.controller.game)
        overview = self.controller.overview
        if overview is None:
            widgets.waiting(ui, page, _("Loading"))
            return
        top, page = page.cut_top(TOP_HEIGHT, theme.GAP)
        person, totals = top.columns(2, theme.GAP)
        self._draw_person(ui, person, overview)
        self._draw_totals(ui, totals, overview)
        if not overview.source.results:
            _draw_invitation(ui, self.context, page, self.controller.game)
            return
        lower, upper = page.cut_bottom(ADVICE_HEIGHT, theme.GAP)
        left, right = upper.columns(2, theme.GAP)
        self._draw_ratings(ui, left, overview)
        self._draw_accuracies(ui, right, overview)
        left, right = lower.columns(2, theme.GAP)
        advice = Advice(self.context, self.controller)
        advice.draw_phase(ui, left, overview.trends)
        advice.draw_mistakes(ui, right, overview.trends)

    def _choose_game(self, game: Game) -> None:
        self.leave()
        self.context.prefer(game=game.id)
        self.enter()

    def _draw_person(self, ui: Frame, panel: Box, overview: Overview) -> None:
        profile = self.context.profiles.current
        ui.panel(panel)
        face, room = panel.inset(theme.GAP).cut_left(panel.height - 2 * theme.GAP, 12)
        draw_face(ui, face, profile.face)
        rank, name = room.cut_right(296, 12)
        fits = ui.width_of(profile.title, theme.COUNT) <= name.width
        ui.name(profile.title, name, theme.COUNT if fits else theme.STRONG)
        rank = rank.centred(rank.width, RANK_HEIGHT)
        draw_rank(ui, self.context, rank, overview.source.user_rating)

    def _draw_totals(self, ui: Frame, panel: Box, overview: Overview) -> None:
        game, practice, index = self.controller.game, self.context.practice, overview.source
        levels, course = level_specs(game), course_for(game)
        stars = sum(sum(index.stars.get(spec, ())) for spec in levels)
        puzzles = practice.progress[nearest_puzzle_game(game)].results.values()
        totals = (
            ("trophy", _("Games won"), wording.count(overview.wins)),
            ("star", _("Stars"), f"{stars}/{len(Stars()) * len(levels)}"),
            (
                "book",
                _("Lessons"),
                f"{course.finished(practice.lesson_stars)}/{len(course.lessons)}",
            ),
            ("hint", _("Puzzles solved"), wording.count(countOf(puzzles, "solved"))),
        )
        ui.panel(panel)
        cells = panel.inset(8, 20).columns(len(totals))
        for (icon, label, figure), cell in zip(totals, cells, strict=True):
            caption, line = cell.cut_bottom(20, 4)
            line = line.centred(ui.width_of(figure, theme.COUNT) + 30, line.height)
            sign, number = line.cut_left(22, 8)
            ui.icon(icon, sign.centre, theme.STAR if icon == "star" else theme.ACCENT, 22)
            ui.text(figure, number, theme.COUNT)
            ui.text(label, caption, theme.SMALL, theme.MUTED, CENTRE)

    def _draw_ratings(self, ui: Frame, panel: Box, overview: Overview) -> None:
        context, ratings = self.context, overview.ratings
        numbered = context.preferences.rating_number
        heading, room = _chart_panel(ui, panel, _("Rating") if numbered else _("Rank"))
        if not ratings:
            button, room = room.inset(48, 0).cut_bottom(theme.CONTROL_HEIGHT, 8)
            _say(ui, room, _("Finish a game without hints or undo, and your rank starts to grow."))
            play = context.link(routes.Select())
            widgets.button(ui, "play", button.centred(240, 44), _("Play"), play, "play", "primary")
            return
        switch, label = heading.cut_right(widgets.SWITCH_SIZE[0], 8)
        ui.text(_("Show the number"), label, theme.SMALL, theme.MUTED, RIGHT)
        widgets.switch(ui, "number", switch, numbered, lambda on: context.prefer(rating_number=on))
        if numbered:
            curves.draw_ratings(ui, room, ratings)
        else:
            curves.draw_ranks(ui, room, ratings, _rank_count(self.controller.game))

    def _draw_accuracies(self, ui: Frame, panel: Box, overview: Overview) -> None:
        heading, room = _chart_panel(ui, panel, _("Accuracy"))
        remark = _("How close your moves are to the best")
        if waiting := len(self.context.practice.unsearched):
            remark = ngettext(
                "Looking through {count} game", "Looking through {count} games", waiting
            )
            remark = remark.format(count=waiting)
        ui.text(remark, heading, theme.SMALL, theme.MUTED, RIGHT)
        if overview.trends.accuracies:
            curves.draw_accuracies(ui, room, overview.trends.accuracies)
        elif self.context.practice.searching:
            widgets.busy(ui, room.centre, size=10)
        else:
            _say(ui, room, _("Play a game to its end, and the coach grades every move."))


def _rank_count(game: Game) -> int:
    return min(len(level_specs(game)) + 1, len(TITLES))


def _chart_panel(ui: Frame, panel: Box, title: str) -> tuple[Box, Box]:
    """Draw the panel and its title, and return the heading and the room below it."""
    ui.panel(panel)
    heading, room = panel.inset(theme.PAD, theme.GAP).cut_top(28, 8)
    ui.text(title, heading, theme.STRONG)
    return heading, room


def _say(ui: Frame, room: Box, words: str) -> None:
    ui.paragraph(words, room.centred(room.width, ui.height_of(words, room.width)), align=CENTRE)


def _draw_invitation(ui: Frame, context: AppContext, panel: Box, game: Game) -> None:
    """Draw the ranks as stairs, with the user on the lowest, and the ways to begin."""
    ui.panel(panel)
    room = panel.inset(theme.PAD + 8)
    title, below = room.cut_top(44, 8)
    ui.text(_("Your climb starts here"), title, theme.TITLE)
    words = _(
        "Wins take you up the ranks. After your first game, this page shows how well you play, "
        "and what to practise next."
    )
    row = ui.paragraph(words, below.cut_left(440)[0]).cut_top(theme.GAP)[1]
    play, learn = row.cut_top(theme.CONTROL_HEIGHT)[0].columns(2, 8)
    widgets.button(ui, "play", play, _("Play"), context.link(routes.Select()), "play", "primary")
    widgets.button(ui, "lessons", learn, _("Lessons"), context.link(routes.Lessons(game)), "book")
    count = _rank_count(game)
    for step, column in enumerate(room.columns(count, 4)):
        rise = (step / (count - 1)) ** 1.6  # low at first, to leave room for the words
        stair = column.cut_bottom(36 + rise * (room.height - 108))[0]
        ui.fill(stair, theme.mix(theme.RAISED, theme.PANEL, 0.3))
        ui.name(_(TITLES[step]), stair.cut_top(36)[0], theme.SMALL, theme.TEXT, CENTRE)
        above = Box.around((stair.centre[0], stair.y - 36), 64, 64)
        if step:
            draw_medal(ui, above.centre, 56, step + 1)
        else:
            draw_face(ui, above, context.profiles.current.face, "happy")
