"""A tournament's result as text or as JSON, with who forfeited and why."""

from collections import Counter
from collections.abc import Iterator

import rich.console
import rich.table

from othello_arena.arena.cross_table import CrossTable
from othello_arena.arena.series import Forfeit
from othello_arena.cli.options import print_json
from othello_arena.players.files.messages import Cause

MAX_CROSS_TABLE = 16
"""With more players, no terminal has room for a column for each."""


class Forfeits:
    """Each player's forfeits by cause: how many, and the first."""

    def __init__(self) -> None:
        self._counts = Counter[tuple[str, Cause]]()
        self._firsts: list[Forfeit] = []

    def __bool__(self) -> bool:
        return bool(self._firsts)

    def add(self, forfeit: Forfeit) -> bool:
        """Return whether it is that player's first for that cause."""
        key = forfeit.player, forfeit.fault.cause
        self._counts[key] += 1
        if is_first := self._counts[key] == 1:
            self._firsts.append(forfeit)
        return is_first

    def of(self, player: str) -> Iterator[tuple[int, Forfeit]]:
        for first in self._firsts:
            if first.player == player:
                yield self._counts[player, first.fault.cause], first

    def count(self, player: str) -> int:
        return sum(count for count, _first in self.of(player))


def print_standings_json(table: CrossTable, forfeits: Forfeits, seconds: float) -> None:
    standings = [_standing(table, forfeits, name) for name in table.ranking]
    print_json(players=standings, games=table.played, planned=table.planned, seconds=seconds)


def _standing(table: CrossTable, forfeits: Forfeits, name: str) -> dict[str, object]:
    rating, error = table.ratings.get(name, (None, None))
    return {
        "player": name,
        "rating": rating,
        "error": error,
        **table.tally(name)._asdict(),
        "forfeits": forfeits.count(name),
        "faults": [
            {"games": count, **first.fault._asdict(), "position": first.position}
            for count, first in forfeits.of(name)
        ],
        "against": {
            other: table.tally(name, other)._asdict() for other in table.ranking if other != name
        },
    }


def print_standings(table: CrossTable, forfeits: Forfeits) -> None:
    # So wide that no figure is ever cut short.
    console = rich.console.Console(markup=False, emoji=False, highlight=False, width=10_000)
    console.print(_sheet(table, forfeits))
    console.print("Cells are wins-draws-losses, and ± is one standard error.")
    if len(table.players) > MAX_CROSS_TABLE:
        console.print("Each pair's result is in --csv and --json.")
    if not table.known:
        console.print("A rating of 0 is this field's average. Add 'random' for the usual scale.")
    if forfeits:
        console.print("\nForfeits, which count as losses, with the first of each kind:")
    for name in table.ranking:
        for count, (_player, fault, position) in forfeits.of(name):
            games = f"{count} {'game' if count == 1 else 'games'}"
            where = "" if fault.cause == "start-up" else f" (position {position})"
            console.print(f"  {name}: {games}, {fault.cause}: {fault.detail}{where}")


def _sheet(table: CrossTable, forfeits: Forfeits) -> rich.table.Table:
    crossed = len(table.players) <= MAX_CROSS_TABLE
    results = map(str, range(1, len(table.players) + 1)) if crossed else ["All"]
    sheet = rich.table.Table("#", "Player", box=None, pad_edge=False)
    for heading in ("Rating", "±", "Score", *["Forfeits"] * bool(forfeits), *results):
        sheet.add_column(heading, justify="right")
    for place, name in enumerate(table.ranking, 1):
        cells = [
            "" if other == name else "{}-{}-{}".format(*table.tally(name, other))
            for other in (table.ranking if crossed else [None])
        ]
        if forfeits:
            cells.insert(0, str(forfeits.count(name) or ""))
        rating = [str(round(figure)) for figure in table.ratings.get(name, ())] or ["", ""]
        sheet.add_row(str(place), name, *rating, f"{table.tally(name).share:.1%}", *cells)
    return sheet
