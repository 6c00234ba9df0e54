import pytest

from othello_arena import __version__
from othello_arena.cli.main import COMMANDS
from othello_arena.storage.log import log_path
from tests.processes import run_python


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
