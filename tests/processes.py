"""Runs the program, or a piece of Python, in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PATIENCE = 240
"""Seconds. It only keeps a hung test from hanging the suite."""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or permissions")


@contextmanager
def python(*arguments, **options):
    """The process obeys file permissions even if the tests run as root."""
    is_root = sys.platform == "linux" and os.geteuid() == 0
    prefix = ["setpriv", "--bounding-set=-dac_override"] if is_root else []
    usual = {"cwd": ROOT, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*prefix, sys.executable, *map(str, arguments)],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        **usual | options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def run_python(*arguments, **options):
    """Returns its status, output and error output."""
    with python(*arguments, **options) as process:
        output, errors = process.communicate(timeout=PATIENCE)
        return process.returncode, output, errors


@contextmanager
def read_only(folder):
    """Binds the processes that `python` starts."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
