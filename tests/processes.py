"""Runs the program, or a piece of Python, in a process of its own."""

import ctypes
import os
import shutil
import signal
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

WINDOWS = sys.platform == "win32"
OWN_CONSOLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
"""Windows gives Ctrl-C to all on a console, so a process that gets one must not share pytest's."""
PRESS_CTRL_C = """
import ctypes, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
kernel32 = ctypes.windll.kernel32
kernel32.FreeConsole()
assert kernel32.AttachConsole(int(sys.argv[1])) and kernel32.GenerateConsoleCtrlEvent(0, 0)
"""
STATUS_CONTROL_C_EXIT = 0xC000_013A
"""What Windows reports after an unhandled Ctrl-C. Wine reports 0."""


@contextmanager
def python(*arguments, **options):
    usual = {"cwd": ROOT, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*UNPRIVILEGED, sys.executable, *map(str, arguments)],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        **usual | OWN_CONSOLE | options,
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


def signal_case(name, *others):
    """One case of a test that sends this signal. Windows can send only SIGINT."""
    return pytest.param(name, *others, marks=() if name == "SIGINT" else posix_only)


def send_signal(process, name):
    """Returns the status with which the signal ends a process that does not handle it."""
    if not WINDOWS:
        process.send_signal(signal.Signals[name])
        return -signal.Signals[name]
    assert name == "SIGINT"
    subprocess.run([sys.executable, "-S", "-c", PRESS_CTRL_C, str(process.pid)])
    return 0 if hasattr(ctypes.windll.ntdll, "wine_get_version") else STATUS_CONTROL_C_EXIT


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
