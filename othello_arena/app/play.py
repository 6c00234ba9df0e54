"""The user's game: undo, hints and scores, saving after every move, and storing the result."""

from collections.abc import Callable
from functools import cache, partial

from othello_arena.app.aids import Aids
from othello_arena.app.game import AnimationSeconds, GameController
from othello_arena.app.library import Library
from othello_arena.app.preferences import PreferenceStore
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.roster import Opponent
from othello_arena.games.game import Move, Outcome
from othello_arena.games.tree import GameNode
from othello_arena.play.session import GameSession
from othello_arena.play.user_rating import UserRating, next_opponent
from othello_arena.players.engine import hint_player
from othello_arena.players.registry import HUMAN, create_seated_player
from othello_arena.records.record import Record


class PlayController(GameController):
    """A game that the user plays, or watches with the same tools. `toast` shows a message."""

    def __init__(
        self,
        tasks: Tasks,
        library: Library,
        preferences: PreferenceStore,
        session: GameSession,
        animation_seconds: AnimationSeconds,
        toast: Callable[[str], object],
    ) -> None:
        player_for = cache(lambda side: create_seated_player(session.seats[side], session.game))
        super().__init__(tasks, session, player_for, animation_seconds, self._save)
        self.aids = Aids(tasks, self, player_for, preferences, toast)
        self.watching = HUMAN not in session.seats
        self.hint: Move | None = None
        self.hinting = TaskSlot(tasks)
        self.result: Outcome | None = None
        """The outcome, once the last move's animation has ended."""
        self.first_defeat_by: Opponent | None = None
        """The user's own opponent, if `result` is its first win against them."""
        self.rating_before: UserRating | None = None
        self._library, self._preferences = library, preferences
        self._hint_player = cache(partial(hint_player, self.game))
        self._stored: set[tuple[GameNode, Outcome]] = set()
        self._result_is_rated = False

    def close(self) -> None:
        super().close()
        self.hinting.cancel()
        self.aids.close()
        if self.ready and self._library.unfinished is self.session:
            self._library.keep(self.session)  # its clocks have run since the last move

    def update(self, now: float) -> float:
        due = min(super().update(now), self.aids.update(now))
        result = self.outcome if self.settled else None
        if result != self.result:
            self.result = result
            self.first_defeat_by = self._note_first_defeat(result) if result else None
        return due

    def undo(self) -> None:
        self._step(self.session.undo)

    def redo(self) -> None:
        self._step(self.session.redo)

    def resign(self) -> None:
        """Resign for the person to move, or for the one who is waiting for an AI."""
        mover = self.session.position.side
        self.session.resign(mover if self.session.is_human(mover) else mover.other)
        self._after_change()

    @property
    def can_hint(self) -> bool:
        return bool(self.choices) and self.hint is None and not self.hinting.busy

    def ask_for_hint(self) -> None:
        def show(move: Move) -> None:
            self.hint = move
            self.session.note_help()
            self._save()

        self._search(self.hinting, self._hint_player, show)

    def record_to_review(self, names: tuple[str, str]) -> Record:
        """Return the game so far. Reviewing it before its end counts as help."""
        self.session.note_help()
        return self.session.as_record(names)

    @property
    def new_rating(self) -> UserRating | None:
        """The user's rating, once a rated result has been stored and has changed it."""
        rating = self._user_rating()
        return rating if self._result_is_rated and rating != self.rating_before else None

    def suggested_opponent(self, own: UserRating) -> Opponent | None:
        """Return the best match for that rating, unless it is the opponent just played."""
        index = self._library.opponent_index(self.game)
        opponent = next_opponent(own.rating.value, index.opponents.values()) if index else None
        return opponent if opponent and opponent.spec not in self.session.seats else None

    def _step(self, step: Callable[[], None]) -> None:
        self.paused = self.watching  # two AIs wait while the user steps through their game
        step()
        self._after_change()

    def _begin_turn(self) -> None:
        self.hinting.cancel()
        self.hint = None
        super()._begin_turn()

    def _save(self) -> None:
        """Keep the game, and store its result. Undo and redo over one ending store it once."""
        if self.outcome and (ending := (self.session.node, self.outcome)) not in self._stored:
            self._stored.add(ending)
            self._result_is_rated, self.rating_before = self.session.rated, self._user_rating()
            self._library.add_result(self.session)
        self._library.keep(self.session)

    def _user_rating(self) -> UserRating | None:
        index = self._library.opponent_index(self.game)
        return index.user_rating if index else None

    def _note_first_defeat(self, outcome: Outcome) -> Opponent | None:
        if outcome.winner is None or not self._was_contested(outcome):
            return None
        winner = self._library.opponent(self.game, self.session.seats[outcome.winner])
        if winner.origin != "user" or (model := winner.model) is None:
            return None
        key = f"{model.game} {model.method} {model.seed}"  # renaming and more training keep it
        if key in (known := self._preferences.current.beaten_by):
            return None
        self._preferences.change(beaten_by=(*known, key))
        return winner

    def _was_contested(self, outcome: Outcome) -> bool:
        """Whether a person played it from the standard start, and did not resign early."""
        session = self.session
        played = session.node.ply - session.opening
        fought = not outcome.resigned or played > len(self.game.cells) // 2
        from_the_start = session.start == self.game.start and played > session.opening
        return not self.watching and fought and from_the_start
