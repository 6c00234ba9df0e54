"""A face for every player: a level's animal, a robot seeded by its original name, or a person."""

import random
from collections.abc import Callable
from functools import lru_cache, partial

import pygame

from othello_arena.arena.roster import Opponent
from othello_arena.players.cast import Character
from othello_arena.players.registry import HUMAN
from othello_arena.storage.model_file import ModelInfo
from othello_arena.ui.faces import land, sea
from othello_arena.ui.faces.robot import robot
from othello_arena.ui.faces.sheet import Mood, Sheet
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import Canvas

OVERSAMPLING = 3
OTHER_SEEDS = {"alphazero": "alpha"}  # its own name gives nearly the same face as dqn
ANIMALS: dict[str, Callable[[Sheet], None]] = {
    paint.__name__: paint
    for paint in (
        *(land.chick, land.piglet, land.rabbit, land.cat, land.dog, land.tanuki),
        *(land.panda, land.fox, land.owl, land.tiger, land.dragon),
        *(sea.puffer, sea.jellyfish, sea.crab, sea.frog, sea.turtle),
        *(sea.penguin, sea.seal, sea.octopus, sea.shark, sea.whale),
    )
}
"""By species."""


def draw_portrait(
    ui: Canvas, box: Box, who: Opponent | ModelInfo | str, mood: Mood = "calm"
) -> None:
    character = who.character if isinstance(who, Opponent) else None
    ui.sprite(_portrait(character or original_name(who), mood, ui.pixels(box.width)), box.centre)


def original_name(who: Opponent | ModelInfo | str) -> str:
    """Return the name that it was first given, which renaming and snapshots keep."""
    if isinstance(who, Opponent):
        who = who.model if who.model and who.origin == "user" else who.spec
    if isinstance(who, ModelInfo):
        who = (*who.former_names, who.name)[0]
    return who.partition(":age=")[0]


@lru_cache(maxsize=128)
def _portrait(who: Character | str, mood: Mood, pixels: int) -> pygame.Surface:
    sheet = Sheet(pixels * OVERSAMPLING, mood)
    _painter(who)(sheet)
    small = pygame.transform.smoothscale(sheet.surface, (pixels, pixels))
    return shapes.round_off(small, round(pixels * 0.24))


def _painter(who: Character | str) -> Callable[[Sheet], None]:
    if isinstance(who, Character):
        return ANIMALS[who.species]
    return _person if who == HUMAN else partial(robot, rng=random.Random(OTHER_SEEDS.get(who, who)))


def _person(sheet: Sheet) -> None:
    sheet.sky((104, 122, 150), (58, 70, 92))
    sheet.ball(theme.WHITE, (0, 39), 34)
    sheet.block(theme.WHITE, (0, 92), (64, 60), 28)
