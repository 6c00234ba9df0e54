"""One game in the list of past games: its players, occasion and result."""

from othello_arena.games.game import GAMES
from othello_arena.i18n import _
from othello_arena.storage.imported import ListedGame
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame

GAP = 12


def draw_game_row(ui: Frame, box: Box, entry: ListedGame, view: BoardView, chosen: bool) -> None:
    game = view.game
    result, rest = box.inset(GAP, 6).cut_right(104, GAP)
    players, occasion = rest.columns(2, GAP)
    for side, (name, line) in enumerate(
        zip((entry.first, entry.second), players.rows(2), strict=True)
    ):
        disc, line = line.cut_left(12, 10)
        view.draw_sample(ui, side, disc.centre, 12)
        won = bool(entry.lead) and (entry.lead is not None and entry.lead < 0) == side
        ui.name(name or _(game.side_names[side]), line, theme.LABEL if won else theme.SMALL)
    upper, lower = occasion.rows(2)
    ui.name(entry.event or entry.source or _(game.title), upper, theme.SMALL, theme.MUTED)
    ui.text(entry.date, lower, theme.SMALL, theme.FAINT)
    ink = theme.ACCENT if chosen else theme.TEXT
    if entry.timed_out:
        result, how = result.rows(2)
        ui.text(_("on time"), how, theme.SMALL, theme.MUTED, RIGHT)
    ui.text(_result(entry), result, theme.LABEL, ink, RIGHT)


def _result(entry: ListedGame) -> str:
    game = GAMES[entry.game]
    if entry.lead is None:
        return _("Unfinished")
    if game.scores_in_discs and not entry.resigned:
        first = (len(game.cells) + entry.lead) // 2  # empty cells count for the winner
        return f"{first} – {len(game.cells) - first}"
    if not entry.lead:
        return _("A draw")
    return _("{side} wins").format(side=_(game.side_names[entry.lead < 0]))
