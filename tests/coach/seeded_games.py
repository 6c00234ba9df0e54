"""Random games that often meet, and the positions that they pass through."""

from othello_arena.coach.symmetry import symmetries
from othello_arena.games.tree import GameNode
from othello_arena.records.record import Record


def random_game(game, start, rng, plies=200):
    node = GameNode(game, start)
    while (moves := game.legal_moves(node.position)) and node.ply < plies:
        node = node.play(int(rng.choice(moves)))
    return Record(game, start, tuple(node.moves), game.outcome(node.position))


def positions(record):
    path = GameNode(record.game, record.start).play_line(record.moves).path
    return [node.position for node in path]


def related_games(game, rng, count=40):
    """New games, branches, mirror images, set-up starts, and games that stop early."""
    records = [random_game(game, game.start, rng) for _ in range(count // 4)]
    while len(records) < count:
        old = records[rng.integers(len(records))]
        ply = int(rng.integers(len(old.moves) + 1))
        rest = random_game(game, positions(old)[ply], rng, rng.choice([2, 200, 200]))
        new = rest._replace(start=old.start, moves=old.moves[:ply] + rest.moves)
        new = rest if rng.random() < 0.25 else new
        view = symmetries(game)[rng.integers(len(symmetries(game)))]
        moves = tuple(view.moves[move] for move in new.moves)
        records.append(new._replace(start=view.image(new.start), moves=moves))
    return records
