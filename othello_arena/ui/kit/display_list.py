"""A display list with dirty rectangles: only what differs from the last frame is painted."""

from collections.abc import Callable, Hashable

import pygame

type Area = tuple[int, int, int, int]
type Step = tuple[Area, Area, Callable[..., object], tuple[Hashable, ...]]
"""What it covers, its clip, and a function that takes the surface and these arguments."""

MAX_REGIONS = 12


class DisplayList:
    """Steps compare by value, and sprites by identity, so no sprite may change once it is drawn.

    A frame's first step must cover the whole surface.
    """

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._painted: list[Step] = []

    def forget(self) -> None:
        """Paint all of the next frame, because the surface no longer holds the last."""
        self._painted = []

    def paint(self, surface: pygame.Surface) -> None:
        """Bring the surface up to date with the steps, and start a new list."""
        steps, window, whole = self.steps, surface.get_clip(), surface.get_rect()
        areas = [step[0] for step in steps]
        for region in _changed(self._painted, steps, whole):
            within = region.clip(window)
            for index in within.collidelistall(areas):
                _area, clip, draw, arguments = steps[index]
                surface.set_clip(within.clip(clip))
                draw(surface, *arguments)
        surface.set_clip(window)
        self._painted, self.steps = steps if window == whole else [], []


def _changed(before: list[Step], after: list[Step], whole: pygame.Rect) -> list[pygame.Rect]:
    """Return regions that cover every step that has come or gone."""
    if before == after:
        return []
    differing = set(before).symmetric_difference(after)
    kept_before, kept_after = (
        [s for s in steps if s not in differing] for steps in (before, after)
    )
    if kept_before != kept_after:  # the order has changed
        return [whole]
    regions: list[pygame.Rect] = []
    for area, clip, _draw, _arguments in differing:
        if region := pygame.Rect(area).clip(clip):
            while (met := region.collidelist(regions)) >= 0:
                region.union_ip(regions.pop(met))
            regions.append(region)
    return regions if len(regions) <= MAX_REGIONS else [regions[0].unionall(regions)]
