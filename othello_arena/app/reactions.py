"""What an opponent says during a game.

It remarks only on what has just happened on the board, and never sees a score or a search, so
nothing that it says is help.
"""

import math
from collections import Counter
from typing import Literal, NamedTuple

from othello_arena.app.game import GameController
from othello_arena.games.game import Position, Side
from othello_arena.games.rules import PASS
from othello_arena.games.tree import GameNode
from othello_arena.i18n import N_, _
from othello_arena.players.cast import Character

type Event = Literal["corner", "block", "sweep", "pass"]
type Feeling = Literal["pleased", "startled", "beaten"]

REMARK_SECONDS = 4.0
MAX_REPEATS = 2  # of one remark in a game
WORDS: dict[Event, tuple[str, str]] = {
    "corner": (N_("A corner for me."), N_("You took a corner!")),
    "block": (N_("I blocked your line."), N_("You blocked my line!")),
    "sweep": (N_("I flipped {count} at once."), N_("You flipped {count} at once!")),
    "pass": (N_("It is my turn again."), N_("I had nowhere to go.")),
}
"""For when it was the speaker's doing, and for when it was the person's."""


class Remark(NamedTuple):
    words: str
    feeling: Feeling


def blocks_a_line(node: GameNode) -> bool:
    """Whether the move took a cell on which the other side would have completed a line."""
    if node.parent is None or node.move in (None, PASS):
        return False
    me, opp, side = node.parent.position
    return bool(node.game.winning_cells(Position(me, opp | 1 << node.move, side)))


def flips(node: GameNode) -> int:
    return (node.parent.position.opp & node.position.opp).bit_count() if node.parent else 0


def event_at(node: GameNode) -> Event | None:
    if node.move == PASS:
        return "pass"
    if node.move in node.game.handicap_cells:
        return "corner"
    if blocks_a_line(node):
        return "block"
    return "sweep" if flips(node) >= node.game.columns - 1 else None


class Reactions:
    """The remarks of the opponent on `side`. One lasts a few seconds, or till the person moves."""

    def __init__(self, controller: GameController, side: Side) -> None:
        self.remark: Remark | None = None
        self._controller, self._side = controller, side
        self._seen: GameNode | None = None
        self._ends_at = -math.inf
        self._said = Counter[tuple[Event, bool]]()

    def update(self, now: float, speaker: Character) -> float:
        """Advance to `now`, and return when the next update is due."""
        controller, node = self._controller, self._controller.session.node
        if not controller.ready:
            return math.inf
        if controller.outcome and controller.settled:
            self.remark, self._ends_at = self._parting(speaker), -math.inf
            return math.inf
        if node is not self._seen:
            if node.position.side == self._side:
                self._ends_at = -math.inf
            if controller.settled and (remark := self._notice(node, speaker)):
                self.remark, self._ends_at = remark, now + REMARK_SECONDS
        if now >= self._ends_at:
            self.remark = None
        return self._ends_at if self.remark else math.inf

    def _notice(self, node: GameNode, speaker: Character) -> Remark | None:
        seen, self._seen = self._seen, node
        if seen is None:
            return Remark(_(speaker.greeting), "pleased")
        event = event_at(node) if node.ply > seen.ply else None
        if event is None:
            return None
        moved = node.position.side != self._side
        pleased = moved != (event == "pass")
        self._said[event, pleased] += 1
        if self._said[event, pleased] > MAX_REPEATS:
            return None
        words = _("{exclamation} {news}").format(
            exclamation=_(speaker.cheer if pleased else speaker.groan),
            news=_(WORDS[event][not pleased]).format(count=flips(node)),
        )
        return Remark(words, "pleased" if pleased else "startled")

    def _parting(self, speaker: Character) -> Remark:
        outcome = self._controller.outcome
        if outcome is None or outcome.winner is None:
            return Remark(_("Dead even! One more?"), "startled")
        if outcome.winner == self._side:
            return Remark(_(speaker.on_winning), "pleased")
        return Remark(_(speaker.on_losing), "beaten")
