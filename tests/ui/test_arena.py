import json
import math
import time

import pygame
import pytest

from othello_arena.arena import tournament
from othello_arena.arena.match import Tally
from othello_arena.arena.tournament_file import list_tables
from othello_arena.games.game import GAMES
from tests.arena.test_tournament import read_csv


@pytest.fixture
def user(launch):
    user = launch()
    user.click("arena", "game othello4")
    return user


def table_of(user):
    return user.context.tournaments.table(GAMES["othello4"])


def watched(user):
    tab = user.screen.watch
    user.until(
        lambda: tab.controller and tab.controller.current and tab.controller.current.ready, 0
    )
    return tab.controller


def test_a_paused_game_goes_on_one_move_at_a_time(user):
    user.click("player random", "start")
    watch = watched(user)
    assert watch.players[0] == "random"
    moves = len(watch.current.session.moves)
    user.click("step")
    user.until(lambda: len(watch.current.session.moves) > moves)
    user.until(lambda: not watch.current.thinking.busy)
    for _ in range(5):
        user.frame(10)
    assert len(watch.current.session.moves) == moves + 1


def test_colours_swap_and_the_score_follows_the_players(user):
    user.click("player random", "speed 0.0")
    watch, expected = watched(user), Tally()
    for side in (0, 1):
        user.until(lambda side=side: watch.tally.games > side, 1)
        session = watch.current.session
        assert session.seats[side] == "random"
        expected = expected.plus(Tally.of_game(session.outcome.winner, side))
    assert watch.tally == expected


def test_a_tournament_goes_on_behind_the_menu_and_its_games_open(user, tmp_path, choose):
    user.click("mode tournament", "player count-stone", "games 4", "start", "back")
    user.see("won the tournament.")
    table = table_of(user)
    assert "count-stone" not in table.players
    user.click("arena", "result random engine:level=1")
    games = 4 * math.comb(len(table.players), 2)
    assert user.shows(f"{games} of {games} games")
    assert sum(key.startswith("played") for key in user.controls.declared) == 4
    arena = user.screen
    user.click("played 0")
    assert user.screen is not arena
    user.press(pygame.K_ESCAPE)
    choose(tmp_path / "table.csv")
    user.click("csv")
    user.until((tmp_path / "table.csv").exists)
    assert [row[0] for row in read_csv(tmp_path / "table.csv")[1:]] == table.ranking


def test_earlier_tables_are_reopened_exported_and_deleted(user, launch, tmp_path, choose):
    tables = []
    for player in ("count-stone", "random"):
        user.click("mode tournament", f"player {player}", "games 4", "start")
        user.until(lambda: not user.context.tournaments.running)
        tables.append(table_of(user))
    user = launch()
    user.click("arena", "mode tournament", "tables", "table 1")
    user.until(lambda: table_of(user) == tables[0])
    choose(tmp_path / "table.csv")
    user.click("csv")
    user.until(lambda: (tmp_path / "table.csv").exists() and not user.context.dialogs.busy)
    assert [row[0] for row in read_csv(tmp_path / "table.csv")[1:]] == tables[0].ranking
    user.click("played 0")
    assert user.reviewed().review.opening == 2
    user.click("back", "tables", "delete 1", "dialog confirm")
    user.until(lambda: table_of(user) == tables[1])
    user.close()
    assert [one.id for one in list_tables(GAMES["othello4"], pytest.fail)] == [tables[1].id]


@pytest.mark.parametrize("stopped", [True, False])
def test_a_tournament_cut_short_keeps_its_finished_games(user, launch, monkeypatch, stopped):
    play = tournament.Series.play_out

    def first_rounds_only(series, players, rng, cancel):
        while len(series.boards) > 2:
            cancel.check()
            time.sleep(0.01)
        return play(series, players, rng, cancel)

    monkeypatch.setattr(tournament.Series, "play_out", first_rounds_only)
    user.click("mode tournament", "start")
    user.see("40 of 200 games")
    # What a kill would leave.
    user.until(lambda: any(one.played >= 40 for one in list_tables(GAMES["othello4"], pytest.fail)))
    if stopped:
        user.click("start")
        assert not user.context.tournaments.running
    table = table_of(user)
    assert len(table.games) < table.planned
    user = launch()
    user.click("arena", "mode tournament")
    user.until(lambda: user.has("played 0"))
    assert table_of(user) == table
    assert table_of(user).ratings == table.ratings


@pytest.mark.parametrize(
    "played", [["random", "rules", "a1a1"], ["random", "nobody", ""], ["random", 3]]
)
def test_a_damaged_tournament_is_set_aside(user, home, played):
    content = {"players": ["random", "rules"], "known": {"random": [0, 0]}, "planned": 2}
    stored = json.dumps({"format": 1, "content": {**content, "games": [played]}})
    home.mkdir(exist_ok=True)
    (home / "tournament-othello4.json").write_text(stored)
    user.click("mode tournament")
    user.see("Some files were skipped")
    assert [path.read_text() for path in home.glob("tournament-*")] == [stored]
    assert not (home / "tournament-othello4.json").exists()
