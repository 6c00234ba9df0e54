import csv
import json
from collections import Counter

import numpy as np
import pytest

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.match import Tally
from othello_arena.arena.rating import Rating, fit_ratings
from othello_arena.arena.roster import measured_ratings
from othello_arena.arena.start_lines import distinct_openings
from othello_arena.arena.tournament import play_tournament
from othello_arena.games.game import GAMES
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.spreadsheet import write_csv


def finished(game, specs, games):
    *_earlier, table = play_tournament(game, specs, games, np.random.default_rng(1), Cancel())
    return table


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_each_pair_plays_each_opening_with_both_colours():
    game = GAMES["othello6"]
    table = finished(game, ["random", "count-stone", "engine:level=3"], 9)
    assert len(table.games) == table.planned == 30
    assert set(Counter(played.record.names for played in table.games).values()) == {5}
    for (one, _end), (other, _end) in zip(table.games[::2], table.games[1::2], strict=True):
        assert (one.names, one.moves[:3]) == (other.names[::-1], other.moves[:3])
    for record, end in table.games:
        position = game.start
        for move in record.moves:
            position = game.play(position, move)
        assert position == end
        assert record.outcome == game.outcome(end) is not None
    assert (table.ranking[0], table.ratings["random"]) == ("engine:level=3", (0, 0))
    assert table.tally("engine:level=3").share > 0.8
    assert table.tally("random", "count-stone") == table.tally("count-stone", "random")[::-1]


def test_players_that_never_vary_never_have_a_game_counted_twice():
    table = finished(GAMES["othello4"], ["engine:depth=1,exact=12", "engine:depth=2,exact=12"], 60)
    assert len({(record.names, record.moves) for record, _end in table.games}) == 60


def test_a_tiny_board_runs_out_of_openings_instead_of_repeating_them(rng):
    openings = distinct_openings(GAMES["othello4"], 10**6, rng)
    assert 100 < len({line.end for line in openings}) == len(openings) < 10**6


def test_a_newcomer_is_rated_on_the_game_s_scale():
    game = GAMES["othello6"]
    twin, known = "engine:level=2,threads=1", measured_ratings(game)["engine:level=2"]
    table = finished(game, ["engine:level=2", twin], 200)
    assert table.ratings[twin].value == pytest.approx(known.value, abs=80)
    assert table.ratings[twin].error > table.ratings["engine:level=2"].error > 0


def test_a_belief_yields_to_results_as_far_as_its_error_allows():
    def rated(error):
        priors = {"a": Rating(400, error)}
        return fit_ratings({("a", "b"): Tally(50, 0, 50)}, {"b": 0}, priors)["a"].value

    assert rated(1) == pytest.approx(400, abs=1)
    assert rated(10_000) == pytest.approx(0, abs=1)


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", " =x", "\t=x", "＝x"])
def test_no_name_becomes_a_formula(tmp_path, name):
    write_csv(tmp_path / "t.csv", CrossTable((name, '私,"b"'), {name: Rating(-5, 1)}).rows())
    heading, other, own = read_csv(tmp_path / "t.csv")
    assert heading[-2:] == [other[0], own[0]] == ['私,"b"', f"'{name}"]
    assert own[1] == "-5"


def test_the_command_repeats_by_seed_and_its_three_outputs_agree(cli, tmp_path):
    command = ["tournament", "random", "rules", "--game", "connect3", "--games", 6, "--seed", 3]
    status, output, _error = cli(*command, "--json", "--csv", tmp_path / "t.csv")
    best = json.loads(output)["players"][0]
    results = [str(best[key]) for key in ("wins", "draws", "losses")]
    assert (status, sum(map(int, results))) == (0, 6)
    assert read_csv(tmp_path / "t.csv")[1][3:6] == results
    assert "-".join(results) in cli(*command)[1].splitlines()[1]


@pytest.mark.parametrize("players", [["random"], ["random", "Random"], ["random", "nobody"]])
def test_the_command_refuses_a_wrong_field_in_one_line(cli, players):
    status, output, error = cli("tournament", *players)
    assert (status, output, error.count("\n")) == (1, "", 1)
