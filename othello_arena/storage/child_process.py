"""Child processes that never outlive this one, even if it is killed or crashes.

No signal handler is involved. Python runs none while a kernel does, and a command that has
something to save stays free to install its own.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

WINDOWS = sys.platform == "win32"

WATCHDOG = "trap '' HUP INT TERM TTIN TTOU; read line; kill -s KILL 0"
"""A shell script that kills its own process group when its input ends."""

CREATE_SUSPENDED = 0x4
CREATE_NO_WINDOW = 0x0800_0000
PROCESS_TERMINATE = 0x1
PROCESS_SET_QUOTA = 0x100
JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
JOB_OBJECT_LIMIT_JOB_MEMORY = 0x200
JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
MIN_WINDOWS_EXCEPTION = 0xC000_0000
"""An exit status from here up is the code of an unhandled exception."""

_dll_directory_lock = threading.Lock()


class ChildProcess(subprocess.Popen[bytes]):
    """A `Popen` that ends, with all that it started, on `kill` or when this process ends.

    Ctrl-C in the terminal does not reach it, so this process decides when it stops.
    """

    def __init__(
        self, arguments: Sequence[str | Path], memory_limit: int | None = None, **options: Any
    ) -> None:
        """`memory_limit` is in bytes, and only for Windows: elsewhere a child limits itself."""
        group = _JobObject(memory_limit) if WINDOWS else _ProcessGroup()
        self._kill_group = weakref.finalize(self, group.kill)
        try:
            with _without_bundled_dlls():
                super().__init__(arguments, **options, **group.popen_options)
            group.adopt(self.pid)
        except BaseException:
            self._kill_group()
            raise

    def end(self, last_input: bytes = b"", grace: float = 0.0) -> None:
        """Send `last_input`, wait up to `grace` seconds for it to exit, and kill what is left."""
        descendants = self._descendants()  # once it has exited, they cannot be traced to it
        if self.stdin and not self.stdin.closed:
            with suppress(OSError), self.stdin:
                self.stdin.write(last_input)
        with suppress(subprocess.TimeoutExpired):
            self.wait(grace)
        self._kill(descendants)
        self.wait()

    def kill(self) -> None:
        self._kill(self._descendants())

    def _kill(self, descendants: list[psutil.Process]) -> None:
        super().kill()
        self._kill_group()
        for descendant in descendants:  # some may have left the group
            with suppress(psutil.Error):
                descendant.kill()

    def _descendants(self) -> list[psutil.Process]:
        if self.poll() is None:
            with suppress(psutil.Error):
                return psutil.Process(self.pid).children(recursive=True)
        return []


def crash_name(status: int) -> str | None:
    """The signal or the Windows exception that an exit status stands for, if it is one."""
    if status >= MIN_WINDOWS_EXCEPTION:
        return f"0x{status:X}"
    if status < 0:
        return next((known.name for known in signal.Signals if known == -status), str(-status))
    return None


class _ProcessGroup:
    """A POSIX process group, led by a watchdog that reads a pipe which only we hold open."""

    def __init__(self) -> None:
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", WATCHDOG],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            process_group=0,
        )
        self.popen_options: dict[str, Any] = {"process_group": self._watchdog.pid}

    def adopt(self, pid: int) -> None:
        """The child was started inside the group."""

    def kill(self) -> None:
        # The watchdog is reaped only afterwards, so the group's id cannot be someone else's.
        with self._watchdog, suppress(OSError):
            os.killpg(self._watchdog.pid, signal.SIGKILL)


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Only the flags and the job's memory limit are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_process_limit", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priority_and_scheduling_classes", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory_limit", ctypes.c_size_t),
        ("job_memory_limit", ctypes.c_size_t),
        ("memory_peaks", ctypes.c_size_t * 2),
    )


class _JobObject:
    """A Windows job object, whose processes are killed when our only handle to it closes."""

    def __init__(self, memory_limit: int | None) -> None:
        # Suspended, so that it starts nothing before it is in the job.
        self.popen_options: dict[str, Any] = {"creationflags": CREATE_SUSPENDED | CREATE_NO_WINDOW}
        self._job = ctypes.c_void_p(_kernel32().CreateJobObjectW(None, None))
        limits = _JobLimits(flags=JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
        if memory_limit:
            limits.flags |= JOB_OBJECT_LIMIT_JOB_MEMORY
            limits.job_memory_limit = memory_limit
        _kernel32().SetInformationJobObject(
            self._job,
            JOB_OBJECT_EXTENDED_LIMIT_INFORMATION,
            ctypes.byref(limits),
            ctypes.sizeof(limits),
        )

    def adopt(self, pid: int) -> None:
        """Where a sandbox refuses the job, the child still runs, and `kill` still ends it."""
        kernel32, access = _kernel32(), PROCESS_SET_QUOTA | PROCESS_TERMINATE
        process = ctypes.c_void_p(kernel32.OpenProcess(access, False, pid))
        kernel32.AssignProcessToJobObject(self._job, process)
        kernel32.CloseHandle(process)
        psutil.Process(pid).resume()

    def kill(self) -> None:
        _kernel32().CloseHandle(self._job)


@contextmanager
def _without_bundled_dlls() -> Iterator[None]:
    """Keep a child from inheriting the DLL directory that PyInstaller sets on Windows.

    It is restored afterwards, because SDL loads its image and sound decoders from there.
    """
    bundle = getattr(sys, "_MEIPASS", None)
    if not (WINDOWS and bundle):
        yield
        return
    with _dll_directory_lock:
        _kernel32().SetDllDirectoryW(None)
        try:
            yield
        finally:
            _kernel32().SetDllDirectoryW(bundle)


@cache
def _kernel32() -> Any:
    kernel32 = vars(ctypes)["WinDLL"]("kernel32")  # the class exists only on Windows
    kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = ctypes.c_void_p
    return kernel32
