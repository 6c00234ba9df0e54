"""The system's own dialogs for choosing a file, which the window does not wait for."""

import os
import sys
import threading
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.records.files import FORMATS
from othello_arena.storage.child_process import ChildProcess
from othello_arena.storage.spreadsheet import Row, write_csv
from othello_arena.ui.kit.overlays import Dialog, Overlays

type Then = Callable[[Path], object]

CANCELLED_ON_MACOS = "(-128)"
GAME_SUFFIXES = frozenset(format.suffix for format in FORMATS.values())

_showing = threading.Lock()


class FileDialogs:
    """Asks for a path, and runs the work on each chosen file on a worker."""

    def __init__(self, tasks: Tasks, overlays: Overlays) -> None:
        self._tasks, self._overlays = tasks, overlays
        self._slots: list[TaskSlot] = []

    @property
    def busy(self) -> bool:
        """Whether a file is being read or written."""
        return any(slot.busy for slot in self._slots)

    def new_slot(self) -> TaskSlot:
        """Make a slot for one file's work, so that files dropped together cancel nothing."""
        self._slots = [*(slot for slot in self._slots if slot.busy), TaskSlot(self._tasks)]
        return self._slots[-1]

    def ask_to_open(self, title: str, suffixes: Iterable[str], then: Then) -> None:
        """Ask for a file. `then` is called on the window's thread, unless the user cancels."""
        patterns = [f"*{cased}" for suffix in suffixes for cased in (suffix, suffix.upper())]
        self._ask(lambda dialogs: dialogs.open_file(title, filter=patterns), then)

    def save_as(self, title: str, file_name: str, write: Then) -> None:
        """Ask where to save. `write` is called on a worker, unless the user cancels.

        A name typed without a fitting suffix gets that of `file_name`, which the title suggests.
        """

        def save(path: Path) -> None:
            done = _("Saved as {name}.").format(name=path.name)
            self.new_slot().submit(
                lambda _cancel: write(path), lambda _none: self._overlays.toast(done)
            )

        def chosen(typed: Path) -> None:
            path = _with_suffix(typed, Path(file_name).suffix)
            if path != typed and os.path.lexists(path):  # the dialog asked about another name
                message = _("There is already a file named {name}.").format(name=path.name)
                replace = partial(save, path)
                self._overlays.show(Dialog(_("Replace the file?"), message, _("Replace"), replace))
            else:
                save(path)

        self._ask(lambda dialogs: dialogs.save_file(f"{title} ({file_name})"), chosen)

    def save_rows(self, title: str, stem: str, rows: Iterable[Row]) -> None:
        self.save_as(title, f"{stem}.csv", lambda path: write_csv(path, rows))

    def _ask(self, show: Callable[[Any], str | None], then: Then) -> None:
        def wait_for_answer() -> None:
            answer: Callable[[], object] | None = None
            try:
                if chosen := show(_system_dialogs()):
                    answer = partial(then, Path(chosen))
            except Exception as error:  # noqa: BLE001 - whatever it is, the user must hear of it
                if CANCELLED_ON_MACOS not in str(error):
                    answer = partial(self._tasks.report, error)
            _showing.release()
            if answer:
                self._tasks.post(answer)

        if _showing.acquire(blocking=False):
            # A dialog cannot be cancelled, and must not keep the program from closing.
            threading.Thread(target=wait_for_answer, name="dialog", daemon=True).start()


def _with_suffix(path: Path, suffix: str) -> Path:
    """Append the suffix unless it is there. Any game format's will do, and chooses the format."""
    fitting = GAME_SUFFIXES if suffix in GAME_SUFFIXES else {suffix}
    if path.suffix.lower() in fitting:
        return path
    return path.parent / (path.name.removesuffix(".") + suffix)


def _system_dialogs() -> Any:
    try:
        import crossfiledialog
    except Exception as error:  # its own error class is out of reach when the import fails
        message = _(
            "This system has no file dialog. Install zenity or kdialog to get one. Without it you "
            "can still drop files on the window, and copy and paste games."
        )
        raise UserError(message) from error
    _adapt(sys.modules[crossfiledialog.open_file.__module__])
    return crossfiledialog


@cache
def _adapt(backend: Any) -> None:
    """Make crossfiledialog's backend end its dialog with us, and survive a deleted folder."""
    if hasattr(backend, "Popen"):
        backend.Popen = ChildProcess
    if last_folder := getattr(backend, "get_preferred_cwd", None):
        backend.get_preferred_cwd = lambda: _nearest_folder(last_folder())


def _nearest_folder(path: str | None) -> str | None:
    """The folder itself, or its nearest ancestor that can still be entered."""
    folders = (Path(path), *Path(path).parents) if path else ()
    return next((str(one) for one in folders if one.is_dir() and os.access(one, os.X_OK)), None)
