"""The user's game: undo, hints, scores and the coach, saving, and storing the result."""

import math
from collections.abc import Callable
from functools import cache, partial

from othello_arena.analysis.analyser import analyser_for
from othello_arena.app.advice import Advice
from othello_arena.app.aids import Aids
from othello_arena.app.coach import Coach
from othello_arena.app.game import AnimationSeconds, GameController
from othello_arena.app.ladder import stars_from
from othello_arena.app.library import Library, OpponentIndex
from othello_arena.app.pondering import Pondering
from othello_arena.app.preferences import PreferenceStore
from othello_arena.app.reactions import Reactions, Remark
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.arena.roster import Opponent
from othello_arena.coach.explain import explain_hint
from othello_arena.coach.opening_names import Opening, last_opening, openings
from othello_arena.games.game import Move, Outcome, Side
from othello_arena.play.results import was_contested
from othello_arena.play.session import GameSession
from othello_arena.play.standings import Stars
from othello_arena.play.subject import Subject, line_text
from othello_arena.play.user_rating import UserRating
from othello_arena.players.cast import ROBOT
from othello_arena.players.engine import hint_player
from othello_arena.players.player import Player
from othello_arena.players.registry import HUMAN, create_seated_player, find_player, read_spec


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
        self._seated_rating: float | None = None
        """That of the user's own opponent when it was loaded. Its training may go on meanwhile."""
        player_for = cache(self._load_player)
        self._pondering = Pondering(tasks, player_for)
        super().__init__(tasks, session, self._pondering.player_for, animation_seconds, self._save)
        self._analyser = cache(partial(analyser_for, self.game))
        self.aids = Aids(tasks, self, player_for, self._analyser, preferences, toast)
        self.coach = Coach(tasks, self, self._analyser)
        self.watching = HUMAN not in session.seats
        self._hint: Advice | None = None
        self.hinting = TaskSlot(tasks)
        self.result: Outcome | None = None
        """The outcome, once the last move's animation has ended."""
        self.first_defeat_by: Opponent | None = None
        """The user's own opponent, if `result` is its first win against them."""
        self.rating_before: UserRating | None = None
        self.stars_before = Stars()
        """Those won from this opponent before the result."""
        self._opponent_side = Side(session.is_human(Side.FIRST))
        self._reactions = Reactions(self, self._opponent_side)
        self.remark: Remark | None = None
        """What the user's opponent is saying."""
        self._library, self._preferences = library, preferences
        self._hint_player = cache(partial(hint_player, self.game))
        self.result_counts = False
        """Whether the ending on the board is the game's first, which is the one that is stored."""
        self._result_is_rated = False

    def close(self) -> None:
        super().close()
        self.hinting.cancel()
        self.aids.close()
        self.coach.close()
        self._pondering.follow(None)
        self._analyser.cache_clear()  # its tables are large
        if self.ready and self.outcome is None:
            self._library.unfinished.keep(self.session)  # its clocks have run since the last move

    def update(self, now: float) -> float:
        assisted = self.session.assisted
        self.coach.update(on=self._coached)
        due = min(super().update(now), self.aids.update(now))
        due = min(due, self.advice.update(now) if self.advice else math.inf)
        # What the user waits for comes first.
        searching = self.hinting.busy or self.aids.busy or self.coach.studying.busy
        self._pondering.follow(self.session.position if self.choices and not searching else None)
        if self.session.assisted != assisted:
            self._save()
        result = self.outcome if self.settled else None
        if result != self.result:
            self.result = result
            self.first_defeat_by = self._note_first_defeat(result) if result else None
        return min(due, self._react(now))

    def play(self, move: Move, now: float) -> None:
        if not self.interrupted:
            super().play(move, now)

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
    def opening(self) -> Opening | None:
        """The last named opening that the game has passed through."""
        positions = (node.position for node in self.session.node.path)
        return last_opening(self.game, positions) if self.ready else None

    @property
    def hint(self) -> Move | None:
        return self._hint.best if self._hint else None

    @property
    def advice(self) -> Advice | None:
        """The hint, or the coach's objection once the move has been shown."""
        return (self.coach.objection if self.settled else None) or self._hint

    @property
    def can_hint(self) -> bool:
        return bool(self.choices) and not (self._hint or self.hinting.busy or self.interrupted)

    def ask_for_hint(self) -> None:
        def show(move: Move) -> None:
            hint = self._hint = Advice(self.session.node, move)
            self.hinting.submit(
                lambda cancel: explain_hint(self._analyser(), hint.node.position, move, cancel)[0],
                partial(setattr, hint, "reason"),
            )
            self.session.note_help("hint")
            self._save()

        self._search(self.hinting, self._hint_player, show)

    def subject_to_review(self, names: tuple[str, str]) -> Subject:
        """Return the game so far. Reviewing it before its end counts as help."""
        self.session.note_help("review")
        return self.session.as_subject(names)

    @property
    def new_rating(self) -> UserRating | None:
        """The user's rating, once a rated result has been stored and has changed it."""
        rating = self._user_rating()
        return rating if self._result_is_rated and rating != self.rating_before else None

    @property
    def index_with_result(self) -> OpponentIndex | None:
        """The index, once the ending on the board is among the user's results."""
        index = self._library.opponent_index(self.game) if self.result_counts else None
        stored = index and any(one.saved.id == self.session.id for one in reversed(index.results))
        return index if stored else None

    @property
    def person_won(self) -> bool:
        winner = self.result.winner if self.result else None
        return winner is not None and self.session.is_human(winner)

    def _load_player(self, side: Side) -> Player:
        spec = self.session.seats[side]
        player = create_seated_player(spec, self.game)
        entry = find_player(read_spec(spec)[0], self.game)
        if entry.model and entry.is_own_model and entry.spec == spec:
            self._seated_rating = entry.model.rating
        return player

    def _step(self, step: Callable[[], None]) -> None:
        self.paused = self.watching  # two AIs wait while the user steps through their game
        step()
        self._after_change()

    @property
    def _coached(self) -> bool:
        return self._preferences.current.coach and not self.watching

    def _prepare(self) -> None:
        super()._prepare()
        openings(self.game)

    def _play(self, move: Move) -> None:
        judged = self._coached and self.choices
        if judged:
            self.session.note_help("coach")  # its silence is advice too
        super()._play(move)
        if judged:
            self.coach.judge(self.session.node)

    def _begin_turn(self) -> None:
        self.hinting.cancel()
        self._pondering.follow(None)
        self._hint = None
        super()._begin_turn()

    def _save(self) -> None:
        """Keep the game. Its first ending is its result, and any other line a variation."""
        session = self.session
        self.result_counts = bool(self.outcome) and not session.has_result
        self._result_is_rated = self.result_counts and session.rated
        if self.result_counts:
            session.has_result, self.rating_before = True, self._user_rating()
            index, opponent = (
                self._library.opponent_index(self.game),
                session.seats[self._opponent_side],
            )
            self.stars_before = stars_from(index, opponent) if index else Stars()
            self._library.add_result(session, self._seated_rating)
        leaves = session.root.leaves()
        if self.outcome and (leaves != [session.node] or not self.result_counts):
            blank = session.as_subject(("", "")).blank_analysis()
            self._library.analyses.change_lines(blank, (), list(map(line_text, leaves)))
        self._library.unfinished.keep(session)
        if not self.watching and session.begun:
            self._preferences.change(last_played=self.game.id)

    def _react(self, now: float) -> float:
        seats = self.session.seats
        opponent = self._library.opponent(self.game, seats[self._opponent_side])
        speaks = seats.count(HUMAN) == 1 and opponent.origin != "outside"
        if not (speaks and self._preferences.current.reactions):
            self.remark = None
            return math.inf
        due = self._reactions.update(now, opponent.character or ROBOT)
        self.remark = self._reactions.remark
        return due

    def _user_rating(self) -> UserRating | None:
        index = self._library.opponent_index(self.game)
        return index.user_rating if index else None

    def _note_first_defeat(self, outcome: Outcome) -> Opponent | None:
        if outcome.winner is None or self.watching or not self.result_counts:
            return None
        if not was_contested(self.session.record()):
            return None
        winner = self._library.opponent(self.game, self.session.seats[outcome.winner])
        if winner.origin != "user" or (model := winner.model) is None:
            return None
        key = f"{model.game} {model.method} {model.seed}"  # renaming and more training keep it
        if key in (known := self._preferences.current.beaten_by):
            return None
        self._preferences.change(beaten_by=(*known, key))
        return winner
