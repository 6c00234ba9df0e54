"""A line of moves that plays itself out, apart from any game."""

import math
from collections.abc import Sequence

from othello_arena.games.game import Move
from othello_arena.games.tree import GameNode

FIRST_SECONDS = 0.35
MOVE_SECONDS = 0.9


class Playback:
    """Its nodes are a tree of their own, so the one that it starts from gains no variation."""

    def __init__(self, start: GameNode, line: Sequence[Move]) -> None:
        root = GameNode(start.game, start.path[0].position)
        self.nodes = root.play_line([*start.moves, *line]).path[start.ply :]
        self.line = tuple(line)
        self.played = 0
        """How many moves of the line are on show."""
        self.running = bool(line)
        self._due: float | None = None

    @property
    def node(self) -> GameNode:
        return self.nodes[self.played]

    def update(self, now: float) -> float:
        """Play the next move if it is due, and return when the one after it is."""
        if self._due is None:
            self._due = now + FIRST_SECONDS
        elif self.running and now >= self._due:
            self.played, self._due = self.played + 1, now + MOVE_SECONDS
            self.running = self.played < len(self.line)
        return self._due if self.running else math.inf

    def step(self, plies: int) -> None:
        """Stop playing, and go forward or back."""
        self.played, self.running = min(max(self.played + plies, 0), len(self.line)), False
