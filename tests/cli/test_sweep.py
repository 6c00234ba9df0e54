import csv
import json
import os

import pytest

from othello_arena.lab import sweep
from tests.processes import PATIENCE, ROOT, python, run_python, send_signal
from tests.protocols.engines import descendants_of, wait_until_ended

Q_TABLE = ("sweep", "q-learning", "--game", "othello4", "--preset", "classic", "--test-games", 20)


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_sweep_is_written_repeats_exactly_and_is_not_done_twice(cli, tmp_path, home):
    table, figure = tmp_path / "t.csv", tmp_path / "f.svg"
    command = (*Q_TABLE, "--games", 400, "--vary", "learning-rate=0.01,0.3", "--csv", table)
    status, output, _errors = cli(*command, "--seeds", 2, "--plot", figure, "--jobs", 2)
    rows = read_table(table)
    assert status == 0
    assert [line.split()[:3] for line in output.splitlines()[2:]] == [
        ["0.01", "2", "400"],
        ["0.3", "2", "400"],
    ]
    assert list(rows[0]) == [
        *("method", "game", "learning-rate", "seed", "games", "seconds", "rating", "rating_error"),
        *("win_rate", "win_rate_first", "win_rate_second", "keeps_value", "entries", "epsilon"),
    ]
    runs = {}
    for row in rows:
        runs.setdefault((row["learning-rate"], row["seed"]), []).append(row | {"seconds": 0})
    assert list(runs) == [("0.01", "1"), ("0.01", "2"), ("0.3", "1"), ("0.3", "2")]
    (counts,) = {tuple(int(row["games"]) for row in run) for run in runs.values()}
    assert (counts[0], counts[-1]) == (0, 400)
    assert len(set(counts)) == len(counts) >= 20
    assert len({tuple(row["rating"] for row in run) for run in runs.values()}) == 4
    assert "Minimum learning rate" in figure.read_text("utf-8")
    assert not list(home.rglob("*.safetensors"))

    status, output, errors = cli(*command, "--seeds", 2, "--json")
    assert (read_table(table), errors) == (rows, "4 of 4 runs were done before.\n")
    last = [float(runs["0.3", seed][-1]["rating"]) for seed in "12"]
    assert json.loads(output)["variants"][1]["mean"]["rating"] == pytest.approx(sum(last) / 2)

    _status, _output, errors = cli(*command, "--seed", 2, "--seeds", 1, "--fresh", "--jobs", 1)
    assert "before" not in errors
    again = [row | {"seconds": 0} for row in read_table(table)]
    assert again == runs["0.01", "2"] + runs["0.3", "2"]


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_sweep_leaves_no_process_and_resumes(cli, tmp_path, home, stop):
    table, slow = tmp_path / "t.csv", "mcts:playouts=100000"
    command = (*Q_TABLE, "--games", 100_000, "--seeds", 1, "--jobs", 1, "--csv", table)
    with python("-m", "othello_arena", *command, "--vary", f"opponent=random,{slow}") as process:
        assert process.stderr.readline() == "1 of 2 runs are done.\n"
        workers = descendants_of(process.pid)
        if stop == "SIGINT":
            send_signal(process, stop)
        else:
            process.kill()
        status = process.wait(PATIENCE)
        wait_until_ended(*workers)
        if stop == "SIGINT":
            assert (status, "Stopped after 1 of 2 runs." in process.stderr.read()) == (130, True)
            assert {row["opponent"] for row in read_table(table)} == {"random"}
    status, _output, errors = cli(*command, "--vary", "opponent=random")
    assert (status, errors) == (0, "1 of 1 runs were done before.\n")
    assert read_table(table)[-1]["games"] == "100000"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--vary", "discount"), "is not SETTING=A,B"),
        (("--vary", "initial-q=0", "--vary", "initial_q=1"), "varied twice"),
        (("--vary", "discount=0.5,x"), "not 'x'"),
        (("--seeds", "0"), "--seeds"),
        (("--plot", "f.jpg"), ".svg, .png or .pdf"),
        (("--plot", "f.svg", "--csv", "./f.svg"), "a file of their own"),
        (("--csv", "."), "is a directory"),
        (("--csv", "file/t.csv"), "Could not save"),
        (("--csv", "home/t.csv"), "keeps its own data"),
        (("--y-axis", "rating,loss"), "no axis 'loss'"),
        (("--x-axis", "rating"), "no axis 'rating'"),
    ],
)
def test_a_bad_command_is_refused_before_any_training(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(sweep.Sweep, "run")
    (tmp_path / "file").touch()
    status, output, errors = cli(*Q_TABLE, *arguments)
    assert (status > 0, output, errors.count("\n")) == (True, "", 1)
    assert cause in errors


def test_an_unknown_opponent_is_refused_before_any_training(cli, tmp_path, home):
    varied = ("--vary", "opponent=random,radnom", "--jobs", 1, "--csv", tmp_path / "t")
    status, _output, errors = cli(*Q_TABLE, "--games", 10, *varied)
    assert (status, errors) == (1, "Error: Unknown player 'radnom'. Did you mean 'random'?\n")
    assert not (tmp_path / "t").exists()
    assert not (home / "experiments").exists()


OWN_METHOD = """
from typing import Annotated
from othello_arena import api

class Counter:
    def __init__(self, board, rng, step: Annotated[int, api.option("Step", "Its size.", 0, 9)] = 1):
        self.step, self.total = step, 0

    def learn(self, env):
        if self.step == 0:
            raise ZeroDivisionError("no step")
        env.reset()
        while not env.step(env.board.actions[0])[2]:
            pass
        self.total += self.step * FACTOR
        return {"total": self.total}

    def scores(self, board):
        return board.mask

    def save(self):
        return self.total

    def load(self, saved):
        self.total = saved

FACTOR = %d
print("The script ran.")
api.add(lambda board: board.moves[-1], "=last")
api.add_method(Counter)
api.main()
"""


def test_a_script_s_own_method_is_swept_and_an_edit_to_it_is_noticed(tmp_path):
    script, table = tmp_path / "counter.py", tmp_path / "t.csv"
    command = (script, "sweep", "counter", "--game", "connect3", "--games", 4, "--seeds", 1)
    command += ("--test-games", 2, "--jobs", 1, "--csv", table)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}

    def totals(factor, *options):
        script.write_text(OWN_METHOD % factor, "utf-8")
        status, output, errors = run_python(*command, *options, env=environment)
        assert (output + errors).count("The script ran.") == 1
        last = [row for row in read_table(table) if row["games"] == "4"]
        return status, errors, {(row["step"], row["opponent"]): row["total"] for row in last}

    varied = ("--vary", "step=0,2", "--vary", "opponent=random,=last")
    status, errors, found = totals(1, *varied)
    assert (status, found) == (1, {("2", "random"): "8.0", ("2", "'=last"): "8.0"})
    assert "step=0, opponent=random, seed 1: " in errors
    assert "no step" in errors
    assert errors.endswith("Error: 2 of 4 runs failed.\n")
    status, _errors, found = totals(10, "--vary", "step=2", "--vary", "opponent=random")
    assert (status, found) == (0, {("2", "random"): "80.0"})
