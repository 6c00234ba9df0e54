"""Slow motion on the live panel: its controls, and the step on show."""

from functools import partial

import pygame

from othello_arena.app.slow_motion import BY_HAND, SlowMotion
from othello_arena.games.game import Game
from othello_arena.i18n import N_, _
from othello_arena.learning.trace import DqnUpdate, GenerationTrace, SearchTrace
from othello_arena.learning.training.runner import Progress
from othello_arena.ui import wording
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio.live_breeding import draw_breeding
from othello_arena.ui.screens.studio.live_dqn import draw_dqn
from othello_arena.ui.screens.studio.live_search import draw_search
from othello_arena.ui.screens.studio.live_update import draw_update

SPEEDS = {BY_HAND: N_("Step by step"), 2.5: N_("Slow"), 0.8: N_("Normal"), 0.1: N_("Fast")}
"""Seconds per scene, in slow motion."""


def draw_speed(ui: Frame, row: Box, slow: SlowMotion, progress: Progress) -> None:
    speeds, row = row.cut_left(440, 8)
    back, row = row.cut_left(row.height, 8)
    step, row = row.cut_left(widgets.button_width(ui, _("Next step")), theme.GAP)
    titles = {seconds: _(title) for seconds, title in SPEEDS.items()}
    choose = partial(setattr, slow, "seconds_per_scene")
    widgets.choice(ui, "speed", speeds, titles, slow.seconds_per_scene, choose)
    widgets.button(ui, "step back", back, "", slow.back if slow.scene else None, "back")
    widgets.button(ui, "step", step, _("Next step"), slow.next, "step", "primary")
    ui.controls.shortcut(pygame.K_PERIOD, slow.next)
    ui.controls.shortcut(pygame.K_COMMA, slow.back)
    if info := progress.info:
        figures = (
            wording.games_played(info),
            f"{_('Rating')} {wording.rating(info.rating)}",
        )
        ui.text("  ·  ".join(figures), row, theme.STRONG, theme.MUTED, RIGHT)


def draw_trace(ui: Frame, page: Box, game: Game, slow: SlowMotion, progress: Progress) -> None:
    trace, rounds = progress.trace, progress.info.rounds if progress.info else 0
    match trace[min(slow.scene, len(trace) - 1)]:
        case GenerationTrace() as generation:
            draw_breeding(ui, page, generation, rounds, slow.scene, slow.since)
        case DqnUpdate() as sampled:
            draw_dqn(ui, page, game, sampled, slow.scene, slow.since)
        case SearchTrace() as search:
            draw_search(ui, page, game, search, slow.scene, slow.since)
        case update:
            heading = _("Game {game:,}, update {update} of {updates} in this episode").format(
                game=rounds, update=slow.scene + 1, updates=len(trace)
            )
            draw_update(ui, page, game, update, heading, slow.since)
