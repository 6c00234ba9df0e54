"""Makes the screen for each route, and keeps track of which one is showing."""

from othello_arena.ui import routes
from othello_arena.ui.context import AppContext
from othello_arena.ui.screens.arena.arena import ArenaScreen
from othello_arena.ui.screens.compare.compare import CompareScreen
from othello_arena.ui.screens.games.editor import EditorScreen
from othello_arena.ui.screens.games.games import GamesScreen
from othello_arena.ui.screens.games.review import ReviewScreen
from othello_arena.ui.screens.glossary import GlossaryScreen
from othello_arena.ui.screens.how_to_play import HowToPlayScreen
from othello_arena.ui.screens.learn.drills import DrillsScreen
from othello_arena.ui.screens.learn.home import LearnScreen
from othello_arena.ui.screens.learn.lesson import LessonScreen
from othello_arena.ui.screens.learn.lessons import LessonsScreen
from othello_arena.ui.screens.learn.opening import OpeningScreen
from othello_arena.ui.screens.learn.openings import OpeningsScreen
from othello_arena.ui.screens.learn.puzzles import PuzzlesScreen
from othello_arena.ui.screens.menu import MenuScreen
from othello_arena.ui.screens.play.board import BoardScreen
from othello_arena.ui.screens.play.challenge import ChallengeScreen
from othello_arena.ui.screens.play.options import OptionsScreen
from othello_arena.ui.screens.play.select import SelectScreen
from othello_arena.ui.screens.play.two_people import TwoPeopleScreen
from othello_arena.ui.screens.play.unfinished import UnfinishedScreen
from othello_arena.ui.screens.profiles.profiles import ProfilesScreen
from othello_arena.ui.screens.profiles.progress import ProgressScreen
from othello_arena.ui.screens.screen import Screen, SubScreen
from othello_arena.ui.screens.settings import SettingsScreen
from othello_arena.ui.screens.studio.gallery import GalleryScreen
from othello_arena.ui.screens.studio.live import LiveScreen
from othello_arena.ui.screens.studio.story import StoryScreen
from othello_arena.ui.screens.studio.train import TrainScreen

SCREENS: dict[type[routes.Route], type[Screen]] = {
    routes.Menu: MenuScreen,
    routes.Unfinished: UnfinishedScreen,
    routes.Select: SelectScreen,
    routes.Options: OptionsScreen,
    routes.Board: BoardScreen,
    routes.Challenge: ChallengeScreen,
    routes.HowToPlay: HowToPlayScreen,
    routes.Learn: LearnScreen,
    routes.Puzzles: PuzzlesScreen,
    routes.Drills: DrillsScreen,
    routes.Openings: OpeningsScreen,
    routes.Opening: OpeningScreen,
    routes.Games: GamesScreen,
    routes.Review: ReviewScreen,
    routes.Editor: EditorScreen,
    routes.Arena: ArenaScreen,
    routes.Train: TrainScreen,
    routes.Live: LiveScreen,
    routes.Gallery: GalleryScreen,
    routes.TwoPeople: TwoPeopleScreen,
    routes.Lessons: LessonsScreen,
    routes.Lesson: LessonScreen,
    routes.Story: StoryScreen,
    routes.Compare: CompareScreen,
    routes.Glossary: GlossaryScreen,
    routes.Profiles: ProfilesScreen,
    routes.Progress: ProgressScreen,
    routes.Settings: SettingsScreen,
}
"""A screen is made from the context and, by keyword, its route's fields."""


class Router:
    """A stack of screens: the last is showing, and each sub-screen lies on the one it came from."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._stack = [(context.route, Screen(context))]
        self.navigate(routes.Menu())

    @property
    def screen(self) -> Screen:
        return self._stack[-1][1]

    def navigate(self, route: routes.Route) -> None:
        """Show the route's screen. If that cannot be made, the present one stays."""
        context, stack = self._context, self._stack_for(route)
        self.screen.leave()
        self._stack = stack
        context.route, screen = stack[-1]
        boards = (one.session.id for one, _screen in stack if isinstance(one, routes.Board))
        context.library.unfinished.hold(next(boards, None))
        screen.enter()
        context.library.refresh()  # another copy of the program may have trained someone
        context.focus(screen.first_focus)
        context.window.wake()

    def _stack_for(self, route: routes.Route) -> list[tuple[routes.Route, Screen]]:
        if isinstance(route, routes.Back):
            return self._stack[:-1] or self._stack_for(routes.Menu())
        if isinstance(route, routes.Train) and self._context.active_training:
            route = routes.Live()
        screen = SCREENS[type(route)](self._context, **vars(route))
        if not isinstance(screen, SubScreen):
            return [(route, screen)]
        replaces = type(screen) is type(self.screen)  # as when a game is pasted into a review
        return [*(self._stack[:-1] if replaces else self._stack), (route, screen)]
