"""Slow motion for AlphaZero: one search of self-play, a playout at a time."""

from collections.abc import Mapping

from othello_arena.games.game import Game, Move
from othello_arena.i18n import _
from othello_arena.learning.trace import Playout, SearchTrace
from othello_arena.ui.kit import theme
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.studio import slow_parts as parts
from othello_arena.ui.screens.studio.live_charts import titled
from othello_arena.ui.screens.studio.search_tree import TreePicture, path_to
from othello_arena.ui.screens.studio.slow_parts import signed

PLAYOUT_SECONDS = 0.7
"""The spark goes down to the leaf in the first half, and back up in the second."""
MAX_BARS = 12
MIN_SCALE = 0.4
"""The chance that a bar of full height stands for, unless one is greater."""


def draw_search(
    ui: Frame, room: Box, game: Game, trace: SearchTrace, scene: int, since: float
) -> None:
    finished, share = scene >= len(trace.playouts), ui.progress(since, PLAYOUT_SECONDS)
    playout = trace.playouts[min(scene, len(trace.playouts) - 1)]
    chosen = [(node.depth, node.move) for node in trace.nodes].index((1, trace.move))
    node = chosen if finished else playout.leaf
    boards, room = room.cut_left(room.height / 2 - 16, 12)
    root, leaf = boards.rows(2, 12)
    _draw_root(ui, root, game, trace, finished)
    title = _("The move that it plays") if finished else _("The position that it reached")
    reached = trace.nodes[node]
    parts.draw_board(
        ui, titled(ui, leaf, title), game, reached.position, reached.move if node else None
    )
    moves, panel = room.cut_bottom(168, 12)
    _draw_moves(ui, moves, game, trace, playout, finished)

    heading = _("Monte Carlo tree search: playout {number} of {total}").format(
        number=min(scene, len(trace.playouts) - 1), total=len(trace.playouts) - 1
    )
    caption, stage = titled(ui, panel, heading).cut_bottom(48, 8)
    side = _(game.side_names[trace.nodes[0].position.side])
    legend = [
        (_("Good for {side}").format(side=side), theme.GOOD),
        (_("Bad for {side}").format(side=side), theme.BAD),
    ]
    parts.draw_legend(ui, Box(stage.x, panel.y + theme.GAP, stage.width, 20), legend)
    travel = 0.0 if finished else 1 - abs(2 * share - 1)
    TreePicture(game, trace.nodes, stage.inset(8)).draw(
        ui, playout, path_to(trace.nodes, node), travel
    )
    words = _story(playout, finished).format(
        side=side,
        move=game.move_name(reached.move) if node else "",
        value=signed(playout.values[node], 2),
    )
    ui.paragraph(words, caption, theme.BODY, theme.TEXT, CENTRE)


def _story(playout: Playout, finished: bool) -> str:
    if finished:
        return _(
            "The search is over, and {side} plays {move}. Once the game ends, the network is "
            "trained to predict the search's policy."
        )
    if not playout.leaf:
        return _(
            "The network looks at the position once. It gives each move a chance (the policy), "
            "and {side}'s prospects a value of {value}."
        )
    if playout.proven[playout.leaf]:
        return _(
            "The playout ends at the move {move}, where the result is certain: {value} for "
            "{side}. That is backed up to every position above it."
        )
    return _(
        "The playout adds the move {move} to the tree. The network values it at {value} for "
        "{side}, and that is backed up to every position above it."
    )


def _percentages(policy: Mapping[Move, float]) -> dict[Move, str]:
    return {move: f"{chance:.0%}" for move, chance in policy.items()}


def _draw_root(ui: Frame, panel: Box, game: Game, trace: SearchTrace, finished: bool) -> None:
    title = _("The search's policy") if finished else _("The network's policy")
    view = parts.draw_board(ui, titled(ui, panel, title), game, trace.nodes[0].position)
    labels = _percentages(trace.policy if finished else trace.priors)
    parts.draw_labels(ui, view, labels, trace.move if finished else None, theme.ACCENT)


def _draw_moves(
    ui: Frame, panel: Box, game: Game, trace: SearchTrace, playout: Playout, finished: bool
) -> None:
    """Draw two bars for each move: what the network thought, and what the search has made of it."""
    room = titled(ui, panel, _("Before and after searching"))
    later = _("The search's policy") if finished else _("Share of playouts")
    legend = [(_("The network's policy"), theme.SERIES[0]), (later, theme.ACCENT)]
    parts.draw_legend(ui, Box(room.x, panel.y + theme.GAP, room.width, 20), legend)
    visits = {
        node.move: count / max(playout.visits[0] - 1, 1)
        for node, count in zip(trace.nodes, playout.visits, strict=True)
        if node.depth == 1
    }
    found = trace.policy if finished else visits
    likeliest = sorted(trace.priors, key=lambda move: -trace.policy[move])[:MAX_BARS]
    moves = sorted(likeliest, key=game.locate)
    top = max(*trace.priors.values(), *found.values(), MIN_SCALE)
    room = room.centred(min(room.width, 120 * len(moves)), room.height)
    for move, column in zip(moves, room.columns(len(moves), 8), strict=True):
        name, column = column.cut_bottom(20, 2)
        ui.text(game.move_name(move), name, theme.LABEL, align=CENTRE)
        pair = column.centred(min(column.width, 76), column.height).columns(2, 2)
        chances = trace.priors[move], found.get(move, 0.0)
        for (_label, colour), chance, box in zip(legend, chances, pair, strict=True):
            height = ui.glide(f"bar {move} {colour}", chance / top, 0.3) * (box.height - 20)
            bar, above = box.cut_bottom(max(height, 2))
            ui.fill(bar.inset(2, 0), colour, 0)
            figure = f"{100 * chance:.0f}"
            ui.text(figure, above.cut_bottom(20)[0].inset(-4, 0), theme.SMALL, colour, CENTRE)
