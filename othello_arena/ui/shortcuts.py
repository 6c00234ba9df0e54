"""The sheet that lists every key."""

from othello_arena.i18n import N_, _
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Sheet

KEYS = {
    N_("Everywhere"): (
        ("Tab", N_("Go to the next control")),
        ("← ↑ → ↓", N_("Move about the board or the page")),
        ("Enter", N_("Play the move, or press the button")),
        ("Esc", N_("Go back")),
        ("Ctrl O", N_("Open a game file")),
        ("Ctrl V", N_("Paste a game or a position")),
        ("Ctrl M", N_("Sound on or off")),
        ("Ctrl F", N_("Search a list")),
        ("F11", N_("Full screen")),
        ("F1", N_("Show this sheet")),
    ),
    N_("In a game"): (
        ("1 – 7", N_("Drop a disc in that column")),
        ("Z  Y", N_("Undo, redo")),
        ("H  B", N_("Hint, and play out its line")),
        ("C", N_("Coach on or off")),
        ("E", N_("Evaluation bar")),
        ("S", N_("The engine's score for each move")),
        ("O", N_("The opponent's own scores")),
        ("F  D", N_("Turn the board, hide its dots")),
        ("R  N", N_("Review, new game")),
        ("P", N_("Pause training, or a watched game")),
        (",  .", N_("One step back or on, in a line or a pause")),
    ),
    N_("In a review"): (
        ("←  →", N_("Previous or next move")),
        ("Home End", N_("First or last position")),
        ("PgUp PgDn", N_("Previous or next fault")),
        ("↑  ↓", N_("Another variation of this move")),
        ("T  F", N_("Turning point, turn the board")),
        ("W  B", N_("Show why, show the best line")),
        ("M  E  G", N_("Moves, explorer, details")),
        ("C P Del Z", N_("Comment, promote, delete, undo")),
        ("Tab", N_("Go to the board, to try moves by key")),
        ("A", N_("Play from here")),
        ("Ctrl C  S", N_("Copy the moves, save the game")),
    ),
}
EXERCISE_KEYS = (
    ("H", N_("Hint")),
    ("S", N_("Solution")),
    ("Z", N_("Another try")),
    ("N", N_("Next puzzle")),
)


def shortcut_sheet() -> Sheet:
    return Sheet((1136, 768), _draw, _("Close"))


def _draw(ui: Frame, room: Box) -> None:
    title, room = room.cut_top(40, theme.GAP)
    ui.text(_("Keys"), title, theme.TITLE)
    last, room = room.cut_right(room.columns(3, theme.PAD)[0].width, theme.PAD)
    strip, room = room.cut_bottom(68, 8)  # the last column needs its full height
    columns = (*room.columns(2, theme.PAD), last)
    for (heading, keys), column in zip(KEYS.items(), columns, strict=True):
        rows = widgets.caption(ui, column, _(heading)).rows(len(keys))
        for (key, effect), row in zip(keys, rows, strict=True):
            _draw_key(ui, row, 104, key, effect)
    boxes = widgets.caption(ui, strip, _("In puzzles and drills")).columns(len(EXERCISE_KEYS))
    for (key, effect), box in zip(EXERCISE_KEYS, boxes, strict=True):
        _draw_key(ui, box, 48, key, effect)


def _draw_key(ui: Frame, row: Box, width: float, key: str, effect: str) -> None:
    cap, words = row.cut_left(width, 12)
    cap = cap.centred(cap.width, 32)
    ui.fill(cap.moved(0, 3), theme.LINE, 8)
    ui.fill(cap, theme.RAISED, 8)
    ui.text(key, cap, theme.LABEL, align=CENTRE)
    height = min(words.height, ui.height_of(_(effect), words.width, theme.SMALL))
    ui.paragraph(_(effect), words.centred(words.width, height), theme.SMALL, theme.TEXT)
