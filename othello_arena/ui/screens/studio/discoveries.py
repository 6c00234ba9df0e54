"""What a model has found out, in words, and the live panel's news of it."""

import math
from typing import NamedTuple

from othello_arena.games.game import GAMES
from othello_arena.i18n import N_, _
from othello_arena.learning.training.skills import SKILLS
from othello_arena.storage.model_file import Discovery, ModelInfo
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.portraits import draw_portrait
from othello_arena.ui.screens.studio.age_axis import count_of_games

READING_SECONDS = 2.5
"""Each discovery is shown for at least this long, since several may come at once."""
TESTED = N_("Its moves are tested for the rules of thumb that good players follow.")
BULB = 26
LINE_HEIGHT = 40


class Finding(NamedTuple):
    title: str
    evidence: str


def finding(info: ModelInfo, discovery: Discovery) -> Finding | None:
    """None for a skill that this version does not know."""
    skill = SKILLS[GAMES[info.game].family].get(discovery.skill)
    if skill is None:
        return None
    evidence = _("{evidence} By chance it would be {chance:.0%}.").format(
        evidence=_(skill.evidence).format(share=f"{discovery.share:.0%}"), chance=discovery.chance
    )
    return Finding(_(skill.title), evidence)


class DiscoveryPanel:
    def __init__(self) -> None:
        self._shown: int | None = None
        """How many discoveries have had their turn. None before the first frame."""
        self._since = -math.inf

    def draw(self, ui: Frame, panel: Box, info: ModelInfo | None) -> None:
        if info is None:
            ui.panel(panel)
            return
        found, fresh = self._frame(ui, panel, info)
        heading, room = panel.inset(20, theme.GAP).cut_top(20, 12)
        heading = _draw_bulbs(ui, heading, info, [words for _one, words in found])
        ui.text(_("What it has found out"), heading, theme.LABEL, theme.MUTED)
        top, evidence = room.cut_top(56, 10)
        face, words = top.cut_left(56, 14)
        draw_portrait(ui, face, info, "surprised" if fresh else "happy" if found else "thinking")
        if not found:
            ui.text(_("Nothing yet"), words, theme.COUNT, theme.MUTED)
            ui.paragraph(_(TESTED), evidence, theme.SMALL)
            return
        discovery, newest = found[-1]
        title, when = words.moved(0, 10 * (1 - ease_out(ui.progress(self._since, 0.3)))).cut_top(34)
        fits = ui.width_of(newest.title, theme.COUNT) <= title.width
        ui.text(newest.title, title, theme.COUNT if fits else theme.STRONG, theme.ACCENT)
        ui.text(after_games(discovery.games), when, theme.SMALL, theme.MUTED)
        ui.paragraph(newest.evidence, evidence, theme.SMALL)

    def draw_line(self, ui: Frame, panel: Box, info: ModelInfo) -> None:
        """Draw only the newest one's title, where the charts leave no more room."""
        found, _fresh = self._frame(ui, panel, info)
        line = _draw_bulbs(ui, panel.inset(20, 0), info, [words for _one, words in found])
        if found:
            newest = found[-1][1]
            words = _("It has found out: {what}").format(what=newest.title)
            ui.text(words, line, theme.LABEL, theme.ACCENT)
            ui.explain(line, newest.evidence)

    def _frame(
        self, ui: Frame, panel: Box, info: ModelInfo
    ) -> tuple[list[tuple[Discovery, Finding]], bool]:
        """Draw the empty panel. Returns those that have had their turn, and if the last is new."""
        found = [(one, words) for one in info.discoveries if (words := finding(info, one))]
        if self._shown is None:
            self._shown = len(found)
        elif self._shown < len(found) and ui.reached(self._since + READING_SECONDS):
            self._shown, self._since = self._shown + 1, ui.now
        fresh = not ui.reached(self._since + READING_SECONDS)
        ui.panel(panel, edge=theme.ACCENT if fresh else None)
        return found[: self._shown], fresh


def after_games(games: int) -> str:
    return _("After {games}").format(games=count_of_games(games))


def _draw_bulbs(ui: Frame, row: Box, info: ModelInfo, found: list[Finding]) -> Box:
    """Draw a bulb for each skill, lit if it was found. Returns the room to their left."""
    count = len(SKILLS[GAMES[info.game].family])
    bulbs, rest = row.cut_right(BULB * count, 8)
    for place, box in enumerate(bulbs.columns(count)):
        lit = place < len(found)
        ui.icon("hint", box.centre, theme.STAR if lit else theme.LINE, 20)
        if lit:
            ui.explain(box, found[place].title)
    return rest
