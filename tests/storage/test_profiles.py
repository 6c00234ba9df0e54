import os
import shutil
import time
from pathlib import Path

import pytest
from msgspec.structs import astuple, replace

from othello_arena.errors import UserError
from othello_arena.storage.database import Database
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.history import HISTORY_FILE, KEPT_SECONDS, History
from othello_arena.storage.migrations import HISTORY_STEPS
from othello_arena.storage.practice import PRACTICE_FILE, PRACTICE_STEPS, Drill, PracticeStore
from othello_arena.storage.profiles import (
    CURRENT,
    Profile,
    erase_if_expired,
    find_profile,
    load_profiles,
    save_profile,
)
from othello_arena.storage.saved_game import UNFINISHED_GAMES, SavedGame

HANA = Profile(id="a" * 16, name="はな", face=3, created_at=5)
GAME = SavedGame(game="othello", seats=("human", "random"), moves=("f5",), termination="resigned")
LATER = time.time() + KEPT_SECONDS + 3600


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_nothing_is_written_until_a_profile_is_made(home):
    assert load_profiles(pytest.fail) == [find_profile(None, pytest.fail)] == [Profile()]
    assert files_in(home) == set()


def test_the_last_chosen_is_current_unless_it_is_deleted_and_a_name_finds_any():
    save_profile(HANA)
    CURRENT.save(HANA.id)
    assert find_profile(None, pytest.fail) == HANA
    assert find_profile("player 1", pytest.fail).id == FIRST_PROFILE
    save_profile(Profile(id=HANA.id, name=HANA.name, deleted_at=1))
    assert find_profile(None, pytest.fail).id == FIRST_PROFILE
    with pytest.raises(UserError, match=r"no profile named 'はな'\. Choose from: Player 1\."):
        find_profile("はな", pytest.fail)


def test_a_profile_whose_file_is_damaged_keeps_its_games(home):
    save_profile(HANA)
    History(pytest.fail, HANA.id).add(GAME)
    (home / "profiles" / HANA.id / "profile.json").write_text("{")
    notices = []
    assert [one.id for one in load_profiles(notices.append)] == [FIRST_PROFILE, HANA.id]
    assert len(notices) == 1
    assert [one.saved for one in History(pytest.fail, HANA.id).games()] == [GAME]
    assert History(pytest.fail).games() == []


def test_a_deleted_profile_is_erased_only_after_a_month_in_which_nobody_used_it(home):
    deleted = Profile(id=HANA.id, deleted_at=time.time())
    save_profile(deleted)
    UNFINISHED_GAMES.of(HANA.id).save(GAME)
    assert not erase_if_expired(HANA, LATER)
    assert not erase_if_expired(deleted, LATER - 7200)
    (played,) = home.glob("profiles/*/unfinished/*.json")
    os.utime(played, (LATER - 60, LATER - 60))
    assert not erase_if_expired(deleted, LATER)
    assert played.exists()
    assert erase_if_expired(deleted, LATER + KEPT_SECONDS)
    assert files_in(home) == set()


def test_erasing_the_first_profile_leaves_what_is_shared(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "home-1", home, dirs_exist_ok=True)
    save_profile(HANA)
    History(pytest.fail, HANA.id).add(GAME)
    before = files_in(home)
    assert erase_if_expired(Profile(deleted_at=1), LATER)
    assert set(map(str, before - files_in(home))) == {
        "game.json",
        "history.sqlite",
        "settings.json",
    }
    assert load_profiles(pytest.fail) == [HANA]


def test_what_was_stored_before_there_were_profiles_opens_whole(home):
    drill = Drill("b" * 16, "othello", "X" * 64 + " X", "a1", "b2", 1, 2, 3, 4, 1)
    Database(HISTORY_FILE, HISTORY_STEPS[:2], pytest.fail).write(
        "INSERT INTO games VALUES (7, ?, 5, 'othello', 'human', 'random', '', 'f5',"
        " 0, 0, 0, ?, NULL)",
        [(GAME.id, GAME.termination)],
    )
    Database(PRACTICE_FILE, PRACTICE_STEPS[:1], pytest.fail).write(
        f"INSERT INTO drills VALUES ({', '.join('?' * 10)})", [astuple(drill)[:10]]
    )
    profile = find_profile(None, pytest.fail).id
    assert History(pytest.fail, profile).games() == [(7, 5, GAME, None)]
    practice = PracticeStore(pytest.fail, profile)
    assert practice.drills() == [drill]
    practice.add_drills([replace(drill, streak=0, dismissed=0, kind="corner")])
    assert practice.drills() == [replace(drill, kind="corner")]
