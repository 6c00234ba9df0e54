"""A white page that any thread may draw on, whatever the window's size and theme."""

import struct
import zlib
from functools import partial

import pygame
import pygame.freetype

from othello_arena.resources import bundled
from othello_arena.ui.kit import shapes, theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import LEFT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text import ELLIPSIS, printable
from othello_arena.ui.kit.theme import Colour, Style

PIXELS_PER_UNIT = 2
INK = (24, 27, 33)
GREY = (98, 104, 116)
MAX_LETTERS = 200


class Paper(Frame):
    """Its text is set by pygame.freetype, since the window's font library is not thread-safe."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(shapes.opaque((width * PIXELS_PER_UNIT, height * PIXELS_PER_UNIT)))
        self.scale, self.bounds = PIXELS_PER_UNIT, Box(0, 0, width, height)
        self.surface.fill(theme.WHITE)
        pygame.freetype.init()
        self._faces = [
            pygame.freetype.Font(bundled("assets") / "fonts" / f"BIZUDPGothic-{weight}.ttf")
            for weight in ("Regular", "Bold")
        ]

    def shadow(self, box: Box, blur: float = 32) -> None:
        """None: it would print as a smudge."""

    def text(
        self,
        words: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour | None = None,
        align: float = LEFT,
    ) -> None:
        face, size, area = self._faces[style.bold], style.size * self.scale, self.area(box)
        measure, words = partial(face.get_rect, size=size), printable(words)[:MAX_LETTERS]
        while len(words) > 1 and measure(words).width > area.width:
            words = words[:-2].rstrip() + ELLIPSIS
        if words:
            sprite, extent = face.render(words, colour or INK, size=size)
            baseline = area.centery + measure("8").height / 2
            left = area.left + (area.width - sprite.width) * align
            self.surface.blit(sprite, (round(left), round(baseline - extent.top)))

    def png(self) -> bytes:
        """Encode with zlib, as pygame's encoder holds the GIL and would freeze the window."""
        width, height = self.surface.size
        strips = (self.surface.subsurface(0, y, width, 1) for y in range(height))
        rows = b"".join(b"\0" + pygame.image.tobytes(strip, "RGB") for strip in strips)
        header = struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)  # 8 bits each of R, G and B
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks
        )
