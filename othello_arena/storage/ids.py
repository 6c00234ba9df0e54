"""Ids of models, games and tournaments. An id never changes, whatever its owner is called."""

import hashlib
import secrets
from typing import Annotated

import msgspec

ID_BYTES = 8

type Id = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]


def new_id() -> Id:
    return secrets.token_hex(ID_BYTES)


def derived_id(*facts: object) -> Id:
    """The same id for the same facts, which must be plain JSON values."""
    encoded = msgspec.json.encode(facts, order="sorted")
    return hashlib.blake2b(encoded, digest_size=ID_BYTES).hexdigest()
