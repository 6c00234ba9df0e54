import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def positions(tmp_path):
    def write(*lines):
        (tmp_path / "positions.txt").write_text("\n".join(lines))
        return tmp_path / "positions.txt"

    return write


def test_players_lists_those_who_play_the_game(cli):
    _, out, _ = cli("players", "--game", "connect4", "--json")
    names = {player["name"] for player in json.loads(out)}
    assert {"human", "random", "rules", "mcts", "engine", "patterns"} <= names
    assert "count-stone" not in names


def test_perft(cli):
    _, out, _ = cli("perft", 6, "--json")
    assert json.loads(out)["leaves"] == 8200


def test_a_seeded_match_repeats(cli):
    first, second = (
        json.loads(
            cli(
                "match",
                "rules",
                "random",
                "--game",
                "connect4",
                "--games",
                501,
                "--seed",
                3,
                "--json",
            )[1]
        )
        for _ in range(2)
    )
    assert first.keys() == {"wins", "draws", "losses", "seconds", "openings"}
    assert first["wins"] + first["draws"] + first["losses"] == 501
    assert second["wins"] == first["wins"] > 450


def test_move_answers_each_line(cli, positions):
    file = positions("d3c3b3b2f5a3a1c1", "", "X" * 62 + "O- X; the last move")
    assert cli("move", "random", file)[:2] == (0, "pass\nh8\n")
    assert cli("move", "rules", positions("171717 18"), "--game", "connect4")[1] == "1\n"


def test_solve_gives_scores_for_the_side_to_move(cli, positions):
    answer = json.loads(cli("solve", positions("start"), "--game", "othello4", "--json")[1])
    assert (answer.keys(), answer["score"]) == ({"score", "move", "nodes", "seconds"}, -10)
    answer = json.loads(cli("solve", positions("start"), "--game", "connect3", "--json")[1])
    assert (answer["score"], answer["move"]) == (9, "3")


def test_solve_and_move_take_any_game_file_and_play_the_game_that_it_names(cli, positions):
    file = positions("(;GM[Othello]TY[4];)", '[Variant "connect3"]', "*")
    status, out, error = cli("solve", file)
    assert (status, [line.split()[0] for line in out.splitlines()]) == (0, ["-10", "+9"])
    assert error == "Note: game 1 is read as othello4.\nNote: game 2 is read as connect3.\n"
    file = positions('[Variant "connect4"]', "1. 1 7 2. 1 7", "3. 1 7 *")
    assert cli("move", "rules", file)[:2] == (0, "1\n")


def test_a_trained_opponent_plays_by_its_name(cli):
    game = ("--game", "othello6", "--json")
    status, out, _ = cli("train", "patterns", "--name", "私のAI", "--games", 3000, *game)
    result = json.loads(out)
    assert (status, result["games"], Path(result["path"]).is_file()) == (0, 3000, True)
    assert json.loads(cli("match", "私のAI:depth=2,exact=8", "random", *game)[1])["wins"] > 85


def test_an_opponent_stored_under_a_keyword_still_plays_and_trains(cli, monkeypatch):
    train = ("train", "patterns", "--name", "simple", "--games", 10, "--game", "othello4")
    with monkeypatch.context() as patch:
        patch.setattr("othello_arena.players.registry.KEYWORDS", ())
        cli(*train)
    assert json.loads(cli(*train, "--resume", "--json")[1])["games"] == 20
    assert cli("match", "simple", "random", "--game", "othello4")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("match nobody random", "nobody"),
        ("match rules random", "does not play othello"),
        ("match human random", "window"),
        ("match engine:depth=0 random", "depth"),
        ("match engine:seconds=nan random", "seconds"),
        ("match engine:level=12 random", "level"),
        ("match engine:colour=red random", "colour"),
        ("match random:depth=2 random", "depth"),
        ("match random random --games 0", "--games"),
        ("perft 3 --game chess", "chess"),
        ("match engin random", "Did you mean 'engine'"),
        ("train patterns --name random", "built-in"),
        ("train patterns --name Self", "built-in"),
        ("train patterns --name mine --learning-rate fast", "learning_rate"),
        ("train patterns --name mine --resume", "mine"),
        ("train genetic --name mine --game connect4", "does not play connect4"),
        ("train magic --name mine", "magic"),
        ("move random no-such-file", "no-such-file"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(cli, arguments, cause):
    status, out, error = cli(*arguments.split())
    assert (status != 0, out, error.count("\n")) == (True, "", 1)
    assert cause in error


def test_an_illegal_move_is_named_with_its_line(cli, positions):
    status, _, error = cli("move", "random", positions("f5", "f5d6a1"))
    assert status == 1
    assert all(part in error for part in ("line 2", "move 3", "a1"))


def test_answers_come_line_by_line_without_pygame_or_torch():
    program = (
        "import sys; from othello_arena.cli.main import main; main(['players']);"
        "print('ready', flush=True); main(['move', 'rules', '-', '--game', 'connect4']);"
        "print({'pygame', 'torch'} & set(sys.modules))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        assert "ready\n" in iter(process.stdout.readline, "")
        print("171717", file=process.stdin, flush=True)
        assert process.stdout.readline() == "1\n"
        assert process.communicate()[0] == "set()\n"
