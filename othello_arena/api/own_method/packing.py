"""Packs what a user's `save` returns into one tensor of plain data, without pickle.

A number, text, bytes or None stands for itself. Anything else is a list that begins with its kind.
"""

import sys
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from othello_arena.errors import UserError
from othello_arena.games.board import Board
from othello_arena.games.game import get_game
from othello_arena.i18n import _
from othello_arena.learning.common.torch_loader import load_torch
from othello_arena.learning.learner import DivergedError

PLAIN = {type(None), bool, float, str, bytes}
SEQUENCES: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
NUMBER_KINDS = "biuf"


def pack(value: object) -> NDArray[np.uint8]:
    """Raises UserError for a value that cannot be stored, and DivergedError for one with NaN."""
    return np.frombuffer(msgspec.msgpack.encode(_plain(value)), np.uint8)


def unpack(packed: NDArray[np.uint8]) -> Any:
    """Raises ValueError if it is damaged."""
    try:
        return _restored(msgspec.msgpack.decode(packed.tobytes()))
    except (TypeError, RecursionError, SyntaxError) as error:
        raise ValueError(str(error)) from error


def _plain(value: Any) -> object:
    if type(value) in PLAIN:
        if value != value:
            raise DivergedError
        return value
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else ["int", hex(value)]
    if isinstance(value, np.ndarray) and value.dtype.kind in NUMBER_KINDS:
        if np.isnan(value).any():
            raise DivergedError
        return ["array", value.dtype.str, value.shape, value.tobytes()]
    if isinstance(value, np.generic):
        return _plain(value.item())
    if isinstance(value, Board):
        return ["board", value.game.id, value.me, value.opp]
    if isinstance(value, Mapping):
        return ["dict", list(map(_plain, value)), list(map(_plain, value.values()))]
    for kind, sequence in SEQUENCES.items():
        if isinstance(value, sequence):
            return [kind, list(map(_plain, value))]  # type: ignore[call-overload]
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        return ["tensor", _plain(value.numpy(force=True))]
    raise UserError(
        _(
            "save() returned a {kind}, which cannot be stored. Use numbers, text, arrays, tensors "
            "and boards, in dicts and lists. For a torch network, use its state_dict()."
        ).format(kind=type(value).__name__)
    )


def _restored(plain: Any) -> Any:
    match plain:
        case None | int() | float() | str() | bytes():
            return plain
        case ["array", str(dtype), list(shape), bytes(data)] if (
            np.dtype(dtype).kind in NUMBER_KINDS
        ):
            return np.frombuffer(data, dtype).reshape(shape).copy()
        case ["dict", list(keys), list(values)]:
            return dict(zip(map(_restored, keys), map(_restored, values), strict=True))
        case ["board", str(game), int(me), int(opp)]:
            return Board(get_game(game), me, opp)
        case ["int", str(digits)]:
            return int(digits, 16)
        case ["tensor", array]:
            load_torch()
            return sys.modules["torch"].from_numpy(_restored(array))
        case [str(kind), list(items)] if kind in SEQUENCES:
            return SEQUENCES[kind](map(_restored, items))
    raise ValueError("what was saved is damaged")
