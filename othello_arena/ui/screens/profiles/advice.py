"""The progress page's weakest phase and commonest mistake, each with a way to practise it."""

from othello_arena.app.progress import ProgressController
from othello_arena.coach.lessons.course import lesson_teaching
from othello_arena.coach.phases import Phase
from othello_arena.coach.trends import Trends
from othello_arena.i18n import N_, _
from othello_arena.storage.ids import Id
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame

BARS = 3
PHASES = {
    Phase.OPENING: N_("The opening"),
    Phase.MIDGAME: N_("The midgame"),
    Phase.ENDGAME: N_("The endgame"),
}
KINDS = {
    "wipe_out": N_("Missing a wipe-out"),
    "corner": N_("Losing corners"),
    "x_square": N_("Misjudging X-squares"),
    "c_square": N_("Risky C-squares"),
    "sacrifice": N_("Missing a sacrifice"),
    "wedge": N_("Missing a wedge"),
    "edge": N_("Losing edges"),
    "mobility": N_("Losing mobility"),
    "frontier": N_("Too many frontier discs"),
    "tempo": N_("Wasting spare moves"),
    "wall": N_("Misjudging walls"),
    "quiet_move": N_("Missing quiet moves"),
    "key_square": N_("Losing key squares"),
    "access": N_("Allowing the best reply"),
    "pass": N_("Overlooking a pass"),
    "parity": N_("Losing parity"),
    "stable_discs": N_("Losing stable discs"),
    "missed_win": N_("Missing a win"),
    "missed_block": N_("Missing a block"),
    "under_threat": N_("Playing under a threat"),
    "double_threat": N_("Missing double threats"),
    "odd_threat": N_("Misjudging odd threats"),
    "even_threat": N_("Misjudging even threats"),
    "open_lines": N_("Too few open lines"),
}
"""By `Reason.kind`."""


class Advice:
    def __init__(self, context: AppContext, controller: ProgressController) -> None:
        self._context, self._controller = context, controller

    def draw_phase(self, ui: Frame, panel: Box, trends: Trends) -> None:
        bars, buttons = _frame(ui, panel, _("Your weakest phase"), _("Accuracy"))
        weakest = trends.weakest_phase
        for phase, row in zip(Phase, bars.rows(BARS), strict=True):
            value = trends.phases.get(phase)
            figure = "–" if value is None else f"{value:.0f}"
            _draw_bar(ui, row, _(PHASES[phase]), (value or 0) / 100, figure, phase is weakest)
        drills = () if weakest is None else self._controller.drills_in(weakest)
        self._draw_drills(ui, "phase drills", buttons, drills)

    def draw_mistakes(self, ui: Frame, panel: Box, trends: Trends) -> None:
        kinds = [(kind, count) for kind, count in trends.kinds if kind in KINDS]
        bars, buttons = _frame(ui, panel, _("Your commonest mistake"), _("Times") if kinds else "")
        if not kinds:
            none = _("The coach found no mistakes that it could name. Try a stronger opponent.")
            waiting = _("After a game, the coach shows what went wrong most often.")
            ui.paragraph(none if trends.recent_games else waiting, bars)
            self._draw_drills(ui, "mistake drills", buttons, ())
            return
        commonest, most = kinds[0]
        for (kind, count), row in zip(kinds, bars.rows(BARS), strict=False):
            _draw_bar(ui, row, _(KINDS[kind]), count / most, str(count), kind == commonest)
        game = self._controller.game
        lesson = lesson_teaching(game, commonest)
        left, right = buttons.columns(2, 8) if lesson else (buttons, buttons)
        self._draw_drills(ui, "mistake drills", left, self._controller.drills_of(commonest))
        if lesson:
            learn = self._context.link(routes.Lesson(game, lesson.id))
            widgets.button(ui, "lesson", right, _("Take the lesson"), learn, "book")

    def _draw_drills(self, ui: Frame, key: str, box: Box, drills: tuple[Id, ...]) -> None:
        practise = self._context.link(routes.Drills(self._controller.game, drills))
        widgets.button(ui, key, box, _("Practise this"), practise if drills else None, "again")
        if not drills:
            ui.explain(box, _("No drills yet"))


def _frame(ui: Frame, panel: Box, title: str, unit: str) -> tuple[Box, Box]:
    """Draw the panel and its heading, and return the boxes of the bars and the buttons."""
    ui.panel(panel)
    heading, room = panel.inset(theme.PAD, theme.GAP).cut_top(28, 4)
    ui.text(title, heading, theme.STRONG)
    ui.text(unit, heading, theme.SMALL, theme.MUTED, RIGHT)
    buttons, bars = room.cut_bottom(44, 8)
    return bars, buttons


def _draw_bar(ui: Frame, row: Box, label: str, share: float, figure: str, marked: bool) -> None:
    style, ink = (theme.LABEL, theme.ACCENT) if marked else (theme.SMALL, theme.MUTED)
    name, rest = row.cut_left(184, 8)
    number, bar = rest.cut_right(32, 8)
    ui.text(label, name, style, ink)
    widgets.meter(ui, bar.centred(bar.width, 10), share, ink if marked else theme.FAINT)
    ui.text(figure, number, style, ink, RIGHT)
