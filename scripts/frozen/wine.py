"""A new Windows PC for a trial: a Wine prefix that has no Python and no kernels."""

import os
import subprocess
from collections.abc import Iterator
from configparser import RawConfigParser
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from scripts.frozen.launcher import BARE, PATIENCE, Launcher, require
from scripts.frozen.product import NAME, TITLE

PYTHON_ON = Path(__file__).parents[1] / "python-on"
USER = "山田 太郎"
"""As python-on names Wine's user."""
PASSED_ON = ("PATH", "PYTHON_ON_ROOT", "XDG_CACHE_HOME")


@dataclass
class WindowsPC(Launcher):
    """`executable` is where the installer puts the program."""

    profile: Path

    @property
    def data(self) -> Path:
        return self.profile / "AppData" / "Local" / NAME

    @property
    def kernels(self) -> Path:
        return self.data / "Cache" / "kernels"

    @property
    def window_executable(self) -> Path:
        return self.executable.with_name(f"{TITLE}.exe")

    def spelled(self, path: Path) -> str:
        drive_c = self.profile.parents[1]
        if path.is_relative_to(drive_c):
            return str(PureWindowsPath("C:/", path.relative_to(drive_c)))
        return str(PureWindowsPath("Z:", path))

    def call(self, *command: str | Path) -> int:
        """Run any Windows program, and return its status."""
        return self.python_on("wine", *command)

    def python_on(self, *arguments: str | Path) -> int:
        environment = self.environment | {"HOME": str(self.home)}
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.call([PYTHON_ON, *arguments], env=environment, timeout=PATIENCE, **quiet)

    def registry(self, root: str) -> dict[str, dict[str, str]]:
        """Map each key below `root` to its values, as a .reg file writes them."""
        self.call("reg", "export", root, self.spelled(file := self.home / "keys.reg"), "/y")
        parser = RawConfigParser(delimiters="=", allow_no_value=True, strict=False)
        parser.read_string(file.read_text("utf-16").partition("\n")[2].replace("\\\n", ""))
        return {key.partition("\\")[2]: dict(parser[key]) for key in parser.sections()}

    def _command(self, executable: Path) -> list[str | Path]:
        return [PYTHON_ON, "wine", self.spelled(executable)]

    def _close(self, process: subprocess.Popen[str]) -> None:
        """Press the window's close button, which is all that taskkill does without /f."""
        self.call("taskkill", "/im", self.window_executable.name)


@contextmanager
def windows_pc(scratch: Path) -> Iterator[WindowsPC]:
    profile = scratch / "prefix" / "drive_c" / "users" / USER
    executable = profile / "AppData" / "Local" / "Programs" / TITLE / f"{NAME}.exe"
    environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    environment.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    environment |= BARE | {"PYTHON_ON_PREFIX": str(scratch / "prefix")}
    (home := scratch / "私の home").mkdir()
    pc = WindowsPC(executable, home, environment, profile)
    try:
        require(pc.python_on("start") == 0, "Wine did not start")
        yield pc
    finally:
        pc.python_on("stop")
