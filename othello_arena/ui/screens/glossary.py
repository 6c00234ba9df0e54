"""The glossary: each term in both languages, by topic or by search."""

import unicodedata
from functools import partial
from itertools import batched

import pygame

from othello_arena.i18n import _, current_language, translate
from othello_arena.lab.glossary import GLOSSARY
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.screens.screen import SubScreen

MEANINGS = {term: meaning for terms in GLOSSARY.values() for term, meaning in terms.items()}
TOPICS_WIDTH, TOPIC_HEIGHT = 272, 56
GAP = 12


class GlossaryScreen(SubScreen):
    first_focus = "search"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._search, self._scroll = TextField(), Scroll()
        self._topic = ""
        """Empty for all of them."""
        self._terms = list(MEANINGS)

    def draw(self, ui: Frame) -> None:
        aside, view = self.header(ui, _("Glossary")).cut_left(TOPICS_WIDTH, theme.PAD)
        search, aside = aside.cut_top(theme.CONTROL_HEIGHT, theme.GAP)
        self._search.draw(ui, "search", search, prompt=_("Search for a word"), changed=self._find)
        for topic, terms in {"": MEANINGS, **GLOSSARY}.items():
            box, aside = aside.cut_top(TOPIC_HEIGHT, 8)
            chosen = topic == self._topic and not self._search.value
            widgets.card(ui, f"topic {topic}", box, partial(self._choose, topic), chosen)
            count, title = box.inset(theme.GAP, 0).cut_right(28)
            ui.text(_(topic) if topic else _("All words"), title, theme.LABEL)
            ui.text(str(len(terms)), count, theme.SMALL, theme.MUTED, RIGHT)
        if self._terms:
            self._draw_terms(ui, view)
        else:
            ui.text(_("No word matches."), view.cut_top(160)[0], colour=theme.MUTED, align=CENTRE)

    def _choose(self, topic: str) -> None:
        self._topic, self._search, self._scroll.offset = topic, TextField(), 0
        self._terms = list(GLOSSARY.get(topic, MEANINGS))

    def _find(self, typed: str) -> None:
        """List the terms with that in their name, in either language, and then in their meaning."""
        wanted, other = _folded(typed.strip()), _other_language()
        named = [t for t in MEANINGS if wanted in _folded(f"{_(t)} {translate(t, other)}")]
        mentioned = [term for term, meaning in MEANINGS.items() if wanted in _folded(_(meaning))]
        self._topic, self._scroll.offset = "", 0
        self._terms = list(dict.fromkeys(named + mentioned))

    def _draw_terms(self, ui: Frame, view: Box) -> None:
        width = view.columns(2, GAP)[0].width - 2 * theme.GAP
        rows = list(batched(self._terms, 2, strict=False))
        heights = [
            76 + max(ui.height_of(_(MEANINGS[term]), width, theme.SMALL) for term in row)
            for row in rows
        ]
        with ui.scrolling(
            "terms", self._scroll, view, sum(heights) + GAP * (len(rows) - 1)
        ) as room:
            for row, height in zip(rows, heights, strict=True):
                line, room = room.cut_top(height, GAP)
                for term, box in zip(row, line.columns(2, GAP), strict=False):
                    ui.declare(Control(f"term {term}", box))  # so that the keyboard scrolls
                    if box.overlaps(view):
                        _draw_term(ui, box, term)
        for key, way in ((pygame.K_PAGEUP, -1), (pygame.K_PAGEDOWN, 1)):
            offset = self._scroll.offset + 0.8 * way * view.height
            ui.controls.shortcut(key, partial(setattr, self._scroll, "offset", offset))


def _draw_term(ui: Frame, box: Box, term: str) -> None:
    ui.panel(box)
    name, room = box.inset(theme.GAP, 12).cut_top(24)
    other, meaning = room.cut_top(20, 6)
    ui.text(_(term), name, theme.STRONG)
    ui.text(translate(term, _other_language()), other, theme.SMALL, theme.ACCENT)
    ui.paragraph(_(MEANINGS[term]), meaning, theme.SMALL)
    ui.focus_ring(f"term {term}", box, theme.RADIUS)


def _other_language() -> str:
    return "ja" if current_language() == "en" else "en"


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
