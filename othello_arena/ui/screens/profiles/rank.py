"""The user's rank and their progress towards the next, as every screen shows them."""

import math
from functools import lru_cache

import pygame

from othello_arena.i18n import _
from othello_arena.play.ranks import UNRATED, Rank
from othello_arena.play.user_rating import UserRating
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import shapes, theme, widgets
from othello_arena.ui.kit.box import Box, Point
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.theme import Colour

RANK_HEIGHT = 48
METALS: tuple[Colour, ...] = ((134, 214, 160), (224, 160, 112), (204, 214, 228), theme.GOLD)
"""Green, bronze, silver and gold, for three ranks each."""
ENGRAVING = (28, 24, 16)
PETALS = 12


def rank_of_user(own: UserRating | None) -> Rank:
    return own.rank if own else UNRATED


def draw_rank(
    ui: Frame,
    context: AppContext,
    box: Box,
    own: UserRating | None,
    before: UserRating | None = None,
) -> None:
    """Draw a medal, the title and a meter, RANK_HEIGHT tall and at least 280 wide.

    With the rating from `before` a game, what the game has gained is marked.
    """
    rank = rank_of_user(own)
    medal, words = box.cut_left(box.height, 12)
    draw_medal(ui, medal.centre, medal.height, rank.number)
    line, meter = words.centred(words.width, 40).cut_top(24, 8)
    title = _(rank.title)
    name, remark = line.cut_left(ui.width_of(title, theme.STRONG), 8)
    ui.text(title, name, theme.STRONG)
    promoted = before is not None and rank.number > before.rank.number
    numbered = own and context.preferences.rating_number
    said = _number(own, before) if own and numbered else _remark(rank, promoted)
    ui.text(said, remark, theme.SMALL, theme.GOOD if promoted else theme.MUTED, RIGHT)
    kept = rank.progress
    if before and rank.number >= before.rank.number:
        kept = 0 if promoted else min(kept, before.rank.progress)
    widgets.meter(ui, meter, rank.progress, theme.GOOD if kept < rank.progress else None)
    if 0 < kept < rank.progress:
        ui.fill(meter.cut_left(max(meter.height, meter.width * kept))[0], theme.ACCENT, 4)
    unrated = _("Finish a game without hints or undo, and your rank starts to grow.")
    ui.explain(box, wording.user_rating(own) if own else unrated)


def draw_medal(ui: Frame, centre: Point, size: float, number: int) -> None:
    metal = METALS[min((number - 1) // 3, len(METALS) - 1)]
    ui.sprite(_rosette(ui.diameter(size), theme.mix(metal, theme.BLACK, 0.25)), centre)
    ui.circle(centre, 0.72 * size, metal)
    style = theme.Style(0.4 * size, bold=True)
    ui.text(str(number), Box.around(centre, size, size), style, ENGRAVING, CENTRE)


def _remark(rank: Rank, promoted: bool) -> str:
    if promoted:
        return _("New rank!")
    if rank.next_title is None:
        return _("The highest rank")
    return f"→ {_(rank.next_title)}"


def _number(own: UserRating, before: UserRating | None) -> str:
    change = round(own.rating.value) - round(before.rating.value) if before else 0
    words = f"{wording.user_number(own.rating.value)} ± {own.rating.error:.0f}"
    return f"{words} ({wording.signed(change)})" if change else words


@lru_cache(maxsize=32)
def _rosette(pixels: int, colour: Colour) -> pygame.Surface:
    def paint(large: pygame.Surface) -> None:
        middle = pygame.Vector2(large.size) / 2
        pygame.draw.circle(large, colour, middle, 0.42 * large.width)
        for petal in range(PETALS):
            reach = pygame.Vector2(0.39 * large.width, 0).rotate_rad(math.tau * petal / PETALS)
            pygame.draw.circle(large, colour, middle + reach, 0.105 * large.width)

    return shapes.smooth((pixels, pixels), colour, paint)
