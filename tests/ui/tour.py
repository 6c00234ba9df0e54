"""A walk through every screen, in its fullest states."""

from itertools import batched

import pygame

from othello_arena.games.game import GAMES
from othello_arena.learning.learner import all_methods
from othello_arena.learning.training.runner import Stage
from othello_arena.storage.history import History
from othello_arena.storage.saved_game import SavedGame
from othello_arena.ui.screens.opponent_filter import MAX_UNFILTERED
from tests.players.own_models import spec_of, store_opponent
from tests.ui.tour_coach import coaching
from tests.ui.tour_growth import growth
from tests.ui.tour_lab import comparing
from tests.ui.tour_lessons import lessons
from tests.ui.tour_methods import slow_networks
from tests.ui.tour_play import climbing
from tests.ui.tour_profiles import profiles_and_progress
from tests.ui.tour_review import analysing

OTHELLO_GAME = (
    "f5d6c6f6d7d8e8f8c5f4d3c2d2b5b6c4b4a3b3a2e7a5c7a4c3e6f3e3a6a7"
    "e2c1d1f1b1f2g5g6e1a1g3h3g4h6h5h4f7c8b2g7h7g2h2h1g1h8g8b7a8b8"
)
CONNECT_GAME = "44444326555533236"


def tour(user):
    """Starts on the menu, and yields the name of each stop while it is on show."""
    playing = (_menus, climbing, _playing, coaching, _reviewing, analysing, lessons, _learning)
    training = (_training, _studio, growth, slow_networks, comparing)
    for leg in (*playing, *training, profiles_and_progress):
        for stop in leg(user):
            user.until(lambda: not user.context.tasks.running, 0)
            user.frame(1)
            yield stop
        user.open_menu()
        user.frame()


def _menus(user):
    yield "menu"
    user.click("keys")
    yield "keys"
    user.click("dialog close", "settings")
    yield "settings"
    user.click("back", "learn", "how to play")
    for game in GAMES:
        user.click(f"game {game}")
        yield f"how to play {game}"
    user.click("back", "back", "play")
    for game in reversed(GAMES):
        user.click(f"game {game}")
        user.scroll_to("opponent human", within=0)
    yield "opponents"
    user.click("options", "start balanced", "clock (600, 5)", "done", "options", "start corners")
    yield "clock and start"
    user.click("done", "options", "start usual")


def _playing(user):
    user.start_game("othello4", "human", "engine:level=1")
    user.click("evaluation", "scores")
    user.play_on(1)
    yield "board with scores"
    user.click("evaluation", "scores")
    for game, second, turns in (("othello", "engine:level=2", 9), ("connect4", "human", 5)):
        user.start_game(game, "human", second)
        user.play_on(turns)
    user.click("back")
    yield "menu with unfinished games"
    user.click("unfinished")
    yield "unfinished games"
    user.click(f"unfinished {user.context.library.unfinished.games[-1].saved.id}")
    user.click("continue")
    user.click("resign")
    yield "dialog"
    user.click("dialog confirm")
    yield "result"


def _reviewing(user):
    for name, moves in (("othello", OTHELLO_GAME), ("connect", CONNECT_GAME)):
        user.open_menu()
        user.paste(moves)
        controller = user.reviewed()
        yield f"review {name}"
        for ply in (len(controller.record.moves), *controller.review.flagged_moves()):
            controller.go_to_ply(ply)
            user.frame(1)
    user.until(lambda: user.has("best line"))
    user.press(pygame.K_b)
    yield "best line"
    user.click("keep")
    yield "variation"
    user.press(pygame.K_ESCAPE, pygame.K_a)
    yield "try again"
    user.open_menu()
    user.click("games")
    user.until(lambda: user.has("review"))
    yield "past games"
    user.fill_in("search", "nobody")
    user.until(lambda: not user.has("review"))
    user.click("set up", "game othello", "brush 2")
    user.click_at(user.view.cell((3, 3)).centre)
    yield "editor"


def _learning(user):
    moves = tuple(map("".join, batched(OTHELLO_GAME[:20], 2, strict=True)))  # e8 is a mistake
    lost = SavedGame(
        game="othello", seats=("human", "random"), moves=moves, termination="resigned", winner=1
    )
    History(print).add(lost)
    user.click("learn", "game othello")
    yield "learn"
    for game in ("connect4", "othello"):
        user.click(f"game {game}", "puzzles", "level 3")
        user.until(lambda: user.controller.choices and user.controller.puzzle.id.level == 3)
        user.click("hint")
        yield f"puzzle {game}"
        user.answer(right=False)
        yield f"wrong answer {game}"
        user.click("retry")
        user.solve()
        yield f"solved {game}"
        user.click("back")
    user.click("daily")
    yield "daily puzzle"
    user.click("solution")
    yield "solution"
    user.click("back")
    user.until(lambda: user.context.practice.due(user.context.game))
    yield "learn with drills"
    user.click("drills")
    yield "drill"
    user.solve()
    yield "drill solved"
    user.click("dismiss", "back", "openings")
    yield "openings"
    user.fill_in("search", "tiger")
    user.click("start")
    user.answer()
    yield "opening"
    user.solve()
    yield "opening solved"


def _training(user):
    user.click("train")
    for method in all_methods():
        presets = [f"preset {name}" for name in method.presets if name != "default"]
        user.click("game othello", f"method {method.name}", *presets, "advanced")
        user.scroll_to("setting seed", within=0)
        user.click("advanced")
    yield "train"
    user.start_training("Pip")
    user.until(lambda: user.progress.info and user.progress.info.games > 3000)
    user.click("back", "badge", "stop")
    user.until_stage(Stage.FINISHED)
    yield "live panel"
    user.click("another")
    user.until(lambda: user.has("resume Pip"))
    user.open_menu()
    user.lose_to(spec_of("Pip"))
    yield "first defeat"
    user.press(pygame.K_ESCAPE)
    yield "rated result"


def _studio(user):
    user.click("gallery", "game othello4")
    user.until(lambda: user.has("rename"))
    yield "my opponents"
    for number in range(MAX_UNFILTERED):
        store_opponent(f"Sibling {number}", number)
    user.click("back", "gallery", "view Newest")
    yield "many opponents"
    user.click("back", "play", "view Yours")
    yield "choosing among many"
    user.click("back", "arena", "game othello4", "player random", "start")
    yield "arena"
    user.click("mode tournament", "games 4", "start")
    user.until(lambda: user.has("played 0") and not user.context.tournaments.running)
    yield "tournament"
    user.click("tables")
    yield "all tournaments"
    for method, scenes in (("q-learning", 1), ("genetic", 4)):
        user.open_menu()
        user.click("train", "game othello4", f"method {method}", "seconds 1800.0", "slowly")
        user.click("start")
        user.until(lambda: user.progress.single_steps)
        for scene in range(scenes):
            yield f"slow motion {method} {scene + 1}"
            user.click("step")
        user.click("stop")
        user.until_stage(Stage.FINISHED)
