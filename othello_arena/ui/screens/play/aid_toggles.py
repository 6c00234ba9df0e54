"""The buttons that turn the coach, the evaluation bar and the move scores on and off."""

from collections.abc import Callable
from functools import partial

import pygame

from othello_arena.app.play import PlayController
from othello_arena.app.preferences import Scores
from othello_arena.i18n import N_, _
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame

GAP = 8
EXPLANATIONS = {
    "coach": N_(
        "Stops you after a blunder, says why, and offers the move back. The game is then not rated."
    ),
    "evaluation": N_("A bar that shows who is ahead. The game is then not rated."),
    "scores": N_("Writes the engine's value on each of your moves. The game is then not rated."),
    "own scores": N_("Writes what your opponent thinks of each move. The game is then not rated."),
}


def draw_aid_toggles(ui: Frame, row: Box, context: AppContext, controller: PlayController) -> None:
    chosen = context.preferences

    def scores(kind: Scores) -> tuple[bool, Callable[[], None]]:
        on = chosen.scores == kind
        return on, partial(context.prefer, scores="none" if on else kind)

    bar = chosen.evaluation, partial(context.prefer, evaluation=not chosen.evaluation)
    toggles: list[tuple[str, int, str, bool, Callable[[], None]]] = [
        ("evaluation", pygame.K_e, _("Evaluation"), *bar),
        ("scores", pygame.K_s, _("Scores"), *scores("engine")),
    ]
    if not controller.watching:
        coach = chosen.coach, partial(context.prefer, coach=not chosen.coach)
        toggles.insert(0, ("coach", pygame.K_c, _("Coach"), *coach))
    if controller.aids.ai_sides:
        toggles.append(("own scores", pygame.K_o, _("Its scores"), *scores("opponent")))
    widths = [ui.width_of(toggle[2], theme.LABEL) for toggle in toggles]
    spare = (row.width + GAP - sum(widths)) / len(toggles) - GAP
    for (name, key, label, on, turn), width in zip(toggles, widths, strict=True):
        box, row = row.cut_left(width + spare, GAP)
        widgets.toggle(ui, name, box, label, on, turn)
        ui.explain(box, _(EXPLANATIONS[name]), name)
        ui.controls.shortcut(key, turn)
