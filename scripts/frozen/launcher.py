"""Runs a built copy of the program as a stranger's machine would, and works its window."""

import json
import os
import re
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

from tests.processes import UNPRIVILEGED

BARE = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
PATIENCE = 600.0
"""Seconds. A first launch compiles, perhaps on a busy machine."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise SystemExit(f"The trial failed: {failure}")


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


@dataclass
class Launcher:
    executable: Path
    home: Path
    environment: dict[str, str]
    """All that the program gets besides HOME."""

    @property
    def data(self) -> Path:
        return self.home / ".local" / "share" / "othello-arena"

    @property
    def kernels(self) -> Path:
        return self.home / ".cache" / "othello-arena" / "kernels"

    @property
    def window_executable(self) -> Path:
        return self.executable

    def spelled(self, path: Path) -> str:
        """Write a path as the program's system does."""
        return str(path)

    def run(self, *arguments: str, given: str = "") -> str:
        with self._start(self.executable, *arguments) as process:
            output, errors = process.communicate(given, PATIENCE)
        self._require_success(process, errors)
        return output

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.run(*arguments, "--json"))

    @contextmanager
    def window(self, *arguments: str) -> Iterator[Window]:
        began = time.perf_counter()
        with self._start(self.window_executable, *arguments) as process:
            yield Window(self, process, began)
            self._close(process)
            self._require_success(process, process.communicate(timeout=PATIENCE)[1])

    def store(self, path: Path, content: object) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"format": 2, "content": content}))

    def unfinished(self) -> list[Path]:
        return list(self.data.glob("unfinished/*.json"))

    def dump(self, name: str) -> str:
        """Read a database as SQL, without taking a lock that the program might meet."""
        address = f"{(self.data / name).as_uri()}?immutable=1&mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
            return "".join(database.iterdump())
        return ""

    def saved_game(self) -> Any:
        """The one unfinished game, or None."""
        for path in self.unfinished():
            return json.loads(path.read_bytes())["content"]
        return None

    def saved_moves(self) -> list[str]:
        game = self.saved_game()
        return game["moves"] if game else []

    def logs(self) -> str:
        return "".join(path.read_text("utf-8") for path in self.data.glob("*.log"))

    def _command(self, executable: Path) -> list[str | Path]:
        return [*UNPRIVILEGED, executable]

    def _close(self, process: subprocess.Popen[str]) -> None:
        process.terminate()

    @contextmanager
    def _start(self, executable: Path, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        self.home.mkdir(parents=True, exist_ok=True)
        with subprocess.Popen(
            [*self._command(executable), *arguments],
            env=self.environment | {"HOME": str(self.home)},
            cwd=self.home,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def _require_success(self, process: subprocess.Popen[str], errors: str) -> None:
        failure = f"{process.args} ended with {process.returncode}\n{errors}\n{self.logs()}"
        warned = re.search("warning|leaked", errors, re.IGNORECASE)
        require(process.returncode == 0 and not warned and not self.logs(), failure)


class Window:
    """It knows little of the layout, mostly that Enter does the foremost thing on a screen.

    The opponent always has the first move. What has happened is read from the program's files.
    """

    def __init__(self, launcher: Launcher, process: subprocess.Popen[str], began: float) -> None:
        self._launcher, self._process = launcher, process
        # xdotool's search cannot read the title that SDL sets in a UTF-8 locale.
        search = ("search", "--onlyvisible", "--limit", "1", "--class", ".")
        self._id = self.wait_for("the window", lambda: xdotool(*search), pause=0.01)
        self.seconds_to_open = time.perf_counter() - began
        title = xdotool("getwindowname", self._id)
        require(title == "Othello Arena", f"the window is titled {title!r}")

    def wait_for[T](self, what: str, look: Callable[[], T | None], pause: float = 0.5) -> T:
        deadline = time.monotonic() + PATIENCE
        while not (found := look()):
            if self._process.poll() is not None:
                require(False, f"it quit before {what}\n{self._process.communicate()[1]}")
            require(not self._launcher.logs(), self._launcher.logs())
            require(time.monotonic() < deadline, f"gave up waiting for {what}")
            time.sleep(pause)
        return found

    def start_game(self) -> None:
        """Only a board answers E, by turning on the evaluation bar, which is a stored setting."""
        settings = self._launcher.data / "settings.json"

        def bar_is_on() -> bool:
            return bool(json.loads(settings.read_bytes())["content"].get("evaluation"))

        self._press_until("the board", bar_is_on, [["Return", "e"]], pause=1)

    def continue_game(self) -> None:
        """Escape leads back to the menu, should Enter come before Continue is on offer."""
        self._await_move(len(self._launcher.saved_moves()) + 1, [["Escape", "Return"]], pause=5)

    def begin_lesson(self) -> None:
        """Learn is third on a menu with Continue, and its lessons are above the daily puzzle.

        The first task takes d3, above the cursor. A round that goes astray is undone by the next.
        """
        to_the_lesson = [["Escape"] * 4, ["Down", "Down", "Return"], ["Up", "Return"], ["Return"]]
        keys = [*to_the_lesson, ["Up", "Return"]]

        def is_begun() -> bool:
            return 'INSERT INTO "lessons"' in self._launcher.dump("practice.sqlite")

        self._press_until("a lesson", is_begun, keys, pause=2)

    def play_move(self) -> None:
        """Tries each cell in turn, until one is legal and the opponent has replied."""
        row = [["Return", "Right"]] * 8 + [["Down"]]
        played = len(self._launcher.saved_moves()) or 1  # nothing is saved before the user's first
        self._await_move(played + 2, row, pause=0.05)

    def _await_move(self, number: int, keys: list[list[str]], pause: float) -> None:
        saved_moves = self._launcher.saved_moves
        self._press_until(f"move {number}", lambda: len(saved_moves()) >= number, keys, pause)

    def _press_until(
        self, what: str, done: Callable[[], bool], keys: list[list[str]], pause: float
    ) -> None:
        presses = cycle(keys)

        def look_or_press() -> bool:
            if done():
                return True
            xdotool("windowfocus", self._id, "key", *next(presses))
            return False

        self.wait_for(what, look_or_press, pause)

    def mapped_files(self) -> set[Path]:
        lines = Path(f"/proc/{self._process.pid}/maps").read_text("utf-8").splitlines()
        return {Path(line[line.index("/") :]) for line in lines if "/" in line}
