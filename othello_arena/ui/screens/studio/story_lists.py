"""The two lists on an opponent's page: how it grew, and its games against the user."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from othello_arena.app.library import OpponentIndex
from othello_arena.app.story import achievements, first_win, games_at
from othello_arena.app.tasks import TaskSlot
from othello_arena.games.game import GAMES
from othello_arena.i18n import _, ngettext
from othello_arena.learning.training.skills import SKILLS
from othello_arena.play.results import GameResult
from othello_arena.play.session import GameSession
from othello_arena.storage.model_file import Milestone, ModelInfo
from othello_arena.ui import routes, wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.controls import Control, Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio.age_axis import count_of_games
from othello_arena.ui.screens.studio.discoveries import TESTED, after_games, finding
from othello_arena.ui.screens.studio.growth import match_score
from othello_arena.ui.screens.studio.live_charts import titled

ROW_HEIGHT = 52
CELLS_FOR_EVERY_SKILL = 36
"""On a smaller board some skills cannot be tested."""


class Event(NamedTuple):
    icon: str
    colour: theme.Colour
    title: str
    when: str
    detail: str


def draw_events(
    ui: Frame, panel: Box, scroll: Scroll, index: OpponentIndex, info: ModelInfo
) -> None:
    view, events = titled(ui, panel, _("How it grew")), list(enumerate(_events(index, info)))
    for (place, event), row in widgets.grid(ui, "events", scroll, view, events, 1, ROW_HEIGHT, 0):
        key = f"event {place}"
        ui.declare(Control(key, row))
        sign, words = row.cut_left(36, 12)
        if place < len(events) - 1:
            ui.fill(Box(sign.centre[0] - 1, sign.centre[1], 2, ROW_HEIGHT), theme.LINE, 0)
        ui.circle(sign.centre, 34, theme.mix(theme.PANEL, event.colour, 0.2))
        ui.icon(event.icon, sign.centre, event.colour, 18)
        title, when = words.inset(0, 5).rows(2)
        ui.text(event.title, title, theme.LABEL)
        ui.text(event.when, when, theme.SMALL, theme.MUTED)
        ui.explain(row, event.detail, key)
        ui.focus_ring(key, row.inset(4))


def _events(index: OpponentIndex, info: ModelInfo) -> Iterator[Event]:
    born = _("It knows the rules and nothing else.")
    yield Event("plus", theme.MUTED, _("It starts blank"), count_of_games(0), born)
    for one in achievements(info):
        when = after_games(one.games)
        if not isinstance(one, Milestone):
            if words := finding(info, one):
                yield Event("hint", theme.STAR, words.title, when, words.evidence)
        elif beaten := index.opponents.get(one.opponent):
            title = _("Overtook {name}").format(name=beaten.title)
            yield Event("trophy", theme.GOOD, title, when, match_score(one))
    game = GAMES[info.game]
    left = len(SKILLS[game.family]) - len(info.discoveries)
    if left > 0 and len(game.cells) >= CELLS_FOR_EVERY_SKILL:
        more = ngettext("{count} more thing to find out", "{count} more things to find out", left)
        yield Event("help", theme.FAINT, more.format(count=left), _("Still to come"), _(TESTED))


def draw_games(
    ui: Frame,
    panel: Box,
    scroll: Scroll,
    context: AppContext,
    info: ModelInfo,
    results: Sequence[GameResult],
) -> None:
    view, turning = titled(ui, panel, _("Its games against you")), first_win(results)
    if not results:
        sign, words = view.centred(view.width - 32, 160).cut_top(64, 12)
        ui.circle(sign.centre, 64, theme.RAISED)
        ui.icon("play", sign.centre, theme.ACCENT, 28)
        ui.paragraph(_("None yet. Play it, and each game is remembered here."), words, align=CENTRE)
        return
    newest_first = list(enumerate(results))[::-1]
    for (place, result), row in widgets.grid(
        ui, "games", scroll, view, newest_first, 1, ROW_HEIGHT + 8, 8
    ):
        widgets.button(ui, f"result {place}", row, "", partial(_review, context, info, result))
        top, bottom = row.inset(14, 8).rows(2)
        verdict, colour = _verdict(result, result is turning)
        age, top = top.cut_right(120, 8)
        ui.text(verdict, top, theme.LABEL, colour)
        if (games := games_at(info, result)) is not None:
            label = count_of_games(games) if games else _("Newborn")
            ui.text(label, age, theme.SMALL, theme.MUTED, RIGHT)
        ui.text(wording.moment(result.finished_at), bottom, theme.SMALL, theme.MUTED)
        if result.opponent_rating is not None:
            ui.text(wording.rating(result.opponent_rating), bottom, theme.LABEL, theme.TEXT, RIGHT)


def _verdict(result: GameResult, overtaking: bool) -> tuple[str, theme.Colour]:
    if overtaking:
        return _("It overtook you"), theme.ACCENT
    if result.tally.wins:
        return _("You won"), theme.GOOD
    return (_("It won") if result.tally.losses else _("A draw")), theme.TEXT


def _review(context: AppContext, info: ModelInfo, result: GameResult) -> None:
    """Replay the game on a worker, since the rules may not be compiled yet."""
    user = context.library.user_name() or _("You")
    names = (info.name, user) if result.side else (user, info.name)
    TaskSlot(context.tasks).submit(
        lambda _cancel: routes.Review(GameSession.from_record(result.saved).as_subject(names)),
        context.navigate,
    )
