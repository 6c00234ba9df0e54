"""Random input against the real screens, while training runs.

The seed fixes the events' order, but not how far the threads have got when each arrives.
"""

import errno
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import pygame

from othello_arena.coach.drills import drill_id
from othello_arena.coach.opening_names import openings
from othello_arena.games.game import GAMES
from othello_arena.games.notation import board_string
from othello_arena.learning.learner import get_method
from othello_arena.learning.training.config import RunConfig
from othello_arena.learning.training.runner import Stage
from othello_arena.storage.child_process import WATCHDOG
from othello_arena.storage.directories import data_directory
from othello_arena.storage.log import log_path
from othello_arena.storage.model_store import model_spec, own_models
from othello_arena.storage.practice import Drill, PracticeStore
from othello_arena.ui import routes
from othello_arena.ui.router import SCREENS
from othello_arena.ui.screens.learn.exercise import ExerciseScreen
from othello_arena.ui.screens.play.board import BoardScreen
from tests.ui import belongings
from tests.ui.driver import Driver
from tests.ui.litter import WORDS, scatter

KEYS = [
    *(getattr(pygame, f"K_{letter}") for letter in "abcdefhmnoprstvxyz1234567"),
    *(pygame.K_TAB, pygame.K_RETURN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN) * 4,
    *(pygame.K_ESCAPE, pygame.K_SPACE, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_HOME),
    *(pygame.K_END, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_COMMA, pygame.K_PERIOD),
    pygame.K_F1,
]
MODIFIERS = (0, 0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL)
SIZES = ((960, 640), (960, 640), (961, 643), (1280, 720), (960, 1200), (1920, 640))
WINDOW_EVENTS = (
    *(pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.WINDOWLEAVE),
    *(pygame.WINDOWFOCUSGAINED, pygame.WINDOWRESTORED) * 2,
)
# In each spell of events it may at first pause and stop runs, or it would never see those screens.
SPELL, FREE_EVENTS = 1000, 250
FULL_FRAMES = 0.2  # the others run all the same code, but are clipped to nothing and not timed
RIGHT_ANSWERS = 0.7  # or it would never finish a lesson
WORKER_COMMANDS = (
    [sys.executable, "-m", "othello_arena", "sweep-worker"],
    ["/bin/sh", "-c", WATCHDOG],
)


@contextmanager
def monkey_in(folder, seed):
    """Inside, no other program starts, and every file dialog answers with a path in `folder`."""
    with ExitStack() as stack:
        monkey = Monkey(folder, seed)
        dialogs = SimpleNamespace(open_file=monkey.file_to_open, save_file=monkey.file_to_save)
        stack.callback(sys.modules.pop, "crossfiledialog")
        sys.modules["crossfiledialog"] = dialogs
        stack.enter_context(patch.object(subprocess.Popen, "__init__", _start_only_workers))
        stack.enter_context(patch.object(threading, "excepthook", monkey.uncaught.append))
        stack.enter_context(patch.object(os, "process_cpu_count", lambda: 1))  # leaves it a core
        stack.callback(monkey.user.close)
        yield monkey


def _start_only_workers(process, command, start=subprocess.Popen.__init__, **options):
    """Compare needs its workers, but what is typed as an engine's command must never run."""
    if command not in WORKER_COMMANDS:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    start(process, command, **options)


class Monkey:
    def __init__(self, folder, seed):
        self.events, self.visits = Counter(), Counter()
        self.seconds = defaultdict(list)
        """By screen, from each click or key to the end of its frame: wall time and CPU time."""
        self.uncaught = []
        self._rng, self._folder = random.Random(seed), folder
        (folder / "litter").mkdir()
        self._litter = scatter(folder / "litter", seed)
        self._contents = {path: path.read_bytes() for path in self._litter if path.is_file()}
        self._tried = Counter()
        self._stored, self._shown = set(), set()
        _store_drills()
        self.user = Driver(SIZES[0])

    @property
    def screen(self):
        return type(self.user.screen).__name__

    def act(self):
        """One event, and the frame that follows it."""
        user, rng, overlays = self.user, self._rng, self.user.context.overlays
        self._keep_training()
        playing = isinstance(user.screen, BoardScreen | ExerciseScreen) and user.controller.choices
        weights = {
            self.click: 40,
            self.stray_click: 5,
            self.move: 200 if playing and user.has("board") else 0,
            self.key: 24,
            self.text: 30 if user.ui.caret else 1,
            self.drag: 4,
            self.wheel: 5,
            self.drop: 0.6,
            self.jump: 0 if overlays.dialogs or overlays.sheet else 0.6,
            self.resize: 0.1,
            self.focus: 0.5,
        }
        (event,) = rng.choices(list(weights), list(weights.values()))
        event()
        in_full = rng.random() < FULL_FRAMES
        user.window.native.get_surface().set_clip(None if in_full else (0, 0, 0, 0))
        began, used = time.perf_counter(), time.thread_time()
        user.frame(rng.choice((0.02, 0.1, 0.5, 2)))
        if in_full and event in (self.click, self.stray_click, self.move, self.key):
            self.seconds[self.screen].append(
                (time.perf_counter() - began, time.thread_time() - used)
            )
        self.events[event.__name__] += 1
        self.visits[self.screen] += 1

    # Events

    def click(self):
        """On a control, and most likely on a kind of control that it has tried least."""
        kinds = defaultdict(list)
        for key, control in self.user.controls.declared.items():
            if control.holds(control.box.centre):
                kinds[self.screen, key.split()[0]].append(control)
        weights = [1 / (1 + self._tried[kind]) ** 2 for kind in kinds]
        if kinds:
            (kind,) = self._rng.choices(list(kinds), weights)
            self._tried[kind] += 1
            self._click_at(self._within(self._rng.choice(kinds[kind]).box))

    def stray_click(self):
        self._click_at(self._within(self.user.ui.bounds))

    def move(self):
        view, controller = self.user.view, self.user.controller
        move = self._rng.choice(controller.choices)
        if isinstance(self.user.screen, ExerciseScreen) and self._rng.random() < RIGHT_ANSWERS:
            move = controller.run.best
        self._click_at(view.cell(view.game.locate(move)).centre)

    def key(self):
        _post(pygame.KEYDOWN, key=self._rng.choice(KEYS), mod=self._rng.choice(MODIFIERS))

    def text(self):
        words = self._rng.choice(WORDS)
        if self._rng.random() < 0.2:
            pygame.scrap.put_text(words)
        else:
            _post(self._rng.choice((pygame.TEXTINPUT,) * 9 + (pygame.TEXTEDITING,)), text=words)

    def drag(self):
        kind = self._rng.choice((pygame.MOUSEMOTION, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN))
        self._mouse(kind, self._within(self.user.ui.bounds.inset(-40)))

    def wheel(self):
        _post(pygame.MOUSEWHEEL, precise_y=self._rng.choice((-40, -3, -0.3, 1, 40)))

    def drop(self):
        if self._rng.random() < 0.2:
            _post(pygame.DROPTEXT, text=self._rng.choice(WORDS))
        else:
            _post(pygame.DROPFILE, file=self.file_to_open())

    def jump(self):
        """To the least seen of the screens that only a long run of right clicks leads to."""
        game, models = GAMES["othello"], own_models().models.values()
        remote = [
            routes.Compare(),
            routes.Unfinished(),
            routes.Challenge(game, game.start),
            routes.Opening(game, self._rng.choice(openings(game)), self._rng.randrange(2)),
            *(routes.Story(GAMES[one.game], model_spec(one.id)) for one in models),
        ]
        self._rng.shuffle(remote)
        self.user.open_menu()
        self.user.context.navigate(
            min(remote, key=lambda one: self.visits[SCREENS[type(one)].__name__])
        )

    def resize(self):
        self.user.window.native.size = self._rng.choice(SIZES)
        self.user.window.wake()

    def focus(self):
        _post(self._rng.choice(WINDOW_EVENTS))

    def file_to_open(self, *_title, **_filter):
        return str(self._rng.choice([*self._litter, *sorted(self._folder.glob("saved*.*"))]))

    def file_to_save(self, _title):
        names = ("saved", "saved.sgf", "saved.txt", "saved.safetensors", "no folder/saved")
        return str(self._folder / self._rng.choice(names))

    def _within(self, box):
        return self._rng.uniform(box.x, box.right), self._rng.uniform(box.y, box.bottom)

    def _click_at(self, point):
        self._mouse(pygame.MOUSEBUTTONDOWN, point)
        self._mouse(pygame.MOUSEBUTTONUP, point)

    def _mouse(self, kind, point):
        _post(kind, pos=self.user.in_window(point), button=pygame.BUTTON_LEFT)

    def _keep_training(self):
        context = self.user.context
        stage = context.training.progress.stage if context.training else Stage.FINISHED
        self.events["while training"] += stage is Stage.RUNNING
        if self.visits.total() % SPELL < FREE_EVENTS:
            return
        if stage is Stage.PAUSED:
            context.training.resume()
        elif stage in (Stage.FINISHED, Stage.FAILED):
            id = next(
                (one.id for one in own_models().models.values() if one.name == "Drudge"), None
            )
            run = get_method("patterns"), GAMES["othello4"], "Drudge", 600
            context.train(RunConfig(*run, resume=bool(id), id=id))
            self.user.open_menu()
            self.user.frame()

    # What must hold

    def check(self):
        """Nothing has failed, is damaged or is lost. Returns how many of each kind are stored."""
        assert not self.uncaught, self.uncaught
        assert not log_path().exists(), log_path().read_text("utf-8")
        problems = []
        # What is renamed, deleted or brought back meanwhile may slip past a single look.
        stored = belongings.stored(problems.append) | belongings.stored(problems.append)
        assert not self._stored - stored, f"lost: {self._stored - stored}"
        assert not [problem for problem, seen in Counter(problems).items() if seen > 1], problems
        assert not list(data_directory().rglob("*set-aside*"))
        assert all(path.read_bytes() == content for path, content in self._contents.items())
        self._stored = stored
        self._shown |= belongings.shown(self.user.context)
        return Counter(kind for kind, *_fact in stored)

    def finish(self):
        """Quits as a person does, and then launches again on what was left."""
        self.user.post(pygame.QUIT)
        self.user.context.overlays.dialogs.clear()
        self.user.until(lambda: self.user.loop.done, patient=True)
        self.user.close()
        assert "training" not in {thread.name for thread in threading.enumerate()}
        again = Driver(SIZES[0])
        try:
            again.until(lambda: all(map(again.context.library.opponent_index, GAMES.values())))
            again.frame()
            assert not again.context.overlays.dialogs
        finally:
            again.close()
        counts = self.check()
        assert self._shown <= self._stored, f"never saved: {self._shown - self._stored}"
        return counts


def _store_drills():
    """One in each game, since random play is slow to finish a game that has a clear mistake."""
    drills = []
    for game in GAMES.values():
        played, best = map(game.move_name, game.legal_moves(game.start)[:2])
        board = board_string(game, game.start)
        drills.append(Drill(drill_id(game, game.start), game.id, board, played, best, 0, 0))
    PracticeStore(print).add_drills(drills)


def _post(kind, **attributes):
    pygame.event.post(pygame.Event(kind, **attributes))
