"""Slow motion for Q-learning: one update, on the board and in figures."""

from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.learning.trace import QUpdate
from othello_arena.ui.boards.families import BOARDS
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame, ease_out
from othello_arena.ui.screens.studio import slow_parts as parts
from othello_arena.ui.screens.studio.live_charts import titled
from othello_arena.ui.screens.studio.slow_parts import signed


def draw_update(
    ui: Frame, room: Box, game: Game, update: QUpdate, heading: str, since: float
) -> None:
    share = ease_out(ui.progress(since, parts.SCENE_SECONDS))
    shown = update.before + (update.after - update.before) * share
    stage, room = room.cut_left(min(room.height - 72, room.width * 0.45), theme.GAP)
    legend, stage = titled(ui, stage, heading).cut_bottom(24, 8)
    view = parts.draw_board(ui, stage, game, update.position)
    labels = {move: signed(q, 2) for move, q in {**update.values, update.move: shown}.items()}
    parts.draw_labels(ui, view, labels, update.move, theme.ACCENT)
    words = _("Each move shows its Q: the reward that the agent expects.")
    ui.paragraph(words, legend, theme.SMALL, align=CENTRE)
    line, room = room.cut_bottom(148, theme.GAP)
    rule, transition = room.cut_bottom(216, theme.GAP)
    _draw_transition(ui, titled(ui, transition, _("1. What happened")), game, update)
    _draw_rule(ui, titled(ui, rule, _("2. What it learns from that: the Bellman target")), update)
    line = titled(ui, line, _("3. Its Q moves toward the target"))
    parts.draw_q_line(ui, line, update.before, shown, update.target)


def _draw_transition(ui: Frame, room: Box, game: Game, update: QUpdate) -> None:
    played = _(BOARDS[game.family].played_sentence).format(
        side=_(game.side_names[update.position.side]), move=game.move_name(update.move)
    )
    picture, room = room.cut_right(room.height + 28, theme.GAP)
    picture = picture.inset(0, -14).moved(0, -14)
    if update.next_position is None:
        parts.draw_reward(ui, picture, update.reward)
        sequel = {
            1: _("That was its last move, and it won: a reward of +1."),
            0: _("That was its last move, and the game was drawn: no reward."),
            -1: _("That was its last move, and it lost: a reward of −1."),
        }[update.reward]
    else:
        parts.draw_board(ui, picture, game, update.next_position)
        sequel = _(
            "No reward yet. At its next turn, shown here, its best move has a Q of {value}."
        ).format(value=signed(update.best_next))
    heading, room = room.cut_top(36, 4)
    ui.text(played, heading, theme.COUNT)
    if update.values[update.move] < max(update.values.values()):
        remark, room = room.cut_top(theme.BODY.leading)
        ui.text(_("It was exploring (epsilon-greedy)."), remark, colour=theme.ACCENT)
    ui.paragraph(sequel, room, colour=theme.TEXT)


def _draw_rule(ui: Frame, room: Box, update: QUpdate) -> None:
    first, second = room.rows(2, 8)
    terms = [
        (_("target"), signed(update.target)),
        (_("reward"), signed(update.reward, 0)),
        (_("discount"), f"{update.gamma:.3g}"),
        (_("best next Q"), signed(update.best_next)),
    ]
    parts.draw_equation(ui, first, "=+×", terms, theme.SERIES[0])
    terms = [
        (_("Q after"), signed(update.after)),
        (_("Q before"), signed(update.before)),
        (_("learning rate"), f"{update.alpha:.2g}"),
        (_("gap (TD error)"), signed(update.target - update.before)),
    ]
    parts.draw_equation(ui, second, "=+×", terms, theme.ACCENT)
