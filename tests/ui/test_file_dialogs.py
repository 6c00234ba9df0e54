import os
import sys

import pytest

from tests.processes import python, run_python
from tests.protocols.engines import wait_until, wait_until_ended

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="stands in for zenity")
DIALOGS = "from othello_arena.ui.file_dialogs import _system_dialogs as dialogs\n"


@pytest.fixture
def zenity(tmp_path, monkeypatch):
    """Installs a shell script as the only dialog program."""

    def install(script):
        program = tmp_path / "zenity"
        program.write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


@linux_only
def test_an_open_dialog_ends_with_the_program(zenity, tmp_path):
    zenity(f"cd {tmp_path}; echo $$ > draft; mv draft pid; exec sleep 120")
    with python("-c", DIALOGS + "dialogs().open_file()") as process:
        wait_until((tmp_path / "pid").exists)
        process.terminate()
        wait_until_ended(int((tmp_path / "pid").read_text()))


@linux_only
def test_a_dialog_opens_above_a_last_folder_that_is_gone(zenity, tmp_path):
    zenity(f"[ -e {tmp_path}/used ] && pwd || echo {tmp_path}/gone/a.pgn; touch {tmp_path}/used")
    script = DIALOGS + "dialogs().open_file(); print(dialogs().save_file())"
    status, output, _errors = run_python("-c", script)
    assert (status, output.splitlines()[-1]) == (0, str(tmp_path))


@pytest.mark.parametrize(
    ("suggested", "typed", "saved"),
    [
        ("a.safetensors", "Pebble.v1.2", "Pebble.v1.2.safetensors"),
        ("a.safetensors", "Pebble.", "Pebble.safetensors"),
        ("a.csv", "run.CSV", "run.CSV"),
        ("a.csv", "run.pgn", "run.pgn.csv"),
        ("a.pgn", "club 2026.10", "club 2026.10.pgn"),
        ("a.pgn", "club.sgf", "club.sgf"),
    ],
)
def test_a_typed_name_gets_its_suffix(user, choose, tmp_path, suggested, typed, saved):
    choose(tmp_path / typed)
    user.context.dialogs.save_as("Save", suggested, lambda path: path.write_text("new"))
    user.see(f"Saved as {saved}.")
    assert (tmp_path / saved).read_text() == "new"


def test_a_file_that_the_dialog_did_not_ask_about_is_not_replaced_unasked(user, choose, tmp_path):
    older = tmp_path / "Pebble.v1.2.safetensors"
    older.write_text("older")
    choose(tmp_path / "Pebble.v1.2")
    user.context.dialogs.save_as("Save", "a.safetensors", lambda path: path.write_text("new"))
    user.see("Replace the file?")
    assert older.read_text() == "older"
    user.click("dialog confirm")
    user.see("Saved as")
    assert older.read_text() == "new"
