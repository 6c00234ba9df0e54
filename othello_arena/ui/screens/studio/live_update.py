"""Slow motion for Q-learning: one update, on the board and in figures."""

from othello_arena.games.game import Game, Position
from othello_arena.i18n import _
from othello_arena.learning.trace import QUpdate
from othello_arena.ui.boards.families import BOARDS, view_of
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.screens.studio.live_charts import titled

SLIDE_SECONDS = 0.5


def draw_update(
    ui: Frame, room: Box, game: Game, update: QUpdate, heading: str, since: float
) -> None:
    shown = update.before + (update.after - update.before) * ease_out(
        ui.progress(since, SLIDE_SECONDS)
    )
    stage, room = room.cut_left(min(room.height - 72, room.width * 0.45), theme.GAP)
    legend, stage = titled(ui, stage, heading).cut_bottom(24, 8)
    _draw_choice(ui, _board(ui, stage, game, update.position), game, update, shown)
    words = _("Each move shows its Q: the reward that it expects.")
    ui.paragraph(words, legend, theme.SMALL, align=CENTRE)
    line, room = room.cut_bottom(148, theme.GAP)
    rule, transition = room.cut_bottom(216, theme.GAP)
    _draw_transition(ui, titled(ui, transition, _("1. What happened")), game, update)
    _draw_rule(ui, titled(ui, rule, _("2. What it learns from that")), update)
    _draw_line(ui, titled(ui, line, _("3. Its Q moves toward the target")), update, shown)


def _board(ui: Frame, room: Box, game: Game, position: Position) -> BoardView:
    view = view_of(game, position)
    view.fit(ui, room)
    view.draw(ui)
    return view


def _signed(value: float, places: int = 3) -> str:
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"


def _draw_choice(ui: Frame, view: BoardView, game: Game, update: QUpdate, shown: float) -> None:
    style = theme.STRONG if view.pitch > 80 else theme.SMALL
    for move, value in update.values.items():
        cell, played = view.cell(game.locate(move)), move == update.move
        if played:
            ui.circle(cell.centre, view.pitch * 0.92, theme.GOLD, alpha=90)
            ui.circle(cell.centre, view.pitch * 0.92, theme.GOLD, 3)
        words = _signed(shown if played else value, 2)
        label = cell.centred(ui.width_of(words, style) + 6, style.leading + 2)
        ui.fill(label, theme.ACCENT if played else theme.WELL, 6)
        ui.text(words, label, style, theme.ON_ACCENT if played else theme.TEXT, CENTRE)


def _draw_transition(ui: Frame, room: Box, game: Game, update: QUpdate) -> None:
    played = _(BOARDS[game.family].played_sentence).format(
        side=_(game.side_names[update.position.side]), move=game.move_name(update.move)
    )
    picture, room = room.cut_right(room.height + 28, theme.GAP)
    picture = picture.inset(0, -14).moved(0, -14)
    if update.next_position is None:
        colour = (theme.BAD, theme.MUTED, theme.GOOD)[update.reward + 1]
        ui.circle(picture.centre, picture.height * 0.8, colour, alpha=40)
        ui.text(_signed(update.reward, 0), picture, theme.LOGO, colour, CENTRE)
        sequel = {
            1: _("That was its last move, and it won: a reward of +1."),
            0: _("That was its last move, and the game was drawn: no reward."),
            -1: _("That was its last move, and it lost: a reward of −1."),
        }[update.reward]
    else:
        _board(ui, picture, game, update.next_position)
        sequel = _(
            "No reward yet. At its next turn, shown here, its best move has a Q of {value}."
        ).format(value=_signed(update.best_next))
    heading, room = room.cut_top(36, 4)
    ui.text(played, heading, theme.COUNT)
    if update.values[update.move] < max(update.values.values()):
        remark, room = room.cut_top(theme.BODY.leading)
        ui.text(_("Not its favourite: it was exploring."), remark, colour=theme.ACCENT)
    ui.paragraph(sequel, room, colour=theme.TEXT)


def _draw_rule(ui: Frame, room: Box, update: QUpdate) -> None:
    target, before = (_("target"), _signed(update.target)), (_("Q before"), _signed(update.before))
    first, second = room.rows(2, 8)
    terms = [
        (_("reward"), _signed(update.reward, 0)),
        (_("discount"), f"{update.gamma:.3g}"),
        (_("best next Q"), _signed(update.best_next)),
    ]
    _draw_sum(ui, first, target, terms, theme.SERIES[0])
    gap = (_("gap to target"), _signed(update.target - update.before))
    terms = [before, (_("learning rate"), f"{update.alpha:.2g}"), gap]
    _draw_sum(ui, second, (_("Q after"), _signed(update.after)), terms, theme.ACCENT)


def _draw_sum(
    ui: Frame, row: Box, result: tuple[str, str], terms: list[tuple[str, str]], colour: theme.Colour
) -> None:
    """Both lines of the rule have the form `a = b + c * d`."""
    for sign, (label, value), box in zip(" =+×", (result, *terms), row.columns(4, 24), strict=True):
        ui.text(sign, Box(box.x - 24, box.y, 24, box.height), theme.STRONG, theme.MUTED, CENTRE)
        ui.fill(box, theme.WELL)
        name, figure = box.inset(2, 10).cut_top(20)
        ui.text(label, name, theme.SMALL, theme.MUTED, CENTRE)
        ui.text(value, figure, theme.COUNT, colour if sign == " " else theme.TEXT, CENTRE)


def _draw_line(ui: Frame, room: Box, update: QUpdate, shown: float) -> None:
    track = room.inset(32, 0).centred(room.width - 64, 6)
    y = track.centre[1]

    def place(value: float) -> float:
        return track.x + track.width * (value + 1) / 2

    widgets.meter(ui, track, 0)
    low, high = sorted((place(update.before), place(shown)))
    ui.fill(Box(low, track.y, high - low, track.height), theme.ACCENT, 0)
    ends = Box(room.x, y + 16, room.width, 20)
    ui.text(_("−1: sure to lose"), ends, theme.SMALL, theme.MUTED)
    ui.text("0", ends, theme.SMALL, theme.MUTED, CENTRE)
    ui.text(_("+1: sure to win"), ends, theme.SMALL, theme.MUTED, RIGHT)
    ui.circle((place(update.before), y), 12, theme.MUTED)
    ui.circle((place(update.target), y), 26, theme.SERIES[0], 2.5)
    ui.text(
        _("target"),
        Box.around((place(update.target), y - 28), 100, 20),
        theme.LABEL,
        theme.SERIES[0],
        CENTRE,
    )
    ui.circle((place(shown), y), 16, theme.ACCENT)
