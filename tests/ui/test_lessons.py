import pygame
import pytest

from othello_arena.coach.lessons.course import COURSES
from othello_arena.games.game import GAMES
from othello_arena.ui import routes
from othello_arena.ui.kit import text
from tests.ui.tour_lessons import finish_lesson, next_task


def test_a_lesson_by_keyboard_earns_stars_that_last_and_leads_to_the_next(launch):
    user = launch()
    user.context.navigate(routes.Lessons(GAMES["connect3"]))
    user.frame()
    user.press(pygame.K_RETURN)
    user.see("three side by side")
    user.press(pygame.K_1)
    user.see("That does not make four.")
    assert user.context.practice.lesson_stars == {"four-in-a-row": 0}
    user.press(pygame.K_RETURN)
    for column, praise in ((7, "Four across"), (4, "straight up"), (5, "A diagonal!")):
        user.until(lambda: user.controller.choices)
        user.press(pygame.K_0 + column)
        user.see(praise)
        user.press(pygame.K_RETURN)
    user.see("Lesson complete!")
    user.press(pygame.K_RETURN)
    assert user.context.route == routes.Lesson(GAMES["connect4"], "blocking")
    user.press(pygame.K_ESCAPE)
    assert user.shows("1 of 9 finished")

    user = launch()
    user.click("learn", "game connect4")
    user.see("Lesson 2 of 9")
    assert user.context.practice.lesson_stars == {"four-in-a-row": 2}


def test_a_wrong_move_is_punished_on_the_board_and_a_worse_go_takes_no_star_away(user):
    user.context.practice.add_lesson_stars("corners", 3)
    user.context.navigate(routes.Lesson(GAMES["othello"], "corners"))
    for _task in range(2):
        user.until(lambda: user.controller.choices)
        user.click("solution")
        user.until(lambda: user.controller.run.over)
        next_task(user)
    user.answer(right=False)
    assert user.shows("a8, and keeps it for good")
    assert user.view.discs[0, 7] == 1
    user.click_square((4, 4))
    assert user.controller.choices
    finish_lesson(user)
    assert (user.controller.stars, user.context.practice.lesson_stars["corners"]) == (1, 3)


def test_the_rules_lead_to_the_first_lesson_and_the_last_lesson_to_a_game(user):
    first, *others = COURSES["othello"].lessons
    for lesson in others:
        user.context.practice.add_lesson_stars(lesson.id, 1)
    user.click("learn", "how to play", "lesson")
    assert user.controller.lesson is first
    finish_lesson(user)
    assert user.shows("Course complete!")
    user.click("next")
    assert isinstance(user.context.route, routes.Select)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_lesson_can_be_played_through_with_no_text_cut_short(launch, monkeypatch, language):
    user, cut = launch((960, 640)), set()
    user.context.prefer(language=language, reduced_motion=True)
    with monkeypatch.context() as patch:
        patch.setattr(text, "shorten", lambda words, *_: cut.add(words) or words)
        for course in COURSES.values():
            for lesson in course.lessons:
                user.context.navigate(routes.Lesson(course.game, lesson.id))
                finish_lesson(user)
                assert user.controller.stars == 3
    assert cut == set()
