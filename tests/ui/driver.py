"""Uses the window as a person does: by real events, finding controls where they were drawn."""

import time

import pygame

from othello_arena.games.notation import read_move
from othello_arena.ui import router, routes
from othello_arena.ui.main_loop import MainLoop
from othello_arena.ui.window import Window

PATIENCE_SECONDS = 120  # a cold compile cache can take a while
SCREENS = {screen.__name__ for screen in router.SCREENS.values()}


class Driver:
    """The window's clock is the driver's own, so that no test waits for an animation."""

    def __init__(self, size=(1200, 800)):
        self.now = 0.0
        self.texts = []
        self.window = Window(clock=lambda: self.now)
        self.window.native.size = size
        self.ui, self.controls = self.window.ui, self.window.ui.controls
        self._record_texts()
        self.loop = MainLoop(self.window)
        self.context = self.loop.context
        self.closed = False
        self.frame()

    def _record_texts(self):
        begin, text = self.ui.begin, self.ui.text
        self.ui.begin = lambda *arguments: (self.texts.clear(), begin(*arguments))
        self.ui.text = lambda words, *rest, **named: (
            self.texts.append(words),
            text(words, *rest, **named),
        )

    def close(self):
        if not self.closed:
            self.closed = True
            self.loop.close()

    def frame(self, seconds=0.0):
        self.now += seconds
        self.loop.step()

    def until(self, condition, seconds_per_frame=0.25, patient=False):
        """Unless it is `patient`, it gives up at the first error on screen."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert patient or not self.shows("That did not work"), self.context.overlays.dialogs
            assert time.monotonic() < deadline, f"gave up, with this on screen: {self.texts}"
            time.sleep(0.002)
            self.frame(seconds_per_frame)

    @property
    def screen(self):
        return self.loop.router.screen

    def open_menu(self):
        self.context.navigate(routes.Menu())

    def shows(self, words):
        return words in " ".join(self.texts)

    def see(self, words):
        self.until(lambda: self.shows(words))

    def has(self, key):
        return key in self.controls.declared

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, **attributes))
        self.frame()

    def in_window(self, point):
        return tuple(round(length * self.window.points_per_unit) for length in point)

    def point_at(self, point):
        self.post(pygame.MOUSEMOTION, pos=self.in_window(point))

    def click_at(self, point):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=self.in_window(point), button=pygame.BUTTON_LEFT)

    def click(self, *keys):
        for key in keys:
            self.until(lambda key=key: self.has(key))
            self.click_at(self.controls.declared[key].box.centre)
            if key == "continue":  # the game is read again before its board opens
                self.until(self._board_is_ready, 0)

    def _board_is_ready(self):
        return isinstance(self.context.route, routes.Board) and self.controller.ready

    def scroll_to(self, key, within):
        """Turns the wheel over a list, from its top, until the control is in sight."""
        self.until(lambda: self.controls.scrolls)
        scroll = self.controls.scrolls[within]
        self.point_at(scroll.view.centre)
        self.post(pygame.MOUSEWHEEL, precise_y=1e6)
        self.frame(1)

        def in_sight():
            control = self.controls.declared.get(key)
            if control and control.holds(control.box.centre):
                return True
            self.post(pygame.MOUSEWHEEL, precise_y=-3)
            return False

        self.until(in_sight, 1)

    def press(self, *keys, mod=0):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key, mod=mod)

    def fill_in(self, key, text):
        self.click(key)
        self.press(pygame.K_a, mod=pygame.KMOD_CTRL)
        self.press(pygame.K_BACKSPACE)
        self.post(pygame.TEXTINPUT, text=text)

    # The game

    @property
    def controller(self):
        return self.screen.controller

    @property
    def view(self):
        return self.screen.view

    @property
    def moves(self):
        return list(self.controller.session.record().moves)

    def start_game(self, game="othello", first="human", second="human"):
        self.press(pygame.K_ESCAPE)
        self.click("play", f"game {game}")
        for seat, spec in enumerate((first, second)):
            self.click(f"seat {seat}")
            self.scroll_to(f"opponent {spec}", within=0)
            self.click(f"opponent {spec}")
        self.click("start")
        self.until(self._board_is_ready, 0)

    def click_square(self, square):
        self.click_at(self.view.cell(square).centre)

    def click_move(self, move):
        self.click_square(self.controller.game.locate(move))

    def play(self, *names):
        for name in names:
            self.until(lambda: self.controller.choices)
            session = self.controller.session
            self.click_move(read_move(session.game, session.position, name))

    def play_on(self, turns=100):
        """Plays the first legal move, turn after turn, and waits for the last reply."""
        for turn in range(turns + 1):
            self.until(
                lambda: (
                    self.controller.choices or self.has("rematch") or self.context.overlays.sheet
                ),
                1,
            )
            if self.controller.outcome or turn == turns:
                return
            self.click_square(min(self.view.squares(self.controller.choices)))

    def lose_to(self, spec):
        """In 4x4 Othello, where White wins unless it plays badly."""
        self.start_game("othello4", "human", spec)
        self.play_on()
        while self.controller.outcome.winner != 1:
            self.start_game("othello4", "human", spec)
            self.play_on()

    # Reviews

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press(pygame.K_v, mod=pygame.KMOD_CTRL)

    def reviewed(self):
        """Waits until a review is open and its analysis has ended. Returns its controller."""
        self.until(
            lambda: isinstance(self.context.route, routes.Review) and not self.context.tasks.running
        )
        self.frame(1)
        return self.controller

    # Puzzles and drills

    def answer(self, right=True):
        """Plays the move that a hint would show, or another, and waits for all that follows."""
        self.until(lambda: self.controller.choices)
        run = self.controller.run
        self.click_move(next(move for move in run.choices if (move == run.best) == right))
        self.until(lambda: run.answer and not run.explaining.busy, 1)
        self.frame(1)
        self.until(lambda: not run.playback.running, 1)
        self.frame(1)

    def solve(self):
        self.until(lambda: self.controller.run)
        while not self.controller.run.over:
            self.answer()

    # Training

    @property
    def progress(self):
        return self.context.training.progress

    def start_training(self, name, game="othello4", method="patterns", **settings):
        self.press(pygame.K_ESCAPE)
        self.click("train", f"game {game}", f"method {method}", "seconds 1800.0", "advanced")
        for setting, value in {"threads": 1, **settings}.items():
            self.scroll_to(f"setting {setting}", within=0)
            self.fill_in(f"setting {setting}", str(value))
        self.fill_in("name", name)
        self.click("start")
        if self.context.training:  # a first run is paced, so that a person can watch it
            self.context.training.runner.hurry()

    def until_stage(self, stage):
        self.until(lambda: self.progress.stage is stage)
