"""The arena's second tab: a round robin, its table and its games."""

from functools import partial

from othello_arena.app.library import OpponentIndex
from othello_arena.arena.cross_table import CrossTable, Played
from othello_arena.arena.rating import Rating
from othello_arena.arena.roster import Opponent, measured_ratings, typed_spec, with_error
from othello_arena.arena.tournament_file import MAX_PLAYERS, opening_plies
from othello_arena.games.game import Game, Side
from othello_arena.i18n import _
from othello_arena.play.subject import Subject
from othello_arena.records.record import Record
from othello_arena.storage.ids import Id
from othello_arena.ui import routes
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.boards.thumbnail import draw_thumbnail
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.arena.cross_table import (
    HEADING_HEIGHT,
    draw_cross_table,
    results_in_words,
)
from othello_arena.ui.screens.arena.earlier_tables import draw_earlier_tables, progress

GAME_COUNTS = (4, 20, 100, 400)
DEFAULT_FIELD = ("random", "count-stone", "rules", *(f"engine:level={n}" for n in (1, 2, 3, 4)))
MAX_ROW_HEIGHT = 52
GAME_SIZE = (268, 108)


class TournamentTab:
    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._fields: dict[Game, list[str]] = {}
        self._games = GAME_COUNTS[1]
        self._among: tuple[str, ...] = ()  # whose games are listed
        self._listed: tuple[CrossTable, tuple[str, ...], list[Played]] | None = None
        self._scroll = Scroll()
        self._earlier: Scroll | None = None  # while the earlier tables are listed

    @property
    def prompt(self) -> str:
        return _("Choose up to {count} players").format(count=MAX_PLAYERS)

    def picked(self, index: OpponentIndex) -> list[str]:
        """Return the chosen players: at first the last table's, or else a default field."""
        own = [spec for spec, opponent in index.opponents.items() if opponent.origin == "user"]
        last = self._context.tournaments.table(self._context.game)
        field = self._fields.get(
            self._context.game, last.players if last else (*DEFAULT_FIELD, *own[-2:])
        )
        return [spec for spec in field if spec in index.opponents]

    def pick(self, picked: list[str], spec: str) -> None:
        field = [other for other in picked if other != spec] if spec in picked else [*picked, spec]
        if len(field) <= MAX_PLAYERS:
            self._fields[self._context.game] = field
        else:
            self._context.overlays.toast(self.prompt)

    def draw_controls(self, ui: Frame, room: Box, picked: list[str]) -> None:
        button, room = room.cut_bottom(52, 8)
        counts = {count: str(count) for count in GAME_COUNTS}
        room = widgets.caption(ui, room, _("Games for each pair"))
        widgets.choice(ui, "games", room, counts, self._games, partial(setattr, self, "_games"))
        if (tournaments := self._context.tournaments).running:
            widgets.button(ui, "start", button, _("Stop the tournament"), tournaments.stop, "stop")
        else:
            start = partial(self._start, picked) if len(picked) > 1 else None
            widgets.button(ui, "start", button, _("Start tournament"), start, "trophy", "primary")

    def _start(self, picked: list[str]) -> None:
        context, game, self._among = self._context, self._context.game, ()
        self._earlier = None

        def announce(winner: str) -> None:
            name = context.library.opponent(game, winner).title
            context.overlays.toast(_("{name} won the tournament.").format(name=name))

        context.tournaments.start(game, picked, self._games, announce)

    def draw(self, ui: Frame, stage: Box, index: OpponentIndex, picked: list[str]) -> None:
        game = self._context.game
        last = self._context.tournaments.table(game)
        if self._earlier and self._context.tournaments.summaries(game):
            self._draw_earlier(ui, stage, self._earlier)
            return
        table = last if last and last.planned else _empty_table(game, index, picked)
        players = {spec: self._context.library.opponent(game, spec) for spec in table.players}
        rows = len(table.players) * MAX_ROW_HEIGHT + HEADING_HEIGHT + 76
        panel, below = stage.cut_top(min(rows, stage.height - GAME_SIZE[1] - 44), 12)
        ui.panel(panel)
        status, room = panel.inset(theme.GAP, 12).cut_top(40, 8)
        self._draw_status(ui, status, last, index)
        draw_cross_table(ui, room, table, players, self._among, self._list_games_of)
        self._draw_games(ui, below, table, players)

    def _draw_earlier(self, ui: Frame, stage: Box, scroll: Scroll) -> None:
        def reopen(id: Id) -> None:
            self._earlier, self._among, self._scroll = None, (), Scroll()
            self._context.tournaments.show(self._context.game, id)

        row, room = stage.cut_top(40, 12)
        label, close = _("Back to the table"), partial(setattr, self, "_earlier", None)
        button, title = row.cut_right(widgets.button_width(ui, label), theme.GAP)
        ui.text(_("All tournaments"), title.inset(4, 0), theme.COUNT)
        widgets.button(ui, "tables", button, label, close, "undo", "quiet")
        draw_earlier_tables(ui, room.cut_right(12)[1], self._context, scroll, reopen)

    def _list_games_of(self, players: tuple[str, ...]) -> None:
        self._among, self._scroll = (() if players == self._among else players), Scroll()

    def _draw_status(
        self, ui: Frame, row: Box, table: CrossTable | None, index: OpponentIndex
    ) -> None:
        if table is None:
            words = _("Everyone meets everyone, in the same openings with either colour.")
            ui.text(words, row.inset(4, 0), theme.SMALL, theme.MUTED)
            return
        label = _("Export CSV")
        button, row = row.cut_right(widgets.button_width(ui, label), theme.GAP)
        stem = f"{self._context.game.id}-tournament"
        rows = table.rows(partial(typed_spec, names=index.model_names))
        export = partial(self._context.dialogs.save_rows, label, stem, rows)
        widgets.button(ui, "csv", button, label, export if table.games else None, "export", "quiet")
        if summaries := self._context.tournaments.summaries(self._context.game):
            label = _("All tournaments ({count})").format(count=len(summaries))
            button, row = row.cut_right(widgets.button_width(ui, label), theme.GAP)
            show = partial(setattr, self, "_earlier", Scroll())
            widgets.button(ui, "tables", button, label, show, "list", "quiet")
        words = progress(len(table.games), table.planned)
        count, row = row.inset(4, 0).cut_left(200, theme.GAP)
        ui.text(words if table.planned else _("Preparing"), count, theme.STRONG)
        widgets.meter(ui, row.inset(0, 17), len(table.games) / max(table.planned, 1))

    def _draw_games(
        self, ui: Frame, room: Box, table: CrossTable, players: dict[str, Opponent]
    ) -> None:
        among = self._among if set(self._among) <= set(players) else ()
        if not (self._listed and self._listed[0] is table and self._listed[1] == among):
            self._listed = table, among, table.between(*among)
        games = self._listed[2]
        heading = _("All games. Click a result to see only its games.")
        if among:
            heading = results_in_words(players[among[0]], players[among[1]], table.tally(*among))
        room = widgets.caption(ui, room, heading)
        if not games:
            ui.panel(room)
            words = _("Finished games appear here. Open any of them to review it.")
            ui.text(words, room, theme.BODY, theme.MUTED, CENTRE)
        columns, view = int(room.width // GAME_SIZE[0]), view_of(self._context.game)
        for index, box in widgets.grid(
            ui, "games list", self._scroll, room, range(len(games)), columns, GAME_SIZE[1], 8
        ):
            record = games[index].record
            first, second = (players[spec].title for spec in record.names)
            named = record._replace(names=(first, second))
            widgets.card(ui, f"played {index}", box, partial(self._review, table, named))
            if box.overlaps(room):
                _draw_game(ui, box.inset(10), Played(named, games[index].end), view)

    def _review(self, table: CrossTable, record: Record) -> None:
        self._context.navigate(routes.Review(Subject(record, opening=opening_plies(table))))


def _empty_table(game: Game, index: OpponentIndex, picked: list[str]) -> CrossTable:
    """The empty table, with the ratings that the players bring."""
    known: dict[str, Rating] = {}
    for spec in picked:
        if spec in measured_ratings(game):
            known[spec] = measured_ratings(game)[spec]
        elif info := index.opponents[spec].model:
            known[spec] = with_error(info, info.rating)
    return CrossTable(tuple(picked), known)


def _draw_game(ui: Frame, box: Box, played: Played, view: BoardView) -> None:
    record, end = played
    game, winner = record.game, record.outcome.winner if record.outcome else None
    board, words = box.cut_left(box.height, 10)
    draw_thumbnail(ui, board, game, end)
    for side, row in zip(Side, words.inset(0, 12).rows(2), strict=True):
        disc, row = row.cut_left(16, 6)
        score, row = row.cut_right(26, 2)
        view.draw_sample(ui, side, disc.centre, 13)
        style, colour = (theme.LABEL, theme.TEXT) if side == winner else (theme.SMALL, theme.MUTED)
        ui.name(record.names[side], row, style, colour)
        points = "½" if winner is None else str(int(side == winner))
        figure = str(end.discs(side).bit_count()) if game.scores_in_discs else points
        ui.text(figure, score, style, theme.ACCENT if side == winner else colour, RIGHT)
