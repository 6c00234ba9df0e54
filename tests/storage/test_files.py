import os
import time
from pathlib import Path

import pytest

from othello_arena.storage import files
from othello_arena.storage.files import DRAFT_SUFFIX, SaveError, write_atomically
from tests.processes import WINDOWS, posix_only, read_only, run_python

SAVE_EVERYTHING = """
import numpy as np
from othello_arena.storage.files import SaveError
from othello_arena.storage.saved_game import UNFINISHED_GAMES, SavedGame
from othello_arena.storage.history import History
from othello_arena.storage.model_file import ModelInfo, write_model
from othello_arena.storage.model_store import model_path
{trouble}
record = SavedGame(
    game="othello", seats=("human", "{name}"), moves=("f5",) * 60, termination="time"
)
info = ModelInfo(name="{name}", game="othello", method="patterns", settings=dict(), seed=0)
for save in (
    lambda: UNFINISHED_GAMES.save(record),
    lambda: History(print).add(record),
    lambda: write_model(model_path("othello", "mine"), info, dict(w=np.ones(999)), dict()),
):
    try:
        save()
    except SaveError as error:
        print(error)
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"


def save_everything(name, trouble=""):
    status, output, errors = run_python("-c", SAVE_EVERYTHING.format(name=name, trouble=trouble))
    assert status == 0, errors
    return output.splitlines()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# Windows cannot fork, so there each writer takes a second to start.
@pytest.mark.parametrize(
    ("kills", "writers"), [(20, 1), (10, 2)] if WINDOWS else [(100, 1), (20, 2)]
)
def test_every_file_opens_after_its_writers_are_killed(kills, writers):
    status, games, errors = run_python("-m", "tests.storage.save_and_die", kills, writers)
    assert (status, errors) == (0, "")
    assert int(games) > 1


@posix_only
def test_a_full_disk_or_read_only_folder_keeps_the_old_files(home):
    assert save_everything("old") == []
    old = contents(home)
    messages = save_everything("new", FULL_DISK)
    with read_only(home):
        messages += save_everything("new")
    assert len(messages) == 6
    assert all(str(home) in message for message in messages)
    assert "File too large" in messages[0]
    assert "Permission denied" in messages[3]
    assert contents(home) == old
    assert save_everything("new") == []
    assert contents(home) != old


def test_only_the_drafts_of_dead_writers_are_swept_up(tmp_path):
    dead, live, foreign = f"a{DRAFT_SUFFIX}", f"b{DRAFT_SUFFIX}", "novel.draft"
    for name, age in ((dead, 3600), (live, 0), (foreign, 3600)):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    write_atomically(tmp_path / "file", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {live, foreign, "file"}


def test_a_file_that_windows_holds_open_is_replaced_once_it_is_free(tmp_path, monkeypatch):
    path, replace, refusals = tmp_path / "file", Path.replace, iter(range(8))

    def busy_at_first(draft, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    path.write_bytes(b"old")
    monkeypatch.setattr(files, "RETRY_PAUSES", (0,) * 5)
    monkeypatch.setattr(Path, "replace", busy_at_first)
    with pytest.raises(SaveError, match="Access is denied"):
        write_atomically(path, b"new")
    assert contents(tmp_path) == {path: b"old"}
    write_atomically(path, b"new")
    assert contents(tmp_path) == {path: b"new"}
