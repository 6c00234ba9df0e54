"""Othello's board: felt, with discs that flip in a wave from the one just placed."""

from collections.abc import Collection
from functools import cache, lru_cache
from itertools import product
from string import ascii_lowercase

import numpy as np
import pygame

from othello_arena.analysis.score import Score
from othello_arena.games.game import Game, Move, Outcome, Position, Side
from othello_arena.i18n import N_, _
from othello_arena.ui import wording
from othello_arena.ui.boards import discs
from othello_arena.ui.boards.view import NO_MARKS, BoardView, Change, Label, Marks, Refusal, Square
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame, ease_out

FELT = (26, 122, 80)
SEAM = (13, 70, 46)
WOOD = ((74, 52, 38), (46, 31, 23))
LETTERING = (196, 170, 142)
DISC = 0.82  # of a cell
PLACE_SECONDS = 0.16
FLIP_SECONDS = 0.34
WAVE_SECONDS = 0.06  # from one disc to the next
GRAIN_TILE = 192


class OthelloView(BoardView):
    materials = discs.STONES
    best_colour = theme.GOLD
    round_cells = False
    turns_rows = True
    move_sound = "stone"
    played_sentence = N_("{side} played {move}.")

    def __init__(self, game: Game, labelled: bool) -> None:
        super().__init__(game, labelled)
        rim = game.columns * (0.048 if labelled else 0.03)
        self.margins = (rim, rim, rim)

    def _change(self, square: Square, last: Square, now: float) -> Change:
        if square == last:
            return Change(now, PLACE_SECONDS, turned=False)
        steps = max(abs(square[0] - last[0]), abs(square[1] - last[1]))
        return Change(now + steps * WAVE_SECONDS, FLIP_SECONDS, turned=True)

    def target(self, square: Square, legal: Collection[Square]) -> Square | None:
        return square if square in legal else None

    def refusal(self, square: Square, mover: int) -> Refusal | None:
        if not (0 <= square[0] < self.columns and 0 <= square[1] < self.rows):
            return None
        if square in self.discs:
            return Refusal(_("There is a disc here already."), square)
        untrapped = []
        for right, down in product((-1, 0, 1), repeat=2):
            reached, run = (square[0] + right, square[1] + down), []
            while self.discs.get(reached) == 1 - mover:
                run.append(reached)
                reached = reached[0] + right, reached[1] + down
            if run and reached in self.discs:
                return None
            untrapped += run
        if untrapped:
            words = _("Nothing would flip: no disc of yours is at the other end of these.")
            return Refusal(words, square, untrapped)
        return Refusal(_("Play next to a disc of the other colour, and trap it."), square)

    def reach(self, square: Square) -> Box:
        return self.cell(square)

    def edit_target(self, square: Square, erasing: bool) -> Square:
        return square

    def score_label(self, position: Position, score: Score) -> Label:
        return Label(wording.signed(score.value), _("exact") if score.exact else "")

    def score_phrase(self, position: Position, score: Score) -> str:
        if not (discs := round(score.value)):
            return _("a draw") if score.exact else _("an even game")
        if score.exact:
            words = _("a win by {discs}") if discs > 0 else _("a loss by {discs}")
        else:
            words = _("a lead of {discs}") if discs > 0 else _("a deficit of {discs}")
        return words.format(discs=abs(discs))

    def move_phrase(self, move: Move) -> str:
        return wording.move_word(self.game, move)

    def final_score(self, position: Position, outcome: Outcome) -> str:
        black, white = (position.discs(side).bit_count() for side in Side)
        return _("Black {black} – {white} White").format(black=black, white=white)

    def draw(self, ui: Frame, marks: Marks = NO_MARKS) -> None:
        rim = self.margins[0] * self.pitch
        if self.labelled:
            ui.shadow(self.cells.inset(-rim))
        wood, felt = _board_sprites(self.columns, ui.pixels(self.pitch), ui.pixels(rim))
        ui.sprite(wood, self.cells.centre, ui.pixels(rim))
        ui.sprite(felt, self.cells.centre)
        if self.labelled:
            self._draw_coordinates(ui, rim)
        self._draw_marks(ui, marks)
        diameter = ui.diameter(self.pitch * DISC)
        # Moving discs come last, since they rise above their neighbours.
        for square in sorted(self.discs, key=self._changes.__contains__):
            self._draw_disc(ui, square, diameter)
        for square in marks.winning:
            ui.circle(self.cell(square).centre, self.pitch * 0.94, theme.GOLD, self.pitch * 0.07)
        if self.last is not None:
            ui.circle(self.cell(self.last).centre, self.pitch * 0.15, (240, 112, 72))

    def _draw_coordinates(self, ui: Frame, rim: float) -> None:
        for index in range(self.columns):
            cell = self.cell((index, index))
            above = Box(cell.x, self.cells.y - rim, cell.width, rim)
            beside = Box(self.cells.x - rim, cell.y, rim, cell.height)
            ui.text(ascii_lowercase[index], above, theme.LABEL, LETTERING, CENTRE)
            ui.text(str(index + 1), beside, theme.LABEL, LETTERING, CENTRE)

    def _draw_marks(self, ui: Frame, marks: Marks) -> None:
        material = self.materials[marks.mover]
        for square in marks.legal:
            centre = self.cell(square).centre
            if square == marks.aimed and marks.dots:  # or pointing would show what dots do
                ui.sprite(discs.faded(material, ui.diameter(self.pitch * DISC), 150), centre)
            elif marks.dots and square != marks.hint and square not in marks.labels:
                ui.circle(centre, self.pitch * 0.26, material.colour, alpha=175)
        self._draw_labels(ui, marks, self.pitch * DISC)
        if marks.hint is not None:
            self._draw_hint(ui, marks.hint, self.pitch * DISC)

    def _draw_disc(self, ui: Frame, square: Square, diameter: int) -> None:
        side, (x, y) = self.discs[square], self.cell(square).centre
        change = self._changes.get(square)
        share = ui.progress(change.start, change.seconds) if change else 1
        sprite, lift = discs.face(self.materials[side], diameter), 0.0
        if change and share < 1 and change.turned:
            eased = share * share * (3 - 2 * share)
            sprite = discs.turning(side, diameter, round(eased * discs.TURN_STEPS))
            lift = 4 * eased * (1 - eased)
        elif share < 1:
            lift = 1 - ease_out(share)
            sprite = pygame.transform.smoothscale_by(sprite, 1 + 0.25 * lift)
        shadow = discs.shadow(diameter)
        if sprite.width < diameter:
            narrowed = (round(shadow.width * sprite.width / diameter), shadow.height)
            shadow = pygame.transform.smoothscale(shadow, narrowed)
        drop = self.pitch * (0.04 + 0.05 * lift)
        ui.sprite(shadow, (x + drop / 2, y + drop))
        ui.sprite(sprite, (x, y - self.pitch * 0.05 * lift))


@cache
def _grain() -> pygame.Surface:
    """A tile of fine grain."""
    grain = np.random.default_rng(0).normal(0, 2.6, (GRAIN_TILE, GRAIN_TILE)).astype(np.float32)
    return discs.painted(FELT, grain, np.ones_like(grain))


def _felt(cells: int, pitch: int) -> pygame.Surface:
    size = cells * pitch
    felt = shapes.opaque((size, size))
    felt.fblits([(_grain(), corner) for corner in product(range(0, size, GRAIN_TILE), repeat=2)])
    seam = max(1, round(size / 420))
    for index in range(cells + 1):
        at = min(max(index * pitch - seam // 2, 0), size - seam)
        felt.fill(SEAM, (at, 0, seam, size))
        felt.fill(SEAM, (0, at, size, seam))
    if cells == 8:
        star = shapes.circle(2 * max(1, round(pitch * 0.055)) + seam % 2, SEAM)
        for column, row in product((2, 6), repeat=2):
            felt.blit(star, star.get_rect(center=(column * pitch, row * pitch)))
    distance, lit = discs.polar(48, 24)
    vignette = discs.painted(
        theme.BLACK, np.zeros_like(lit), 0.17 * distance**2 - 0.05 * lit + 0.01
    )
    felt.blit(shapes.enlarged(vignette, felt.size), (0, 0))
    return felt


@lru_cache(maxsize=4)
def _board_sprites(cells: int, pitch: int, rim: int) -> tuple[pygame.Surface, pygame.Surface]:
    """Return the wooden frame and the felt."""
    size = cells * pitch + 2 * rim
    wood = shapes.blend((size, size), *WOOD)
    bevel, radius = max(1, size // 400), max(4, size // 44)
    shapes.draw_rounded(wood, wood.get_rect(), radius, theme.mix(WOOD[0], LETTERING, 0.14), bevel)
    recess = wood.get_rect().inflate(2 * (2 * bevel - rim), 2 * (2 * bevel - rim))
    shapes.draw_rounded(wood, recess, 2 * bevel, (24, 16, 12))
    return shapes.round_off(wood, radius), _felt(cells, pitch)
