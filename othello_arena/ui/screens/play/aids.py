"""The evaluation bar and the scores on the board, which the user turns on and off."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from othello_arena.analysis.analyser import Score
from othello_arena.app.game import GameController
from othello_arena.app.preferences import Scores
from othello_arena.games.game import Side
from othello_arena.i18n import N_, _
from othello_arena.players.player import Player
from othello_arena.ui.boards.view import Label, Square
from othello_arena.ui.kit import widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.screens.play.advice import Advice

if TYPE_CHECKING:
    from othello_arena.ui.shell import Shell

READING_SECONDS = 1.6  # an AI waits this long while its own scores are on the board
EXPLANATIONS = {
    "evaluation": N_("A bar that shows who is ahead. The game is then not rated."),
    "scores": N_("Writes the engine's value on each of your moves. The game is then not rated."),
    "own scores": N_("Writes what your opponent thinks of each move. The game is then not rated."),
}


class Aids:
    def __init__(
        self, shell: Shell, table: GameController, player: Callable[[Side], Player]
    ) -> None:
        self._shell, self._table, self._player = shell, table, player
        self._advice = Advice(shell.tasks, table.game)
        self._machines = [side for side in Side if not table.session.is_human(side)]
        self._shown_since: float | None = None

    @property
    def labels(self) -> dict[Square, Label]:
        return self._advice.labels

    @property
    def value(self) -> Score | None:
        return self._advice.value

    def close(self) -> None:
        self._advice.close()

    def follow(self, ui: Frame) -> None:
        table, advice, chosen = self._table, self._advice, self._shell.preferences
        position = table.session.position if table.ready else None
        advice.want_value(position if chosen.evaluation else None)
        going = position if table.outcome is None and not table.must_pass else None
        machine_to_move = table.session.position.side in self._machines
        own_scores = chosen.scores == "opponent" and bool(self._machines)
        if own_scores:
            side = table.session.position.side if machine_to_move else self._machines[0]
            advice.want_labels(going, partial(self._player, side))
        else:
            wanted = chosen.scores == "engine" and (table.choices or len(self._machines) == 2)
            advice.want_labels(going if wanted else None)
        if going and (advice.labels or (chosen.evaluation and advice.value)):
            table.session.assisted = True
        if advice.has_no_scores:
            advice.has_no_scores = False
            self._shell.prefer(scores="none")
            self._shell.overlays.toast(_("This opponent does not give its moves scores."))
        held = machine_to_move and not self._has_been_read(ui)
        if table.held != held:
            table.held = held
            ui.redraw_at(ui.now)

    def draw_toggles(self, ui: Frame, row: Box) -> None:
        shell, chosen = self._shell, self._shell.preferences

        def scores(kind: Scores) -> tuple[bool, Callable[[], None]]:
            on = chosen.scores == kind
            return on, partial(shell.prefer, scores="none" if on else kind)

        bar = chosen.evaluation, partial(shell.prefer, evaluation=not chosen.evaluation)
        toggles: list[tuple[str, int, str, bool, Callable[[], None]]] = [
            ("evaluation", pygame.K_e, _("Evaluation"), *bar),
            ("scores", pygame.K_s, _("Scores"), *scores("engine")),
            ("own scores", pygame.K_o, _("Its scores"), *scores("opponent")),
        ]
        toggles = toggles if self._machines else toggles[:2]
        for (name, key, label, on, turn), box in zip(
            toggles, row.columns(len(toggles), 8), strict=True
        ):
            widgets.toggle(ui, name, box, label, on, turn)
            ui.explain(box, _(EXPLANATIONS[name]), name)
            ui.controls.shortcut(key, turn)

    def _has_been_read(self, ui: Frame) -> bool:
        if not (self._advice.labels and self._table.rested(ui)):
            self._shown_since = None
            return not (self._advice.labelling.busy or self._advice.labels)
        if self._shown_since is None:
            self._shown_since = ui.now
        return ui.reached(self._shown_since + READING_SECONDS)
