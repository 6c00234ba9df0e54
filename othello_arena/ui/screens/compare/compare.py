"""Comparing the values of one setting, each trained from several seeds."""

from functools import partial

from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.lab.experiment import PRESET, count_field
from othello_arena.learning.learner import Method, all_methods, get_method
from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.compare.curves import Curves
from othello_arena.ui.screens.compare.design import Design
from othello_arena.ui.screens.screen import BADGE_WIDTH, SubScreen
from othello_arena.ui.screens.studio.train import PRESET_TITLES

PAGES = {"vary": N_("Setting to vary"), "others": N_("Other settings"), "curves": N_("Curves")}
SEED_COUNTS = (1, 3, 5, 10)
GROUP_HEIGHT = 84


class CompareScreen(SubScreen):
    first_focus = "start"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._comparison, self._curves = context.comparison, Curves(context)
        self._refusal: str | None = None
        if results := self._comparison.results:
            self._game, self._design = results.experiment.game, Design.of(results.experiment)
        else:
            self._game = context.game
            self._design = Design(self._methods[0])
        self._page = "curves" if results else "vary"

    @property
    def _methods(self) -> list[Method]:
        return [method for method in all_methods() if self._game.id in method.games]

    def update(self, now: float) -> float:
        return self._comparison.update(now)

    def draw(self, ui: Frame) -> None:
        page = self.header(ui, _("Compare settings"))
        aside, main = page.cut_right(BADGE_WIDTH + 32, theme.PAD)
        self._draw_pages(ui, self.game_choice(ui, main, self._choose_game, self._game))
        self._draw_aside(ui, aside)

    def _choose_game(self, game: Game) -> None:
        self._game, self._refusal = game, None
        if self._design.method not in self._methods:
            self._choose_method(self._methods[0].name)

    def _choose_method(self, name: str) -> None:
        self._design, self._refusal = Design(get_method(name)), None
        self._page = "vary" if self._page == "curves" else self._page

    def _start(self) -> None:
        if self._comparison.running:
            return
        try:
            self._comparison.start(self._design.experiment(self._game))
            self._page, self._refusal = "curves", None
        except UserError as error:
            self._refusal = str(error)

    def _draw_pages(self, ui: Frame, room: Box) -> None:
        results = self._comparison.results
        pages = {key: _(title) for key, title in PAGES.items() if results or key != "curves"}
        self._page = self._page if self._page in pages else "vary"
        row, room = room.cut_top(44, 12)
        glossary, row = row.cut_right(widgets.button_width(ui, _("Glossary")), 12)
        widgets.choice(ui, "page", row, pages, self._page, partial(setattr, self, "_page"))
        link = self.context.link(routes.Glossary())
        widgets.button(ui, "glossary", glossary, _("Glossary"), link, "list", "quiet")
        if results and self._page == "curves":
            self._curves.draw(ui, room, results)
        elif self._page == "others":
            ui.panel(room)
            self._design.draw_form(ui, room.inset(theme.PAD, theme.GAP))
        else:
            self._design.draw_settings(ui, room)

    def _draw_aside(self, ui: Frame, aside: Box) -> None:
        ui.panel(aside)
        start, room = aside.inset(theme.PAD, 20).cut_bottom(56, 12)
        self._draw_status(ui, self._draw_choices(ui, room))
        if self._comparison.running:
            widgets.button(ui, "start", start, _("Stop"), self._comparison.stop, "stop")
        else:
            widgets.button(ui, "start", start, _("Compare"), self._start, "grow", "primary")

    def _draw_choices(self, ui: Frame, room: Box) -> Box:
        """Draw them, and return the room below."""
        design, method = self._design, self._design.method

        def row(label: str) -> Box:
            nonlocal room
            group, room = room.cut_top(GROUP_HEIGHT)
            return widgets.caption(ui, group, label).cut_top(44)[0]

        titles = {one.name: _(one.title) for one in self._methods}
        widgets.stepper(ui, "method", row(_("Method")), titles, method.name, self._choose_method)
        if len(method.presets) > 1 and design.setting is not PRESET:
            presets = {name: _(PRESET_TITLES.get(name, name)) for name in method.presets}
            box = row(_("Preset"))
            widgets.choice(ui, "preset", box, presets, design.preset, design.choose_preset)
        if design.setting:
            box = row(_("Values: {setting}").format(setting=_(design.setting.label)))
            design.values.draw(ui, "values", box, self._start, prompt=_("With commas between"))
        amount, unit = row(_("Length of each run")).cut_left(116, 8)
        design.length.draw(ui, "length", amount, self._start)
        units = {False: _("Seconds"), True: _(count_field(method).label)}
        widgets.choice(ui, "by count", unit, units, design.by_count, design.measure_by_count)
        box, counts = row(_("Seeds")), {count: str(count) for count in SEED_COUNTS}
        widgets.choice(ui, "seeds", box, counts, design.seeds, partial(setattr, design, "seeds"))
        ui.explain(box, _("Each value is trained this many times, with different luck."))
        return room

    def _draw_status(self, ui: Frame, room: Box) -> None:
        comparison = self._comparison
        refusal = self._refusal or comparison.refusal
        if comparison.running and (results := comparison.results):
            meter, room = room.cut_bottom(8, 8)
            line = room.cut_bottom(20)[0]
            done = {"done": len(results.finished.curves), "total": len(results.experiment.trials)}
            ui.text(_("{done} of {total} runs").format(**done), line, theme.LABEL, theme.MUTED)
            ui.text(f"{results.fraction:.0%}", line, theme.LABEL, theme.ACCENT, RIGHT)
            widgets.meter(ui, meter, results.fraction)
        elif warning := refusal or self._design.method.caution(self._game):
            box = room.cut_bottom(min(widgets.note_height(ui, warning, room.width), room.height))[0]
            widgets.note(ui, box, warning, theme.BAD if refusal else theme.ACCENT)
            ui.explain(box, warning)
        else:
            words = _(
                "A band shows how much the seeds differ. Where two bands overlap, the difference "
                "between them may be luck."
            )
            box = room.cut_bottom(ui.height_of(words, room.width, theme.SMALL))[0]
            ui.paragraph(words, box, theme.SMALL)
