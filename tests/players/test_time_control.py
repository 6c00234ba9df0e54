"""Time is simulated here: each move is charged one of its limits."""

import pytest

from othello_arena.arena.start_lines import random_positions
from othello_arena.games.game import GAMES, boards_of, positions_of
from othello_arena.jit.cancel import Cancel
from othello_arena.players import alphabeta_player
from othello_arena.players.registry import create_player
from othello_arena.players.time_control import GameClocks, MoveTime, clock_time
from othello_arena.protocols.clock import Clock

OTHELLO = GAMES["othello"]
CLOCKS = [
    *(Clock(seconds) for seconds in (0.1, 1, 60, 86_400)),
    *(Clock(1, increment=5), Clock(0, 10, 5), Clock(5, 3, 1), Clock(2, 30, 25)),
]


@pytest.mark.parametrize("step", [1, 2], ids=["the other side always passes", "no passes"])
@pytest.mark.parametrize("clock", CLOCKS)
def test_reaching_every_hard_limit_never_runs_a_clock_out(clock, step):
    for empties in range(60, 0, -step):
        soft, extended, hard = clock_time(clock, empties)
        assert 0 < soft <= extended <= hard < clock.left + (0 if clock.moves_left else clock.period)
        clock = clock.after_move(hard)


def test_a_clock_that_has_run_out_allows_no_time():
    assert clock_time(Clock(-3), 40) == (0, 0, 0)


@pytest.mark.parametrize("seconds", [1, 60, 900])
def test_most_of_a_clock_goes_before_the_ending_and_the_late_midgame_gets_most(seconds):
    clock, spent = Clock(seconds), {}
    for empties in range(60, 16, -2):
        soft, extended, _hard = clock_time(clock, empties)
        spent[empties] = (soft + extended) / 2
        clock = clock.after_move(spent[empties])
    assert clock.left < seconds / 4
    assert spent[30] > 3 * spent[56]


def test_the_champion_may_use_most_of_its_seconds_and_level_10_stops_early():
    limits = [
        create_player(f"engine:level={level},book=off", OTHELLO).move_time(OTHELLO.start, None, 1.0)
        for level in (10, 11)
    ]
    assert limits == [pytest.approx((0.4, 0.4, 0.898)), pytest.approx((0.898,) * 3)]


def test_games_in_turn_keep_their_own_clocks():
    clocks = GameClocks(10.0)
    clocks.record(0b0011, 9.0)
    clocks.record(0b0101, 7.0)
    assert [clocks.left(cells) for cells in (0b1011, 0b1101, 0b0111)] == [9, 7, 7]
    assert clocks.left(0b0011) == clocks.left(0b1001) == 10  # a move taken back, and a new game


@pytest.mark.parametrize("name", ["engine", "patterns"])
def test_a_player_with_a_clock_keeps_within_it_in_every_game(name, rng, monkeypatch):
    now, no_time = [0.0], MoveTime(0, 0, 0).from_now()

    def spend_it_all(limit):
        now[0] += limit.hard
        return no_time

    monkeypatch.setattr(MoveTime, "from_now", spend_it_all)
    monkeypatch.setattr(alphabeta_player, "perf_counter", lambda: now[0])
    player = create_player(f"{name}:clock=60,threads=1", OTHELLO)
    for position in positions_of(random_positions(OTHELLO, 3, 8, rng)):
        began, side = now[0], position.side
        while moves := OTHELLO.legal_moves(position):
            move = rng.choice(moves)
            if position.side == side and len(moves) > 1:
                (move,) = player.choose(boards_of(position), rng, Cancel())
            position = OTHELLO.play(position, move)
        assert 45 < now[0] - began < 60


def test_the_connect_solver_takes_a_clock_too(rng):
    game = GAMES["connect4"]
    (move,) = create_player("engine:clock=0.1,book=off", game).choose(
        boards_of(game.start), rng, Cancel()
    )
    assert move in game.legal_moves(game.start)
