import pygame
import pytest

from othello_arena.games.game import GAMES
from othello_arena.records.files import read_file
from tests.ui.test_game_files import listed
from tests.ui.tour import OTHELLO_GAME
from tests.ui.tour_review import ANNOTATED, enter


def saved(user, choose, path, *keys):
    choose(path)
    user.click(*keys)
    user.until(lambda: path.exists() and not user.context.dialogs.busy)
    return path


def notes(path):
    (record,) = read_file(path).records
    name = record.game.move_name
    return {"".join(map(name, one.line)): (one.comment, one.sign) for one in record.notes}


def test_a_mistake_says_why_and_its_line_plays_out_apart_from_the_game(user):
    user.paste(ANNOTATED)
    controller = user.reviewed()
    node, reason = controller.node, controller.reasons[0]
    assert user.shows(reason.text(controller.game))
    before = len(user.view.discs)
    user.press(pygame.K_w)
    user.until(lambda: not controller.playback.running)
    assert len(user.view.discs) == before + reason.ply
    user.press(pygame.K_ESCAPE)
    assert (controller.node, len(user.view.discs), len(node.children)) == (node, before, 1)


@pytest.mark.parametrize("suffix", ["pgn", "sgf"])
def test_notes_are_imported_kept_added_to_and_saved(launch, choose, tmp_path, suffix):
    user = launch()
    user.paste(ANNOTATED)
    user.reviewed()
    user = launch()
    user.click("games", "review")
    user.reviewed()
    assert user.shows("Keeps the game even")
    user.click("variation e6f4e3d6c4")
    user.press(pygame.K_c)
    user.post(pygame.TEXTINPUT, text="My own idea")
    user.press(pygame.K_p, pygame.K_ESCAPE, pygame.K_p)
    from_review = notes(saved(user, choose, tmp_path / f"review.{suffix}", "save"))
    assert from_review["e6f4e3d6c4"] == ("My own idea", "!?")
    assert from_review["e6f4e3f6g5d6e7f5"] == ("", "??")
    assert list(from_review).index("e6f4e3d6c4") < list(from_review).index("e6f4e3d6c5f3")
    user.open_menu()
    user.click("games")
    listed(user, 1)
    for key in ("save", "save all"):
        assert notes(saved(user, choose, tmp_path / f"{key}.{suffix}", key)) == from_review


def test_a_club_game_is_entered_named_found_explored_and_drilled(launch, choose, tmp_path):
    user = launch()
    user.context.prefer(game="connect3")
    user.click("games", "enter")
    user.fill_in("name 0", "Aki")
    user.click("board forward")
    assert user.reviewed().game is GAMES["othello"]
    user.fill_in("name 1", "私")
    user.fill_in("date", "2026-3-7")
    user.click("me 1")
    enter(user, "e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5")
    user.reviewed()
    assert user.shows("Black wins by 64")
    user.press(pygame.K_g)
    for key in ("position picture", "score sheet"):
        picture = saved(user, choose, tmp_path / f"{key}.png", key)
        assert pygame.image.load(picture).width > 500
    user.open_menu()
    user.until(lambda: user.context.practice.drills(GAMES["othello"]))
    user = launch()
    user.click("games")
    user.fill_in("search", "aki parallel")
    user.see("No game matches")
    user.fill_in("search", "aki perpendicular")
    (entry,) = listed(user, 1)
    assert (entry.first, entry.second, entry.date, entry.lead) == ("Aki", "私", "2026-03-07", 64)
    user.click("review")
    assert user.reviewed().node.position.side == 1
    user.press(pygame.K_HOME, pygame.K_e)
    user.see("100%")
    user.click("explore e6")
    assert (user.controller.node.ply, user.controller.in_variation) == (1, False)


def test_the_opening_is_named_and_found_in_any_orientation(user):
    user.paste("f5d6c3d3c4\nd3c5f6f5e6\nf5f6\n")
    listed(user, 3)
    user.fill_in("search", "tiger")
    listed(user, 2)
    user.click("review")
    user.reviewed()
    user.press(pygame.K_END)
    assert "Tiger" in user.texts
    user.press(pygame.K_HOME, pygame.K_RIGHT, pygame.K_e)
    user.see("Diagonal")
    user.click("explore f6")
    assert user.shows("Back to the game")


def test_othello_moves_are_numbered_to_sixty_with_counts_and_accuracy(user):
    user.paste(OTHELLO_GAME)
    user.reviewed()
    user.press(pygame.K_END)
    user.frame(1)
    assert {"59", "60", "23", "41", "+24"} <= set(user.texts)
    assert "61" not in user.texts
    assert user.shows("0 empty cells")
    assert sum(words.endswith("%") for words in user.texts) == 2


def test_a_game_with_variations_is_not_saved_in_a_format_that_would_lose_them(
    user, choose, tmp_path
):
    user.context.prefer(file_format="transcript")
    user.paste(ANNOTATED)
    user.reviewed()
    choose(tmp_path / "club")
    user.click("save")
    user.see("Saved as club.pgn")
    assert "e6f4e3d6c4" in notes(tmp_path / "club.pgn")
