"""Language and display, with the keys and where things are kept."""

from othello_arena.i18n import N_, _
from othello_arena.storage.directories import data_directory
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.preferences import LANGUAGE_NAMES, Language
from othello_arena.ui.screens.screen import Screen

KEYS = (
    ("Tab", N_("Go to the next control")),
    ("← ↑ → ↓", N_("Move about the board or the page")),
    ("Enter", N_("Play the move, or press the button")),
    ("1 – 7", N_("Drop a disc in that column")),
    ("Z", N_("Undo")),
    ("Y", N_("Redo")),
    ("H", N_("Hint")),
    ("N", N_("New game")),
    ("P", N_("Pause training, or a watched game")),
    ("Esc", N_("Back to the menu")),
    ("F11", N_("Full screen")),
)


class SettingsScreen(Screen):
    first_focus = "language system"

    def draw(self, ui: Frame) -> None:
        left, right = self.header(ui, _("Settings")).columns(2, theme.PAD)
        language, left = left.cut_top(176, theme.GAP)
        switches, files = left.cut_top(2 * 120 + theme.GAP, theme.GAP)
        motion, full_screen = switches.rows(2, theme.GAP)
        shell, chosen = self.shell, self.shell.preferences

        room = _section(ui, language, _("Language"), _("It changes at once."))
        names: dict[Language, str] = {"system": _("As the system"), **LANGUAGE_NAMES}
        row = room.cut_bottom(theme.CONTROL_HEIGHT)[0]
        widgets.choice(ui, "language", row, names, chosen.language, self._choose_language)

        _section(
            ui, motion, _("Reduced motion"), _("Discs change at once, without flipping or falling.")
        )
        widgets.switch(
            ui,
            "reduced motion",
            motion.inset(theme.PAD),
            chosen.reduced_motion,
            lambda on: shell.prefer(reduced_motion=on),
        )

        _section(ui, full_screen, _("Full screen"), _("The game fills the whole display."))
        widgets.switch(
            ui,
            "full screen",
            full_screen.inset(theme.PAD),
            chosen.full_screen,
            lambda on: shell.prefer(full_screen=on),
        )

        room = _section(
            ui,
            files,
            _("Your files"),
            _("Your opponents, games, settings and the log are kept in this folder."),
        )
        ui.paragraph(str(data_directory()), room, theme.SMALL, theme.TEXT)
        _draw_keys(ui, right)

    def _choose_language(self, language: Language) -> None:
        self.shell.prefer(language=language)
        self.shell.library.refresh()  # its opponents are described in the old language


def _section(ui: Frame, panel: Box, title: str, explanation: str) -> Box:
    """Returns the room below the words."""
    ui.panel(panel)
    heading, room = panel.inset(theme.PAD).cut_top(28, 4)
    ui.text(title, heading, theme.STRONG)
    rest = ui.paragraph(explanation, room.cut_right(72)[1], theme.SMALL)
    return rest._replace(width=room.width).cut_top(8)[1]


def _draw_keys(ui: Frame, panel: Box) -> None:
    room = _section(ui, panel, _("Keys"), _("Everything works without a mouse."))
    for (key, effect), row in zip(KEYS, room.rows(len(KEYS)), strict=True):
        cap, words = row.cut_left(112, theme.GAP)
        cap = cap.centred(cap.width, 32)
        ui.fill(cap.moved(0, 3), theme.WELL, 8)
        ui.fill(cap, theme.RAISED, 8)
        ui.text(key, cap, theme.LABEL, align=CENTRE)
        ui.text(_(effect), words, theme.BODY, theme.MUTED)
