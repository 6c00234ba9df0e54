import os

import pytest

from othello_arena.storage.documents import Document
from othello_arena.storage.saved_game import UNFINISHED_GAMES, SavedGame

SETTINGS = Document("settings.json", dict[str, int])
DAMAGE = {
    "empty": b"",
    "cut short": b'{"format": 1, "content": {"vol',
    "not text": b"\xff\xfe\x00",
    "foreign": b'{"volume": 3}',
    "wrong type": b'{"format": 1, "content": {"volume": "loud"}}',
    "nested": b'{"format": 1, "content": ' + b"[" * 100_000,
}


def put(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)


def test_any_number_of_games_are_saved_found_and_removed(home):
    old, new = (SavedGame(game="othello", seats=("human", who), moves=("f5",)) for who in "私b")
    assert UNFINISHED_GAMES.load_all(pytest.fail) == []
    UNFINISHED_GAMES.save(old)
    os.utime(home / "unfinished" / f"{old.id}.json", (1, 1))
    UNFINISHED_GAMES.save(new)
    assert UNFINISHED_GAMES.load_all(pytest.fail) == [new, old]
    UNFINISHED_GAMES.remove(new.id)
    assert UNFINISHED_GAMES.load_all(pytest.fail) == [old]


def test_migrations_run_in_order_from_the_files_format(home):
    steps = [lambda numbers, _path, n=n: [*numbers, n] for n in (2, 3)]
    document = Document("numbers.json", list[int], steps)
    for format, expected in ((1, [2, 3]), (2, [3]), (3, [])):
        put(home / "numbers.json", stored := b'{"format": %d, "content": []}' % format)
        assert (document.load(pytest.fail), document.path.read_bytes()) == (expected, stored)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_set_aside_and_named(home, damage):
    put(SETTINGS.path, DAMAGE[damage])
    notices = []
    assert SETTINGS.load(notices.append) is None
    SETTINGS.save({"volume": 1})
    (aside,) = home.glob("settings.json.set-aside-*")
    assert aside.read_bytes() == DAMAGE[damage]
    assert [str(aside) in notice for notice in notices] == [True]
    assert SETTINGS.load(pytest.fail) == {"volume": 1}


def test_saving_never_overwrites_a_damaged_file(home):
    put(SETTINGS.path, b"{oops")
    SETTINGS.save({"volume": 1})
    assert [path.read_bytes() for path in home.glob("*.set-aside-*")] == [b"{oops"]


def test_a_saved_game_with_control_characters_is_damaged(home):
    content = rb'{"game": "othello", "seats": ["human", "a\u0000b"], "moves": []}'
    put(home / "game.json", b'{"format": 1, "content": %s}' % content)
    notices = []
    assert UNFINISHED_GAMES.load_all(notices.append) == []
    assert "seats" in notices[0]


def test_a_newer_versions_file_is_left_alone(home):
    newer, notices = b'{"format": 2, "anything": []}', []
    put(home / "settings.json", newer)
    assert SETTINGS.load(notices.append) is None
    assert "newer version" in notices[0]
    SETTINGS.save({"volume": 1})
    assert SETTINGS.load(pytest.fail) == {"volume": 1}
    SETTINGS.remove()
    assert (home / "settings.json").read_bytes() == newer


def test_a_newer_versions_game_is_named_and_left_alone(home):
    newer, notices = b'{"format": 99, "anything": []}', []
    put(home / "game.json", newer)
    UNFINISHED_GAMES.save(mine := SavedGame(game="othello", seats=("a", "b"), moves=()))
    assert UNFINISHED_GAMES.load_all(notices.append) == [mine]
    assert "newer version" in notices[0]
    assert (home / "game.json").read_bytes() == newer


@pytest.mark.parametrize("content", [b"[]", b"7", b'{"seats": 3}', b'{"game": []}'])
def test_an_older_file_that_no_migration_can_read_is_set_aside(home, content):
    put(home / "game.json", b'{"format": 1, "content": %s}' % content)
    notices = []
    assert UNFINISHED_GAMES.load_all(notices.append) == []
    assert "set-aside" in notices[0]
