"""Setting up a training run, or picking up an earlier one."""

from functools import partial
from typing import Annotated

from othello_arena.errors import UserError
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.learning.learner import Method, all_methods
from othello_arena.learning.training.config import RunConfig
from othello_arena.settings import Settings, changed, option
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.screen import BADGE_WIDTH, Screen
from othello_arena.ui.screens.studio.earlier_runs import DURATIONS, EarlierRuns
from othello_arena.ui.screens.studio.form import Form
from othello_arena.ui.screens.studio.names import free_name, is_taken
from othello_arena.ui.screens.studio.study import at_my_level

PRESET_TITLES = {"default": N_("Tuned"), "classic": N_("Classic")}
MIN_BELOW_METHODS = 248  # more methods than leave this much will scroll
GAP = 12
SEED_HELP = N_("Makes the run reproducible. Empty picks one at random.")

Seed = Annotated[int, option(N_("Seed"), SEED_HELP, 0, 2**62)]


class SeedSetting(Settings, frozen=True):
    seed: Seed | None = None


class TrainScreen(Screen):
    first_focus = "my level"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._name = TextField()
        self._suggested = ""
        self._seconds: float | None = DURATIONS[0]
        self._advanced = self._slow_motion = False
        self._refusal: tuple[object, str] | None = None  # what was entered, and why it will not do
        self._seed_form = Form(SeedSetting())
        self._method_scroll, self._form_scroll = Scroll(), Scroll()
        self._earlier = EarlierRuns(context)
        self._choose_method(self._methods[0])

    @property
    def _methods(self) -> list[Method]:
        return [method for method in all_methods() if self.context.game.id in method.games]

    def draw(self, ui: Frame) -> None:
        self._suggest_name()
        aside, main = self.header(ui, _("Train an opponent")).cut_right(BADGE_WIDTH + 32, theme.PAD)
        self._draw_lab_buttons(ui)
        main = self.game_choice(ui, main, self._choose_game)
        if self._advanced:
            self._draw_advanced(ui, main)
        else:
            self._earlier.draw(ui, self._draw_methods(ui, main), self._seconds)
        self._draw_aside(ui, aside)

    def _draw_lab_buttons(self, ui: Frame) -> None:
        """They take the badge's place, since this screen never shows while a run is going."""
        bar = ui.page.cut_top(theme.CONTROL_HEIGHT)[0]
        buttons = (
            ("compare", _("Compare settings"), routes.Compare(), "chart"),
            ("glossary", _("Glossary"), routes.Glossary(), "book"),
        )
        widths = [widgets.button_width(ui, label) for _key, label, _route, _icon in buttons]
        row = bar.cut_right(sum(widths) + 8)[0]
        for (key, label, route, icon), width in zip(buttons, widths, strict=True):
            box, row = row.cut_left(width, 8)
            widgets.button(ui, key, box, label, self.context.link(route), icon)

    def _choose_game(self, game: Game) -> None:
        self.context.prefer(game=game.id)
        if self._method not in self._methods:
            self._choose_method(self._methods[0])

    def _choose_method(self, method: Method) -> None:
        self._method = method
        self._choose_preset(next(iter(method.presets)))

    def _choose_preset(self, preset: str) -> None:
        """Fill the form from a preset. One that sets its own length defaults to the full run."""
        self._preset, settings = preset, self._method.presets[preset]
        self._form = Form(settings)
        counted = getattr(settings, self._method.rounds)
        self._seconds = None if counted else self._seconds or DURATIONS[0]

    def _suggest_name(self) -> None:
        """Keep a free name in the field until the user types their own."""
        context, game = self.context, self.context.game
        if self._name.value == self._suggested and (
            not self._suggested or is_taken(context, game, self._suggested, formerly=True)
        ):
            self._suggested = free_name(context, game)
            self._name = TextField(self._suggested)

    @property
    def _entered(self) -> object:
        return self.context.game, self._name.value, self._form.values, self._seed_form.values

    def _start(self, to_my_level: bool = False) -> None:
        try:
            config = self._config()
            self.context.train(at_my_level(self.context, config) if to_my_level else config)
        except UserError as error:
            self._refusal = self._entered, str(error)

    def _config(self) -> RunConfig:
        name = self._name.value.strip()
        if error := self._form.error or self._seed_form.error:
            self._advanced = True
            raise UserError(error)
        seed = changed(SeedSetting(), self._seed_form.values).seed
        game, changes = self.context.game, self._form.values
        index = self.context.library.opponent_index(game)
        config = RunConfig(
            self._method,
            game,
            name,
            self._seconds,
            self._preset,
            changes,
            seed,
            paused=self._slow_motion,
            paced=index is not None and not index.user_models,
        )
        if is_taken(self.context, game, name):
            raise UserError(_("There is already an opponent named '{name}'.").format(name=name))
        return config

    def _draw_methods(self, ui: Frame, room: Box) -> Box:
        """Draw a card for each method, and return the room below them."""
        methods = self._methods
        alone = len(methods) % 2  # then the first, which is the one to start with, has a whole row
        rows = [methods[:1]] * alone + [methods[i : i + 2] for i in range(alone, len(methods), 2)]
        heights = [_row_height(ui, row, room.columns(len(row), GAP)[0].width) for row in rows]
        height = sum(heights) + GAP * (len(rows) - 1)
        view, rest = room.cut_top(min(height, room.height - MIN_BELOW_METHODS), theme.GAP)
        with ui.scrolling("methods", self._method_scroll, view, height) as content:
            for row, row_height in zip(rows, heights, strict=True):
                line, content = content.cut_top(row_height, GAP)
                for method, box in zip(row, line.columns(len(row), GAP), strict=True):
                    self._draw_method(ui, box, method)
        return rest

    def _draw_method(self, ui: Frame, box: Box, method: Method) -> None:
        choose = partial(self._choose_method, method)
        widgets.card(ui, f"method {method.name}", box, choose, method is self._method)
        heading, description = box.inset(theme.GAP, 12).cut_top(36, 6)
        portrait, title = heading.cut_left(36, 12)
        draw_portrait(ui, portrait, method.name)
        if caution := method.caution(self.context.game):
            sign = title.cut_right(20)[0]
            ui.icon("warning", sign.centre, theme.ACCENT)
            ui.explain(sign, caution)
        elif method is self._methods[0]:
            label = _("Start here")
            tag = title.cut_right(ui.width_of(label, theme.LABEL) + 24)[0]
            widgets.tag(ui, tag.inset(0, 6), label)
        ui.text(_(method.title), title, theme.STRONG)
        ui.paragraph(_(method.description), description, theme.SMALL)

    def _draw_advanced(self, ui: Frame, panel: Box) -> None:
        ui.panel(panel)
        heading, view = panel.inset(theme.PAD, theme.GAP).cut_top(40, 12)
        reset, heading = heading.cut_right(widgets.button_width(ui, _("Reset")))
        title = _("Advanced settings: {method}").format(method=_(self._method.title))
        ui.text(title, heading, theme.STRONG)
        widgets.button(
            ui,
            "reset",
            reset,
            _("Reset"),
            partial(self._choose_preset, self._preset),
            "undo",
            "quiet",
        )
        height = self._form.height + self._seed_form.height
        with ui.scrolling("form", self._form_scroll, view, height) as content:
            self._seed_form.draw(ui, self._form.draw(ui, content))

    def _draw_aside(self, ui: Frame, aside: Box) -> None:
        ui.panel(aside)
        start, room = aside.inset(theme.PAD).cut_bottom(44, 8)
        fold, room = room.cut_bottom(44, 12)
        slowly, room = room.cut_bottom(28, 12)
        ui.text(_("Start in slow motion"), slowly, theme.LABEL, theme.MUTED)
        widgets.switch(
            ui, "slowly", slowly, self._slow_motion, partial(setattr, self, "_slow_motion")
        )
        ui.explain(
            slowly, _("Shows the learning one step at a time, with its real numbers."), "slowly"
        )
        refused = self._refusal[1] if self._refusal and self._refusal[0] == self._entered else None
        if warning := refused or self._method.caution(self.context.game):
            box, room = room.cut_bottom(widgets.note_height(ui, warning, room.width), 12)
            widgets.note(ui, box, warning, theme.BAD if refused else theme.ACCENT)
        groups = 2 if len(self._method.presets) > 1 else 1
        choices, room = room.cut_bottom(groups * 80, 12)
        self._draw_newcomer(ui, room)
        self._draw_choices(ui, choices.rows(groups))
        label, icon = (
            (_("Back to methods"), "back")
            if self._advanced
            else (_("Advanced settings"), "settings")
        )
        widgets.button(
            ui,
            "advanced",
            fold,
            label,
            partial(setattr, self, "_advanced", not self._advanced),
            icon,
        )
        widgets.button(ui, "start", start, _("Start training"), self._start, "clock")

    def _draw_newcomer(self, ui: Frame, room: Box) -> None:
        button, room = room.cut_bottom(56, 12)
        name, stage = room.cut_bottom(44, 12)
        self._draw_face(ui, stage)
        self._name.draw(ui, "name", name, self._start)
        ui.explain(name, _("Name"))
        level_known = self.context.library.opponent_index(self.context.game)
        begin = partial(self._start, to_my_level=True) if level_known else None
        widgets.button(ui, "my level", button, _("Raise it to my level"), begin, "grow", "primary")
        about = _("It trains until it is just above you, and studies more whenever you beat it.")
        ui.explain(button, about, "my level")

    def _draw_face(self, ui: Frame, stage: Box) -> None:
        """Draw the face that goes with the name, as large as the warnings leave room for."""
        size = min(stage.height - 8, 176) // 8 * 8
        if size >= 48:
            draw_portrait(ui, stage.centred(size, size), self._name.value.strip())

    def _draw_choices(self, ui: Frame, groups: list[Box]) -> None:
        def row(index: int, label: str) -> Box:
            return widgets.caption(ui, groups[index], label).cut_top(44)[0]

        durations: dict[float | None, str] = {s: wording.duration(s) for s in DURATIONS}
        if self._form.values[self._method.rounds] not in ("0", "", None):
            durations[None] = _("Full")
        elif self._seconds is None:
            self._seconds = DURATIONS[0]
        choose = partial(setattr, self, "_seconds")
        widgets.choice(
            ui, "seconds", row(0, _("Or train it for")), durations, self._seconds, choose
        )
        if len(groups) > 1:
            presets = {name: _(PRESET_TITLES.get(name, name)) for name in self._method.presets}
            box = row(1, _("Preset"))
            widgets.choice(ui, "preset", box, presets, self._preset, self._choose_preset)
            ui.explain(groups[1], _("Tuned learns fastest. Classic follows the published recipe."))


def _row_height(ui: Frame, methods: list[Method], card_width: float) -> float:
    width = card_width - 2 * theme.GAP
    return 66 + max(ui.height_of(_(method.description), width, theme.SMALL) for method in methods)
