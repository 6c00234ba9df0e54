"""Pieces that show a course: a lesson's card, its stars, and how far the user has come."""

from othello_arena.app.learn import Covers
from othello_arena.coach.lessons.course import Course, Stars
from othello_arena.coach.lessons.lesson import MAX_STARS, Lesson
from othello_arena.i18n import _
from othello_arena.ui.boards.thumbnail import draw_thumbnail
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame


def lesson_number(course: Course, lesson: Lesson) -> str:
    words = _("Lesson {number} of {count}")
    return words.format(number=course.lessons.index(lesson) + 1, count=len(course.lessons))


def draw_lesson(
    ui: Frame, box: Box, covers: Covers, lesson: Lesson, stars: int | None = None
) -> None:
    """Draw its picture, number, title and motto, and its stars if they are given."""
    course, side = covers.course, min(box.height, 120)
    picture, words = box.centred(box.width, side).cut_left(side, theme.GAP)
    if lesson.id in covers.positions:
        draw_thumbnail(ui, picture, course.game, covers.positions[lesson.id])
    caption, words = words.centred(words.width, 92).cut_top(20, 2)
    title, motto = words.cut_top(26, 2)
    ui.text(lesson_number(course, lesson), caption, theme.SMALL, theme.MUTED)
    ui.text(_(lesson.title), title, theme.STRONG)
    ui.paragraph(_(lesson.motto), motto, theme.SMALL)
    if stars is not None:
        widgets.stars(ui, caption.cut_right(66)[0], [one < stars for one in range(MAX_STARS)])


def draw_tally(ui: Frame, box: Box, course: Course, stars: Stars) -> None:
    """Draw the count of finished lessons and of stars, above a bar with a piece for each lesson."""
    lessons = course.lessons
    words, bar = box.centred(box.width, 36).cut_top(20, 8)
    finished = _("{finished} of {count} finished")
    ui.text(
        finished.format(finished=course.finished(stars), count=len(lessons)), words, theme.LABEL
    )
    total = str(sum(stars.get(lesson.id, 0) for lesson in lessons))
    ui.text(total, words, theme.LABEL, align=RIGHT)
    sign = words.cut_right(ui.width_of(total, theme.LABEL), 4)[1].cut_right(18)[0]
    ui.icon("star", sign.centre, theme.STAR, 18)
    for lesson, piece in zip(lessons, bar.columns(len(lessons), 3), strict=True):
        ui.fill(piece, theme.GOOD if stars.get(lesson.id) else theme.LINE, 3)
