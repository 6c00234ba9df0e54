import json

import pytest
from click.testing import CliRunner

from othello_arena.cli.explore import command
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.games.notation import board_string, read_position
from othello_arena.play.archive import listed
from othello_arena.records.files import read_games
from othello_arena.storage.directories import FIRST_PROFILE
from othello_arena.storage.history import History
from othello_arena.storage.imported import Imported
from othello_arena.storage.profiles import CURRENT, Profile, save_profile
from othello_arena.storage.saved_game import SavedGame

OTHELLO = GAMES["othello"]
WIPE_OUT = "d3c3b3d2e1d6d7e3f4"
BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"


def run(*arguments, input=None):
    result = CliRunner().invoke(command, list(map(str, arguments)), input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def answer(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def played(found):
    return {one["move"]: (one["games"], one["points"]) for one in found["moves"] if one["games"]}


def test_json_has_the_name_and_every_legal_move():
    found = answer("f5d6c3d3c4")
    assert list(found) == ["name", "moves"]
    assert found["name"] == "Tiger"
    assert sorted(one["move"] for one in found["moves"]) == ["b3", "b5", "f3", "f4", "g5", "g6"]
    assert all(list(one) == ["move", "value", "games", "points"] for one in found["moves"])


def test_moves_keep_their_last_name_and_a_board_has_only_its_own():
    def as_board(moves):
        return board_string(OTHELLO, read_position(OTHELLO, moves))

    assert answer("f5d6c3d3c4f4")["name"] == answer(as_board("c4e3f6e6f5"))["name"] == "Tiger"
    assert answer(as_board("f5d6c3d3c4f4"))["name"] is answer("start")["name"] is None


def test_a_file_takes_the_place_of_the_stored_games(tmp_path):
    Imported(pytest.fail).add([listed(read_games("f5d6").records[0], "club")])
    (file := tmp_path / "games.txt").write_text(f"{WIPE_OUT}\nf5a1\n4453\nf5f4\n")
    assert played(answer("f5")) == {"d6": (1, 0)}
    assert played(answer("f5", "--games", file)) == {"f6": (1, 0), "f4": (1, 0)}
    assert played(answer("d3c3", "--games", "-", input=WIPE_OUT)) == {"b3": (1, 1)}
    assert run("f5", "--games", file).stderr.splitlines() == [
        "Game 2 (line 2): move 2: a1 is illegal here.",
        "Note: games left out as faulty or not othello: 2.",
    ]


def test_text_puts_twin_moves_on_one_row():
    lines = run("start", "--game", "connect4", "--games", "-", input="7676767\n").stdout
    assert [line.split() for line in lines.splitlines()[:4]] == [
        ["Red", "to", "move."],
        ["Move", "Book", "Games", "Won", "Drawn", "Lost", "Score"],
        ["1", "7", "-2", "1", "1", "0", "0", "100%"],
        ["4", "+1", "0", "0", "0", "0", "-"],
    ]


def test_a_forced_pass_is_made_and_a_finished_game_has_no_moves():
    assert {one["move"] for one in answer(BLACK_MUST_PASS)["moves"]} == {"e3", "f6"}
    assert "White to move." in run(BLACK_MUST_PASS).stdout
    assert answer(WIPE_OUT)["moves"] == []
    assert run(WIPE_OUT).stdout == "Diagonal Opening. The game is over.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["f5a1"], "move 2: a1 is illegal"),
        (["tiger"], "'tiger' is not a position"),
        (["f5d6\nf5f6"], "several games"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(UserError, match=cause):
        run(*arguments)


def test_the_played_games_are_those_of_the_last_chosen_profile_or_of_a_named_one():
    save_profile(hana := Profile(id="a" * 16, name="はな"))
    for profile, reply in ((FIRST_PROFILE, "d6"), (hana.id, "f6")):
        saved = SavedGame(
            game="othello", seats=("human", "random"), moves=("f5", reply), termination="resigned"
        )
        History(pytest.fail, profile).add(saved)
    assert list(played(answer("f5"))) == ["d6"]
    assert list(played(answer("f5", "--profile", "はな"))) == ["f6"]
    CURRENT.save(hana.id)
    assert list(played(answer("f5"))) == ["f6"]
