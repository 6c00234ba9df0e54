"""Each test launches a small copy of the package, so that it can edit a kernel's source."""

import os
import shutil

import pytest

from othello_arena.app import precompile
from othello_arena.jit import cache
from othello_arena.jit.baseline import baseline, host, runs_baseline
from othello_arena.jit.cache import FOLDERS_KEPT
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
from othello_arena.new_package.callee import total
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
"""
PLUGIN = """
from typing import NamedTuple
from othello_arena.evaluation.evaluator import evaluate
from othello_arena.jit.compiler import implements, kernel
from othello_arena.search.score import score

class Model(NamedTuple):
    bias: int

@implements(evaluate, Model)
def _evaluate(model, rules, me, opp):
    return model.bias + WEIGHT

@kernel
def own():
    return WEIGHT

print(own(), "compiled" if own._cache_misses else "loaded")
print(score(Model(0)), "compiled" if score._cache_misses else "loaded")
assert score.signatures[0][0].instance_class is Model
"""
CORE_KERNEL = """
from othello_arena.evaluation.evaluator import evaluate
from othello_arena.jit.compiler import kernel

@kernel
def score(model):
    return evaluate(model, 0, 0, 0)
"""


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


class Install:
    def __init__(self, folder):
        self.cache, self.package = folder / "cache", folder / "install" / PACKAGE.name
        shutil.copytree(PACKAGE, self.package, ignore=shutil.ignore_patterns("ui", "cli"))
        write(self.package / "search" / "caller.py", CALLER)
        write(self.package / "search" / "score.py", CORE_KERNEL)
        self.edit_callee(1)

    def edit_callee(self, step):
        write(self.package / "new_package" / "callee.py", CALLEE.format(step=step))

    def launch(self, modules="othello_arena.search.caller"):
        return self.run("-c", f"{LAUNCH}import {modules}")

    def run(self, *arguments):
        status, output, errors = run_python("-B", *arguments, self.cache, cwd=self.package.parent)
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


SHIP = """
import shutil
import othello_arena.search.caller
from othello_arena.jit import baseline, cache
from othello_arena.resources import PACKAGE
shutil.move(cache.kernel_folder(), PACKAGE / "kernels" / cache.folder_name(baseline.baseline()))
"""
TUNE = "from othello_arena.jit.cache import KernelCache; KernelCache.uses_shipped = False\n"


@pytest.fixture
def shipped(install, monkeypatch):
    (install.package / "kernels").mkdir()
    with monkeypatch.context() as patch:
        _triple, cpu, features = baseline()
        patch.setenv("NUMBA_CPU_NAME", cpu)
        patch.setenv("NUMBA_CPU_FEATURES", features)
        assert install.run("-c", LAUNCH + SHIP) == "3 compiled"
    return install


@pytest.mark.skipif(not runs_baseline(), reason="this processor is older than the baseline")
def test_shipped_kernels_serve_until_tuned_ones_replace_them(shipped):
    assert shipped.launch() == "3 loaded"
    assert not list(shipped.cache.rglob("answer-*"))
    assert shipped.run("-c", f"{LAUNCH}{TUNE}import othello_arena.search.caller") == "3 compiled"
    shutil.rmtree(shipped.package / "kernels")
    assert shipped.launch() == "3 loaded"


@pytest.mark.skipif("+avx2" not in host()[2], reason="it takes an x86 processor with AVX2")
def test_an_older_processor_compiles_its_own_kernels(shipped, monkeypatch):
    monkeypatch.setenv("NUMBA_CPU_NAME", "nehalem")
    monkeypatch.setenv("NUMBA_CPU_FEATURES", "+sse4.2,+popcnt,-avx,-avx2")
    assert shipped.launch() == "3 compiled"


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


def test_an_edit_anywhere_but_in_a_front_end_compiles_again(install):
    assert install.launch() == "3 compiled"
    for front_end in ("ui/new.py", "cli/new.py", "app/new.py", "api/new.py", "__main__.py"):
        write(install.package / front_end, "# edited")
    assert install.launch() == "3 loaded"
    write(install.package / "top_level.py", "# edited")
    assert install.launch() == "3 compiled"


def test_a_plug_in_s_edit_compiles_again_only_what_holds_its_code(install):
    plugin = install.package.parent / "plugin"
    write(plugin / "constants.py", "WEIGHT = 5")
    write(plugin / "inner" / "model.py", f"from plugin.constants import WEIGHT{PLUGIN}")

    def launch():
        return install.launch("othello_arena.search.caller, plugin.inner.model").splitlines()

    assert launch() == ["3 compiled", "5 compiled", "5 compiled"]
    assert launch() == ["3 loaded", "5 loaded", "5 loaded"]
    write(plugin / "constants.py", "WEIGHT = 7")
    assert launch() == ["3 loaded", "7 compiled", "7 compiled"]


def test_a_script_s_kernels_are_cached_until_a_file_beside_it_is_edited(install):
    script = install.package.parent / "script.py"
    write(script, f"{LAUNCH}from constants import WEIGHT{PLUGIN}")
    for weight, how in ((5, "compiled"), (5, "loaded"), (7, "compiled")):
        write(script.with_name("constants.py"), f"WEIGHT = {weight}")
        assert install.run(script).splitlines() == [f"{weight} {how}"] * 2


def test_a_kernel_without_a_source_file_is_never_cached(install):
    assert install.run("-c", f"{LAUNCH}WEIGHT = 5{PLUGIN}").splitlines() == ["5 compiled"] * 2
    assert not list(install.cache.glob("kernels/*/*"))
