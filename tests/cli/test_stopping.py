"""`tournament` and `match` when they cannot finish."""

import json
import signal
from itertools import islice

import pytest

from othello_arena.cli import match, tournament
from othello_arena.errors import UserError
from othello_arena.players.outside import ENGINES, OutsideEngine
from tests.arena.test_tournament import read_csv
from tests.processes import PATIENCE, python, send_signal, signal_case
from tests.protocols.engines import mock, wait_until

LAUNCH = """
import signal
if hasattr(signal, "SIGHUP"): signal.signal(signal.SIGHUP, signal.SIG_DFL)
from othello_arena import __main__
from othello_arena.arena import batch
{change}
__main__.main()
"""
UNCANCELLABLE = "import time; batch.Cancel.cancel = lambda _: None"


@pytest.mark.parametrize(
    ("name", "change"),
    [signal_case("SIGINT", ""), signal_case("SIGTERM", UNCANCELLABLE), signal_case("SIGHUP", "")],
)
def test_a_signal_reports_the_games_played_and_writes_the_table(name, change, tmp_path):
    ENGINES.save([OutsideEngine("peer", "gtp", mock("hang", tmp_path / "pid"), timeout=600)])
    command = ("tournament", "random", "count-stone", "peer", "--json", "--csv", tmp_path / "t")
    with python("-c", LAUNCH.format(change=change), *command) as process:
        wait_until((tmp_path / "pid").exists)
        if name == "SIGHUP":
            process.stdout.close()
        send_signal(process, name)
        status = process.wait(PATIENCE)
        assert "Stopped after 2 of 60 games." in process.stderr.read()
        if name != "SIGHUP":
            result = json.loads(process.stdout.read())
            assert (status, result["games"]) == (128 + signal.Signals[name], 2)
    games = {row[0]: sum(map(int, row[3:6])) for row in read_csv(tmp_path / "t")[1:]}
    assert games == {"random": 2, "count-stone": 2, "peer": 0}


def test_an_engine_s_failure_keeps_the_games_played(cli, tmp_path):
    ENGINES.save([OutsideEngine("peer", "gtp", mock("die"))])
    status, output, errors = cli(
        "tournament", "random", "count-stone", "peer", "--csv", tmp_path / "t"
    )
    assert (status, len(read_csv(tmp_path / "t"))) == (1, 4)
    assert "count-stone" in output
    assert "out of cheese" in errors


def test_a_tournament_without_a_game_leaves_an_older_table_alone(cli, tmp_path):
    ENGINES.save([OutsideEngine("peer", "gtp", mock("die"))])
    (tmp_path / "t").write_text("older")
    assert cli("tournament", "random", "peer", "--csv", tmp_path / "t")[:2] == (1, "")
    assert (tmp_path / "t").read_text() == "older"


@pytest.mark.parametrize("path", ["home/models/t.csv", "file/t.csv", ".", "t" * 300])
def test_a_path_that_cannot_be_written_is_refused_before_any_game(cli, tmp_path, monkeypatch, path):
    (tmp_path / "file").touch()
    started = []
    monkeypatch.setattr(tournament, "Tournament", lambda *_: started.append(True))
    status, _output, errors = cli("tournament", "random", "rules", "--csv", tmp_path / path)
    assert (bool(status), started, errors.count("\n")) == (True, [], 1)
    assert "Something went wrong" not in errors


@pytest.mark.parametrize("status", [1, 128 + signal.SIGTERM])
def test_a_stopped_match_reports_the_games_that_are_a_fair_sample(cli, monkeypatch, status):
    match_batches = match.match_batches

    def first_four(game, players, count, rng, cancel, *rest):
        yield from islice(match_batches(game, players, count, rng, cancel, *rest), 4)
        if status != 1:
            signal.raise_signal(signal.SIGTERM)
            wait_until(lambda: cancel.cancelled)
        raise UserError("No more.")

    monkeypatch.setattr(match, "match_batches", first_four)
    got, output, errors = cli("match", "random", "random", "--game", "connect3", "--json")
    assert got == status
    assert "Stopped after 16 of 100 games." in errors
    assert sum(json.loads(output)[key] for key in ("wins", "draws", "losses")) == 16


@pytest.mark.parametrize(
    ("opponent", "key", "words"),
    [("random", "start", "the usual start"), ("count-stone", "distinct", "balanced openings")],
)
def test_a_match_names_its_openings(cli, opponent, key, words):
    command = ("match", "count-stone", opponent, "--games", 2)
    assert words in cli(*command)[1]
    assert json.loads(cli(*command, "--json")[1])["openings"] == key
