"""A course's lessons, chapter by chapter. None is locked."""

from othello_arena.app.learn import Covers
from othello_arena.coach.lessons.course import COURSES, course_for
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.learn import course_parts
from othello_arena.ui.screens.screen import SubScreen

GAP = 12


class LessonsScreen(SubScreen):
    def __init__(self, context: AppContext, game: Game) -> None:
        super().__init__(context)
        self._choose(game)

    def _choose(self, game: Game) -> None:
        self._covers = Covers(self.context.tasks, course_for(game))

    def enter(self) -> None:
        course = self._covers.course
        lesson = course.next_lesson(self.context.practice.lesson_stars) or course.lessons[0]
        self.first_focus = f"lesson {lesson.id}"

    def draw(self, ui: Frame) -> None:
        course, stars = self._covers.course, self.context.practice.lesson_stars
        bar, page = self.header(ui, _("Lessons")).cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        tabs, _between, tally = bar.columns(3, GAP)
        titles = {one.game: _(one.game.title) for one in COURSES.values()}
        widgets.choice(ui, "game", tabs, titles, course.game, self._choose)
        course_parts.draw_tally(ui, tally, course, stars)
        upcoming = course.next_lesson(stars)
        for chapter, row in zip(course.chapters, page.rows(len(course.chapters), GAP), strict=True):
            cards = widgets.caption(ui, row, _(chapter.title)).columns(len(chapter.lessons), GAP)
            for lesson, card in zip(chapter.lessons, cards, strict=True):
                begin = self.context.link(routes.Lesson(course.game, lesson.id))
                widgets.card(ui, f"lesson {lesson.id}", card, begin, lesson is upcoming)
                earned = stars.get(lesson.id, 0)
                course_parts.draw_lesson(ui, card.inset(GAP), self._covers, lesson, earned)
