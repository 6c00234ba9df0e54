from othello_arena.ui.screens.screen import SubScreen


class LessonsScreen(SubScreen): ...
