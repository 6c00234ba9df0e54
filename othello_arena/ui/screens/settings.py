"""Language, looks and sound, outside engines, and where things are kept."""

from functools import partial

from othello_arena.app.preferences import LANGUAGE_NAMES, Language
from othello_arena.i18n import N_, _
from othello_arena.storage.directories import data_directory
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.engines_panel import EnginesPanel
from othello_arena.ui.screens.screen import Screen

THEMES = {"dark": N_("Dark"), "light": N_("Light"), "contrast": N_("High contrast")}
SWITCHES = {
    "sound": (N_("Sound"), N_("Soft sounds for moves and results.")),
    "reactions": (N_("Reactions"), N_("Opponents greet you and remark on the game.")),
    "dots": (N_("Legal moves"), N_("Dots show where you can play.")),
    "reduced_motion": (
        N_("Reduced motion"),
        N_("Discs change at once, without flipping or falling."),
    ),
    "full_screen": (N_("Full screen"), N_("The game fills the whole display.")),
}


class SettingsScreen(Screen):
    first_focus = "language system"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._engines = EnginesPanel(context)

    def leave(self) -> None:
        self._engines.close()

    def draw(self, ui: Frame) -> None:
        left, right = self.header(ui, _("Settings")).columns(2, theme.PAD)
        looks, switches = left.cut_top(220, theme.GAP)
        files, engines = right.cut_bottom(176, theme.GAP)
        self._draw_looks(ui, looks)
        self._draw_switches(ui, switches)
        explanation = _("Your opponents, games, settings and the log are kept in this folder.")
        room = widgets.section(ui, files, _("Your files"), explanation)
        ui.paragraph(str(data_directory()), room, theme.SMALL, theme.TEXT)
        self._engines.draw(ui, engines)

    def _draw_looks(self, ui: Frame, panel: Box) -> None:
        ui.panel(panel)
        upper, lower = panel.inset(theme.PAD).rows(2, 20)
        chosen = self.context.preferences
        names: dict[Language, str] = {"system": _("As the system"), **LANGUAGE_NAMES}
        row = widgets.caption(ui, upper, _("Language"))
        widgets.choice(ui, "language", row, names, chosen.language, self._choose_language)
        themes = {name: _(title) for name, title in THEMES.items()}
        row = widgets.caption(ui, lower, _("Theme"))
        widgets.choice(ui, "theme", row, themes, chosen.theme, partial(self._set, "theme"))

    def _draw_switches(self, ui: Frame, panel: Box) -> None:
        ui.panel(panel)
        rows = panel.inset(theme.PAD, 12).rows(len(SWITCHES))
        for (name, (title, explanation)), row in zip(SWITCHES.items(), rows, strict=True):
            upper, lower = row.cut_right(64)[1].centred(row.width - 64, 50).rows(2)
            ui.text(_(title), upper, theme.STRONG)
            ui.text(_(explanation), lower, theme.SMALL, theme.MUTED)
            on = getattr(self.context.preferences, name)
            widgets.switch(ui, name.replace("_", " "), row, on, partial(self._set, name))

    def _set(self, name: str, value: object) -> None:
        self.context.prefer(**{name: value})

    def _choose_language(self, language: Language) -> None:
        self.context.prefer(language=language)
        self.context.library.refresh()  # its opponents are described in the old language
