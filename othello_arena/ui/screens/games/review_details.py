"""The form for a game's players, event and date, and the buttons that save it as a picture."""

from functools import partial

from othello_arena.app.review import ReviewController
from othello_arena.games.game import GAMES, Game, Side
from othello_arena.i18n import _
from othello_arena.records.record import iso_date, one_line
from othello_arena.ui import routes
from othello_arena.ui.boards.view import BoardView
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.controls import Action
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField

ROW_HEIGHT = 44
NAME_LENGTH = 80


class DetailsForm:
    """Each field is kept as it is typed. `done` takes the focus from one."""

    def __init__(
        self, context: AppContext, controller: ReviewController, view: BoardView, done: Action
    ) -> None:
        self._context, self._controller, self._view, self._done = context, controller, view, done
        record = controller.record
        self._names = [TextField(name, NAME_LENGTH) for name in record.names]
        self._event, self._date = TextField(record.event, NAME_LENGTH), TextField(record.date, 10)

    def draw(self, ui: Frame, room: Box) -> None:
        study, room = self._controller.study, room.inset(4)
        for side in Side:
            row, room = room.cut_top(ROW_HEIGHT, 8)
            self._draw_player(ui, row, side)
        date, event = room.cut_top(ROW_HEIGHT)[0].cut_right(144, 8)

        def keep_event(text: str) -> None:
            study.describe(event=one_line(text))

        def keep_date(text: str) -> None:
            study.describe(date=iso_date(text))

        self._event.draw(ui, "event", event, self._done, prompt=_("Event"), changed=keep_event)
        wrong = bool(self._date.value) and not iso_date(self._date.value)
        self._date.draw(ui, "date", date, self._done, wrong, "YYYY-MM-DD", keep_date)
        foot = room.cut_bottom(28 + ROW_HEIGHT)[0]
        (self._draw_games if study.is_new_game else self._draw_pictures)(ui, foot)

    def _draw_games(self, ui: Frame, room: Box) -> None:
        def choose(game: Game) -> None:
            self._context.navigate(routes.Review(self._controller.study.moved_to(game)))

        titles = {game: _(game.title) for game in GAMES.values()}
        row = widgets.caption(ui, room, _("Game"))
        widgets.stepper(ui, "board", row, titles, self._controller.game, choose)

    def _draw_player(self, ui: Frame, row: Box, side: Side) -> None:
        controller, study = self._controller, self._controller.study

        def keep(text: str) -> None:
            first, second = study.details.names
            study.describe(names=(first, one_line(text)) if side else (one_line(text), second))

        disc, row = row.cut_left(28, 8)
        self._view.draw_sample(ui, side, disc.centre, 22)
        mark, field = row.cut_right(144, 8)
        prompt = _("{side}'s name").format(side=_(controller.game.side_names[side]))
        self._names[side].draw(ui, f"name {side}", field, self._done, prompt=prompt, changed=keep)
        own = side == study.user_side
        turn = partial(controller.mark_user, None if own else side)
        widgets.toggle(ui, f"me {side}", mark, _("This is me"), own, turn)
        about = _("The review opens on your worst move, and your mistakes become drills.")
        ui.explain(mark, about, f"me {side}")

    def _draw_pictures(self, ui: Frame, room: Box) -> None:
        controller, files = self._controller, self._context.game_files
        left, right = widgets.caption(ui, room, _("Save as a picture")).columns(2, 8)
        position = partial(files.save_position, controller.record, controller.node)
        sheet = partial(files.save_score_sheet, controller.shown)
        widgets.button(ui, "position picture", left, _("This position"), position, "picture")
        widgets.button(ui, "score sheet", right, _("Score sheet"), sheet, "list")
