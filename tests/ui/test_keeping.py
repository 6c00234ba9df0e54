"""Nothing that the user made is dropped unasked, and every result is told as it was."""

import threading

import pygame
import pytest

from othello_arena.games.game import GAMES, Game
from othello_arena.games.notation import read_move
from othello_arena.records.files import read_file, read_games
from othello_arena.storage.files import SaveError
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import UNFINISHED_GAMES, SavedGame
from othello_arena.ui import routes
from tests.app.test_play import WIPE_OUT
from tests.ui.test_game_files import listed
from tests.ui.tour import OTHELLO_GAME


def unfinished(user):
    user.until(lambda: not user.context.library.unfinished.loading)
    return [" ".join(one.saved.moves) for one in user.context.library.unfinished.games]


def enter(user, *names):
    for name in names:
        user.click_move(read_move(user.controller.game, user.controller.node.position, name))


def copied(user):
    user.press(pygame.K_c, mod=pygame.KMOD_CTRL)
    return pygame.scrap.get_text()


def results(user):
    user.context.saves.wait()
    return [game.saved for game in History(pytest.fail).games()]


def test_every_begun_game_is_kept_until_it_is_discarded(launch):
    user = launch()
    for name in ("f5", "d3"):
        user.start_game()
        user.play(name)
    user.start_game(first="random")
    user.until(lambda: user.moves)
    user.paste("c4e3")
    user.reviewed()
    user.click("again")
    user.scroll_to("opponent human", within=0)
    user.click("opponent human", "start")
    user.play("f2")
    user = launch()
    assert unfinished(user) == ["c4 e3 f2", "d3", "f5"]
    oldest = user.context.library.unfinished.games[-1].saved.id
    user.click("unfinished", "discard", "dialog close", f"unfinished {oldest}")
    user.click("continue")
    assert user.moves == ["f5"]
    user.click("back", "unfinished", "discard", "dialog confirm")
    user.see("2 games")
    user = launch()
    assert unfinished(user) == ["c4 e3 f2", "d3"]
    user.click("continue")
    assert user.shows("Not rated: two people")
    for _ in range(2):
        user.open_menu()
        count = len(unfinished(user))
        user.click("unfinished", "discard", "dialog confirm")
        user.until(lambda count=count: len(unfinished(user)) < count)
    user.until(lambda: user.has("play"))
    assert not user.has("continue")


def test_the_menu_does_not_wait_for_the_unfinished_games(launch, monkeypatch):
    for _ in range(40):
        UNFINISHED_GAMES.save(SavedGame(game="othello", seats=("human", "random"), moves=("f5",)))
    go, load = threading.Event(), UNFINISHED_GAMES.load_dated
    monkeypatch.setattr(UNFINISHED_GAMES, "load_dated", lambda report: go.wait(30) and load(report))
    user = launch()
    assert (user.has("play"), user.has("continue")) == (True, False)
    go.set()
    user.click("unfinished")
    user.see("40 games")
    assert len(user.controls.declared) < 30


def test_a_second_ending_is_a_variation_and_not_a_second_result(launch):
    user = launch()
    user.start_game()
    user.play(*WIPE_OUT)
    user.click("undo", "back")
    user = launch()
    user.click("continue")
    user.click("redo")
    user.see("the first result stands")
    user.click("undo")
    user.play("g6")
    user.click("resign", "dialog confirm")
    assert [(list(one.moves), one.winner) for one in results(user)] == [(WIPE_OUT, 0)]
    user = launch()
    user.click("games")
    listed(user, 1)
    user.click("review")
    user.reviewed()
    user.press(pygame.K_END, pygame.K_LEFT, pygame.K_DOWN)
    assert copied(user) == "".join(WIPE_OUT[:-1]) + "g6"
    assert unfinished(user) == []


def test_a_loss_on_time_shows_as_one_everywhere(user):
    user.context.prefer(clock=(60, 0))
    user.start_game("othello4", "human", "random")
    user.frame(0)
    user.frame(61)
    user.see("Black ran out of time")
    assert [one.termination for one in results(user)] == ["time"]
    user.click("review")
    user.see("White wins on time")
    user.open_menu()
    user.click("games")
    user.see("White wins on time")
    assert "on time" in user.texts
    user.click("review")
    user.reviewed()
    assert user.shows("White wins on time")


def test_practice_is_apart_from_the_record(user):
    def standings():
        results(user)
        user.context.library.refresh()
        user.context.library.opponent_index(GAMES["othello"])
        user.until(lambda: not user.context.tasks.running)
        return user.context.library.opponent_index(GAMES["othello"]).standings

    user.paste("".join(WIPE_OUT[:-1]))
    user.reviewed()
    user.press(pygame.K_END)
    user.click("again", "opponent random", "start")
    user.see("Not rated: this is practice")
    user.play(WIPE_OUT[-1])
    user.see("You win!")
    assert standings() == {}
    user.click("rematch", "resign", "dialog confirm")
    assert standings() == {"random": (0, 0, 1)}


def test_the_board_says_whether_the_game_is_rated_and_why_not(launch):
    user = launch()
    user.start_game("othello4", "human", "random")
    assert user.shows("Rated game")
    user.click("evaluation", "resign", "dialog confirm", "rematch")
    user.until(lambda: user.controller.aids.evaluation and user.controller.choices)
    assert user.shows("Not rated if you move with Evaluation on")
    user.click("evaluation")
    user.play_on(1)
    assert user.shows("Rated game")
    user.click("evaluation")
    user.see("Not rated: scores were shown")
    user.click("evaluation")
    user = launch()
    user.click("continue")
    assert user.shows("Not rated: scores were shown")


def test_a_balanced_starts_moves_are_not_graded_from_the_board_or_the_history(user):
    user.context.prefer(start="balanced")
    user.start_game("othello4", "human", "random")
    user.play_on()
    user.click("review")
    for _ in range(2):
        review = user.reviewed().review
        assert min(node.ply for node in review.move_reviews) == 3
        user.press(pygame.K_HOME)
        assert user.shows("it has no grade")
        user.open_menu()
        user.click("games", "review")


def test_entered_moves_are_copied_saved_and_kept(launch, choose, tmp_path):
    moves = OTHELLO_GAME[:48]
    user = launch()
    user.click("games", "set up", "analyse")
    user.reviewed()
    enter(user, *(moves[at : at + 2] for at in range(0, len(moves), 2)))
    assert copied(user) == moves
    choose(tmp_path / "entered.pgn")
    user.click("save")
    user.until(lambda: (tmp_path / "entered.pgn").exists() and not user.context.dialogs.busy)
    (saved,) = read_file(tmp_path / "entered.pgn").records
    assert [saved._replace(notes=())] == read_games(moves).records
    user.press(pygame.K_ESCAPE)
    assert user.has("analyse")
    user = launch()
    user.click("games")
    assert listed(user, 1)[0].moves.replace(" ", "") == moves
    user.click("set up", "analyse")
    user.reviewed()
    assert copied(user) == moves
    user.click("back", "back", "remove", "dialog confirm")
    user.see("No games yet")


def test_a_reviews_variations_outlive_the_launch_until_they_are_deleted(launch):
    def review():
        user = launch()
        user.paste("1155")
        return user, user.reviewed()

    user, controller = review()
    for ply, names in ((1, "23"), (4, "7")):
        controller.go_to_ply(ply)
        enter(user, *names)
    user, controller = review()
    user.click("variation 123")
    assert copied(user) == "123"
    user.click("variation 12", "delete")
    assert copied(user) == "1155"
    user, controller = review()
    assert [len(leaf.moves) for leaf in controller.study.root.leaves()] == [5]


def test_the_editor_keeps_each_games_board_and_a_reset_can_be_reverted(launch):
    user = launch()
    user.click("games", "set up", "game othello4", "brush 2")
    user.click_square((1, 1))
    painted = user.screen.position
    assert painted != GAMES["othello4"].start
    user.click("game connect3", "game othello4")
    assert user.screen.position == painted
    user.click("reset", "undo")
    user = launch()
    user.click("games", "set up", "brush 0")
    assert user.screen.position == painted


def test_two_files_of_one_name_are_removed_apart(user, tmp_path):
    path = tmp_path / "games.txt"
    for text, count in (("f5\nd3\n", 2), ("c4\ne6\n", 4), ("f5\nd3\nf5d6\n", 5)):
        path.write_text(text)
        user.post(pygame.DROPFILE, file=str(path))
        found = listed(user, count)
    assert sorted(one.source for one in found) == ["games.txt"] * 3 + ["games.txt (2)"] * 2
    user.click("remove", "dialog confirm")
    assert [one.moves for one in listed(user, 2)] == ["c4", "e6"]


@pytest.mark.parametrize("chosen", ["othello", "othello6", "connect4"])
def test_a_pasted_game_with_a_typo_opens_up_to_it(user, chosen):
    user.context.prefer(game=chosen)
    user.paste("f5d6c3d3c4a1f6")
    controller = user.reviewed()
    assert (controller.game.id, len(controller.record.moves)) == ("othello", 5)
    assert user.shows("move 6: a1 is illegal here")


@pytest.mark.parametrize("chosen", GAMES)
def test_a_saved_list_of_mixed_games_reopens_whichever_is_chosen(user, choose, tmp_path, chosen):
    lines = {
        "othello": "f5d6",
        "othello6": "c2",
        "othello4": "b1",
        "connect4": "33",
        "connect3": "33",
    }
    (tmp_path / "in.txt").write_text("".join(f"{line} ; {id}\n" for id, line in lines.items()))
    user.post(pygame.DROPFILE, file=str(tmp_path / "in.txt"))
    listed(user, 5)
    user.context.prefer(game=chosen)
    choose(tmp_path / "mixed.pgn")
    user.click("save all")
    user.until(lambda: (tmp_path / "mixed.pgn").exists() and not user.context.dialogs.busy)
    user.click("open")
    assert [(one.game, one.moves.replace(" ", "")) for one in listed(user, 10)] == [
        *lines.items()
    ] * 2


def test_quitting_with_an_unsaved_game_is_asked_about(user, monkeypatch):
    def full(_saved):
        raise SaveError("The disk is full.")

    monkeypatch.setattr(UNFINISHED_GAMES, "save", full)
    user.start_game()
    user.play("f5")
    user.click("dialog close")
    user.post(pygame.QUIT)
    assert not user.loop.done
    user.click("dialog confirm")
    assert user.loop.done


@pytest.mark.parametrize("place", ["board", "watch"])
def test_preparing_ends_after_a_visit_to_another_screen(user, monkeypatch, place):
    compiled, prepare = threading.Event(), Game.prepare
    monkeypatch.setattr(Game, "prepare", lambda game: compiled.wait(30) and prepare(game))
    user.click(*{"board": ("play", "start"), "watch": ("arena",)}[place])
    user.see("Preparing")
    screen = user.screen
    user.context.navigate(routes.HowToPlay(GAMES["othello"]))
    user.frame()
    compiled.set()
    user.click("back")
    assert user.screen is screen
    user.until(lambda: not user.shows("Preparing"))
