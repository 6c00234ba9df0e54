import random

import numpy as np
import pygame

from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame

SIZE = (600, 400)


def random_drawing(rng):
    box = Box(
        rng.uniform(-50, 1100), rng.uniform(-50, 700), rng.uniform(1, 400), rng.uniform(1, 300)
    )
    colour = rng.choice(theme.SERIES)

    def clipped(ui):
        with ui.clipped(box):
            ui.circle(box[:2], 200, colour, alpha=120)
            if box.width < 20:
                ui.surface.fill(colour)
            ui.fill(box.moved(30, 30), theme.PANEL)

    return rng.choice(
        [
            lambda ui: ui.panel(box, colour),
            lambda ui: ui.shadow(box),
            lambda ui: ui.text("Othello", box, theme.TITLE, colour, 0.5),
            lambda ui: ui.polyline([box[:2], box.centre, (box.right, box.y)], colour, 4),
            lambda ui: ui.dim() if box.width < 40 else ui.rule(*box[:3]),
            clipped,
        ]
    )


def retaining():
    ui = Frame(pygame.Surface(SIZE))
    ui.retains = True
    return ui


def painted(ui, drawings):
    ui.begin(ui.surface, 0)
    for draw in drawings:
        draw(ui)
    ui.finish()
    return pygame.surfarray.array3d(ui.surface)


def test_painting_only_the_changes_gives_the_same_picture(user):
    rng, ui, plain = random.Random(0), retaining(), Frame(pygame.Surface(SIZE))
    drawings = [random_drawing(rng) for _ in range(12)]
    for _frame in range(150):
        moved = drawings.pop(rng.randrange(len(drawings)))
        drawings.insert(rng.randrange(12), rng.choice((moved, random_drawing(rng), drawings[0])))
        drawings[rng.randrange(12)] = rng.choice((drawings[-1], random_drawing(rng)))
        assert np.array_equal(painted(ui, drawings), painted(plain, drawings))


def test_what_has_not_changed_is_left_alone_until_the_surface_is_lost(user):
    ui, spot = retaining(), (500, 300)
    backdrop = tuple(painted(ui, [])[spot])
    ui.surface.set_at(spot, theme.WHITE)
    assert tuple(painted(ui, [lambda ui: ui.panel(Box(0, 0, 99, 99))])[spot]) == theme.WHITE
    ui.display_list.forget()
    assert tuple(painted(ui, [])[spot]) == backdrop
