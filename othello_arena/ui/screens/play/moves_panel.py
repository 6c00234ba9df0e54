"""The panel of the moves so far, headed by the opening's name."""

from othello_arena.app.play import PlayController
from othello_arena.i18n import _
from othello_arena.ui.boards.guides import rules_summary
from othello_arena.ui.boards.move_list import MoveListView
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame

MIN_HEIGHT = 88


class MovesPanel:
    def __init__(self, controller: PlayController, view: BoardView) -> None:
        self._controller = controller
        self._list = MoveListView(view, controller.session.start.side)

    def draw(self, ui: Frame, panel: Box, button: widgets.Button | None) -> None:
        """Draw it, with the button in its heading, unless there is too little room."""
        node = self._controller.session.node
        if panel.height < MIN_HEIGHT:
            return
        ui.panel(panel)
        heading, room = panel.inset(20, 8).cut_top(36, 4)
        if moves := node.moves:
            self._list.draw(ui, room, moves, len(moves) - 1)
        else:
            for rule in rules_summary(node.game).split("\n\n"):  # as many as fit whole
                if ui.height_of(rule, room.width, theme.SMALL) > room.height:
                    break
                room = ui.paragraph(rule, room, theme.SMALL).cut_top(theme.SMALL.leading)[1]
        if button:
            key, label, action, icon = button
            box, heading = heading._replace(width=heading.width + 12).cut_right(
                widgets.button_width(ui, label)
            )
            widgets.button(ui, key, box, label, action, icon, "quiet")
        if opening := self._controller.opening:
            fits = ui.width_of(opening.name, theme.STRONG) <= heading.width
            ui.name(opening.name, heading, theme.STRONG if fits else theme.LABEL, theme.ACCENT)
            ui.explain(heading, _("The opening: {name}").format(name=opening.name))
        else:
            ui.text(_(node.game.title), heading, theme.LABEL, theme.MUTED)
