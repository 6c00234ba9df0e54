"""A form for any settings class, made from its fields."""

from collections.abc import Container, Mapping
from functools import partial
from typing import cast

import msgspec

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.settings import Field, Settings, changed, fields
from othello_arena.ui.kit import theme, widgets
from othello_arena.ui.kit.box import Box
from othello_arena.ui.kit.frame import Frame
from othello_arena.ui.kit.text_field import TextField

ROW_HEIGHT = 76
INPUT_SIZE = (232, 44)


class Form:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._fields = fields(type(settings))
        self._picked = {f.name: getattr(settings, f.name) for f in self._fields}
        self._typed = {
            field.name: TextField(_as_text(self._picked[field.name]))
            for field in self._fields
            if field.kind is not bool and not field.choices
        }
        self._checked: dict[tuple[str, str | None], bool] = {}
        self.hidden: Container[str] = ()
        """The settings that are neither shown nor checked."""

    @property
    def _shown(self) -> list[Field]:
        return [field for field in self._fields if field.name not in self.hidden]

    @property
    def height(self) -> float:
        return len(self._shown) * ROW_HEIGHT

    @property
    def values(self) -> Mapping[str, object]:
        """Each setting's value. Those from text fields are still text."""
        typed = (field for field in self._fields if field.name in self._typed)
        return self._picked | {field.name: self._entered(field) for field in typed}

    def _entered(self, field: Field) -> str | None:
        """None for an empty field whose setting may be left unset."""
        text = self._typed[field.name].value.strip()
        return None if field.default is None and not text else text

    @property
    def error(self) -> str | None:
        wrong = (field for field in self._shown if not self._is_valid(field))
        return next((f"{_(field.label)}: {_requirement(field)}" for field in wrong), None)

    def draw(self, ui: Frame, room: Box) -> Box:
        """Draw the form, and return the room below it."""
        for field in self._shown:
            row, room = room.cut_top(ROW_HEIGHT)
            ui.rule(row.x, row.y, row.width, theme.RAISED)
            entry, words = row.inset(0, 6).cut_right(INPUT_SIZE[0], theme.GAP)
            valid = self._is_valid(field)
            help = (field.help and _(field.help)) if valid else _requirement(field)
            height = min(words.height, 22 + ui.height_of(help, words.width, theme.SMALL))
            label, words = words.centred(words.width, height).cut_top(22)
            ui.text(_(field.label), label, theme.STRONG)
            ui.paragraph(help, words, theme.SMALL, theme.MUTED if valid else theme.BAD)
            self._draw_input(ui, entry.centred(*INPUT_SIZE), field, valid)
        return room

    def _draw_input(self, ui: Frame, box: Box, field: Field, valid: bool) -> None:
        key, value = f"setting {field.name}", self._picked[field.name]
        pick = partial(self._picked.__setitem__, field.name)
        if field.name in self._typed:
            prompt = _("Not set") if field.default is None else ""
            self._typed[field.name].draw(ui, key, box, wrong=not valid, prompt=prompt)
        elif field.choices:
            widgets.stepper(ui, key, box, {name: _(name) for name in field.choices}, value, pick)
        else:
            widgets.switch(ui, key, box, bool(value), pick)

    def _is_valid(self, field: Field) -> bool:
        if field.name not in self._typed:
            return True
        entry = field.name, self._entered(field)
        if entry not in self._checked:
            try:
                changed(_single_setting(self._settings, field.name), dict([entry]))
                self._checked[entry] = True
            except UserError:
                self._checked[entry] = False
        return self._checked[entry]


def _as_text(value: object) -> str:
    return "" if value is None else str(value)


def _single_setting(settings: Settings, name: str) -> Settings:
    """Make a class of that one setting, so that rules across settings are not yet checked."""
    (field,) = (field for field in msgspec.structs.fields(settings) if field.name == name)
    single = msgspec.defstruct("Single", [(name, field.type, field.default)], bases=(Settings,))
    return cast(Settings, single())


def _requirement(field: Field) -> str:
    return _("It must be {allowed}.").format(allowed=field.allowed())
