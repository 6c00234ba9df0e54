"""Slow motion for the DQN: a sampled transition, its Bellman target, and the gradient step."""

from othello_arena.app.slow_motion import DQN_SCENES
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.learning.trace import DqnUpdate, Minibatch
from othello_arena.ui.boards.families import BOARDS
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE, RIGHT
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio import slow_parts as parts
from othello_arena.ui.screens.studio.live_charts import titled
from othello_arena.ui.screens.studio.slow_parts import signed

SAMPLE, TARGET, UPDATE = range(DQN_SCENES)
MAX_TICKS = 256
UNKNOWN = "?"


def draw_dqn(ui: Frame, room: Box, game: Game, update: DqnUpdate, scene: int, since: float) -> None:
    reached = parts.scenes_reached(ui, DQN_SCENES, scene, since)
    values = {
        move: before + (update.after[move] - before) * reached[UPDATE]
        for move, before in update.before.items()
    }
    cards, room = room.cut_top(100, 12)
    parts.draw_scenes(ui, cards, _scenes(update.minibatch), scene)
    figures, room = room.cut_right(room.width * 0.46, 12)
    buffer, room = room.cut_top(96, 12)
    _draw_buffer(ui, buffer, update.minibatch, reached[SAMPLE])
    state, next_state = room.columns(2, 12)
    _draw_state(ui, state, game, update, values)
    _draw_next_state(ui, next_state, game, update, scene >= TARGET)
    target, step = figures.cut_top(140, 12)
    _draw_target(ui, titled(ui, target, _("Bellman target")), update, scene >= TARGET)
    heading = _("Gradient step {number:,}").format(number=update.minibatch.update)
    _draw_step(ui, titled(ui, step, heading), update, values[update.move], scene)


def _scenes(minibatch: Minibatch) -> list[tuple[str, str]]:
    sample = _("It draws {count} remembered moves at random. We follow one with a large error.")
    return [
        (_("Experience replay"), sample.format(count=len(minibatch.rows))),
        (
            _("Bellman target"),
            _("The target network, an older copy, says what the move should be worth."),
        ),
        (
            _("Update"),
            _("One gradient step shrinks the mean squared TD error of the whole sample."),
        ),
    ]


def _draw_buffer(ui: Frame, panel: Box, minibatch: Minibatch, share: float) -> None:
    title = _("Replay buffer: {count:,} transitions, oldest first").format(count=minibatch.stored)
    strip = titled(ui, panel, title)
    heading = Box(strip.x, panel.y + theme.GAP, strip.width, 20)
    parts.draw_legend(ui, heading, [(_("Sampled"), theme.ACCENT)])
    ui.fill(strip, theme.WELL, 6)
    track, rows = strip.inset(6), minibatch.rows[:MAX_TICKS]
    for row in rows[: round(len(rows) * share)]:
        x = track.x + track.width * (row + 0.5) / minibatch.stored
        ui.fill(Box(x - 1, track.y, 2, track.height), theme.ACCENT, 0)


def _draw_state(
    ui: Frame, panel: Box, game: Game, update: DqnUpdate, values: dict[int, float]
) -> None:
    caption, stage = titled(ui, panel, _("Now: the network's Q")).cut_bottom(64, 8)
    view = parts.draw_board(ui, stage, game, update.position)
    labels = {move: signed(value, 2) for move, value in values.items()}
    parts.draw_labels(ui, view, labels, update.move, theme.ACCENT)
    played = _(BOARDS[game.family].played_sentence).format(
        side=_(game.side_names[update.position.side]), move=game.move_name(update.move)
    )
    heading, caption = caption.cut_top(22)
    ui.text(played, heading, theme.STRONG, align=CENTRE)
    before = update.before[update.move]
    away = (values[update.move] - before) * (update.target - before) < 0
    words = (
        _("This time the rest of the sample pulled its Q the other way.")
        if away
        else _("All moves share the weights, so one update changes every Q.")
    )
    ui.paragraph(words, caption, theme.SMALL, theme.ACCENT if away else None, CENTRE)


def _draw_next_state(ui: Frame, panel: Box, game: Game, update: DqnUpdate, valued: bool) -> None:
    ended = update.next_position is None
    title = _("The episode ends") if ended else _("Next: the target network's Q")
    caption, stage = titled(ui, panel, title).cut_bottom(64, 8)
    heading, caption = caption.cut_top(22)
    reward = _("Reward {reward}").format(reward=signed(update.reward, 0))
    ui.text(reward, heading, theme.STRONG, align=CENTRE)
    if update.next_position is None:
        parts.draw_reward(ui, stage, update.reward)
        words = _("Nothing follows, so the target is the reward alone.")
    else:
        view = parts.draw_board(ui, stage, game, update.next_position)
        if valued:
            labels = {move: signed(value, 2) for move, value in update.next_values.items()}
            best = max(update.next_values, key=update.next_values.__getitem__)
            parts.draw_labels(ui, view, labels, best, theme.SERIES[0])
        words = (
            _("It is the agent's turn again, so its best Q is added.")
            if update.sign > 0
            else _("It is the opponent's turn, so their best Q is subtracted.")
        )
    ui.paragraph(words, caption, theme.SMALL, align=CENTRE)


def _draw_target(ui: Frame, room: Box, update: DqnUpdate, known: bool) -> None:
    age = _("Target network's age in updates: {age:,}").format(age=update.minibatch.target_age)
    ui.text(age, Box(room.x, room.y - 28, room.width, 20), theme.SMALL, theme.MUTED, RIGHT)
    best = max(update.next_values.values(), default=0.0)
    terms = [
        (_("target"), signed(update.target) if known else UNKNOWN),
        (_("reward"), signed(update.reward, 0)),
        (_("discount"), f"{update.minibatch.gamma:.3g}"),
        (_("best next Q"), signed(best) if known else UNKNOWN),
    ]
    parts.draw_equation(ui, room, "=−×" if update.sign < 0 else "=+×", terms, theme.SERIES[0])


def _draw_step(ui: Frame, room: Box, update: DqnUpdate, shown: float, scene: int) -> None:
    before, aimed, stepped = update.before[update.move], scene >= TARGET, scene >= UPDATE
    line, room = room.cut_bottom(room.height * 0.36, 12)
    error, change = room.rows(2, 8)
    terms = [
        (_("gap (TD error)"), signed(update.target - before) if aimed else UNKNOWN),
        (_("target"), signed(update.target) if aimed else UNKNOWN),
        (_("Q before"), signed(before)),
    ]
    parts.draw_equation(ui, error, "=−", terms, theme.SERIES[2])
    terms = [
        (_("Q after"), signed(shown) if stepped else UNKNOWN),
        (_("Q before"), signed(before)),
        (_("change"), signed(shown - before) if stepped else UNKNOWN),
    ]
    parts.draw_equation(ui, change, "=+", terms, theme.ACCENT)
    parts.draw_q_line(ui, line.moved(0, 8), before, shown, update.target if aimed else None)
