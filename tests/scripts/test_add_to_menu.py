import shutil
import subprocess
import sys

import pytest

from tests.processes import ROOT
from tests.protocols.engines import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="is for Linux's desktops")


@pytest.mark.skipif(not shutil.which("gio"), reason="GLib's launcher is not installed")
def test_the_menu_entry_starts_the_program_with_a_file_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(data := tmp_path / "data"))
    (folder := tmp_path / 'オセロ "$HOME" 箱').mkdir()
    script = shutil.copy(ROOT / "scripts" / "frozen" / "add-to-menu", folder)
    (folder / "othello-arena").write_text('#!/bin/sh\ntouch "$1.opened"\n')
    (folder / "othello-arena").chmod(0o755)

    subprocess.run([script], check=True)
    entry = data / "applications" / "othello-arena.desktop"
    subprocess.run(["gio", "launch", entry, tmp_path / "a game.ggf"], check=True)
    wait_until((tmp_path / "a game.ggf.opened").exists, seconds=20)

    subprocess.run([script, "--remove"], check=True)
    assert not list(data.rglob("othello-arena.*"))
