"""Hints, the coach and the opening's name, on the play screen."""

import pygame

from tests.ui.tour_coach import play_coached


def test_the_coach_by_keyboard_and_in_the_next_launch(launch):
    user = launch()
    play_coached(user, "connect3", "3151", "5")
    assert user.shows("Careful!")
    discs = dict(user.view.discs)
    user.press(pygame.K_1)
    assert user.moves == list("31515")
    user.press(pygame.K_b, pygame.K_PERIOD, pygame.K_PERIOD)
    assert user.shows("Only a preview")
    assert user.view.discs != discs
    user.press(pygame.K_ESCAPE)
    assert user.view.discs == discs
    user.press(pygame.K_RETURN)
    assert (user.moves, user.shows("Careful!")) == (list("3151"), False)
    user.press(pygame.K_5)
    user.see("Careful!")
    user.press(pygame.K_p, pygame.K_1)
    user.see("Yellow wins")

    user = launch()
    user.start_game("connect3", "human", "random")
    assert user.shows("Not rated if you move with Coach on")
    user.play("3")
    assert user.shows("Not rated: the coach was on")


def test_a_hint_says_why_and_a_click_in_its_preview_plays_nothing(user):
    user.start_game("connect3")
    user.play(*"314")
    user.press(pygame.K_h)
    user.click("better line")
    assert user.shows(user.controller.advice.reason.text(user.controller.game))
    user.click_move(hint := user.controller.hint)
    assert (user.moves, user.shows("Only a preview")) == (list("314"), False)
    user.click_move(hint)
    assert len(user.moves) == 4


def test_the_opening_is_named_as_it_is_played(user):
    user.start_game("othello")
    user.play("f5", "d6", "c3", "d3", "c4")
    assert "Tiger" in user.texts
    user.press(pygame.K_z, pygame.K_z, pygame.K_z)
    assert "Tiger" not in user.texts
