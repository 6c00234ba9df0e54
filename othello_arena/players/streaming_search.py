"""Iterative deepening driven from Python, so that each iteration's result can be reported.

Every iteration starts the kernel's own deepening again. The transposition table answers the
depths that were already searched, so the repetition costs little.
"""

import time
from collections.abc import Iterator

import numpy as np

from othello_arena.evaluation.evaluator import POINT
from othello_arena.games.game import Game, Move, Position, boards_of
from othello_arena.games.rules import PASS
from othello_arena.jit.cancel import Cancel
from othello_arena.players.alphabeta_player import AlphaBetaPlayer
from othello_arena.players.player import no_scores
from othello_arena.protocols.backend import SearchReport, Variation
from othello_arena.protocols.clock import Clock
from othello_arena.search.alphabeta.iterative_deepening import TO_THE_END, RootParams, RootResult
from othello_arena.search.alphabeta.parallel import score_each_move, search_parallel
from othello_arena.search.alphabeta.probcut import ENDGAME_DEPTH_DISCOUNT
from othello_arena.search.alphabeta.score import strip_win_bonus

PARALLEL_MIN_DEPTH = 10
"""A shallower search is over before a second thread has started."""


class StreamingSearch:
    """One request's search in Othello, with an alpha-beta player's limits and tables.

    `limits` and `clock` may be set before it starts. A `twin` of the player lends its tables to the
    iterations that stop short of the end. The search prefers a proved win by two discs to a
    likely one by twenty, so an analysis that goes back through a game must keep proofs apart.
    """

    def __init__(
        self, game: Game, player: AlphaBetaPlayer, twin: AlphaBetaPlayer, cancel: Cancel
    ) -> None:
        self.limits, self.selective = player.limits, player.selective
        self._proof_tables, self._estimate_tables = player.tables, twin.tables
        # As in a match, a player without a time limit uses one thread, and so is reproducible.
        self._timed = self.limits.usual_seconds is not None
        self._threads = self.limits.cores if self._timed else 1
        self._game, self._player, self._cancel, self._nodes = game, player, cancel, 0
        self.clock: Clock | None = None
        self._best_changed = False

    def think(self, position: Position, rng: np.random.Generator) -> Iterator[SearchReport]:
        """Choose a move as the player does, with its noise. An unfinished iteration counts too."""
        params, reached, best = self.limits.root_params(rng), 0, None
        self._proof_tables.age()
        with self._player.running_clock(position) as own_clock:
            for depth, stop in self._iterations(position, self.clock or own_clock):
                iteration = params._replace(depth=depth, exact=0, timed=self._timed)
                result = self._search(position, iteration, stop)
                self._best_changed, best = best not in (None, result.move), result.move
                if result.depth > reached:
                    reached, exact = result.depth, depth == TO_THE_END and not stop.cancelled
                    yield self._report(position, [_variation(result)], reached, exact)

    def rank(self, position: Position, count: int, plies: int) -> Iterator[SearchReport]:
        """Report the best `count` moves, each with up to `plies` of its principal variation."""
        for depth, stop in self._iterations(position, None):
            if count == 1:
                best = [self._best(position, depth, stop)]
            else:
                best = self._each_move(position, depth, stop)[:count]
            if not stop.cancelled:
                best = [self._extended(position, found, depth, plies, stop) for found in best]
                yield self._report(position, best, depth, depth == TO_THE_END)

    def _iterations(self, position: Position, clock: Clock | None) -> Iterator[tuple[int, Cancel]]:
        """Yield each depth with the flag that stops it. The first ignores the time limit."""
        first, *deeper = self._depths(self._game.empty_count(position))
        began = time.perf_counter()
        cap = self.limits.seconds if clock else self.limits.usual_seconds
        limit = self._player.move_time(position, clock, cap) if clock or cap else None
        with self._cancel.within(limit.hard if limit else None) as deadline:
            yield first, self._cancel
            for depth in deeper:
                soft = limit and (limit.extended if self._best_changed else limit.soft)
                if deadline.cancelled or (soft and time.perf_counter() - began > soft):
                    return
                yield depth, deadline

    def _depths(self, empties: int) -> list[int]:
        if empties > max(self.limits.depth, self.limits.exact):
            return list(range(1, self.limits.depth + 1))
        # Beyond this, an estimate would take longer than the proof.
        useful = empties - ENDGAME_DEPTH_DISCOUNT - 1 if self.selective else empties // 2
        return [*range(1, min(self.limits.depth, max(useful, 1), empties - 1) + 1), TO_THE_END]

    def _each_move(self, position: Position, depth: int, stop: Cancel) -> list[Variation]:
        moves = self._game.legal_moves(position)
        if depth == 1:
            (context,), boards = self._estimate_tables.contexts(stop, False), boards_of(position)
            score_each_move(context, boards, 1, 0, scores := no_scores(boards))
            self._nodes += int(context.nodes[0])
            variations = [Variation((move,), float(scores[0, move])) for move in moves]
        else:
            variations = [self._after(position, move, depth - 1, stop) for move in moves]
        return sorted(variations, key=lambda variation: -variation.score)

    def _best(self, position: Position, depth: int, stop: Cancel) -> Variation:
        if outcome := self._game.outcome(position):
            return Variation((), -outcome.score if position.side else outcome.score)
        if self._game.legal_moves(position) == [PASS]:
            return self._after(position, PASS, depth, stop)
        return _variation(self._search(position, RootParams(depth), stop))

    def _after(self, position: Position, move: Move, depth: int, stop: Cancel) -> Variation:
        reply = self._best(self._game.play(position, move), depth, stop)
        return Variation((move, *reply.moves), -reply.score)

    def _extended(
        self, position: Position, variation: Variation, depth: int, plies: int, stop: Cancel
    ) -> Variation:
        """Continue a variation with searches of the remaining depth, which the table speeds up."""
        line: list[Move] = []
        moves = variation.moves
        while moves:
            for move in moves:
                position, depth = self._game.play(position, move), depth - (move != PASS)
                line.append(move)
            if depth < 1 or len(line) >= plies:
                break
            moves = self._best(position, depth, stop).moves
            if stop.cancelled:
                break
        return variation._replace(moves=tuple(line))

    def _search(self, position: Position, params: RootParams, stop: Cancel) -> RootResult:
        empties = self._game.empty_count(position)
        tables = self._proof_tables if params.depth >= empties else self._estimate_tables
        threads = self._threads if min(params.depth, empties) >= PARALLEL_MIN_DEPTH else 1
        with stop.within(None) as finished:
            contexts = tables.contexts(finished, self.selective, threads)
            result = search_parallel(contexts, boards_of(position), params, finished)
        self._cancel.check()
        self._nodes += result.nodes
        return result.best

    def _report(
        self, position: Position, variations: list[Variation], depth: int, exact: bool
    ) -> SearchReport:
        depth = min(depth, self._game.empty_count(position))
        return SearchReport(variations, depth, exact, self._nodes)


def _variation(result: RootResult) -> Variation:
    return Variation((result.move,), strip_win_bonus(result.score) / POINT)
