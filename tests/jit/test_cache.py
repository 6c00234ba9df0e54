"""Each test launches a small copy of the package, so that it can edit a kernel's source."""

import os
import shutil

import pytest

from othello_arena.app import precompile
from othello_arena.jit import cache
from othello_arena.jit.cache import FOLDERS_KEPT, KERNEL_PACKAGES
from othello_arena.resources import PACKAGE
from tests.processes import posix_only, read_only, run_python

CALLEE = """
from othello_arena.jit.bitboard import i64
from othello_arena.jit.compiler import kernel

@kernel
def total(count, so_far):
    return so_far if count == 0 else total(count - 1, so_far + i64({step}))
"""
CALLER = """
from othello_arena.games.callee import total
from othello_arena.jit.bitboard import i64
from othello_arena.jit.compiler import kernel

@kernel
def answer(count):
    return total(count, i64(0))

print(answer(3), "compiled" if answer._cache_misses else "loaded")
"""
LAUNCH = """
import pathlib, sys
from othello_arena.storage import directories
directories.cache_directory = lambda: pathlib.Path(sys.argv[1])
import othello_arena.search.caller
"""


class Install:
    def __init__(self, folder):
        self.cache, self.package = folder / "cache", folder / "install" / PACKAGE.name
        shutil.copytree(PACKAGE, self.package, ignore=shutil.ignore_patterns("ui", "cli"))
        (self.package / "search" / "caller.py").write_text(CALLER)
        self.edit_callee(1)

    def edit_callee(self, step):
        (self.package / "games" / "callee.py").write_text(CALLEE.format(step=step))

    def launch(self):
        status, output, errors = run_python("-B", "-c", LAUNCH, self.cache, cwd=self.package.parent)
        assert (status, errors) == (0, "")
        return output.strip()


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_kernels_survive_a_relaunch_and_damage_but_not_an_edit(install):
    assert [install.launch(), install.launch()] == ["3 compiled", "3 loaded"]

    (caller,), (callee,) = install.cache.rglob("answer-*"), install.cache.rglob("total-*")
    caller.write_bytes(caller.read_bytes()[:-40] + bytes(40))
    callee.write_bytes(b"")
    assert [install.launch(), install.launch()] == ["3 compiled", "3 loaded"]

    install.edit_callee(2)
    assert install.launch() == "6 compiled"


@posix_only
def test_it_runs_with_the_cache_and_the_install_read_only(install, tmp_path):
    install.cache.mkdir()
    with read_only(tmp_path):
        assert install.launch() == "3 compiled"
    assert not list(install.cache.iterdir())


def test_no_child_compiles_for_a_cache_that_cannot_keep_it(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(precompile, "kernel_folder", lambda: tmp_path / "file" / "kernels")
    assert precompile.compile_in_background() is None


def test_only_the_newest_stale_folders_are_kept(tmp_path, monkeypatch):
    for age in range(5):
        (folder := tmp_path / "kernels" / str(age)).mkdir(parents=True)
        os.utime(folder, (1e9 - age,) * 2)
    monkeypatch.setattr(cache, "cache_directory", lambda: tmp_path)
    cache.kernel_folder.__wrapped__()
    kept = sorted(int(folder.name) for folder in (tmp_path / "kernels").iterdir())
    assert kept == list(range(FOLDERS_KEPT - 1))


def test_the_digest_covers_every_kernel():
    with_kernels = {
        source.relative_to(PACKAGE).parts[0]
        for source in PACKAGE.rglob("*.py")
        if "jit.compiler import" in source.read_text("utf-8")
    }
    assert "games" in with_kernels
    assert with_kernels <= set(KERNEL_PACKAGES)
