"""Both games in plain Python, sharing no code with the product. A place is (column, row)."""

from itertools import product

from othello_arena.games.rules import PASS

STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def walk(place, step, times=1):
    return place[0] + times * step[0], place[1] + times * step[1]


class Board:
    def __init__(self, places, discs, side):
        self.places, self.discs, self.side = places, discs, side
        self.empty = places - set(discs)
        self.last = max(places)

    @classmethod
    def of(cls, game, position):
        owners = {game.locate(cell): position.owner(cell) for cell in game.cells}
        discs = {place: int(side) for place, side in owners.items() if side is not None}
        return cls(set(owners), discs, int(position.side))

    def own(self, side):
        return {place for place, owner in self.discs.items() if owner == side}

    def touching(self, places):
        return {walk(place, step) for place in places for step in STEPS} & self.places


class OthelloBoard(Board):
    def flips(self, place):
        flipped = set()
        for step in STEPS:
            run = [walk(place, step)]
            while self.discs.get(run[-1]) == 1 - self.side:
                run.append(walk(run[-1], step))
            if self.discs.get(run[-1]) == self.side:
                flipped.update(run[:-1])
        return flipped

    def moves(self):
        return {place for place in self.empty if self.flips(place)}

    def play(self, place):
        assert place in self.moves() if place else not self.moves()
        changed = dict.fromkeys({place, *self.flips(place)} if place else (), self.side)
        return OthelloBoard(self.places, self.discs | changed, 1 - self.side)

    def is_over(self):
        return not self.moves() and not self.play(None).moves()

    def rims(self, place):
        """0 inside, 1 on an edge and 2 in a corner."""
        return sum(axis in (0, self.last[0]) for axis in place)

    def risky(self):
        return self.touching(place for place in self.empty if self.rims(place) == 2)

    def frontier(self, side):
        return self.own(side) & self.touching(self.empty)

    def openness(self, place):
        return len(self.touching(self.flips(place)) & self.empty - {place})

    def walls(self, side):
        runs = (
            {walk(place, step, n) for n in range(4)}
            for place in self.places
            for step in ((0, 1), (1, 0))
        )
        discs = self.frontier(side)
        return set().union(*(run for run in runs if run <= discs))

    def region(self, place):
        found = {place}
        while not (grown := self.touching(found) & self.empty) <= found:
            found |= grown
        return found

    def stable(self, side):
        """On each of its lines, a disc needs a full line, the rim, or a stable friend beside it."""
        found = set()

        def is_safe(place, step):
            line = {walk(place, step, n) for n in range(-7, 8)}
            beside = walk(place, step), walk(place, step, -1)
            return not line & self.empty or any(b in found or b not in self.places for b in beside)

        while new := {p for p in self.own(side) - found if all(is_safe(p, s) for s in STEPS[:4])}:
            found |= new
        return found


class ConnectBoard(Board):
    def lines(self, place):
        run = 4 if self.last[0] == 6 else 3
        found = (
            {walk(place, step, n - back) for n in range(run)}
            for step in STEPS[:4]
            for back in range(run)
        )
        return [line for line in found if line <= self.places]

    def completes(self, place, side):
        own = self.own(side) | {place}
        return place in self.empty and any(line <= own for line in self.lines(place))

    def moves(self):
        return {place for place in self.empty if walk(place, (0, 1)) not in self.empty}

    def wins(self, side):
        return {place for place in self.moves() if self.completes(place, side)}

    def play(self, place):
        assert place in self.moves()
        return ConnectBoard(self.places, self.discs | {place: self.side}, 1 - self.side)

    def loses_next(self):
        """Whether the side to move has no win, and every move lets the other side win at once."""
        moves = self.moves()
        return not self.wins(self.side) and all(self.play(m).wins(1 - self.side) for m in moves)


class PlainLine:
    def __init__(self, kind, game, start, moves):
        self.moves = [None if move == PASS else game.locate(move) for move in moves]
        self.boards = [kind.of(game, start)]
        for move in self.moves:
            self.boards.append(self.boards[-1].play(move))
        self.end = self.boards[-1]

    def mover(self, place):
        """Who plays on that place in this line, if anyone."""
        return self.boards[self.moves.index(place)].side if place in self.moves else None


class Claim:
    """A reason, and the two whole lines that it was drawn from, on plain boards."""

    def __init__(self, kind, game, start, played, best, reason):
        self.played, self.best = (PlainLine(kind, game, start, moves) for moves in (played, best))
        shows_played = reason.line[0] == played[0]
        shown, other = (played, best) if shows_played else (best, played)
        assert reason.line == tuple(shown[: len(reason.line)])
        assert reason.other_line == tuple(other[: len(reason.line)])
        assert (reason.move, reason.best, reason.side) == (played[0], best[0], start.side)
        assert reason.ply <= len(reason.line)
        self.shown, self.other = (self.played, self.best)[:: 1 if shows_played else -1]
        self.us, self.them = int(start.side), 1 - start.side
        if "given" in reason.wording or "missed" in reason.wording.replace("missed_block", ""):
            assert shows_played == ("given" in reason.wording)
        self.gainer = self.them if shows_played else self.us
        self.wording, self.ply, self.counts = reason.wording, reason.ply, reason.counts
        self.cells = [game.locate(cell) for cell in reason.cells]
        self.start, self.board = self.played.boards[0], self.shown.boards[reason.ply]
        self.move, self.best_move = self.played.moves[0], self.best.moves[0]

    def both(self, measure):
        """Measure the played line's board and the best line's, at the reason's ply."""
        return tuple(measure(line.boards[self.ply]) for line in (self.played, self.best))
