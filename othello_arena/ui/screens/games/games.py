"""Past and imported games."""

import math
from functools import partial
from typing import Literal

import pygame

from othello_arena.app.tasks import TaskSlot
from othello_arena.coach.game_search import GameSearch
from othello_arena.games.game import GAMES, Position
from othello_arena.games.notation import move_names, replay
from othello_arena.i18n import _, ngettext
from othello_arena.play.archive import record_of, subject_of
from othello_arena.play.subject import Subject
from othello_arena.records.record import Record
from othello_arena.storage.history import KEPT_DAYS
from othello_arena.storage.ids import new_id
from othello_arena.storage.imported import ListedGame
from othello_arena.ui import routes, wording
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.view import Marks, Square
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.games.game_row import draw_game_row
from othello_arena.ui.screens.games.removal import Removal
from othello_arena.ui.screens.screen import BADGE_WIDTH, Screen

type Origin = bool | Literal["deleted"] | None
"""Imported, played, deleted, or with None all but those."""

LIST = "list"
ROW_HEIGHT = 56
GAP = 12
STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -9, pygame.K_PAGEDOWN: 9}


class GamesScreen(Screen):
    first_focus = LIST

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.found: list[ListedGame] | None = None
        self.chosen = 0
        self._search: GameSearch | None = None
        self._revision: tuple[int, ...] | None = None
        self._query = TextField()
        self._game: str | None = None
        self._origin: Origin = None
        self._removal = Removal(context)
        self._searched: object = None
        self._found_by: object = None
        self._scroll = Scroll()
        self._views = {name: view_of(game) for name, game in GAMES.items()}
        self._shown: tuple[ListedGame, Record, Position, list[Square]] | None = None
        self._reading, self._searching, self._replaying = (
            TaskSlot(context.tasks) for _ in range(3)
        )

    def update(self, now: float) -> float:
        """Read and search again, on workers, whenever the games or the filters have changed."""
        library = self.context.library
        revision = library.imported_revision, library.deleted_revision, library.analyses.revision
        if self._revision != revision:
            self._revision = revision
            keep = partial(setattr, self, "_search")
            self._reading.submit(lambda _cancel: GameSearch(library.read_archive()), keep)
        search = self._search
        if self._origin == "deleted" and search and not search.archive.deleted:
            self._origin = None
        filters = self._query.value, self._game, self._origin
        if search and self._searched != (search, filters):
            self._searched = search, filters
            self._searching.submit(
                lambda _cancel: _found(search, *filters), partial(self._take, filters)
            )
        return math.inf

    def draw(self, ui: Frame) -> None:
        count = len(self.found or ())
        remark = ngettext("{count:,} game", "{count:,} games", count).format(count=count)
        page = self.header(ui, _("Past games"), remark if count else "")
        aside, main = page.cut_right(BADGE_WIDTH, theme.PAD)
        filters, main = main.cut_top(theme.CONTROL_HEIGHT, GAP)
        sources, main = main.cut_bottom(68, GAP)
        self._draw_filters(ui, filters)
        if self._removal.just_deleted:
            notice, main = main.cut_bottom(theme.CONTROL_HEIGHT, GAP)
            self._removal.draw_undo(ui, notice)
        self._draw_list(ui, main)
        self._draw_sources(ui, sources)
        self._draw_aside(ui, aside)

    def _take(self, filters: object, found: list[ListedGame]) -> None:
        """Keep the chosen game chosen if only the games have changed, and not the filters."""
        kept = self.found[self.chosen] if self.found and filters == self._found_by else None
        near = min(self.chosen, len(found) - 1) if kept and found else 0  # if it has gone
        row = found.index(kept) if kept and kept in found else near
        self.found, self._found_by, self._shown = found, filters, self._shown if found else None
        self._scroll.offset *= bool(row)
        self._choose(row)

    def _choose(self, row: int) -> None:
        self._replaying.cancel()
        if self.found:
            self.chosen = min(max(row, 0), len(self.found) - 1)
            entry = self.found[self.chosen]
            self._replaying.submit(
                lambda _cancel: _replayed(entry), partial(setattr, self, "_shown")
            )

    def _review(self) -> None:
        if self.found:
            entry = self.found[self.chosen]
            TaskSlot(self.context.tasks).submit(
                lambda _cancel: routes.Review(subject_of(entry)), self.context.navigate
            )

    def _draw_filters(self, ui: Frame, row: Box) -> None:
        origins: dict[Origin, str] = {None: _("All"), False: _("Played"), True: _("Imported")}
        if self._search and self._search.archive.deleted:
            origins["deleted"] = _("Deleted")
        origin, row = row.cut_right(336 if "deleted" in origins else 264, 8)
        game, search = row.cut_right(232, 8)
        to_list = partial(setattr, ui.controls, "focused", LIST)
        prompt = _("Search") if "deleted" in origins else _("Name, date, opening or moves")
        self._query.draw(ui, "search", search, to_list, prompt=prompt)
        ui.controls.shortcut(pygame.K_f, partial(setattr, ui.controls, "focused", "search"), True)
        games: dict[str | None, str] = {None: _("Every game")}
        games |= {name: _(one.title) for name, one in GAMES.items()}
        widgets.stepper(ui, "game", game, games, self._game, partial(setattr, self, "_game"))
        choose = partial(setattr, self, "_origin")
        widgets.choice(ui, "imported", origin, origins, self._origin, choose)

    def _draw_list(self, ui: Frame, panel: Box) -> None:
        ui.panel(panel)
        coming = self._reading.busy or self._searching.busy or self.context.library.pending_imports
        if self.found is None or (coming and not self.found):
            widgets.waiting(ui, panel, _("Loading"))
        elif not self.found:
            self._draw_nothing(ui, panel)
        else:
            ui.declare(Control(LIST, panel, self._review, on_key=self._key))
            view, rows = panel.inset(8).cut_right(12)[1], range(len(self.found))
            for row, box in widgets.grid(ui, "rows", self._scroll, view, rows, 1, ROW_HEIGHT, 0):
                if box.overlaps(view):
                    self._draw_row(ui, box, row, self.found[row])
            ui.focus_ring(LIST, panel, theme.RADIUS)

    def _draw_nothing(self, ui: Frame, panel: Box) -> None:
        searching = bool(self._search and self._search.archive.games)
        sign, room = panel.centred(480, 200).cut_top(72, theme.GAP)
        ui.icon("search" if searching else "list", sign.centre, theme.FAINT, 64)
        title, room = room.cut_top(32, 8)
        words = _("No game matches") if searching else _("No games yet")
        ui.text(words, title, theme.COUNT, align=CENTRE)
        advice = _(
            "Games that you finish are kept here. Open, drop or paste others: transcripts, GGF, "
            "PGN, SGF and WTHOR."
        )
        ui.paragraph(advice, room, align=CENTRE)

    def _draw_row(self, ui: Frame, box: Box, row: int, entry: ListedGame) -> None:
        key = f"row {row}"

        def click() -> None:
            ui.controls.focused = LIST
            self._review() if row == self.chosen else self._choose(row)

        ui.declare(Control(key, box, click, focusable=False))
        if row == self.chosen or ui.controls.hovered == key:
            ui.fill(box, theme.mix(theme.PANEL, theme.RAISED, 1 if row == self.chosen else 0.5))
        draw_game_row(ui, box, entry, self._views[entry.game], row == self.chosen)

    def _key(self, event: pygame.Event) -> bool:
        count = len(self.found or ())
        steps = STEPS | {pygame.K_HOME: -count, pygame.K_END: count}
        if event.type != pygame.KEYDOWN or event.key not in steps:
            return False
        self._choose(self.chosen + steps[event.key])
        view, down = self._scroll.view, self.chosen * ROW_HEIGHT - self._scroll.shown
        self._scroll.reveal(view.moved(0, down)._replace(height=ROW_HEIGHT))
        return True

    def _draw_sources(self, ui: Frame, row: Box) -> None:
        context, files, found = self.context, self.context.game_files, self.found
        save_all = partial(files.save, partial(map, self._with_notes, found)) if found else None
        buttons: list[widgets.Button] = [
            ("open", _("Open a file"), files.choose_file, "import"),
            ("paste", _("Paste"), files.paste, "paste"),
            ("enter", _("Enter a game"), self._enter_game, "plus"),
            ("set up", _("Set up"), context.link(routes.Editor()), "edit"),
            ("save all", _("Save the list"), save_all, "export"),
        ]
        widgets.tools(ui, row, buttons)

    def _with_notes(self, entry: ListedGame) -> Record:
        """Most of a long list has none, and is not looked up one game at a time."""
        has_notes = entry.notes or entry.analysed
        return self.context.library.annotated(entry) if has_notes else record_of(entry)

    def _enter_game(self) -> None:
        game = GAMES[self._game] if self._game else self.context.game
        self.context.navigate(routes.Review(Subject(Record(game, game.start), new_id())))

    def _draw_aside(self, ui: Frame, aside: Box) -> None:
        context = self.context
        ui.panel(aside)
        review, room = aside.inset(theme.PAD).cut_bottom(56, GAP)
        tools, room = room.cut_bottom(68, GAP)
        formats, room = room.cut_bottom(68, GAP)
        stage, room = room.cut_top(room.width, GAP)
        if self._shown is None or self._search is None:
            view = view_of(context.game)
            view.fit(ui, stage)
            view.draw(ui)
            advice = _("Choose a game to see each move graded, and where it was won or lost.")
            ui.paragraph(advice, room, align=CENTRE)
            widgets.button(ui, "review", review, _("Review"), None, "grow", "primary")
            return
        entry, record, end, winning = self._shown
        view = self._views[entry.game]
        view.show(end)
        view.fit(ui, stage)
        view.draw(ui, Marks(winning=winning))
        title, room = room.cut_top(32)
        ui.name(wording.ending(record, end), title, theme.STRONG, align=CENTRE)
        for words in (_(record.game.title), entry.source):
            line, room = room.cut_top(24)
            ui.name(words, line, theme.SMALL, theme.MUTED, CENTRE)
        names = {"pgn": "PGN", "ggf": "GGF", "sgf": "SGF", "transcript": _("Text")}
        row, chosen = widgets.caption(ui, formats, _("Save as")), context.preferences.file_format
        widgets.choice(
            ui, "format", row, names, chosen, lambda one: context.prefer(file_format=one)
        )
        annotated = partial(map, context.library.annotated, [entry])
        buttons: list[widgets.Button] = [
            ("copy", _("Copy"), partial(context.game_files.copy, record), "copy"),
            ("save", _("Save"), partial(context.game_files.save, annotated), "export"),
            self._removal.button(entry, self._search.archive),
        ]
        widgets.tools(ui, tools, buttons)
        if buttons[-1][0] == "restore":
            kept = _("A deleted game is kept for {days} days.").format(days=KEPT_DAYS)
            ui.text(kept, room.cut_top(24)[0], theme.SMALL, theme.ACCENT, CENTRE)
        else:
            ui.controls.shortcut(pygame.K_DELETE, buttons[-1][2])
        widgets.button(ui, "review", review, _("Review"), self._review, "grow", "primary")


def _found(search: GameSearch, query: str, game: str | None, origin: Origin) -> list[ListedGame]:
    if origin == "deleted":
        return GameSearch(search.archive.only_deleted()).search(query, game)
    return search.search(query, game, origin)


def _replayed(entry: ListedGame) -> tuple[ListedGame, Record, Position, list[Square]]:
    record = record_of(entry)
    game = record.game
    end = replay(game, record.start, [move_names(game)[move] for move in record.moves]).end
    return entry, record, end, [game.locate(cell) for cell in game.winning_cells(end)]
