"""A trained opponent's ages as buttons, each of which starts a game."""

from functools import partial

from othello_arena.app.library import OpponentIndex
from othello_arena.arena.match import Tally
from othello_arena.arena.roster import spec_at
from othello_arena.games.game import GAMES
from othello_arena.i18n import _, ngettext
from othello_arena.storage.model_file import ModelInfo, SnapshotInfo
from othello_arena.storage.model_store import model_spec
from othello_arena.ui import wording
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.chart import number
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.new_game import play_against
from othello_arena.ui.screens.studio import growth
from othello_arena.ui.screens.studio.age_axis import count_of_games

AGE_HEIGHT = 84


def draw_age(
    ui: Frame,
    box: Box,
    context: AppContext,
    index: OpponentIndex,
    info: ModelInfo,
    age: SnapshotInfo | None,
) -> None:
    """The age None is the kept model. The words take the lowest AGE_HEIGHT of the box."""
    spec = spec_at(model_spec(info.id), age) if age else model_spec(info.id)
    play = partial(play_against, context, GAMES[info.game], spec)
    widgets.button(ui, f"age {spec}", box, "", play)
    ui.explain(box, index.everyone[spec].title, f"age {spec}")
    name, rating, standing = box.cut_bottom(min(AGE_HEIGHT, box.height))[0].inset(2, 6).rows(3)
    label = _label(age) if age else _("Kept") if info.kept_earlier else _("Now")
    if age and age.games and ui.width_of(label, theme.LABEL) > name.width:
        short = f"{age.games / 1000:.1f}k" if age.games < 10_000 else number(age.games)
        label = ngettext("{count} game", "{count} games", age.games).format(count=short)
    ui.text(label, name, theme.LABEL, align=CENTRE)
    ui.text(wording.rating((age or info).rating), rating, theme.STRONG, theme.ACCENT, CENTRE)
    _draw_standing(ui, standing, index.standings.get(spec))


def _label(age: SnapshotInfo) -> str:
    if age.games is None:
        return growth.age(age.seconds)
    return count_of_games(age.games) if age.games else _("Newborn")


def _draw_standing(ui: Frame, box: Box, results: Tally | None) -> None:
    """Draw the user's wins and losses against one snapshot."""
    if results is None:
        ui.icon("play", box.centre, theme.MUTED, 14)
        return
    ahead = results.wins - results.losses
    colour = theme.GOOD if ahead > 0 else theme.BAD if ahead else theme.MUTED
    ui.text(_("You {wins}–{losses}").format(**results._asdict()), box, theme.SMALL, colour, CENTRE)
