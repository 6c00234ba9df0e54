import ctypes
import signal
import subprocess
import sys
from unittest.mock import Mock

import psutil
import pytest

from othello_arena.storage import child_process
from othello_arena.storage.child_process import ChildProcess
from tests.processes import posix_only, python
from tests.protocols.engines import descendants_of, has_ended, wait_until_ended

SLEEPER = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]


def parent_of_a_sleeper(then, **options):
    """A script that starts a sleeper, prints its id, and goes on with `then`."""
    start = f"subprocess.Popen({SLEEPER!r}, stdout=subprocess.DEVNULL, **{options!r})"
    script = f"import subprocess, time; print({start}.pid, flush=True); {then}"
    return [sys.executable, "-S", "-c", script]


def test_killing_ends_what_an_exited_child_left_behind():
    before = psutil.Process().children()
    with ChildProcess(parent_of_a_sleeper("pass"), stdout=subprocess.PIPE) as child:
        sleeper = int(child.stdout.readline())
        assert child.wait() == 0
        assert not has_ended(sleeper)
        child.kill()
    wait_until_ended(sleeper)
    assert set(psutil.Process().children()) <= set(before)


def test_ending_reaches_a_grandchild_in_a_session_of_its_own():
    command = parent_of_a_sleeper("raise SystemExit(int(input()))", start_new_session=True)
    with ChildProcess(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        sleeper = int(child.stdout.readline())
        child.end(b"7\n", grace=20)
    assert child.returncode == 7
    wait_until_ended(sleeper)


def test_a_failed_start_leaves_nothing():
    before = psutil.Process().children()
    with pytest.raises(FileNotFoundError):
        ChildProcess(["no-such-program"])
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize(
    "ending",
    [
        "pass",
        "os._exit(1)",
        "signal.raise_signal(signal.SIGINT)",
        "signal.raise_signal(signal.SIGTERM)",
        *(
            pytest.param(f"signal.raise_signal(signal.{name})", marks=posix_only)
            for name in ("SIGHUP", "SIGKILL")
        ),
    ],
)
def test_no_descendant_outlives_the_parent(ending):
    script = (
        "import os, signal, subprocess;"
        "from othello_arena.storage.child_process import ChildProcess;"
        f"command = {parent_of_a_sleeper('time.sleep(120)')!r};"
        f"child = ChildProcess(command, stdin=subprocess.DEVNULL, stdout=1); input(); {ending}"
    )
    with python("-c", script, stdin=subprocess.PIPE) as parent:
        sleeper = int(parent.stdout.readline())
        descendants = descendants_of(parent.pid)
        assert sleeper in descendants
        print(file=parent.stdin, flush=True)
        parent.wait(20)
    wait_until_ended(*descendants)


@posix_only
def test_ctrl_c_is_left_to_a_parent_that_handles_it():
    script = (
        "import os, signal, subprocess; from othello_arena.storage import child_process;"
        "signal.signal(signal.SIGINT, lambda *_: print('handled'));"
        "child = child_process.ChildProcess(['cat'], stdin=subprocess.PIPE);"
        f"os.killpg(0, {signal.SIGINT.value}); child.communicate(b'alive\\n')"
    )
    with python("-u", "-c", script, start_new_session=True) as parent:
        assert parent.communicate(timeout=20) == ("handled\nalive\n", "")


@pytest.fixture
def windows(monkeypatch):
    """Records the calls to Windows, and starts a real child."""
    calls, start = Mock(), subprocess.Popen.__init__
    calls.CreateJobObjectW.return_value, calls.OpenProcess.return_value = 11, 22

    def create_process(self, arguments, creationflags):
        calls.CreateProcess(creationflags)
        start(self, arguments)

    monkeypatch.setattr(child_process, "WINDOWS", True)
    monkeypatch.setattr(child_process, "_kernel32", lambda: calls)
    monkeypatch.setattr(subprocess.Popen, "__init__", create_process)
    monkeypatch.setattr(psutil.Process, "resume", lambda process: calls.resume(process.pid))
    return calls


def test_on_windows_a_child_runs_only_once_it_is_in_a_job_that_kills_on_close(windows):
    with ChildProcess(SLEEPER) as child:
        started = [name for name, *_ in windows.mock_calls]
        child.kill()
    assert started == [
        *("CreateJobObjectW", "SetInformationJobObject", "CreateProcess", "OpenProcess"),
        *("AssignProcessToJobObject", "CloseHandle", "resume"),
    ]
    job, kind, limits, size = windows.SetInformationJobObject.call_args.args
    assert (job.value, kind, size) == (11, 9, 144)
    assert ctypes.string_at(limits, size) == bytes(16) + b"\x00\x20\x00\x00" + bytes(124)
    windows.CreateProcess.assert_called_once_with(0x0800_0004)
    assert [handle.value for handle in windows.AssignProcessToJobObject.call_args.args] == [11, 22]
    assert [call.args[0].value for call in windows.CloseHandle.call_args_list] == [22, 11]
    windows.resume.assert_called_once_with(child.pid)


def test_frozen_on_windows_a_child_starts_without_the_dll_directory(windows, monkeypatch):
    monkeypatch.setattr(sys, "_MEIPASS", "bundle", raising=False)
    ChildProcess(SLEEPER).end()
    assert [(name, *arguments) for name, arguments, _ in windows.mock_calls[2:5]] == [
        ("SetDllDirectoryW", None),
        ("CreateProcess", 0x0800_0004),
        ("SetDllDirectoryW", "bundle"),
    ]
