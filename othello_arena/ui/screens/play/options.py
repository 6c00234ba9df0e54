"""How a new game starts, and whether it is timed."""

from functools import partial

from othello_arena.app.new_game import new_session, start_in
from othello_arena.app.preferences import Start
from othello_arena.app.tasks import TaskSlot
from othello_arena.i18n import N_, _, ngettext
from othello_arena.ui import routes
from othello_arena.ui.boards.families import view_of
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.screen import SubScreen

CLOCKS = ((0, 0), (60, 1), (180, 2), (300, 0), (600, 5), (1200, 0))  # seconds, and the increment
STARTS: dict[Start, tuple[str, str]] = {
    "usual": (N_("Usual"), N_("The position that the rules give.")),
    "balanced": (
        N_("Balanced"),
        N_("A few moves are made for you, different each time, after which the game is even."),
    ),
    "corners": (N_("Handicap"), N_("One side begins with corners, which can never be flipped.")),
}


def clock_name(clock: tuple[int, int]) -> str:
    if not clock[0]:
        return _("No clock")
    words = _("{minutes:g} min + {seconds} s") if clock[1] else _("{minutes:g} min")
    return words.format(minutes=clock[0] / 60, seconds=clock[1])


def options_button(ui: Frame, context: AppContext, box: Box) -> None:
    """Draw a button that names the chosen clock and start, and opens this screen."""
    start, clock = start_in(context.game, context.preferences), context.preferences.clock
    parts = [_(STARTS[start][0])] * (start != "usual") + [clock_name(clock)] * bool(clock[0])
    label = " · ".join(parts) or _("Clock and start")
    widgets.button(ui, "options", box, label, context.link(routes.Options()), "clock")


class OptionsScreen(SubScreen):
    first_focus = "done"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._view = view_of(context.game, labelled=True)
        self._sampling = TaskSlot(context.tasks)
        self._preview()

    def leave(self) -> None:
        self._sampling.cancel()

    def draw(self, ui: Frame) -> None:
        context, chosen = self.context, self.context.preferences
        page = self.header(ui, _("Clock and start"), _(context.game.title))
        column, stage = page.cut_left(600, theme.MARGIN)
        self._view.fit(ui, stage)
        self._view.draw(ui)
        done, column = column.cut_bottom(56, theme.GAP)
        clock, start = column.cut_top(252, theme.GAP)
        explanation = _(
            "Each person has this long for the whole game, and gains the seconds with every move. "
            "Running out loses. An AI is not timed."
        )
        room = widgets.section(ui, clock, _("Clock"), explanation).cut_bottom(104)[0]
        for row, clocks in zip(room.rows(2, 8), (CLOCKS[:3], CLOCKS[3:]), strict=True):
            names = {one: clock_name(one) for one in clocks}
            widgets.choice(ui, "clock", row, names, chosen.clock, partial(self._set, "clock"))
        self._draw_start(ui, start)
        widgets.button(ui, "done", done, _("Done"), self.go_back, "check", "primary")

    def _draw_start(self, ui: Frame, panel: Box) -> None:
        game, chosen = self.context.game, self.context.preferences
        start = start_in(game, chosen)
        room = widgets.section(ui, panel, _("Start"), _("Games with a handicap are not rated."))
        row, room = room.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        names = {name: _(title) for name, (title, _about) in STARTS.items()}
        if not game.handicap_cells:
            del names["corners"]
        widgets.choice(ui, "start", row, names, start, partial(self._set, "start"))
        about, room = room.cut_top(52, theme.GAP)
        ui.paragraph(_(STARTS[start][1]), about, colour=theme.TEXT)
        upper, lower = room.cut_top(104)[0].rows(2, 8)
        if start == "balanced":
            widgets.button(ui, "another", upper, _("Show another"), self._preview, "again")
        elif start == "corners":
            counts = {
                count: ngettext("{count} corner", "{count} corners", count).format(count=count)
                for count in range(1, 5)
            }
            takers = {False: _("For you"), True: _("For your opponent")}
            give = partial(self._set, "corners_to_opponent")
            widgets.choice(
                ui, "corners", upper, counts, chosen.corners, partial(self._set, "corners")
            )
            widgets.choice(ui, "to opponent", lower, takers, chosen.corners_to_opponent, give)

    def _set(self, name: str, value: object) -> None:
        self.context.prefer(**{name: value})
        if name != "clock":
            self._preview()

    def _preview(self) -> None:
        """Show a start of the chosen kind."""
        game, chosen = self.context.game, self.context.preferences
        self._sampling.submit(
            lambda _cancel: new_session(game, chosen.seats, chosen).position, self._view.show
        )
