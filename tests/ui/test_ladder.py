from itertools import product
from typing import get_args

import pygame
import pytest

from othello_arena.app.reactions import WORDS
from othello_arena.games.game import GAMES, Side
from othello_arena.i18n import _
from othello_arena.players.cast import ROBOT
from othello_arena.players.characters import LADDERS
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui import routes
from othello_arena.ui.faces.sheet import Mood
from othello_arena.ui.kit import bubble, theme
from othello_arena.ui.portraits import _portrait
from othello_arena.ui.screens.studio.study import study_offer
from tests.players.own_models import spec_of, store_opponent
from tests.ui.tour_play import QUICK_WIN, win_against_level_one


def test_every_character_and_every_mood_has_its_own_face(user):
    cast = {character for ladder in LADDERS.values() for character in ladder}
    moods = get_args(Mood.__value__)
    faces = {pygame.image.tobytes(_portrait(*one, 32), "RGB") for one in product(cast, moods)}
    assert len(faces) == len(cast) * len(moods)


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ([], "engine:level=1"),
        ([(1, 1)], "engine:level=1"),
        ([(1, 0)], "engine:level=2"),
        ([(6, 0)], "engine:level=7"),
        ([(1, 0), (2, 1), (2, 1)], "engine:level=2"),
        ([(1, 0), (2, 1), (2, 1), (2, 1)], "engine:level=1"),
        ([(11, 0)], "engine:level=1"),
    ],
)
def test_the_next_opponent_is_one_rung_up_unless_that_keeps_winning(launch, played, expected):
    for level, winner in played:
        seats = "human", f"engine:level={level}"
        saved = SavedGame(
            game="othello", seats=seats, moves=(), termination="resigned", winner=winner
        )
        History(pytest.fail).add(saved)
    user = launch()
    user.click("next opponent")
    assert user.controller.session.seats == ("human", expected)


def test_a_win_earns_stars_leads_up_the_ladder_and_is_replayed_on_the_menu(user):
    win_against_level_one(user)
    user.see("+2 stars")
    assert user.shows("You win!")
    assert user.shows("Next: Jelly (level 2)")
    moves = user.controller.session.moves
    user.click("back", "play", "game othello", "back")  # browsing is not playing
    user.until(lambda: user.screen.exhibition.current.outcome, 1)
    assert user.screen.exhibition.current.session.moves == moves


def test_a_win_and_a_loss_look_and_sound_different(user, monkeypatch):
    heard, confetti = [], []
    monkeypatch.setattr(user.context.sounds, "play", heard.append)
    monkeypatch.setattr(
        "othello_arena.ui.screens.play.board.draw_confetti", lambda *_: confetti.append(1)
    )
    user.start_game("connect3", "human", "engine:level=1")
    user.click("resign", "dialog confirm")
    user.see("Puff wins")
    assert (heard, confetti) == (["loss"], [])
    user.see("Take a lesson")
    win_against_level_one(user)
    assert heard[-1] == "win"
    assert confetti


def test_reactions_leave_a_game_rated_and_can_be_turned_off(user):
    user.start_game("othello", "human", "engine:level=1")
    user.see("Peep!")
    assert user.shows("Rated game")
    user.click("back", "settings", "reactions", "back", "next opponent")
    user.see("Piyo")
    assert not user.shows("Peep!")


def test_two_people_keep_their_names_and_score_as_colours_swap(launch):
    user = launch()
    user.click("play", "two people")
    user.fill_in("name 0", "Aki")
    user.press(pygame.K_RETURN)
    user.post(pygame.TEXTINPUT, text=" Ben ")
    user.press(pygame.K_RETURN)
    user.play(*QUICK_WIN)
    user.see("Aki wins")
    assert user.shows("1 – 0 Aki Ben")
    user.click("rematch")
    user.play("f5")
    user = launch()
    user.see("Othello: Ben and Aki")
    user.click("continue", "resign", "dialog confirm")
    user.see("Ben wins")
    assert user.shows("1 – 1 Ben Aki")
    user.click("back", "play", "start")  # Play still leads to an AI
    assert user.controller.session.seats == ("human", "engine:level=1")


@pytest.mark.parametrize(
    ("square", "words"),
    [((3, 3), "here already"), ((0, 0), "Play next to a disc"), ((2, 2), "Nothing would flip")],
)
def test_an_illegal_click_says_why_for_a_moment(user, square, words):
    user.start_game()
    user.click_square(square)
    assert user.shows(words)
    user.frame(5)
    assert not user.shows(words)
    assert user.moves == []


def test_a_turned_board_takes_clicks_and_keys_where_things_are_seen(user):
    user.start_game()
    where_c4_was = user.view.cell((2, 3)).centre
    user.press(pygame.K_f)
    user.click_at(where_c4_was)
    user.press(pygame.K_UP, pygame.K_RETURN)
    assert user.moves == ["f5", "f6"]
    user.start_game("connect4")
    top_left = user.view.cell((0, 0)).centre
    user.click("turn")
    for _click in range(7):
        user.click_at(top_left)
    assert user.moves == ["7"] * 6
    assert user.shows("This column is full.")


def test_the_dots_can_be_hidden(user):
    user.start_game()

    def marked():
        spots = (user.in_window(user.view.cell(square).centre) for square in ((2, 3), (5, 3)))
        legal, illegal = (user.ui.surface.get_at(spot).g for spot in spots)
        return abs(legal - illegal) > 25

    assert marked()
    user.press(pygame.K_d)
    assert not marked()


def test_a_first_launch_offers_the_lessons_but_enter_leads_to_a_game(user):
    user.see("New to the game?")
    assert user.controls.focused == "play"
    user.click("next lesson")
    assert isinstance(user.context.route, routes.Lesson)
    user.open_menu()
    user.click("today's puzzle", "solution")
    user.click("back")
    user.see("Done for today")


@pytest.mark.parametrize(
    ("moves", "ply", "words"),
    [
        ("1 2 1 2 1 1 7", 5, "Column 1  Forced Any other move loses at once."),
        ("d3 c3 b3 b2 f5 a3 a1 c1 e3", 8, "Pass  Forced There was no legal move."),
    ],
)
def test_a_review_does_not_praise_a_forced_move(user, moves, ply, words):
    user.paste(moves.replace(" ", ""))
    user.reviewed().go_to_ply(ply)
    user.window.wake()
    user.frame(1)
    assert user.shows(words)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_remark_fits_its_bubble(launch, monkeypatch, language):
    user, bubbles = launch((960, 640)), []
    user.context.prefer(language=language)
    monkeypatch.setattr(bubble, "speech", lambda _ui, box, _words: bubbles.append(box))
    user.start_game("othello", "human", "engine:level=1")
    user.until(lambda: bubbles and user.controller.remark)
    box, news = bubbles[-1], [_(one) for pair in WORDS.values() for one in pair]
    for one in {ROBOT}.union(*LADDERS.values()):
        remarks = [f"{_(cry)} {words}" for cry in (one.cheer, one.groan) for words in news]
        for words in (*remarks, _(one.greeting), _(one.on_winning), _(one.on_losing)):
            assert (
                user.ui.height_of(words, box.width - 2 * bubble.PADDING, theme.SMALL) <= box.height
            )


def test_the_menu_plays_on_past_a_damaged_last_game(launch):
    seats, moves = ("human", "random"), ("3", "3", "z9")
    History(pytest.fail).add(
        SavedGame(game="connect3", seats=seats, moves=moves, termination="finished")
    )
    user = launch()
    user.context.prefer(last_played="connect3")
    user.open_menu()
    user.until(lambda: user.context.library.opponent_index(GAMES["connect3"]), 0)
    user.frame()
    user.until(lambda: user.screen.exhibition.current.outcome, 1)
    assert user.screen.exhibition.current.session.record().moves[:2] == moves[:2]


def test_a_beaten_opponent_of_ones_own_asks_to_study(user):
    store_opponent("Pip", 0)
    user.start_game("othello4", spec_of("Pip"), "human")
    user.until(lambda: user.controller.choices)
    user.controller.session.resign(Side.FIRST)
    user.controller.redo()  # nothing to redo, but it reads the session again
    user.until(lambda: user.has("study") and user.has("story"))
    assert user.shows(study_offer(user.context, GAMES["othello4"], spec_of("Pip")).words)
