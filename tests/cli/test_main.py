import signal
import subprocess

import pytest

from othello_arena import __version__
from othello_arena.cli.main import COMMANDS
from othello_arena.players.outside import ENGINES, OutsideEngine
from othello_arena.storage.log import log_path
from tests.processes import python, run_python, send_signal, signal_case
from tests.protocols.engines import descendants_of, mock, wait_until, wait_until_ended


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    status, output, _error = cli(command, "--help")
    assert status == 0
    assert output.startswith(f"Usage: othello-arena {command}")


@pytest.mark.parametrize("arguments", [["fly"], ["perft"], ["players", "--game", "chess"]])
def test_a_mistake_in_the_arguments_gets_one_line(cli, arguments):
    status, output, error = cli(*arguments)
    assert (status, output, error.count("\n")) == (2, "", 1)


def test_the_version_needs_no_installation(cli):
    assert cli("--version") == (0, f"othello-arena, version {__version__}\n", "")


def test_a_fault_of_the_program_goes_to_the_log(cli, monkeypatch):
    monkeypatch.setattr("othello_arena.cli.players.list_players", lambda _game: 1 / 0)
    status, _output, error = cli("players")
    assert (status, error.count("\n")) == (1, 1)
    assert str(log_path()) in error
    assert "ZeroDivisionError" in log_path().read_text()


@pytest.mark.parametrize("method", ["dqn", "alphazero"])
def test_training_with_torch_ends_quietly(method):
    options = ["--game", "connect3", "--name", "quiet", "--seconds", 0.1]
    status, _output, errors = run_python("-m", "othello_arena", "train", method, *options)
    assert status == 0
    assert [line for line in errors.splitlines() if "% rating" not in line] == []


def test_no_subcommand_warns_without_bytecode(tmp_path):
    script = (
        "from othello_arena.cli.main import main, COMMANDS;"
        "[main([name, '--help']) for name in COMMANDS]"
    )
    status, _output, errors = run_python("-B", "-X", f"pycache_prefix={tmp_path}", "-c", script)
    assert (status, errors) == (0, "")


def test_no_subcommand_imports_pygame_or_torch():
    script = (
        "import sys; from othello_arena.cli.main import main, COMMANDS;"
        "[main([name, '--help']) for name in COMMANDS];"
        "sys.exit(bool({'pygame', 'torch'} & set(sys.modules)))"
    )
    assert run_python("-c", script)[0] == 0


@pytest.mark.parametrize(
    ("name", "answer", "arguments", "typed"),
    [
        # The second player's kernel would run for years.
        signal_case(
            "SIGINT", "spin", ["match", "peer", "engine:depth=60", "--openings", "start"], ""
        ),
        signal_case("SIGHUP", "leave-child", ["move", "peer", "-"], "start\n"),
        signal_case("SIGTERM", "wrap", ["serve", "peer", "--protocol", "gtp"], "genmove b\n"),
        signal_case("SIGTERM", "wrap", ["tournament", "peer", "random"], ""),
        signal_case(
            "SIGINT", "wrap", ["engines", "add", "other", "{engine}", "--protocol", "gtp"], ""
        ),
    ],
)
def test_a_signal_ends_the_command_and_all_that_it_started(
    name, answer, arguments, typed, tmp_path
):
    engine = mock(answer, tmp_path / "pid")
    ENGINES.save([OutsideEngine("peer", "gtp", engine)])
    words = [word.format(engine=engine) for word in arguments]
    with python("-m", "othello_arena", *words, stdin=subprocess.PIPE) as process:
        print(typed, file=process.stdin, flush=True)
        wait_until((tmp_path / "pid").exists)
        descendants, number = descendants_of(process.pid), signal.Signals[name]
        assert int((tmp_path / "pid").read_text()) in descendants
        unhandled = send_signal(process, name)
        assert process.wait(20) in (unhandled, 128 + number)
    wait_until_ended(*descendants)
