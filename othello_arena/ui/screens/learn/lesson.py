from othello_arena.ui.screens.screen import SubScreen


class LessonScreen(SubScreen): ...
