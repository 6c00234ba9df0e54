"""Adding and removing outside engines, in Settings."""

from functools import partial
from typing import Literal

from othello_arena.app.engines import EngineList
from othello_arena.i18n import _
from othello_arena.players.outside import OutsideEngine
from othello_arena.ui.context import AppContext
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.canvas import CENTRE
from othello_arena.ui.kit.controls import Scroll
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.overlays import Dialog
from othello_arena.ui.kit.text_field import TextField
from othello_arena.ui.portraits import draw_portrait

type Protocol = Literal["nboard", "gtp"]

PROTOCOL_NAMES: dict[Protocol, str] = {"nboard": "NBoard", "gtp": "GTP"}
DEPTHS = (1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 24)


class EnginesPanel:
    def __init__(self, context: AppContext) -> None:
        self._context, self._scroll = context, Scroll()
        self._list = EngineList(context.tasks, context.errors.notify)
        self._name, self._command = TextField(), TextField()
        self._protocol: Protocol = "nboard"
        self._depth = 12

    def close(self) -> None:
        self._list.slot.cancel()

    def draw(self, ui: Frame, panel: Box) -> None:
        explanation = _(
            "Another Othello program that speaks NBoard or GTP can be your opponent. It is "
            "started and asked for a move before it is added."
        )
        room = widgets.section(ui, panel, _("Outside engines"), explanation)
        form, room = room.cut_bottom(3 * theme.CONTROL_HEIGHT + 16, 12)
        if self._list.problem:
            height = min(widgets.note_height(ui, self._list.problem, room.width), 150)
            note, room = room.cut_bottom(height, 12)
            widgets.note(ui, note, self._list.problem, theme.BAD)
        ui.fill(room, theme.WELL)
        if not self._list.engines:
            sign, words = room.centred(room.width, 80).cut_top(48, 8)
            ui.icon("people", sign.centre, theme.FAINT, 44)
            ui.text(_("None added yet"), words, theme.BODY, theme.FAINT, CENTRE)
        view = room.inset(8)
        for engine, box in widgets.grid(
            ui, "engines", self._scroll, view, self._list.engines, 1, 64, 8
        ):
            self._draw_engine(ui, box, engine)
        self._draw_form(ui, form)

    def _draw_engine(self, ui: Frame, box: Box, engine: OutsideEngine) -> None:
        ui.fill(box, theme.PANEL)
        portrait, rest = box.inset(12).cut_left(40, 12)
        button, words = rest.cut_right(40, 8)
        draw_portrait(ui, portrait, engine.name)
        upper, lower = words.rows(2)
        ui.name(f"{engine.name} · {PROTOCOL_NAMES[engine.protocol]}", upper, theme.LABEL)
        ui.name(engine.command, lower, theme.SMALL, theme.MUTED)
        remove = None if self._list.slot.busy else partial(self._ask_to_remove, engine.name)
        widgets.button(ui, f"remove {engine.name}", button, "", remove, "trash", "quiet")

    def _draw_form(self, ui: Frame, form: Box) -> None:
        upper, middle, lower = form.rows(3, 8)
        filled = self._name.value.strip() and self._command.value.strip()
        add = self._add if filled and not self._list.slot.busy else None
        name, protocol = upper.columns(2, 8)
        self._name.draw(ui, "engine name", name, add, prompt=_("Name"))
        choose = partial(setattr, self, "_protocol")
        widgets.choice(ui, "protocol", protocol, PROTOCOL_NAMES, self._protocol, choose)
        prompt = _("The command that starts it, with any options")
        self._command.draw(ui, "engine command", middle, add, prompt=prompt)
        depth, button = lower.columns(2, 8)
        if self._protocol == "nboard":
            depths = {plies: _("Depth {plies}").format(plies=plies) for plies in DEPTHS}
            choose = partial(setattr, self, "_depth")
            widgets.stepper(ui, "depth", depth, depths, self._depth, choose)
        icon = "busy" if self._list.slot.busy else "plus"
        widgets.button(ui, "add engine", button, _("Add"), add, icon, "primary")

    def _add(self) -> None:
        name, command = self._name.value, self._command.value
        engine = OutsideEngine(name, self._protocol, command, depth=self._depth)
        self._list.add(engine, self._clear_form)

    def _clear_form(self) -> None:
        self._name, self._command = TextField(), TextField()

    def _ask_to_remove(self, name: str) -> None:
        remove = partial(self._list.remove, name)
        message = _("{name} leaves the list of opponents. The program itself is left alone.")
        question = Dialog(_("Remove this engine?"), message.format(name=name), _("Remove"), remove)
        self._context.overlays.show(question)
