"""Each family's course of lessons, and how far a user has come in it."""

from collections.abc import Mapping
from typing import NamedTuple

from othello_arena.coach.lessons import connect, othello
from othello_arena.coach.lessons.lesson import Chapter, Lesson
from othello_arena.games.game import GAMES, Game

type Stars = Mapping[str, int]
"""The best so far, by lesson. One that has been begun but never finished has 0."""


class Course(NamedTuple):
    game: Game
    """The board on which it is taught."""
    chapters: tuple[Chapter, ...]

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for chapter in self.chapters for lesson in chapter.lessons]

    def lesson(self, id: str) -> Lesson:
        return {lesson.id: lesson for lesson in self.lessons}[id]

    def is_begun(self, stars: Stars) -> bool:
        return any(lesson.id in stars for lesson in self.lessons)

    def finished(self, stars: Stars) -> int:
        return sum(bool(stars.get(lesson.id)) for lesson in self.lessons)

    def next_lesson(self, stars: Stars, after: Lesson | None = None) -> Lesson | None:
        """Find the first unfinished lesson, looking beyond `after` and then from the start.

        By default that is the furthest one finished, so that skipped lessons come last.
        """
        lessons = self.lessons
        after = after or next((one for one in reversed(lessons) if stars.get(one.id)), None)
        first = lessons.index(after) + 1 if after else 0
        return next((one for one in lessons[first:] + lessons if not stars.get(one.id)), None)


COURSES = {
    "othello": Course(GAMES["othello"], othello.CHAPTERS),
    "connect": Course(GAMES["connect4"], connect.CHAPTERS),
}


def course_for(game: Game) -> Course:
    return COURSES[game.family]


def lesson_teaching(game: Game, kind: str) -> Lesson | None:
    """Find the lesson on a kind of mistake, as `Reason.kind` names it."""
    return next((one for one in course_for(game).lessons if kind in one.kinds), None)
