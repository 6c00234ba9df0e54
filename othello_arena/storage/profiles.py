"""The people who share this computer. Each has a folder, and the first the data directory."""

import shutil
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.storage.directories import (
    FIRST_PROFILE,
    PROFILES_FOLDER,
    data_directory,
    profile_file,
)
from othello_arena.storage.documents import Document
from othello_arena.storage.files import saving
from othello_arena.storage.history import HISTORY_FILE, KEPT_SECONDS
from othello_arena.storage.ids import ID_BYTES, Id
from othello_arena.storage.names import name_key
from othello_arena.storage.notices import Report
from othello_arena.storage.practice import PRACTICE_FILE, UnixTime
from othello_arena.storage.saved_game import Count, SafeText

PERSONAL_FILES = (
    f"{HISTORY_FILE}*",
    f"{PRACTICE_FILE}*",
    "settings.json*",
    "editor.json*",
    "unfinished/*.json*",
    "analyses/*.json*",
    "reviews/*.json*",
    "game.json",
    "game-[0-9]*.json",
)
"""Globs for all that belongs to a profile, with the copies that were set aside."""


class Profile(msgspec.Struct, frozen=True, kw_only=True):
    id: Id = FIRST_PROFILE
    name: SafeText = ""
    """Empty until one is given."""
    face: Count = 0
    """The number of its picture."""
    created_at: UnixTime = 0
    deleted_at: UnixTime | None = None
    erased: bool = False
    """Whether its files are gone. Only the first profile, which has no folder, needs the mark."""

    @property
    def title(self) -> str:
        return self.name or _("Player {number}").format(number=1)


PROFILE = Document("profile.json", Profile)
CURRENT = Document(f"{PROFILES_FOLDER}/current.json", str)
"""The id of the profile that was last chosen."""


def load_profiles(report: Report) -> list[Profile]:
    """List them in order of creation, with those that are deleted but can be restored.

    A folder is a profile even if its own file is lost, so that its games stay within reach.
    """
    folders = data_directory().glob(f"{PROFILES_FOLDER}/{'[0-9a-f]' * 2 * ID_BYTES}/")
    ids = dict.fromkeys([FIRST_PROFILE, *sorted(folder.name for folder in folders)])
    profiles = (replace(PROFILE.of(id).load(report) or Profile(), id=id) for id in ids)
    return sorted((one for one in profiles if not one.erased), key=attrgetter("created_at"))


def current_profile(profiles: list[Profile], report: Report) -> Profile:
    """Return the one that was last chosen, or else the oldest that is not deleted."""
    present = {one.id: one for one in profiles if one.deleted_at is None}
    return present.get(CURRENT.load(report) or "") or next(iter(present.values()), Profile())


def find_profile(name: str | None, report: Report) -> Profile:
    """Look a profile up by name. With None, return the one that was last chosen."""
    profiles = load_profiles(report)
    if name is None:
        return current_profile(profiles, report)
    present = [one for one in profiles if one.deleted_at is None]
    for profile in present:
        if name_key(profile.title) == name_key(name):
            return profile
    names = ", ".join(one.title for one in present)
    raise UserError(f"There is no profile named {name!r}. Choose from: {names}.")


def save_profile(profile: Profile) -> None:
    PROFILE.of(profile.id).save(profile)


def erase_if_expired(profile: Profile, now: float) -> bool:
    """Remove a deleted profile's files, once neither it nor they have changed for KEPT_SECONDS.

    Another copy of the program may have gone on playing as it. Raises SaveError.
    """
    if profile.deleted_at is None or profile.deleted_at > now - KEPT_SECONDS:
        return False
    folder = data_directory() / profile_file(profile.id, "")
    files = [path for pattern in PERSONAL_FILES for path in folder.glob(pattern)]
    if any(_changed_at(path) > now - KEPT_SECONDS for path in files):
        return False
    with saving(folder):
        for path in files:  # first, so that a kill leaves it deleted and not nameless
            path.unlink(missing_ok=True)
        if profile.id == FIRST_PROFILE:
            save_profile(Profile(deleted_at=profile.deleted_at, erased=True))
        else:
            shutil.rmtree(folder)
    return True


def _changed_at(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0
