import os
import threading

import pytest

from othello_arena.errors import UserError
from othello_arena.storage.exports import write_export
from tests.processes import posix_only, run_python


@pytest.mark.parametrize("old", [b"", b"old", b"a much longer old text"])
def test_an_older_file_is_replaced(tmp_path, old):
    (file := tmp_path / "table.csv").write_bytes(old)
    write_export(file, b"new text")
    assert file.read_bytes() == b"new text"


@posix_only
def test_a_link_is_followed_and_the_mode_is_kept(tmp_path):
    file, link = tmp_path / "private.csv", tmp_path / "link.csv"
    file.write_bytes(b"old")
    file.chmod(0o600)
    link.symlink_to(file)
    write_export(link, b"new text")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new text", 0o600)


@posix_only
def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_export, args=(pipe, b"new"))
    writer.start()
    assert pipe.read_bytes() == b"new"
    writer.join()
    assert pipe.is_fifo()


@pytest.mark.parametrize("through_a_link", [False, pytest.param(True, marks=posix_only)])
def test_the_data_directory_is_refused(tmp_path, home, through_a_link):
    (model := home / "models" / "mine.safetensors").parent.mkdir(parents=True)
    model.write_bytes(b"model")
    if through_a_link:
        (tmp_path / "link.csv").symlink_to(model)
    for path in [tmp_path / "link.csv"] if through_a_link else [model, home / "new.csv"]:
        with pytest.raises(UserError, match="its own data"):
            write_export(path, b"new")
    assert model.read_bytes() == b"model"


@posix_only
def test_a_full_disk_leaves_the_old_file(tmp_path):
    (file := tmp_path / "table.csv").write_bytes(b"old")
    script = f"""
import pathlib, resource
from othello_arena.storage.exports import write_export
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_export(pathlib.Path({str(file)!r}), bytes(999))
"""
    assert "SaveError" in run_python("-c", script)[2]
    assert file.read_bytes() == b"old"
