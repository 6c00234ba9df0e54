"""The list of a review's variations, in a tab beside the game's moves."""

from functools import partial

from othello_arena.app.review import ReviewController, Variation
from othello_arena.games.rules import PASS
from othello_arena.i18n import _
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.controls import Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog, Overlays

ROW_HEIGHT = 36


class VariationList:
    def __init__(self, overlays: Overlays, controller: ReviewController) -> None:
        self._overlays, self._controller = overlays, controller
        self._tab = "moves" if controller.record.moves else "variations"
        self._scroll = Scroll()

    def draw(self, ui: Frame, panel: Box) -> Box | None:
        """Return the room for the game's moves, or None if the variations have taken it."""
        variations = self._controller.variations
        if not variations:
            return panel
        top, room = panel.cut_top(48)
        row = top.cut_bottom(40)[0].inset(8, 0)
        title = _("Variations ({count})").format(count=len(variations))
        if self._controller.record.moves:
            tabs = {"moves": _("Moves"), "variations": title}
            widgets.choice(ui, "tab", row, tabs, self._tab, partial(setattr, self, "_tab"))
        else:
            ui.text(title, row.inset(12, 0), theme.LABEL, theme.MUTED)
        if self._tab == "moves":
            return room
        view, rows = room.inset(8).cut_right(12)[1], range(len(variations))
        for index, box in widgets.grid(ui, "lines", self._scroll, view, rows, 1, ROW_HEIGHT, 0):
            self._draw_row(ui, box, index, variations[index])
        return None

    def _draw_row(self, ui: Frame, box: Box, index: int, variation: Variation) -> None:
        controller, key = self._controller, f"variation {index}"
        button, row = box.cut_right(ROW_HEIGHT, 4)
        ui.declare(Control(key, row, partial(controller.go_to, variation.end)))
        current = controller.variation is not None and controller.variation.end is variation.end
        if current or ui.controls.hovered == key:
            ui.fill(row.inset(0, 1), theme.RAISED, 8)
        number, words = row.cut_left(32, 12)
        first = sum(move != PASS for move in variation.start.moves) + 1
        ui.text(f"{first}.", number, theme.SMALL, theme.FAINT, RIGHT)
        moves = variation.end.moves[variation.start.ply :]
        line = " ".join(wording.move_word(controller.game, move) for move in moves)
        ui.name(line, words.cut_right(8)[1], theme.BODY, theme.ACCENT if current else theme.TEXT)
        ui.focus_ring(key, row.inset(4), 6)
        delete = partial(controller.delete, variation)
        question = Dialog(_("Delete this variation?"), line, _("Delete"), delete)
        ask = partial(self._overlays.show, question)
        widgets.button(ui, f"delete {index}", button, "", ask, "trash", "quiet")
