import os
import sys

import pygame
import pytest

from othello_arena.records.files import read_file
from othello_arena.storage.imported import Imported, ListedGame

THREE_GAMES = "f5d6c3\nf5a1\nd3c5\n"


def listed(user, count):
    user.until(lambda: len(getattr(user.screen, "found", None) or ()) == count)
    return user.screen.found


def test_a_dropped_file_is_listed_less_its_bad_game_and_kept(launch, tmp_path):
    user, path = launch(), tmp_path / "club.txt"
    path.write_text(THREE_GAMES)
    user.post(pygame.DROPFILE, file=str(path))
    user.see("1 game was left out")
    assert user.shows("move 2: a1 is illegal here")
    user = launch()
    user.click("games")
    assert [entry.moves for entry in listed(user, 2)] == ["f5 d6 c3", "d3 c5"]
    user.click("remove", "dialog confirm")
    user.see("No games yet")
    assert path.read_text() == THREE_GAMES


def test_games_are_opened_saved_and_copied(user, choose, tmp_path):
    (tmp_path / "in.txt").write_text("f5d6c3\nd3c5\n")
    choose(tmp_path / "in.txt")
    user.click("games", "open")
    listed(user, 2)
    choose(tmp_path / "out")
    user.click("format ggf", "save all")
    user.until((tmp_path / "out.ggf").exists)
    assert (tmp_path / "out.ggf").read_text().startswith("(;GM[Othello]")
    assert read_file(tmp_path / "out.ggf").records == read_file(tmp_path / "in.txt").records
    user.click("save")
    user.see("Replace the file?")
    user.click("dialog close", "copy")
    assert pygame.scrap.get_text() == "f5d6c3"
    assert len(read_file(tmp_path / "out.ggf").records) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems have dialogs of their own")
def test_the_window_goes_on_while_the_systems_dialog_is_open(user, tmp_path, monkeypatch):
    games, answer, zenity = (tmp_path / name for name in ("棋譜.txt", "answer", "zenity"))
    games.write_text("f5d6")
    os.mkfifo(answer)
    zenity.write_text(f'#!/bin/sh\nread path < "{answer}"\necho "$path"\n')
    zenity.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    user.press(pygame.K_o, mod=pygame.KMOD_CTRL)
    user.click("keys", "dialog close")
    answer.write_text(f"{games}\n", "utf-8")
    assert len(user.reviewed().record.moves) == 2


def test_pasted_moves_find_their_board_whichever_was_last_chosen(user):
    user.click("play", "game othello4")
    user.paste("f5d6c3")
    assert user.reviewed().game.id == "othello"


def test_a_missing_dialog_and_unreadable_text_each_get_one_clear_line(user, monkeypatch):
    monkeypatch.setitem(sys.modules, "crossfiledialog", None)
    user.press(pygame.K_o, mod=pygame.KMOD_CTRL)
    user.see("This system has no file dialog")
    user.click("dialog close")
    user.paste("a shopping list")
    user.see("No games found")


def test_a_long_list_is_searched_and_crossed_by_keyboard_drawing_only_what_shows(user):
    games = [
        ListedGame("big", "othello", "", "f5", f"Player{row}", "Rival", "", "", None, False)
        for row in range(20_000)
    ]
    Imported(pytest.fail).add(games)
    user.click("games")
    listed(user, 20_000)
    user.press(pygame.K_END)
    for _ in range(5):
        user.frame(0.05)
        assert len(user.controls.declared) < 60
    assert user.shows("Player19999")
    user.fill_in("search", "rival player1234")
    listed(user, 11)
    user.press(pygame.K_RETURN, pygame.K_DOWN, pygame.K_RETURN)
    assert user.reviewed().record.names[0] == "Player12340"
