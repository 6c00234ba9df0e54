"""The user's own models: one made without training, and where any of them is."""

from othello_arena.evaluation.ntuple.network import NTupleNetwork
from othello_arena.games.game import GAMES
from othello_arena.storage.model_file import CurvePoint, ModelInfo, SnapshotInfo, write_model
from othello_arena.storage.model_store import files_named, model_path, model_spec, own_models
from othello_arena.storage.packing import pack
from othello_arena.storage.snapshots import key_of

AGES = (SnapshotInfo(1.0, 100.0), SnapshotInfo(3.0, 200.0))


def path_of(game_id, name):
    """None if there is no such model."""
    return next(files_named(game_id, name), None)


def spec_of(name):
    """How the window refers to the user's model of that name, in whichever game."""
    (info,) = [info for info in own_models().models.values() if info.name == name]
    return model_spec(info.id)


def store_opponent(name, seed=0):
    """Its weights are all 1 at the first age, 2 at the second, and 3 now."""
    zeros = NTupleNetwork.zeros(GAMES["othello4"])
    *young, grown = (zeros._replace(weights=zeros.weights + n).tensors() for n in (1, 2, 3))
    curve = tuple(CurvePoint(at, 0, 0, rating, 30, {}) for at, rating, *_ in (*AGES, (10.0, 300.0)))
    info = ModelInfo(
        name=name,
        game="othello4",
        method="patterns",
        settings={},
        seed=seed,
        rating=300.0,
        curve=curve,
        seconds=10.0,
        planned_seconds=10.0,
        ages=AGES,
    )
    packed = {key_of(age): pack(tensors) for age, tensors in zip(AGES, young, strict=True)}
    write_model(model_path("othello4", info.id), info, grown, {}, packed)
    own_models()
    return info
