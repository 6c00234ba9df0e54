"""Importing and exporting games: by file dialog, drop and clipboard."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from othello_arena.app.library import Library
from othello_arena.app.preferences import PreferenceStore
from othello_arena.errors import UserError
from othello_arena.games.game import GAMES, Game
from othello_arena.games.tree import GameNode
from othello_arena.i18n import _, ngettext
from othello_arena.jit.cancel import Cancel
from othello_arena.play.archive import listed
from othello_arena.play.subject import Subject
from othello_arena.records.files import FORMATS, Reading, read_file, read_games, write_games
from othello_arena.records.record import Record, one_line
from othello_arena.storage.exports import write_export
from othello_arena.storage.imported import ListedGame
from othello_arena.ui import routes
from othello_arena.ui.file_dialogs import FileDialogs
from othello_arena.ui.kit.overlays import Dialog, Overlays
from othello_arena.ui.kit.text import printable
from othello_arena.ui.pictures.png import position_png, score_sheet_png

SUFFIXES = (
    *(written.suffix for written in FORMATS.values()),
    ".wtb",
    ".obf",
    ".json",
    ".pos",
    ".scr",
    ".csv",
)
PROBLEMS_SHOWN = 5


class GameFiles:
    def __init__(
        self,
        library: Library,
        preferences: PreferenceStore,
        dialogs: FileDialogs,
        overlays: Overlays,
        navigate: Callable[[routes.Route], None],
    ) -> None:
        self._library, self._preferences = library, preferences
        self._dialogs, self._overlays, self._navigate = dialogs, overlays, navigate

    def choose_file(self) -> None:
        self._dialogs.ask_to_open(_("Open a game file"), SUFFIXES, self.open_file)

    def open_file(self, path: Path) -> None:
        self._import(partial(read_file, path), printable(path.name))

    def paste(self, text: str | None = None) -> None:
        text = pygame.scrap.get_text() if text is None else text
        self._import(partial(read_games, text), _("Clipboard"))

    def copy(self, record: Record) -> None:
        pygame.scrap.put_text(write_games([record], "transcript").strip())
        self._overlays.toast(_("The moves are on the clipboard."))

    def save(self, records: Callable[[], Iterable[Record]], with_notes: bool = False) -> None:
        """Save games in the format whose suffix the user types, or else in the preferred one.

        `with_notes` suggests PGN if the preferred one would lose variations and comments.
        """
        preferred: str = self._preferences.current.file_format
        if with_notes and not FORMATS[preferred].holds_notes:
            preferred = "pgn"

        def write(path: Path) -> None:
            typed = (name for name, one in FORMATS.items() if one.suffix == path.suffix.lower())
            games = list(records())
            # Bare moves are read as those of the chosen game, unless they are 8x8 Othello's.
            named = any(one.game.id != "othello" for one in games)
            write_export(path, write_games(games, next(typed, preferred), named=named).encode())

        self._dialogs.save_as(_("Save games"), f"games{FORMATS[preferred].suffix}", write)

    def save_position(self, record: Record, node: GameNode) -> None:
        self._save_picture("position.png", partial(position_png, record, node))

    def save_score_sheet(self, record: Record) -> None:
        self._save_picture("score-sheet.png", partial(score_sheet_png, record))

    def _save_picture(self, file_name: str, draw: Callable[[], bytes]) -> None:
        title = _("Save as a picture")
        self._dialogs.save_as(title, file_name, lambda path: write_export(path, draw()))

    def _import(self, read: Callable[[Game, Cancel], Reading], source: str) -> None:
        likeliest = self._preferences.game

        def work(cancel: Cancel) -> tuple[Reading, list[ListedGame]]:
            reading = _on_any_board(read, likeliest, cancel)
            records = reading.records or _legal_part(reading)
            return reading, [listed(record, one_line(source)) for record in records]

        self._dialogs.new_slot().submit(work, lambda result: self._show(*result))

    def _show(self, reading: Reading, entries: list[ListedGame]) -> None:
        records, problems = reading
        if entries:
            self._library.add_imported(entries)
        if part := _legal_part(reading):
            self._navigate(routes.Review(Subject(part[0])))
            self._overlays.show(Dialog(_("Opened up to the bad move"), problems[0]))
            return
        if len(records) == 1:
            self._navigate(routes.Review(Subject.of(records[0])))
        elif records:
            self._navigate(routes.Games())
            opened = ngettext("Opened {count:,} game.", "Opened {count:,} games.", len(records))
            self._overlays.toast(opened.format(count=len(records)))
        if problems:
            count = sum(problem.left_out for problem in problems)
            left_out = ngettext(
                "{count:,} game was left out", "{count:,} games were left out", count
            )
            title = left_out.format(count=count) if count else _("Some variations were cut short")
            lines = problems[:PROBLEMS_SHOWN] + ["…"] * (len(problems) > PROBLEMS_SHOWN)
            self._overlays.show(Dialog(title, "\n".join(lines)))


def _legal_part(reading: Reading) -> list[Record]:
    """Return the moves before the bad one, if the text is one game with such a fault."""
    if reading.records or len(reading.problems) != 1:
        return []
    part = reading.problems[0].legal_part
    return [part] if part and part.moves else []


def _on_any_board(
    read: Callable[[Game, Cancel], Reading], likeliest: Game, cancel: Cancel
) -> Reading:
    """Try each game in turn, since bare moves do not say which board they are for.

    If the moves are legal on none, the board on which they go furthest is the one.
    """
    tried = [read(likeliest, cancel)]
    for game in GAMES.values():
        with suppress(UserError):
            if not tried[-1].records and game is not likeliest:
                tried.append(read(game, cancel))
    if tried[-1].records:
        return tried[-1]
    return max(tried, key=lambda reading: sum(len(part.moves) for part in _legal_part(reading)))
