"""A trained opponent as one safetensors file. Nothing in it is ever run or unpickled."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.files import write_atomically
from othello_arena.storage.notices import NEWER, cannot_use

type Tensors = dict[str, NDArray[Any]]
type Part = Literal["model", "state", "age"]
"""What plays, what only further training needs, and the snapshots that were kept."""

FORMAT = 1
SUFFIX = ".safetensors"
TEXT_FIELDS = ("name", "game", "method")
MAX_METRIC = 1e18
MAX_FORMER_NAMES = 20
# A number type that NumPy lacks, such as bfloat16, shows as a TypeError or an AttributeError.
UNREADABLE = (
    OSError,
    ValueError,
    RecursionError,
    TypeError,
    AttributeError,
    KeyError,
    zlib.error,
    safetensors.SafetensorError,
)

type Amount = Annotated[float, msgspec.Meta(ge=0, le=1e12)]
type Count = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
type Elo = Annotated[float, msgspec.Meta(ge=-1e5, le=1e5)]
type Metric = Annotated[float, msgspec.Meta(ge=-MAX_METRIC, le=MAX_METRIC)]


class ModelFileError(UserError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(cannot_use(path, reason))


class CurvePoint(msgspec.Struct, frozen=True, array_like=True):
    seconds: Amount
    games: Count
    rounds: Count
    rating: Elo
    error: Amount
    metrics: dict[str, Metric]


class SnapshotInfo(NamedTuple):
    """When a snapshot was taken, and how strong it was."""

    seconds: Amount
    rating: Elo


class ModelInfo(msgspec.Struct, frozen=True, kw_only=True):
    """The file's metadata. Counters are totals over all the times that it was trained."""

    name: str
    game: str
    method: str
    settings: dict[str, bool | int | float | str]
    seed: Count
    rating: Elo = 0.0
    """Of the model that plays, which is not the newest if the run got worse."""
    curve: Annotated[tuple[CurvePoint, ...], msgspec.Meta(max_length=10_000)] = ()
    seconds: Amount = 0.0
    games: Count = 0
    rounds: Count = 0
    """Games, generations or episodes: whatever the method counts."""
    planned_seconds: Amount = 0.0
    planned_rounds: Count = 0
    """Totals at which the run is meant to end. Zero is no limit."""
    saved_at: Amount = 0.0
    ages: Annotated[tuple[SnapshotInfo, ...], msgspec.Meta(max_length=8)] = ()
    former_names: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_FORMER_NAMES)] = ()

    @property
    def interrupted(self) -> bool:
        reached = (
            0 < self.planned_seconds <= self.seconds,
            0 < self.planned_rounds <= self.rounds,
        )
        return not any(reached)


def write_model(
    path: Path, info: ModelInfo, model: Tensors, state: Tensors, ages: Tensors | None = None
) -> None:
    tensors = {
        f"{part}/{name}": tensor.copy() if not tensor.flags.c_contiguous else tensor
        for part, group in (("model", model), ("state", state), ("age", ages or {}))
        for name, tensor in group.items()
    }
    _write(path, info, tensors)


def copy_model(source: Path, target: Path, name: str, former_names: tuple[str, ...]) -> ModelInfo:
    """Reads the source once, since training may replace it at any moment."""
    with _opened(source) as file:
        info = msgspec.structs.replace(
            _info_of(file.metadata()), name=name, former_names=former_names
        )
        keys = file.keys()
        tensors = {key: file.get_tensor(key) for key in keys}
    _write(target, info, tensors)
    return info


def _write(path: Path, info: ModelInfo, tensors: Tensors) -> None:
    metadata = {"format": str(FORMAT)} | {
        key: value if key in TEXT_FIELDS else msgspec.json.encode(value).decode()
        for key, value in msgspec.structs.asdict(info).items()
    }
    _info_of(metadata)  # a file that could not be read back must not replace one that can
    write_atomically(path, safetensors.numpy.save(tensors, metadata))


def read_info(path: Path) -> ModelInfo:
    with _opened(path) as file:
        metadata = file.metadata() or {}
        if not metadata.get("format", "").isdecimal():
            raise ModelFileError(path, _("it is not an Othello Arena model"))
        if int(metadata["format"]) > FORMAT:
            raise ModelFileError(path, _(NEWER))
        return _info_of(metadata)


def _info_of(metadata: dict[str, str]) -> ModelInfo:
    values = {
        key: value if key in TEXT_FIELDS else msgspec.json.decode(value)
        for key, value in metadata.items()
        if key in ModelInfo.__struct_fields__
    }
    return msgspec.convert(values, ModelInfo)


def read_tensors(path: Path, part: Part) -> Tensors:
    with _opened(path) as file:
        keys = file.keys()
        return {
            key.removeprefix(f"{part}/"): file.get_tensor(key)
            for key in keys
            if key.startswith(f"{part}/")
        }


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    with reading(path), safetensors.safe_open(path, "numpy") as file:
        yield file


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise ModelFileError(path, _("it is damaged ({cause})").format(cause=error)) from error
