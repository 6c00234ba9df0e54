"""A trained opponent as one safetensors file. Nothing in it is ever run or unpickled."""

from collections.abc import Iterator
from compression import zstd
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
from othello_arena.storage.ids import Id, new_id
from othello_arena.storage.model_migrations import MODEL_MIGRATIONS, Metadata, ModelMigration
from othello_arena.storage.notices import NEWER, cannot_use
from othello_arena.storage.packing import pack, unpack

type Tensors = dict[str, NDArray[Any]]
type Part = Literal["model", "state", "age"]
"""The model that plays, the checkpoint for further training, and the earlier snapshots."""

FORMAT = len(MODEL_MIGRATIONS) + 1
SUFFIX = ".safetensors"
TEXT_FIELDS = ("id", "name", "game", "method")
MAX_METRIC = 1e18
MAX_AMOUNT = 1e12
MAX_FORMER_NAMES = 20
MAX_AGES = 64
PACKED_STATE, STATE_STRIDE = "packed_state", 8
PACKED_STATE_BYTES = range(4 << 20, 48 << 20)
"""A smaller checkpoint is not worth compressing, and a larger one would hold up its run."""
# A number type that NumPy lacks, such as bfloat16, shows as a TypeError or an AttributeError.
UNREADABLE = (
    OSError,
    ValueError,
    RecursionError,
    TypeError,
    AttributeError,
    KeyError,
    zstd.ZstdError,
    safetensors.SafetensorError,
)

type Amount = Annotated[float, msgspec.Meta(ge=0, le=MAX_AMOUNT)]
type Count = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
type Elo = Annotated[float, msgspec.Meta(ge=-1e5, le=1e5)]
type Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
type Metric = Annotated[float, msgspec.Meta(ge=-MAX_METRIC, le=MAX_METRIC)]


class ModelFileError(UserError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(cannot_use(path, reason))


class CurvePoint(msgspec.Struct, frozen=True, array_like=True):
    """One rating of a run, with the run's counters at that time."""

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
    games: Count | None = None
    """None if it was taken before format 3."""
    blend: Share | None = None
    """If set, it has no weights of its own: it leaves this share of its moves to the next snapshot
    that has, and the rest to the one before. The kept model and Random stand in at the ends."""


class Discovery(NamedTuple):
    """A rule of thumb, and the first snapshot whose moves followed it."""

    skill: str
    seconds: Amount
    games: Count
    rating: Elo
    share: Share
    """Of the test positions, in which it followed the rule."""
    chance: Share
    """The same for a random mover."""


class Milestone(NamedTuple):
    """A built-in opponent that a snapshot beat in a match, by a significant margin."""

    opponent: str
    """Its spec."""
    seconds: Amount
    games: Count
    rating: Elo
    """These three are the snapshot's, as on the curve."""
    wins: Count
    draws: Count
    losses: Count


class ModelInfo(msgspec.Struct, frozen=True, kw_only=True):
    """The file's metadata. Counters are totals over all the times that it was trained."""

    id: Id = msgspec.field(default_factory=new_id)
    name: str
    game: str
    method: str
    settings: dict[str, bool | int | float | str | None]
    seed: Count
    rating: Elo = 0.0
    """Of the kept snapshot: the one that plays, which is not the newest if the run got worse."""
    curve: Annotated[tuple[CurvePoint, ...], msgspec.Meta(max_length=10_000)] = ()
    seconds: Amount = 0.0
    games: Count = 0
    rounds: Count = 0
    """Games, generations or episodes: whatever the method counts."""
    planned_seconds: Amount = 0.0
    planned_rounds: Count = 0
    """Totals at which the run is meant to end. Zero is no limit."""
    planned_from: Count = 0
    """The total of rounds at which the run began."""
    planned_rating: Elo | None = None
    """If set, the run ends once it is just above this."""
    infancy: Count = 0
    """The games over which its search grows to full depth."""
    saved_at: Amount = 0.0
    ages: Annotated[tuple[SnapshotInfo, ...], msgspec.Meta(max_length=MAX_AGES)] = ()
    discoveries: Annotated[tuple[Discovery, ...], msgspec.Meta(max_length=100)] = ()
    milestones: Annotated[tuple[Milestone, ...], msgspec.Meta(max_length=100)] = ()
    former_names: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_FORMER_NAMES)] = ()
    format_1_names: tuple[str, ...] = ()
    """The names by which files of format 1 refer to it, its own first."""

    @property
    def kept(self) -> CurvePoint:
        """The curve's point for the kept snapshot, which holds that snapshot's own counters."""
        for point in reversed(self.curve):
            if point.rating == self.rating and point.games <= self.games:
                return point
        return CurvePoint(self.seconds, self.games, self.rounds, self.rating, 0.0, {})

    def as_kept(self) -> ModelInfo:
        """Return it with the counters of the snapshot that plays, in place of the whole run's."""
        return msgspec.structs.replace(self, seconds=self.kept.seconds, games=self.kept.games)

    @property
    def kept_earlier(self) -> bool:
        """Whether the run's newest rated snapshot was passed over for an earlier one."""
        return bool(self.curve) and self.kept.seconds < self.curve[-1].seconds

    @property
    def interrupted(self) -> bool:
        """Whether the run ended before its planned time or count."""
        reached = (
            0 < self.planned_seconds <= self.seconds,
            0 < self.planned_rounds <= self.rounds,
        )
        return not any(reached)


def write_model(
    path: Path, info: ModelInfo, model: Tensors, state: Tensors, ages: Tensors | None = None
) -> None:
    packed = {}
    if sum(tensor.nbytes for tensor in state.values()) in PACKED_STATE_BYTES:
        packed, state = {PACKED_STATE: pack(state, STATE_STRIDE)}, {}
    tensors = packed | {
        f"{part}/{name}": tensor.copy() if not tensor.flags.c_contiguous else tensor
        for part, group in (("model", model), ("state", state), ("age", ages or {}))
        for name, tensor in group.items()
    }
    _write(path, info, tensors)


def copy_model(source: Path, target: Path, **changes: object) -> ModelInfo:
    """Copy it with changed metadata. The source is read once, since training may replace it."""
    with _opened(source) as file:
        info = msgspec.structs.replace(_info_in(source, file), **changes)
        tensors = _tensors_in(source, file, "")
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
        return _info_in(path, file)


def read_tensors(path: Path, part: Part) -> Tensors:
    with _opened(path) as file:
        if part == "state" and PACKED_STATE in file.keys():  # noqa: SIM118 - not a dict
            return unpack(file.get_tensor(PACKED_STATE), PACKED_STATE_BYTES.stop, STATE_STRIDE)
        return _tensors_in(path, file, f"{part}/")


def read_tensor(path: Path, part: Part, name: str) -> NDArray[Any]:
    with _opened(path) as file:
        return _tensor_in(path, file, f"{part}/{name}")


def _migrations_for(path: Path, file: Any) -> tuple[ModelMigration, ...]:
    format = (file.metadata() or {}).get("format", "")
    if not format.isdecimal() or int(format) < 1:
        raise ModelFileError(path, _("it is not an Othello Arena model"))
    if int(format) > FORMAT:
        raise ModelFileError(path, _(NEWER))
    return MODEL_MIGRATIONS[int(format) - 1 :]


def _info_in(path: Path, file: Any) -> ModelInfo:
    metadata = file.metadata()
    for migration in _migrations_for(path, file):
        metadata = migration.metadata(metadata)
    return _info_of(metadata)


def _info_of(metadata: Metadata) -> ModelInfo:
    values = {
        key: value if key in TEXT_FIELDS else msgspec.json.decode(value)
        for key, value in metadata.items()
        if key in ModelInfo.__struct_fields__
    }
    return msgspec.convert(values | {"id": metadata["id"]}, ModelInfo)


def _tensors_in(path: Path, file: Any, prefix: str) -> Tensors:
    keys = [key for key in file.keys() if key.startswith(prefix)]  # noqa: SIM118 - not a dict
    return {key.removeprefix(prefix): _tensor_in(path, file, key) for key in keys}


def _tensor_in(path: Path, file: Any, key: str) -> NDArray[Any]:
    tensor: NDArray[Any] = file.get_tensor(key)
    for migration in _migrations_for(path, file):
        tensor = migration.tensor(key, tensor)
    return tensor


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    with reading(path), safetensors.safe_open(path, "numpy") as file:
        yield file


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn any sign of a damaged file into a ModelFileError."""
    try:
        yield
    except UNREADABLE as error:
        raise ModelFileError(path, _("it is damaged ({cause})").format(cause=error)) from error
