"""The ladder at a glance: each level's face and stars, and who is next."""

from collections.abc import Callable
from functools import partial

from othello_arena.app.ladder import next_rung, rungs, stars_from
from othello_arena.app.library import OpponentIndex
from othello_arena.i18n import _
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Control
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.portraits import draw_portrait

HEIGHT = 116
FACE = 52
MAX_PITCH = 160


def draw_ladder(
    ui: Frame, panel: Box, index: OpponentIndex, chosen: str, choose: Callable[[str], object]
) -> None:
    ui.panel(panel)
    ladder, upcoming = rungs(index), next_rung(index)
    room = panel.centred(min(panel.width - 24, MAX_PITCH * len(ladder)), panel.height - 16)
    cells = room.columns(len(ladder))
    for opponent, cell in zip(ladder, cells, strict=True):
        stars, key = stars_from(index, opponent.spec), f"rung {opponent.level}"
        label, rest = cell.cut_top(18, 7)
        face, foot = rest.cut_top(FACE, 6)
        face = face.centred(FACE, FACE)
        if cell is not cells[-1]:
            link = Box(face.right, face.centre[1] - 2, cell.width - FACE, 4)
            ui.fill(link, theme.STAR if any(stars) else theme.LINE, 0)
        ui.declare(Control(key, cell, partial(choose, opponent.spec)))
        lit = opponent.spec == chosen
        if lit:
            ui.outline(face.inset(-4), theme.ACCENT, 0.24 * FACE + 4, 2)
        cheerful = lit or ui.controls.hovered == key
        draw_portrait(ui, face, opponent, "happy" if cheerful else "calm")
        widgets.stars(ui, foot.cut_top(15)[0], stars)
        if opponent is upcoming:
            width = ui.width_of(_("Up next"), theme.LABEL) + 12
            widgets.tag(ui, label.centred(width, label.height).moved(0, -2), _("Up next"))
        else:
            ui.text(str(opponent.level), label, theme.LABEL, theme.MUTED, CENTRE)
        ui.focus_ring(key, cell.inset(4, 2))
        ui.explain(cell, opponent.title, key)
