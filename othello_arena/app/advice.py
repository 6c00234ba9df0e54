"""A hint or a coach's warning on show: its reason, and its lines to watch."""

import math

from othello_arena.analysis.score import Score
from othello_arena.app.playback import Playback
from othello_arena.coach.reason import Reason
from othello_arena.games.game import Move
from othello_arena.games.tree import GameNode


class Advice:
    """About the choice of a move at `node`. Watching a line never changes the game."""

    def __init__(self, node: GameNode, best: Move, reason: Reason | None = None) -> None:
        self.node, self.best = node, best
        self.reason = reason
        """A hint's comes a moment after its move."""
        self.playback: Playback | None = None
        self.animated_from: float | None = None
        """When the line's latest move began to show."""
        self._shown: GameNode | None = None

    @property
    def lines(self) -> dict[Move, tuple[Move, ...]]:
        """By first move. The one that shows the reason comes first."""
        lines = (self.reason.line, self.reason.other_line) if self.reason else ()
        return {line[0]: line for line in lines if line}

    def watch(self, first: Move) -> None:
        """Play out the line that starts with this move, or leave it if it is on show."""
        on_show = self.playback and self.playback.line[0] == first
        self.playback = None if on_show else Playback(self.node, self.lines[first])

    def watch_next(self) -> None:
        """Go to each line in turn, and then back to the game."""
        firsts = list(self.lines)
        later = firsts[firsts.index(self.playback.line[0]) + 1 :] if self.playback else firsts
        self.playback = Playback(self.node, self.lines[later[0]]) if later else None

    def leave_line(self) -> None:
        self.playback = None

    def update(self, now: float) -> float:
        """Advance the line, and return when the next update is due."""
        if self.playback is None:
            return math.inf
        due = self.playback.update(now)
        if self.playback.node is not self._shown:
            self._shown, self.animated_from = self.playback.node, now
        return due


class Objection(Advice):
    """The coach's advice about a move that has just been played."""

    def __init__(self, node: GameNode, reason: Reason, best: Score, played: Score) -> None:
        super().__init__(node, reason.best, reason)
        self.best_score, self.played_score = best, played
