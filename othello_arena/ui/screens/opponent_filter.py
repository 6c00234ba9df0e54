"""Search and tabs above a list of opponents, shown once the user has trained many."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from othello_arena.arena.roster import Opponent
from othello_arena.i18n import N_, _
from othello_arena.players.methods import load_method
from othello_arena.storage.names import name_key
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField

type Views = Mapping[str, Callable[[Sequence[Opponent]], list[Opponent]]]

ORIGINS: Views = {
    N_("All"): list,
    N_("Built-in"): lambda opponents: [o for o in opponents if o.origin != "user"],
    N_("Yours"): lambda opponents: [o for o in opponents if o.origin == "user"],
}
MAX_UNFILTERED = 6  # of the user's own opponents
ROW_HEIGHT = 44
VIEWS_WIDTH = 264


class OpponentFilter:
    def __init__(self, views: Views = ORIGINS) -> None:
        self.scroll = Scroll()
        self._views, self._view = views, next(iter(views))
        self._query = TextField()
        self._filtered_by = (self._view, "")
        self._to_reveal: str | None = None

    def reveal(self, spec: str) -> None:
        """Scroll to that opponent once it is listed, clearing any filter that hides it."""
        self._to_reveal = spec

    def draw(
        self, ui: Frame, room: Box, everyone: Sequence[Opponent]
    ) -> tuple[list[Opponent], Box]:
        """Draw the controls, and return the opponents to list and the room for them."""
        crowded = sum(opponent.origin == "user" for opponent in everyone) > MAX_UNFILTERED
        wanted = next((opponent for opponent in everyone if opponent.spec == self._to_reveal), None)
        if not crowded or (wanted and wanted not in self._matches(everyone)):
            self._view, self._query = next(iter(self._views)), TextField()
        if crowded:
            room = self._draw_controls(ui, room)
        found = self._matches(everyone)
        if self._filtered_by != (self._view, self._query.value):
            self._filtered_by, self.scroll.offset = (self._view, self._query.value), 0
        if wanted:
            self.scroll.wanted, self._to_reveal = found.index(wanted), None
        if not found:
            ui.text(_("Nobody matches"), room.cut_top(120)[0], theme.BODY, theme.MUTED, CENTRE)
        return found, room

    def _draw_controls(self, ui: Frame, room: Box) -> Box:
        search, room = room.cut_top(ROW_HEIGHT, 10)
        if room.width < 1.5 * VIEWS_WIDTH:
            views, room = room.cut_top(ROW_HEIGHT, 10)
        else:
            views, search = search.cut_right(min(VIEWS_WIDTH, room.width / 2), 8)
        self._query.draw(ui, "search", search, prompt=_("Name or method"))
        ui.controls.shortcut(pygame.K_f, partial(setattr, ui.controls, "focused", "search"), True)
        titles = {title: _(title) for title in self._views}
        widgets.choice(ui, "view", views, titles, self._view, partial(setattr, self, "_view"))
        return room

    def _matches(self, everyone: Sequence[Opponent]) -> list[Opponent]:
        found = self._views[self._view](everyone)
        for word in name_key(self._query.value).split():
            found = [opponent for opponent in found if word in _searched_text(opponent)]
        return found


def _searched_text(opponent: Opponent) -> str:
    method = _(load_method(opponent.model.method).title) if opponent.model else ""
    return name_key(f"{opponent.title} {method}")
