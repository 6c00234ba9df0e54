import threading
import time

import numpy as np
import pygame
import pytest

from othello_arena.games.game import GAMES, Position, Side
from othello_arena.games.rules import PASS
from othello_arena.storage.history import History

BLACK_MUST_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]


class Scripted:
    """Plays its next move, or else the first legal one, when let go. It ignores being cancelled."""

    def __init__(self):
        self.script = []
        self.asked, self.go = threading.Event(), threading.Event()
        self.cancels = []

    def choose(self, boards, rng, cancel):
        self.cancels.append(cancel)
        self.asked.set()
        self.go.wait(30)
        game = GAMES["othello"]
        moves = game.legal_moves(Position(*boards[0].tolist(), Side.FIRST))
        named = {game.move_name(move): move for move in moves}
        return np.array([named[self.script.pop(0)] if self.script else moves[0]])


@pytest.fixture
def scripted(monkeypatch, user):
    """Stands in for every opponent on the board, and for the hints."""
    player = Scripted()
    monkeypatch.setattr("othello_arena.app.play.create_seated_player", lambda *_: player)
    monkeypatch.setattr("othello_arena.app.play.hint_player", lambda _game: player)
    yield player
    player.go.set()


def let_stale_answers_arrive(user, scripted):
    scripted.go.set()
    for _ in range(10):
        time.sleep(0.005)
        user.frame(1)


INTERRUPTIONS = {
    "undo": (["undo"], []),
    "new game": (["new game", "start"], []),
    "resign": (["resign", "dialog confirm"], ["f5"]),
}


@pytest.mark.parametrize(("clicks", "moves"), INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_no_move_from_an_interrupted_search_lands(user, scripted, clicks, moves):
    user.start_game(second="random")
    user.play("f5")
    user.until(scripted.asked.is_set, 0)  # the clock stands still, so the discs are in mid-flip
    user.until(lambda: user.shows("Thinking"), 0)
    user.click(*clicks)
    assert scripted.cancels[0].cancelled
    let_stale_answers_arrive(user, scripted)
    assert user.moves == moves
    assert len(user.view.discs) == 4 + len(moves)


@pytest.mark.parametrize(("clicks", "moves"), INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_an_interrupted_hint_never_shows(user, scripted, clicks, moves):
    user.start_game()
    user.play("f5")
    user.click("hint")
    user.until(scripted.asked.is_set, 0)
    user.click(*clicks)
    let_stale_answers_arrive(user, scripted)
    assert user.controller.hint is None
    assert user.moves == moves


def test_a_hint_is_a_legal_move_and_marks_the_game_as_assisted(user):
    user.start_game("othello4")
    user.press(pygame.K_h)
    user.until(lambda: user.controller.hint is not None)
    assert user.controller.hint in user.controller.choices
    assert user.controller.session.assisted


def test_a_level_at_full_strength_shows_that_it_is_thinking_and_closing_ends_it(user):
    user.start_game(second="engine:level=10")  # level 11 would answer from its book
    user.play("f5")
    user.see("Thinking")
    user.post(pygame.QUIT)
    assert user.loop.done
    user.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("task")]


def test_a_person_passes_visibly_and_undo_crosses_the_pass(user, scripted):
    scripted.script = BLACK_MUST_PASS[1::2]
    scripted.go.set()
    user.start_game(second="random")
    user.play(*BLACK_MUST_PASS[::2])
    user.see("Black has no move and passes")
    assert user.moves == BLACK_MUST_PASS
    user.until(lambda: user.controller.choices)
    played = user.moves
    assert played[8] == "pass"
    user.click("undo")
    assert user.moves == BLACK_MUST_PASS[:6]
    user.click("redo")
    assert user.moves == played


def test_an_ai_passes_visibly_however_late_a_frame_is(user, scripted):
    scripted.script = BLACK_MUST_PASS[::2]
    scripted.go.set()
    user.start_game(first="random")
    user.play(*BLACK_MUST_PASS[1::2])
    user.frame(5)
    assert user.shows("Black has no move and passes")
    user.until(lambda: user.controller.choices)
    assert user.controller.session.moves[-1] == PASS


def test_a_game_can_end_with_empty_cells_and_is_counted_once(user):
    user.start_game()
    user.play("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5")
    user.see("Black 13 – 0 White")
    assert user.shows("Black wins")
    user.click("undo", "redo")
    user.close()
    assert [game.saved.winner for game in History(pytest.fail).games()] == [0]


def test_a_click_on_an_illegal_cell_or_out_of_turn_does_nothing(user, scripted):
    user.start_game(second="random")
    user.click_square((0, 0))
    user.play("f5")
    user.click_square((3, 5))  # d6, which White could play
    assert user.moves == ["f5"]


@pytest.mark.parametrize(
    "seats", [("human", "human"), ("human", "random"), ("random", "human"), ("random", "random")]
)
def test_new_game_leaves_no_mode_behind(user, seats):
    user.start_game("connect3", *seats)
    if "human" in seats:
        user.play_on(1)
    else:
        user.click("pause")
    user.click("new game", "game othello6", "seat 0")
    user.scroll_to("opponent human", within=0)
    user.click("opponent human", "seat 1")
    user.scroll_to("opponent random", within=0)
    user.click("opponent random", "start")
    user.play_on(1)
    assert (user.controller.game.id, len(user.moves)) == ("othello6", 2)


def test_two_ais_can_be_paused_stepped_and_watched_to_the_end(user):
    user.start_game("othello6", "random", "random")
    user.until(lambda: len(user.moves) == 3)
    user.click("undo")
    for _ in range(5):
        user.frame(1)
    assert len(user.moves) == 2
    user.click("pause")
    user.until(lambda: user.has("rematch"), 1)
    assert user.context.library.unfinished.games == []


@pytest.mark.parametrize(
    ("columns", "line"),
    [
        ("1122334", {(0, 5), (1, 5), (2, 5), (3, 5)}),
        ("1212121", {(0, 5), (0, 4), (0, 3), (0, 2)}),
        ("777171727", {(6, 3), (6, 2), (6, 1), (6, 0)}),
        ("12233434464", {(0, 5), (1, 4), (2, 3), (3, 2)}),
        ("76655454424", {(6, 5), (5, 4), (4, 3), (3, 2)}),
    ],
)
def test_connect_marks_the_winning_line(user, columns, line):
    user.start_game("connect4")
    for column in columns:
        user.click_square((int(column) - 1, 0))
    user.see("Red wins")
    assert set(user.view.squares(user.controller.winning_cells)) == line


def test_connect_refuses_a_full_column_and_draws_on_a_full_board(user):
    user.start_game("connect4")
    columns = "111111" + "1" + "222222" + "333333" + "5" + "444444" + "55555" + "666666" + "777777"
    user.press(*(pygame.K_0 + int(column) for column in columns))
    user.see("The board is full")
    assert user.shows("A draw")
    assert len(user.moves) == 42


def test_a_five_second_frame_ends_the_animation_and_makes_one_move(user, scripted):
    scripted.go.set()
    user.start_game(first="random", second="random")
    user.until(lambda: user.moves and not user.controller.thinking.busy, 0.01)
    user.frame(5)
    assert len(user.moves) == 2


def test_the_same_line_does_not_meet_the_same_replies_every_time(user):
    user.start_game(second="engine:level=1")
    replies = set()
    for _ in range(30):
        user.play("f5")
        user.until(lambda: user.controller.choices, 1)
        replies.add(user.moves[1])
        user.click("new game", "start")
    assert len(replies) > 1


def test_an_idle_board_draws_no_frames(user):
    user.start_game()
    user.play("f5")
    user.until(lambda: user.ui.next_due == float("inf") and not user.context.tasks.running)
    user.frame(1)
    user.frame(1)
    drawn_at = user.ui.now
    user.frame(60)
    assert user.ui.now == drawn_at


def test_a_rated_result_shows_the_new_rating_and_offers_a_better_match(user):
    user.start_game("othello4", "human", "engine:level=3")
    user.click("resign", "dialog confirm")
    user.see("Newcomer")
    assert not user.shows("±")
    first = user.controller.new_rating.rating.value
    user.context.prefer(rating_number=True)
    user.click("rematch", "resign", "dialog confirm")
    user.see("±")
    second = user.controller.new_rating.rating.value
    assert user.shows(f"(−{round(first) - round(second)})")
    assert user.shows("Easier: Piyo (level 1)")
    user.click("suggested")
    assert user.controller.session.seats == ("human", "engine:level=1")


def test_a_control_is_explained_once_the_pointer_rests_on_it(user):
    user.start_game()
    user.point_at(user.controls.declared["evaluation"].box.centre)
    assert not user.shows("who is ahead")
    user.frame(1)
    assert user.shows("who is ahead")
