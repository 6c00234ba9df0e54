"""The sheet that celebrates the first time that an AI beats the person who trained it."""

from functools import partial

from othello_arena.arena.roster import Opponent
from othello_arena.i18n import _
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui import wording
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.confetti import draw_confetti
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Sheet
from othello_arena.ui.portraits import draw_portrait


def first_defeat_sheet(winner: Opponent, model: ModelInfo, now: float) -> Sheet:
    return Sheet((640, 536), partial(_draw, winner, model, now), _("Well played"))


def _draw(winner: Opponent, model: ModelInfo, since: float, ui: Frame, room: Box) -> None:
    stage, room = room.cut_top(216, theme.GAP)
    ui.fill(stage.centred(156, 156), theme.GOLD, 41)
    draw_portrait(ui, stage.centred(144, 144), winner, "happy")
    draw_confetti(ui, stage, since)
    kicker, room = room.cut_top(24, 4)
    ui.text(_("The pupil has overtaken its teacher"), kicker, theme.STRONG, theme.ACCENT, CENTRE)
    title, room = room.cut_top(48, 8)
    ui.name(_("{name} has beaten you").format(name=winner.title), title, theme.TITLE, align=CENTRE)
    story = _("You raised it from nothing, and this is the first time that it has won against you.")
    ui.paragraph(story, room.inset(48, 0), align=CENTRE)
    facts = _("Trained for {time} · {games} games · rated {rating}").format(
        time=wording.duration(model.kept.seconds),
        games=wording.count(model.kept.games),
        rating=wording.rating(winner.rating),
    )
    ui.text(facts, room.cut_bottom(24)[0], theme.LABEL, align=CENTRE)
