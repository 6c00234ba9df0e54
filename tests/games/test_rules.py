import csv

import numpy as np
import pytest

from othello_arena.arena.batch import FINISHED, GameBatch
from othello_arena.arena.match import Tally
from othello_arena.games.game import GAMES, IllegalMoveError, Outcome, Side, boards_of
from othello_arena.games.notation import read_position
from othello_arena.games.perft import perft
from othello_arena.games.rules import PASS
from othello_arena.jit.bitboard import cells_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players.random_player import random_player

OTHELLO, CONNECT4, CONNECT3 = GAMES["othello"], GAMES["connect4"], GAMES["connect3"]


def random_game(game, rng):
    """Each position that has a move, with the move made in it."""
    position = game.start
    while moves := game.legal_moves(position):
        move = moves[rng.integers(len(moves))]
        yield position, move
        position = game.play(position, move)


def test_perft_from_the_start():
    leaves = [1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]
    assert [perft(OTHELLO, depth) for depth in range(10)] == leaves


def test_perft_matches_the_published_counts(public_data):
    with (public_data / "othello" / "perft.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[:11]
    assert [perft(OTHELLO, int(row["depth"])) for row in rows] == [
        int(row["pass_is_a_ply"]) for row in rows
    ]


@pytest.mark.parametrize(
    ("id", "name"),
    [
        ("othello", "othello"),
        ("connect4", "connect_four"),
        ("connect3", "connect_four(rows=5,columns=5,x_in_row=3)"),
    ],
)
def test_random_games_agree_with_open_spiel(id, name, rng):
    pyspiel = pytest.importorskip("pyspiel")
    game = GAMES[id]

    def action(move):
        return move if move == PASS else game.action(move)

    for _ in range(150):
        state = pyspiel.load_game(name).new_initial_state()
        for position, move in random_game(game, rng):
            assert state.current_player() == position.side
            assert state.legal_actions() == [action(m) for m in game.legal_moves(position)]
            state.apply_action(action(move))
        assert state.is_terminal()
        assert state.returns()[0] == np.sign(game.outcome(game.play(position, move)).score)


def flanked(game, position, cell):
    """The discs that a move would flip, found by walking the board."""
    column, row = game.locate(cell)
    found = []
    for right, down in np.ndindex(3, 3):
        run = []
        for distance in range(1, 8):
            c, r = column + (right - 1) * distance, row + (down - 1) * distance
            inside = 0 <= c < game.columns and 0 <= r < game.rows
            owner = position.owner(game.cell_at(c, r)) if inside else None
            if owner != position.side.other:
                found += run if owner == position.side else []
                break
            run.append(game.cell_at(c, r))
    return found


@pytest.mark.parametrize("id", ["othello4", "othello6"])
def test_small_boards_agree_with_a_plain_walk(id, rng):
    game = GAMES[id]
    for _ in range(15):
        for position, move in random_game(game, rng):
            empty = [cell for cell in game.cells if position.owner(cell) is None]
            moves = [cell for cell in empty if flanked(game, position, cell)]
            assert game.legal_moves(position) == (moves or [PASS])
            gained = [] if move == PASS else [move, *flanked(game, position, move)]
            assert game.play(position, move).opp == position.me + sum(1 << c for c in gained)


@pytest.mark.parametrize(
    ("id", "wins", "losses"),
    [("othello4", 0.352, 0.551), ("othello6", 0.436, 0.507), ("othello", 0.454, 0.504)],
)
def test_random_play_has_the_known_odds(id, wins, losses, rng):
    game, count = GAMES[id], 100_000
    games = GameBatch(game, boards_of(game.start).repeat(count, 0), np.zeros(count, np.int8))
    player = random_player(game)
    while games.ask(0, player, rng, Cancel()) | games.ask(1, player, rng, Cancel()):
        pass
    tally = Tally.of(games.scores)
    assert (tally.wins / count, tally.losses / count) == pytest.approx((wins, losses), abs=0.006)


def test_connect3_has_the_known_number_of_positions():
    layer, reachable, unfinished = boards_of(CONNECT3.start), 1, 0
    while len(layer):
        unfinished += len(layer)
        heights = np.bitwise_count((layer[:, 0] | layer[:, 1]).view(np.uint8).reshape(-1, 8)[:, :5])
        parents, columns = np.nonzero(heights < 5)
        games = GameBatch(CONNECT3, layer[parents], np.zeros(len(parents), np.int8))
        games.play(np.arange(len(parents)), columns * 8 + heights[parents, columns])
        # Adding the occupied cells to one side's discs gives each position its own number.
        _, distinct = np.unique(2 * games.boards[:, 0] + games.boards[:, 1], return_index=True)
        reachable += len(distinct)
        layer = games.boards[distinct[games.seats[distinct] != FINISHED]]
    assert (reachable, unfinished) == (4_176_536, 1_957_280)


def test_an_early_ending_gives_the_empty_cells_to_the_winner():
    position = read_position(OTHELLO, "e6f4e3f6g5d6e7f5c5")
    assert position.discs(Side.FIRST).bit_count() == 13
    assert OTHELLO.outcome(position) == Outcome(Side.FIRST, 64)


@pytest.mark.parametrize("game", [CONNECT4, CONNECT3])
def test_exactly_the_straight_lines_win(game):
    """Every run of equal steps through the cell numbers, those that wrap around included."""
    run = game.rules.run
    for first in game.cells:
        for step in (1, 6, 7, 8, 9, 10):
            cells = [first + step * n for n in range(run)]
            if set(cells) <= set(game.cells):
                strides = set(map(tuple, np.diff([game.locate(cell) for cell in cells], axis=0)))
                straight = len(strides) == 1 and np.abs(strides.pop()).max() == 1
                position = game.start._replace(opp=sum(1 << cell for cell in cells))
                assert game.winning_cells(position) == (cells if straight else [])
                assert (game.outcome(position) is not None) == straight


def test_connect_scores_count_the_discs_spared():
    assert CONNECT4.outcome(read_position(CONNECT4, "1212121")) == Outcome(Side.FIRST, 18)
    assert CONNECT4.outcome(read_position(CONNECT4, "12121232")) == Outcome(Side.SECOND, -18)


def test_a_full_board_is_a_draw():
    position = read_position(CONNECT4, "121212212121343434434343565656656565777777")
    assert CONNECT4.outcome(position) == Outcome(None, 0)


def test_each_symmetry_maps_a_game_to_a_game(game, rng):
    def image(cell, symmetry):
        return game.cell_at(*game.symmetric_places(*game.locate(cell))[symmetry])

    def turned(position, symmetry):
        me, opp = (sum(1 << image(c, symmetry) for c in cells_of(d)) for d in position[:2])
        return position._replace(me=me, opp=opp)

    places = game.symmetric_places(0, 1)
    assert places[0] == (0, 1)
    assert len(set(places)) == len(places) == {"othello": 8, "connect": 2}[game.family]
    for position, move in random_game(game, rng):
        for symmetry in range(len(places) if move != PASS else 0):
            after = game.play(turned(position, symmetry), image(move, symmetry))
            assert after == turned(game.play(position, move), symmetry)


def test_an_illegal_move_is_refused(game):
    with pytest.raises(IllegalMoveError):
        game.play(game.start, game.cells[0])
    with pytest.raises(IllegalMoveError):
        game.play(game.start, PASS)
