"""Typed settings. One class yields the window's form, the command's options and stored metadata."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import msgspec.inspect

from othello_arena.errors import UserError
from othello_arena.i18n import _

SWITCH_WORDS = {"on": True, "off": False}
KINDS: dict[type, type[bool | int | float]] = {
    msgspec.inspect.BoolType: bool,
    msgspec.inspect.IntType: int,
    msgspec.inspect.FloatType: float,
}
"""The Python type of each declared type. Any other is read as text."""


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Subclasses declare fields as `name: Annotated[type, option(...)] = default`.

    A setting that may be left unset is `name: Annotated[type, option(...)] | None = None`.
    """


def option(
    label: str, help: str, low: float | None = None, high: float | None = None
) -> msgspec.Meta:
    return msgspec.Meta(title=label, description=help, ge=low, le=high)


@dataclass(frozen=True)
class Field:
    """One setting. `label` and `help` are untranslated."""

    name: str
    label: str
    help: str
    kind: type[bool] | type[int] | type[float] | type[str]
    default: Any
    low: float | None
    high: float | None
    choices: tuple[str, ...]

    def allowed(self) -> str:
        if self.choices:
            return _("one of {choices}").format(choices=", ".join(self.choices))
        if self.kind is bool:
            return _("on or off")
        if self.kind is str:
            return _("text")
        if self.kind is int:
            return _("a whole number from {low} to {high}").format(low=self.low, high=self.high)
        return _("a number from {low:g} to {high:g}").format(low=self.low, high=self.high)


def fields(settings: type[Settings]) -> list[Field]:
    described: Any = msgspec.inspect.type_info(settings)
    return [_field(settings, field) for field in described.fields]


def _field(settings: type[Settings], field: Any) -> Field:
    declared = _without_none(field.type)
    texts = getattr(declared, "extra_json_schema", None)
    inner = getattr(declared, "type", None)
    kind = KINDS.get(type(inner), str)
    low, high = getattr(inner, "ge", None), getattr(inner, "le", None)
    if not texts or (kind in (int, float) and None in (low, high)):
        needed = "Annotated[type, option(label, help)], and for a number its low and high too"
        raise TypeError(f"{settings.__name__}.{field.name} must be {needed}")
    label, help, choices = texts["title"], texts["description"], getattr(inner, "values", ())
    return Field(field.name, label, help, kind, field.default, low, high, choices)


def _without_none(declared: Any) -> Any:
    match declared:
        case msgspec.inspect.UnionType(types=(given, msgspec.inspect.NoneType())):
            return given
    return declared


def changed[S: Settings](settings: S, changes: Mapping[str, object]) -> S:
    """A validated copy. Values may be text, as the user typed them."""
    known = {field.name: field for field in fields(type(settings))}
    types = {field.name: field.type for field in msgspec.structs.fields(settings)}
    values = msgspec.structs.asdict(settings)
    for name, value in changes.items():
        if name not in known:
            raise UserError(
                _("There is no setting '{name}'. Settings here: {known}.").format(
                    name=name, known=", ".join(known) or _("none")
                )
            )
        try:
            values[name] = msgspec.convert(_read(known[name], value), types[name], strict=False)
        except ValueError:
            raise UserError(
                _("'{name}' must be {allowed}, not '{value}'.").format(
                    name=name, allowed=known[name].allowed(), value=value
                )
            ) from None
    return type(settings)(**values)


def _read(field: Field, value: object) -> object:
    if not isinstance(value, str) or field.kind is str:
        return value
    if field.kind is bool:
        return SWITCH_WORDS.get(value.lower(), value)
    return field.kind(value)
