"""The first time that an AI beats the person who raised it."""

import math
import random
from functools import partial
from typing import TYPE_CHECKING

from othello_arena.arena.roster import Opponent
from othello_arena.i18n import _
from othello_arena.play.session import GameSession
from othello_arena.players.registry import HUMAN
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui import wording
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.kit.overlays import Sheet
from othello_arena.ui.portraits import draw_portrait

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

CONFETTI = 56
CONFETTI_SECONDS = 1.6


def mark(shell: Shell, session: GameSession, now: float) -> None:
    """Celebrates, if this game is that first time."""
    if session.outcome is None or session.outcome.winner is None or not is_earned(session):
        return
    pupil = shell.library.opponent(session.game, session.seats[session.outcome.winner])
    if pupil.origin == "user" and (model := pupil.model):
        key = f"{model.game} {model.method} {model.seed}"  # renaming and more training keep it
        if key not in (known := shell.preferences.beaten_by):
            shell.prefer(beaten_by=(*known, key))
            draw = partial(_draw, pupil, model, now)
            shell.overlays.sheet = Sheet((640, 536), draw, _("Well played"))


def is_earned(session: GameSession) -> bool:
    """Whether a lost game counts: not from a set-up start, and not given up early."""
    outcome, played = session.outcome, len(session.moves) - session.opening
    fought = bool(outcome and not outcome.resigned) or played > len(session.game.cells) // 2
    from_the_start = session.start == session.game.start and played > session.opening
    return HUMAN in session.seats and fought and from_the_start


def _draw(pupil: Opponent, model: ModelInfo, since: float, ui: Frame, room: Box) -> None:
    stage, room = room.cut_top(216, theme.GAP)
    x, y = stage.centre
    rng_state, spread = random.Random(0), ease_out(ui.progress(since, CONFETTI_SECONDS))
    for _piece in range(CONFETTI):
        angle, reach = rng_state.uniform(0, math.tau), spread * rng_state.uniform(0.45, 1)
        place = (x + 280 * reach * math.cos(angle), y + 112 * reach * math.sin(angle))
        ui.circle(
            place, rng_state.choice((5, 8, 11)), rng_state.choice((theme.GOLD, *theme.SERIES))
        )
    ui.fill(stage.centred(156, 156), theme.GOLD, 41)
    draw_portrait(ui, stage.centred(144, 144), pupil)
    kicker, room = room.cut_top(24, 4)
    ui.text(_("The pupil has overtaken its teacher"), kicker, theme.STRONG, theme.ACCENT, CENTRE)
    title, room = room.cut_top(48, 8)
    ui.name(_("{name} has beaten you").format(name=pupil.title), title, theme.TITLE, align=CENTRE)
    story = _("You raised it from nothing, and this is the first time that it has won against you.")
    ui.paragraph(story, room.inset(48, 0), align=CENTRE)
    facts = _("Trained for {time} · {games} games · rated {rating}").format(
        time=wording.duration(model.seconds),
        games=wording.count(model.games),
        rating=wording.rating(pupil.rating),
    )
    ui.text(facts, room.cut_bottom(24)[0], theme.LABEL, align=CENTRE)
