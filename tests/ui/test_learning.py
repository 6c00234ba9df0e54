import pygame

from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import routes


def press_column(user, move):
    user.press(pygame.K_1 + user.controller.game.locate(move)[0])


def test_the_daily_puzzle_by_keyboard_alone_and_its_result_lasts(launch):
    user = launch()
    user.context.prefer(game="connect4")
    user.press(pygame.K_DOWN, pygame.K_RETURN)
    user.see("to play and win")
    user.press(pygame.K_RETURN)
    user.until(lambda: user.controller.choices)
    run = user.controller.run
    press_column(user, next(move for move in run.choices if move != run.best))
    user.until(lambda: run.shows_reason and not run.playback.running)
    assert user.shows("Not this one")
    user.press(pygame.K_LEFT)
    assert run.shown == run.reason.line[:-1]
    user.press(pygame.K_RETURN)
    while not run.over:
        press_column(user, run.best)
        user.until(lambda: run.choices or run.over)
    user.see("You got there")
    user.press(pygame.K_r)
    assert isinstance(user.context.route, routes.Review)
    user.press(pygame.K_ESCAPE, pygame.K_RETURN)
    user.until(lambda: user.controller.run is not run)
    assert user.controller.day is None

    user = launch()
    user.click("learn")
    user.see("1 day in a row")
    assert user.shows("0 of 1 solved")


def test_a_game_that_was_never_reviewed_gives_drills_which_can_be_dismissed(user):
    seats = ("engine:level=1", "human")
    History(print).add(
        SavedGame(game="connect3", seats=seats, moves=tuple("15151"), termination="finished")
    )
    user.click("learn", "game connect3")
    user.see(" due")
    user.click("drills")
    user.solve()
    user.see("It comes back tomorrow.")
    drill, practice = user.controller.drill, user.context.practice
    user.press(pygame.K_DELETE)
    assert drill not in practice.drills(user.context.game)
    user.click("dismiss")
    assert drill in practice.drills(user.context.game)


def test_an_opening_is_searched_for_drilled_and_counted(user):
    user.click("learn", "openings")
    user.fill_in("search", "tiger")
    user.press(pygame.K_RETURN)
    user.solve()
    user.see("You know this one!")
    assert user.controller.opening.name == "Tiger"
    user.click("back", "back")
    user.see("1 of ")
