"""Runs the program, or a piece of Python, in a process of its own."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PATIENCE = 240
"""Seconds. It only keeps a hung test from hanging the suite."""
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
UNPRIVILEGED = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if IS_ROOT else []
"""Put before a command, it makes even root obey file permissions."""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or permissions")


@contextmanager
def python(*arguments, **options):
    usual = {"cwd": ROOT, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*UNPRIVILEGED, sys.executable, *map(str, arguments)],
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
    """Binds the processes that are started UNPRIVILEGED."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
