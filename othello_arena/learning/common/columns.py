"""Tables held as a NamedTuple of arrays: one array a column, all of one length."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from othello_arena.evaluation.evaluator import validate_tensor
from othello_arena.storage.model_file import Tensors

type TensorNames = Mapping[str, str]
"""The stored name of each column, by field. It is spelled out so that a field can be renamed."""


def take[Rows: tuple[Any, ...]](rows: Rows, index: Any) -> Rows:
    """Index every column by the same slice, mask or array of row numbers."""
    return type(rows)(*(column[index] for column in rows))


def concatenate[Rows: tuple[Any, ...]](first: Rows, second: Rows) -> Rows:
    return type(first)(*map(np.concatenate, zip(first, second, strict=True)))


def to_tensors(rows: NamedTuple, names: TensorNames) -> Tensors:
    return {names[field]: column for field, column in rows._asdict().items()}


def from_tensors[Rows: NamedTuple](tensors: Tensors, names: TensorNames, like: Rows) -> Rows:
    """Read a table with the column types of `like`. Raises ValueError if the tensors differ."""
    columns, length = {}, None
    for field, column in like._asdict().items():
        shape = (length, *column.shape[1:])
        columns[field] = validate_tensor(tensors, names[field], column.dtype.type, shape)
        length = len(columns[field])
    return like._replace(**columns)
