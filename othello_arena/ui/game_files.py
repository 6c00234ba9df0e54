"""Games on their way in and out: by dialog, drop and clipboard."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from othello_arena.app.tasks import TaskSlot
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game
from othello_arena.i18n import _, ngettext
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import listed
from othello_arena.records.files import FORMATS, Reading, read_file, read_games, write_games
from othello_arena.records.record import Record, one_line
from othello_arena.storage.files import write_atomically
from othello_arena.storage.imported import Imported, ListedGame
from othello_arena.ui.file_dialogs import ask_to_open, save_as
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.kit.text import printable

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

SUFFIXES = (*(written.suffix for written in FORMATS.values()), ".wtb", ".obf")
PROBLEMS_SHOWN = 5


class GameFiles:
    def __init__(self, shell: Shell) -> None:
        self.revision = 0
        """Rises whenever the imported games have changed."""
        self.storing: set[object] = set()
        """The changes that are still to be tried."""
        self._shell = shell
        self._imported = Imported(shell.trouble.notify)
        self._lanes: list[TaskSlot] = []

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self._lanes)

    def choose_file(self) -> None:
        ask_to_open(self._shell, _("Open a game file"), SUFFIXES, self.open_file)

    def open_file(self, path: Path) -> None:
        self._bring(partial(read_file, path), printable(path.name))

    def paste(self, text: str | None = None) -> None:
        text = pygame.scrap.get_text() if text is None else text
        self._bring(partial(read_games, text), _("Clipboard"))

    def remove(self, source: str) -> None:
        self._change(partial(self._imported.remove, source))

    def copy(self, record: Record) -> None:
        pygame.scrap.put_text(write_games([record], "transcript").strip())
        self._shell.overlays.toast(_("The moves are on the clipboard."))

    def save(self, records: Callable[[], Iterable[Record]]) -> None:
        """In the format whose suffix the user types, or else in the preferred one."""
        usual = self._shell.preferences.file_format

        def write(path: Path) -> None:
            named = (name for name, one in FORMATS.items() if one.suffix == path.suffix.lower())
            write_atomically(path, write_games(records(), next(named, usual)).encode())

        save_as(self._shell, _("Save games"), f"games{FORMATS[usual].suffix}", write)

    def lane(self) -> TaskSlot:
        """For work on one file. Of several dropped at once, none may cancel another."""
        self._lanes = [*(lane for lane in self._lanes if lane.busy), TaskSlot(self._shell.tasks)]
        return self._lanes[-1]

    def _bring(self, read: Callable[[Game, Cancel], Reading], source: str) -> None:
        likeliest = self._shell.game

        def work(cancel: Cancel) -> tuple[Reading, list[ListedGame]]:
            reading = _on_any_board(read, likeliest, cancel)
            return reading, [listed(record, one_line(source)) for record in reading.records]

        self.lane().submit(work, lambda result: self._show(*result))

    def _show(self, reading: Reading, entries: list[ListedGame]) -> None:
        shell, (records, problems) = self._shell, reading
        if entries:
            self._change(partial(self._imported.add, entries))
        if len(records) == 1:
            shell.open_review(records[0])
        elif records:
            shell.open_games()
            opened = ngettext("Opened {count:,} game.", "Opened {count:,} games.", len(records))
            shell.overlays.toast(opened.format(count=len(records)))
        if problems:
            left_out = ngettext(
                "{count:,} game was left out", "{count:,} games were left out", len(problems)
            )
            lines = problems[:PROBLEMS_SHOWN] + ["…"] * (len(problems) > PROBLEMS_SHOWN)
            shell.overlays.show(Dialog(left_out.format(count=len(problems)), "\n".join(lines)))

    def _change(self, change: Callable[[], object]) -> None:
        def write() -> None:
            try:
                change()
                self.revision += 1
            finally:
                self.storing.discard(change)
                self._shell.window.wake()

        self.storing.add(change)
        self._shell.writer.write(write, write)


def _on_any_board(
    read: Callable[[Game, Cancel], Reading], likeliest: Game, cancel: Cancel
) -> Reading:
    """Bare moves do not say which board they are for."""
    first = read(likeliest, cancel)
    for game in GAMES.values():
        with suppress(UserError):
            if (
                not first.records
                and game is not likeliest
                and (other := read(game, cancel)).records
            ):
                return other
    return first
