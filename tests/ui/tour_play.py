"""The tour's stops for the ladder and for two people."""

import pygame

QUICK_WIN = ("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5")


def win_against_level_one(user):
    """In Connect Three, where it rarely blocks."""
    user.start_game("connect3", "human", "engine:level=1")
    while True:
        user.play_on()
        if user.controller.outcome.winner == 0:
            user.until(lambda: user.controller.index_with_result)
            return
        user.click("new game", "start")


def climbing(user):
    user.start_game("othello", "human", "engine:level=3")
    user.click_square((2, 2))
    yield "greeting and illegal move"
    user.click("turn", "dots")
    user.play_on(3)
    yield "turned board"
    user.click("dots", "resign", "dialog confirm")
    user.until(lambda: user.controller.index_with_result)
    yield "lost game"
    win_against_level_one(user)
    yield "won game"
    user.click("back")
    user.until(lambda: user.has("next opponent"))
    yield "menu after a win"
    user.click("play", "game connect4", "rung 7")
    yield "ladder"
    user.click("two people", "game othello")
    user.fill_in("name 0", "Aki")
    user.fill_in("name 1", "Benjamin")
    yield "two people"
    user.press(pygame.K_RETURN)
    user.play(*QUICK_WIN)
    user.click("rematch")
    user.play(*QUICK_WIN)
    user.until(lambda: user.has("rematch"))
    yield "series"
    user.context.prefer(people=("", ""))
