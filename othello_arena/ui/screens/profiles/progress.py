from othello_arena.ui.screens.screen import SubScreen


class ProgressScreen(SubScreen): ...
