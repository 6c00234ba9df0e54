"""A user's learner class: its checks, its settings, and the errors of calling it."""

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, cast, get_origin

import msgspec
import numpy as np

from othello_arena.errors import UserError
from othello_arena.games.board import Board
from othello_arena.games.game import Game
from othello_arena.i18n import _
from othello_arena.jit.cancel import CancelledError
from othello_arena.learning.common.settings import GameCount, OpponentSpec
from othello_arena.settings import Settings, changed, fields, option

CONTRACT = {
    "__init__": ("board", "rng"),
    "learn": ("env",),
    "scores": ("board",),
    "save": (),
    "load": ("saved",),
}
"""The methods that the class must have, and their arguments after `self`."""
OUR_SETTINGS = ("games", "opponent")
_OPTIONS = """
    game name method preset seconds seed resume json as_json help reward network rating
    vary seeds jobs csv plot x_axis y_axis log_x language test_games fresh
"""
RESERVED = {*OUR_SETTINGS, *_OPTIONS.split()}
"""What the commands and `api.train` already mean by these names."""
LARGEST = 10**9
"""The limit of a number that declares no range."""
MAX_ENVS = 65_536


class UserClass:
    def __init__(self, cls: type) -> None:
        """Raises UserError, naming the fault, unless the class keeps the contract."""
        if not inspect.isclass(cls):
            raise UserError(f"add_method takes a class, such as add_method(Sarsa), not {cls!r}.")
        self.cls: Any = cls
        self.name = cls.__name__
        for method, arguments in CONTRACT.items():
            self._require(method, arguments)
        self.num_envs: int | None = getattr(cls, "num_envs", None)
        if self.num_envs is not None and not (
            isinstance(self.num_envs, int) and 1 <= self.num_envs <= MAX_ENVS
        ):
            raise UserError(f"{self.name}.num_envs must be a whole number from 1 to {MAX_ENVS}.")
        self.defaults = self._default_settings()

    def create(self, game: Game, settings: Settings, rng: np.random.Generator) -> Any:
        values = msgspec.structs.asdict(settings)
        own = {name: value for name, value in values.items() if name not in OUR_SETTINGS}
        with self.calling("__init__"):
            return self.cls(Board(game, *game.start[:2]), rng, **own)

    @contextmanager
    def calling(self, method: str) -> Iterator[None]:
        """Turn an exception into one line that says where in the user's code it arose."""
        try:
            yield
        except CancelledError:
            raise
        except (Exception, SystemExit) as error:
            code = getattr(inspect.unwrap(getattr(self.cls, method)), "__code__", None)
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if code and frame.filename == code.co_filename]
            last = (own or frames)[-1]
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            message = _("{method} failed in {file}, line {line}: {cause}").format(
                method=f"{self.name}.{method}",
                file=Path(last.filename).name,
                line=last.lineno,
                cause=cause,
            )
            raise UserError(message) from error

    def _require(self, method: str, arguments: tuple[str, ...]) -> None:
        wanted = f"{method}({', '.join(('self', *arguments))})"
        function = getattr(self.cls, method, None)
        if not callable(function) or function is object.__init__:
            raise UserError(f"{self.name} needs a method {wanted}.")
        try:
            inspect.signature(function).bind(self, *arguments)
        except TypeError as error:
            hint = " Every setting needs a default." if method == "__init__" else ""
            raise UserError(f"{self.name}.{method} is called as {wanted}: {error}.{hint}") from None

    def _default_settings(self) -> Settings:
        """Make a setting of each further parameter of `__init__`."""
        parameters = list(inspect.signature(self.cls, eval_str=True).parameters.values())
        declared = [
            ("games", GameCount, 0),
            ("opponent", OpponentSpec, getattr(self.cls, "opponent", "random")),
            *(self._setting(p) for p in parameters[2:] if p.default is not p.empty),
        ]
        try:
            struct = msgspec.defstruct(self.name, declared, bases=(Settings,))
            settings = cast(type[Settings], struct)
            return changed(settings(), {field.name: field.default for field in fields(settings)})
        except (TypeError, UserError) as error:
            raise UserError(f"{self.name}: {error}") from None

    def _setting(self, parameter: inspect.Parameter) -> tuple[str, Any, object]:
        name, default, annotation = parameter.name, parameter.default, parameter.annotation
        if name in RESERVED or name != name.lower():
            raise UserError(
                f"{self.name} cannot have a setting named {name!r}. A name is in lower case, "
                f"and none of {', '.join(sorted(RESERVED))}."
            )
        if type(default) not in (bool, int, float, str):
            raise UserError(
                f"The default of {self.name}'s setting {name!r} must be a number, True, False "
                f"or text, not {default!r}."
            )
        if get_origin(annotation) is Annotated:
            return name, annotation, default
        kind = float if annotation is float else type(default)
        limits = (-LARGEST, LARGEST) if kind in (int, float) else ()
        label, help = name.replace("_", " ").capitalize(), f"{self.name}({name}=…)"
        return name, Annotated[kind, option(label, help, *limits)], default
