"""The tour's leg through the analysis board."""

import pygame

from othello_arena.games.notation import read_move

ANNOTATED = """[Black "Aki"] [White "Ben"] [Event "Club night"]
1. e6 f4 2. e3 f6 (2... d6 {Keeps the game even, and Black has to think.} 3. c5 (3. c4!?) f3)
3. g5 d6 4. e7 f5 5. c5 *"""


def enter(user, *names):
    for name in names:
        user.click_move(read_move(user.controller.game, user.controller.node.position, name))


def analysing(user):
    user.paste(ANNOTATED)
    user.reviewed()
    user.click("why")
    yield "why"
    user.click("end playback", "variation e6f4e3d6c5")
    yield "variations and comments"
    user.press(pygame.K_HOME, pygame.K_RIGHT, pygame.K_e)
    yield "explorer"
    user.click("tab game", "me 1")
    yield "details"
    user.open_menu()
    user.click("games", "enter")
    yield "entering a game"
