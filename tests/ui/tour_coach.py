"""The tour's stops for hints and the coach."""

import pygame

OPENING = "e6 d6 c5 f4 f3 e3 f2 b4 c6 c4 b6 b5 f6 a7"


def play_coached(user, game, before, blunder):
    """Two people play, and the coach is on for the last move."""
    user.start_game(game)
    user.play(*before)
    if not user.context.preferences.coach:
        user.click("coach")
    user.play(blunder)
    user.until(lambda: user.has("take back"))


def coaching(user):
    user.start_game("othello")
    user.play("f5", "d6", "c3", "d3", "c4")
    yield "board with an opening"
    user.click("hint")
    user.until(lambda: user.has("better line"))
    yield "hint"
    play_coached(user, "othello", OPENING.split(), "a6")
    yield "coach"
    user.click("worse line")
    user.press(*[pygame.K_PERIOD] * 3)
    yield "coach with a line"
    user.click("coach")
    play_coached(user, "connect4", "7442342434", "1")
    yield "coach in connect"
    user.click("take back", "hint")
    user.until(lambda: user.has("better line"))
    yield "hint in connect"
    user.click("coach")
