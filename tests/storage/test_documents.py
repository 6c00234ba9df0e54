import subprocess

import pytest

from othello_arena.storage.documents import SAVED_GAME, Document
from othello_arena.storage.saved_game import SavedGame
from tests.processes import python, run_python

SETTINGS = Document("settings.json", dict[str, int])
DAMAGE = {
    "empty": b"",
    "cut short": b'{"format": 1, "content": {"vol',
    "not text": b"\xff\xfe\x00",
    "foreign": b'{"volume": 3}',
    "wrong type": b'{"format": 1, "content": {"volume": "loud"}}',
    "nested": b'{"format": 1, "content": ' + b"[" * 100_000,
}
ANOTHER_COPY = """
import sys
from othello_arena.storage.documents import SAVED_GAME
from othello_arena.storage.saved_game import GameRecord
found = SAVED_GAME.load(print)
if sys.argv[1] == "finish":
    SAVED_GAME.remove()
else:
    SAVED_GAME.save(GameRecord(game=sys.argv[1], seats=("human", "random"), moves=()))
print(found and found.game, flush=True)
sys.stdin.read()
"""


def put(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)


def test_a_game_is_saved_found_and_removed():
    record = SavedGame(game="othello", seats=("human", "私のAI"), moves=("f5",), assisted=True)
    assert SAVED_GAME.load(pytest.fail) is None
    SAVED_GAME.save(record)
    assert SAVED_GAME.load(pytest.fail) == record
    SAVED_GAME.remove()
    assert SAVED_GAME.load(pytest.fail) is None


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
    assert SAVED_GAME.load(notices.append) is None
    assert "seats" in notices[0]


@pytest.mark.parametrize("document", [SETTINGS, SAVED_GAME], ids=lambda d: d.file_name)
def test_a_newer_versions_file_is_left_alone(home, document):
    newer, notices = b'{"format": 2, "anything": []}', []
    put(home / document.file_name, newer)
    assert document.load(notices.append) is None
    assert "newer version" in notices[0]
    mine = {} if document is SETTINGS else SavedGame(game="othello", seats=("a", "b"), moves=())
    document.save(mine)
    assert document.load(pytest.fail) == mine
    document.remove()
    assert (home / document.file_name).read_bytes() == newer


def test_two_copies_each_keep_their_own_game():
    def launch(action):
        return run_python("-c", ANOTHER_COPY, action)[1].strip()

    with python("-c", ANOTHER_COPY, "othello", stdin=subprocess.PIPE) as first:
        assert first.stdout.readline() == "None\n"
        assert launch("connect4") == "None"
        first.communicate()
    assert [launch("finish") for _ in range(3)] == ["connect4", "othello", "None"]
