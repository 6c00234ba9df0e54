"""Measures `trained/ratings.json`: matches among the built-in opponents, with Random at zero.

    python -m scripts.rate_bundled [--play new|untimed|all] [GAME...]

A few games against the ladder put the opponents in order, and each then plays those just below it.
`scripts/rated_matches.json` keeps the results, and one fit to them gives the ratings.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import click
import msgspec
import numpy as np

from othello_arena.arena.ladder import Ladder
from othello_arena.arena.rated_match import play_rated
from othello_arena.arena.rating import Evidence, fit_ratings
from othello_arena.arena.roster import RATINGS_FILE, roster
from othello_arena.arena.start_lines import Openings
from othello_arena.games.game import GAMES, Game
from othello_arena.jit.cancel import Cancel
from othello_arena.players.levels import level_specs
from othello_arena.players.player import Player
from othello_arena.players.registry import create_player
from othello_arena.resources import bundled

MATCHES_FILE = Path(__file__).with_name("rated_matches.json")
NEIGHBOURS = 3
GAMES_PER_PAIR = 1000
TREE_SEARCH_GAMES = {"mcts": 300, "alphazero": 300}
GAMES_BY_DEPTH = {6: 200, 8: 100, 10: 60, 60: 40}
"""Fewer for the levels that search at least this deep, except on a board solved in an instant."""
TINY_BOARD = 25

type Pair = tuple[str, str]


class Match(msgspec.Struct, array_like=True):
    """A pair's `Evidence`, and where its games began."""

    player: str
    opponent: str
    share: float
    games: int
    openings: Openings


def stored_matches() -> dict[str, list[Match]]:
    return msgspec.json.decode(MATCHES_FILE.read_bytes(), type=dict[str, list[Match]])


def ratings_of(matches: list[Match]) -> dict[str, list[int]]:
    """Return each rating and its standard error, from the weakest."""
    points, games = defaultdict[Pair, float](float), Counter[Pair]()
    for one in matches:
        points[one.player, one.opponent] += one.share * one.games
        games[one.player, one.opponent] += one.games
    results = {pair: Evidence(points[pair] / count, count) for pair, count in games.items()}
    ratings = sorted(fit_ratings(results, {"random": 0}).items(), key=lambda item: item[1])
    return {spec: [round(value), round(error)] for spec, (value, error) in ratings}


def measure(game: Game, stored: list[Match], play: str) -> list[Match]:
    """Return the stored matches that `play` keeps, and the matches that it plays."""
    rng, cancel, levels = np.random.default_rng(1), Cancel(), level_specs(game)
    specs = [o.spec for o in roster(game).opponents if o.origin in ("built-in", "bundled")]
    players = {s: create_player(s + (",threads=1" if s in levels else ""), game) for s in specs}
    slow = _slow_levels(game)
    matches = [one for one in stored if one.player in players and one.opponent in players]
    if play != "new":
        kept = [spec for spec in slow if levels[spec].seconds and play == "untimed"]
        matches = [one for one in matches if one.player in kept]
    settled = {one.player for one in matches}
    if play == "new":
        settled |= {one.opponent for one in matches}

    limits = TREE_SEARCH_GAMES | slow
    for pair in _pairs(game, players, rng):
        # A slow level meets only the level below. Any other newcomer may be either of a pair.
        if settled >= set(pair[:1] if pair[0] in slow else pair):
            continue
        sides = players[pair[0]], players[pair[1]]
        kinds = _openings(game, sides)
        games = min(limits.get(spec, GAMES_PER_PAIR) for spec in pair) // len(kinds)
        for kind in kinds:
            share, counted = play_rated(game, sides, games, rng, cancel, kind)
            matches.append(Match(*pair, round(share, 4), counted, kind))
            print(game.id, *pair, kind, f"{share:.1%} of {games}, {counted} count", flush=True)
    return matches


def _openings(game: Game, players: tuple[Player, Player]) -> list[Openings]:
    """Two steady players try few lines from the start, and a person would lead them into others.

    A tiny board has no balanced openings to stand for those.
    """
    varied = any(player.unpredictable for player in players)
    return ["start"] if varied or _is_tiny(game) else ["start", "balanced"]


def _is_tiny(game: Game) -> bool:
    return len(game.cells) <= TINY_BOARD


def _slow_levels(game: Game) -> dict[str, int]:
    """Return the number of games for each level that is too slow for a full match."""
    if _is_tiny(game):
        return {}
    return {
        spec: min(games for depth, games in GAMES_BY_DEPTH.items() if limits.depth >= depth)
        for spec, limits in level_specs(game).items()
        if limits.depth >= min(GAMES_BY_DEPTH)
    }


def _pairs(game: Game, players: Mapping[str, Player], rng: np.random.Generator) -> Iterator[Pair]:
    ladder, slow, levels = Ladder(game), _slow_levels(game), list(level_specs(game))
    quick = [spec for spec in players if spec not in slow]
    order = sorted(quick, key=lambda spec: ladder.rate(players[spec], 0, 60, rng, Cancel()))
    # Perfect players tie with each other, so a tiny board's must all meet the same weaker ones.
    neighbours = len(order) if _is_tiny(game) else NEIGHBOURS
    for place, spec in enumerate(order):
        yield from ((spec, other) for other in order[max(place - neighbours, 0) : place])
    yield from ((spec, levels[levels.index(spec) - 1]) for spec in slow)


def _write(path: Path, by_game: Mapping[str, object]) -> None:
    lines = [f'"{id}": {json.dumps(msgspec.to_builtins(value))}' for id, value in by_game.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


@click.command(help=__doc__)
@click.argument("ids", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME...]")
@click.option(
    "--play",
    type=click.Choice(["new", "untimed", "all"]),
    default="untimed",
    help="Only the matches of opponents that have none yet; all but the stored ones of the levels "
    "that take seconds a move (the default); or all.",
)
def main(ids: tuple[str, ...], play: str) -> None:
    for id in ids or GAMES:
        measured = measure(GAMES[id], stored_matches().get(id, []), play)
        _write(MATCHES_FILE, stored_matches() | {id: measured})
        path = bundled("trained") / RATINGS_FILE
        _write(path, json.loads(path.read_text()) | {id: ratings_of(measured)})


if __name__ == "__main__":
    main()
