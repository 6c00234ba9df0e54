import json

import pytest
from click.testing import CliRunner

from othello_arena.cli.puzzles import command
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES
from othello_arena.games.notation import read_position, replay


def run(line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


@pytest.mark.parametrize("id", ["othello", "connect4"])
def test_json_has_a_line_for_each_puzzle_and_a_seed_repeats_it(id):
    game, line = GAMES[id], f"--game {id} --level 1 --seed 3 --json"
    lines = run(f"{line} --count 8").output.splitlines()
    assert len(set(lines)) == 8
    assert run(line).output.splitlines() == lines[:1]
    for puzzle in map(json.loads, lines):
        assert list(puzzle) == ["position", "solution", "theme", "level"]
        assert "pass" not in puzzle["solution"]
        start = read_position(game, puzzle["position"])
        assert game.outcome(replay(game, start, puzzle["solution"]).end).winner == start.side


def test_text_shows_the_board_and_the_same_solution():
    puzzle, text = json.loads(run("--seed 3 --json").output), run("--seed 3").output
    assert f"  1 {' '.join(puzzle['position'][:8].replace('-', '.'))}\n" in text
    assert f"Solution: {' '.join(puzzle['solution'])}\n" in text


def test_bad_options_are_refused():
    assert run("--level 6").exit_code == run("--count 0").exit_code == 2
    with pytest.raises(UserError, match="too small for puzzles"):
        run("--game othello4")
