"""The system's own dialogs for choosing a file, which the window does not wait for."""

import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.spreadsheet import Row, write_csv
from othello_arena.ui.kit.overlays import Dialog

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

type Then = Callable[[Path], object]

CANCELLED_ON_MACOS = "(-128)"

_showing = threading.Lock()


def ask_to_open(shell: Shell, title: str, suffixes: Iterable[str], then: Then) -> None:
    """`then` is called on the window's thread, unless the user cancels."""
    patterns = [f"*{cased}" for suffix in suffixes for cased in (suffix, suffix.upper())]
    _ask(shell, lambda dialogs: dialogs.open_file(title, filter=patterns), then)


def save_as(shell: Shell, title: str, file_name: str, write: Then) -> None:
    """`write` is called off the window's thread, unless the user cancels.

    A name typed without a suffix takes that of `file_name`, which the title suggests.
    """

    def save(path: Path) -> None:
        done = _("Saved as {name}.").format(name=path.name)
        shell.game_files.lane().submit(
            lambda _cancel: write(path), lambda _none: shell.overlays.toast(done)
        )

    def chosen(typed: Path) -> None:
        path = typed if typed.suffix else typed.with_suffix(Path(file_name).suffix)
        if path != typed and path.exists():  # the system's dialog asked about another name
            message = _("There is already a file named {name}.").format(name=path.name)
            replace = partial(save, path)
            shell.overlays.show(Dialog(_("Replace the file?"), message, _("Replace"), replace))
        else:
            save(path)

    _ask(shell, lambda dialogs: dialogs.save_file(f"{title} ({file_name})"), chosen)


def save_rows(shell: Shell, title: str, stem: str, rows: Iterable[Row]) -> None:
    save_as(shell, title, f"{stem}.csv", lambda path: write_csv(path, rows))


def _ask(shell: Shell, show: Callable[[Any], str | None], then: Then) -> None:
    def wait_for_answer() -> None:
        answer: Callable[[], object] | None = None
        try:
            if chosen := show(_system_dialogs()):
                answer = partial(then, Path(chosen))
        except Exception as error:  # noqa: BLE001 - whatever it is, the user must hear of it
            if CANCELLED_ON_MACOS not in str(error):
                answer = partial(shell.trouble.report, error)
        _showing.release()
        if answer:
            shell.tasks.post(answer)

    if _showing.acquire(blocking=False):
        # A dialog cannot be cancelled, and must not keep the program from closing.
        threading.Thread(target=wait_for_answer, name="dialog", daemon=True).start()


def _system_dialogs() -> Any:
    try:
        import crossfiledialog
    except Exception as error:  # its own error class is out of reach when the import fails
        message = _(
            "This system has no file dialog. Install zenity or kdialog to get one. Without it you "
            "can still drop files on the window, and copy and paste games."
        )
        raise UserError(message) from error
    return crossfiledialog
