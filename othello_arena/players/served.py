"""Any Othello player as the engine behind `serve`."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial

import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.game import OTHELLO_GAMES, Game, Move, Position, boards_of
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer
from othello_arena.players.book_player import BookPlayer
from othello_arena.players.player import Player, Scorer, choose_move
from othello_arena.players.registry import create_player, find_player, read_spec
from othello_arena.players.streaming_search import StreamingSearch
from othello_arena.protocols.backend import Limits, SearchReport, Variation
from othello_arena.settings import fields

STRENGTH = {"level", "depth", "seconds", "clock", "playouts"}
"""A spec that has one of these settings keeps its strength, whatever the other program asks."""
SCORING_IN_DISCS = ("engine", "patterns", "nnue")
MAX_FULL_WIDTH_DEPTH = 10
"""A full-width search any deeper would lose to a selective one of the same time."""
ONE_SECOND_DEPTH = 20
MIN_SECONDS, MAX_SECONDS = 2.0**-9, 2.0**6
"""The time for a move."""
VARIATION_PLIES = 8


class ServedPlayer:
    """An `EngineBackend`. It creates the player again when the board or the limits change."""

    def __init__(self, spec: str, rng: np.random.Generator) -> None:
        self.name, self._rng = spec, rng
        self._base_name, self._given = read_spec(spec)
        # Two of each, since NBoard asks one engine for moves and for hints at different depths.
        self._create = lru_cache(maxsize=2)(partial(create_player, spec))
        self._create_twin = lru_cache(maxsize=2)(partial(create_player, spec))
        others = [f"{key}={value}" for key, value in self._given.items() if key not in STRENGTH]
        default_strength = f"{self._base_name}:{','.join(others)}"
        self._create_default = lru_cache(maxsize=1)(partial(create_player, default_strength))
        self._adjustable: dict[Game, set[str]] = {}
        """The settings that the other program may change."""
        self._scores_in_discs: dict[Game, bool] = {}
        self._shares_clock: dict[Game, bool] = {}
        """Whether it takes the other program's clock itself, rather than seconds for one move."""

    def prepare(self, game: Game) -> None:
        if game.id not in OTHELLO_GAMES:
            raise UserError(_("NBoard and GTP carry only Othello."))
        if game not in self._adjustable:
            search = _searcher(self._create(game))
            entry = find_player(self._base_name, game)
            unset = {field.name for field in fields(entry.settings)} - set(self._given)
            self._adjustable[game] = unset if STRENGTH.isdisjoint(self._given) else set()
            kind = entry.model.method if entry.model else entry.name
            self._scores_in_discs[game] = kind in SCORING_IN_DISCS
            enhanced = search is not None and search.limits.enhanced
            self._shares_clock[game] = enhanced and "clock" in self._adjustable[game]

    def choose(self, game: Game, position: Position, limits: Limits, cancel: Cancel) -> Move:
        if limits.clock and self._shares_clock[game] and len(game.legal_moves(position)) > 1:
            *_earlier, last = self.think(game, position, limits, cancel)
            return last.variations[0].moves[0]
        return choose_move(game, self._player(game, limits), position, self._rng, cancel)

    def think(
        self, game: Game, position: Position, limits: Limits, cancel: Cancel
    ) -> Iterator[SearchReport]:
        if limits.depth:
            seconds = MAX_SECONDS if limits.seconds is None else limits.seconds
            limits = limits._replace(seconds=_clamped(seconds))
        player = self._player(game, limits)
        if isinstance(player, BookPlayer) and (entry := player.book.probe(position)):
            yield SearchReport([Variation((int(self._rng.choice(entry.moves)),), entry.score)])
            return
        if search := self._search(game, limits, cancel, analysing=False):
            yield from search.think(position, self._rng)
            return
        move, score = self.choose(game, position, limits, cancel), math.nan
        # At its default strength, which is quick: a second full search would double the time.
        if isinstance(scorer := self._create_default(game), Scorer):
            score = float(scorer.score_moves(boards_of(position), cancel)[0, move])
        yield SearchReport([Variation((move,), score)])

    def rank(
        self, game: Game, position: Position, count: int, limits: Limits, cancel: Cancel
    ) -> Iterator[SearchReport]:
        if search := self._search(game, limits, cancel, analysing=True):
            yield from search.rank(position, count, VARIATION_PLIES)
        elif isinstance(player := self._player(game, limits), Scorer):
            (scores,) = player.score_moves(boards_of(position), cancel)
            best = sorted(game.legal_moves(position), key=lambda move: -scores[move])[:count]
            yield SearchReport([Variation((move,), float(scores[move])) for move in best])
        else:
            yield from self.think(game, position, limits, cancel)

    def evaluate(
        self, game: Game, position: Position, limits: Limits, cancel: Cancel
    ) -> SearchReport:
        if not self._scores_in_discs[game]:
            self._engine.prepare(game)
            return self._engine.evaluate(game, position, limits, cancel)
        search = self._search(game, limits, cancel, analysing=True)
        assert search
        *_shallower, deepest = search.rank(position, count=1, plies=1)
        return deepest

    @cached_property
    def _engine(self) -> ServedPlayer:
        return ServedPlayer("engine", self._rng)

    def _player(self, game: Game, limits: Limits) -> Player:
        return self._create(game, **self._changes(game, limits))

    def _changes(self, game: Game, limits: Limits) -> dict[str, float]:
        wanted = _settings_for(limits)
        if limits.clock and self._shares_clock[game]:
            wanted.pop("seconds", None)  # so one player and its table serve the whole game
        return {key: value for key, value in wanted.items() if key in self._adjustable[game]}

    def _search(
        self, game: Game, limits: Limits, cancel: Cancel, *, analysing: bool
    ) -> StreamingSearch | None:
        """Set up a search within the limits, if the player is one that uses alpha-beta."""
        changes, adjustable = self._changes(game, limits), self._adjustable[game]
        if not (player := _searcher(self._create(game, **changes))):
            return None
        twin = _searcher(self._create_twin(game, **changes)) if analysing else player
        assert twin
        search = StreamingSearch(game, player, twin, cancel)
        if "depth" in changes:
            search.limits = search.limits._replace(seconds=limits.seconds)
        elif limits.depth and search.selective and "depth" in adjustable:
            # Only a player with a time limit searches selectively, but the depth is what was asked.
            exact = _exact_empties(limits.depth) if "exact" in adjustable else search.limits.exact
            search.limits = search.limits._replace(
                depth=limits.depth, exact=exact, seconds=limits.seconds
            )
        if limits.clock and self._shares_clock[game]:
            search.clock, search.limits = limits.clock, search.limits._replace(seconds=None)
        return search


def _searcher(player: Player) -> AlphaBetaPlayer | None:
    """Return the player's alpha-beta search, which may be behind a book."""
    search = player.search if isinstance(player, BookPlayer) else player
    return search if isinstance(search, AlphaBetaPlayer) else None


def _settings_for(limits: Limits) -> dict[str, float]:
    depth, seconds, _clock = limits
    if depth and depth <= MAX_FULL_WIDTH_DEPTH:
        return {"depth": depth, "exact": _exact_empties(depth)}
    if depth:
        as_long = 2 ** ((depth - ONE_SECOND_DEPTH) / 2)
        seconds = as_long if seconds is None else min(seconds, as_long)
    if seconds is None:
        return {}
    # Rounded down to a power of two, so that one player and its table serve for many moves.
    return {"seconds": 2.0 ** math.floor(math.log2(_clamped(seconds)))}


def _exact_empties(depth: int) -> int:
    """The number of empty cells from which a search of this depth solves the game instead."""
    full_width = min(depth, MAX_FULL_WIDTH_DEPTH)
    return 2 * full_width + (depth - full_width) // 2


def _clamped(seconds: float) -> float:
    return min(max(seconds, MIN_SECONDS), MAX_SECONDS)
