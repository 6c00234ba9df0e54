"""The list of profiles, and which of them is playing."""

import time
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from othello_arena.app.save_queue import SaveQueue
from othello_arena.app.tasks import Tasks, TaskSlot
from othello_arena.errors import UserError
from othello_arena.i18n import _
from othello_arena.jit.cancel import Cancel
from othello_arena.storage.files import SaveError
from othello_arena.storage.ids import Id, new_id
from othello_arena.storage.names import checked_name, first_free, name_key
from othello_arena.storage.notices import Report
from othello_arena.storage.profiles import (
    CURRENT,
    Profile,
    current_profile,
    erase_if_expired,
    load_profiles,
    save_profile,
)


class Profiles:
    """A change shows at once, and stays in memory until it has been saved."""

    def __init__(self, tasks: Tasks, saves: SaveQueue, notify: Report) -> None:
        stored = load_profiles(notify)
        self.current = current_profile(stored, notify)
        self._by_id = {one.id: one for one in (*stored, self.current)}
        self._unsaved: dict[Id, Profile] = {}
        self._tasks, self._saves, self._notify = tasks, saves, notify
        self._reading = TaskSlot(tasks)
        if self.current not in stored:  # two copies have each deleted the other's
            self._keep(self.current)

    @property
    def everyone(self) -> list[Profile]:
        """Those that are not deleted, oldest first."""
        return [one for one in self._by_id.values() if one.deleted_at is None]

    @property
    def deleted(self) -> list[Profile]:
        """Those that can be restored, the last deleted first."""
        deleted = (one for one in self._by_id.values() if one.deleted_at is not None)
        return sorted(deleted, key=lambda one: -(one.deleted_at or 0))

    def get(self, id: Id) -> Profile | None:
        return self._by_id.get(id)

    def refresh(self) -> None:
        """Read what another copy of the program has changed, and erase what has expired."""

        def read(_cancel: Cancel) -> list[Profile]:
            return self._saves.in_turn(self._unexpired).result()

        def take(stored: list[Profile]) -> None:
            self._by_id = {one.id: one for one in stored} | self._unsaved
            own = self._by_id.get(self.current.id)
            if own is None or own.deleted_at is not None:  # but someone is still playing as it
                self._keep(self.current)
            else:
                self.current = own

        self._reading.submit(read, take)

    def checked_name(self, name: str, owner: Id | None = None) -> str:
        """Return the name as it would be stored, or raise a UserError that says why it cannot."""
        name = checked_name(name)
        if not self._is_free(name, owner):
            raise UserError(_("Someone here already has that name."))
        return name

    def numbered_name(self) -> str:
        names = (_("Player {number}").format(number=number) for number in count(1))
        return next(name for name in names if self._is_free(name, None))

    def create(self, name: str, face: int) -> Profile:
        return self._keep(Profile(id=new_id(), name=name, face=face, created_at=time.time()))

    def change(self, id: Id, **changes: Any) -> Profile:
        return self._keep(replace(self._by_id[id], **changes))

    def choose(self, id: Id) -> None:
        """Make a profile the one that is playing, also at the next launch."""
        self.current = self._by_id[id]
        self._saves.write(CURRENT, partial(CURRENT.save, id))

    def delete(self, id: Id) -> None:
        """Choose another first, if it is the one that is playing."""
        assert id != self.current.id
        self.change(id, deleted_at=time.time())

    def restore(self, id: Id) -> Profile:
        """If its name has been given to another since, it comes back with a number."""
        profile = self._by_id[id]
        name = first_free(profile.title, partial(self._is_free, owner=id))
        return self.change(
            id, name=profile.name if name == profile.title else name, deleted_at=None
        )

    def _is_free(self, name: str, owner: Id | None) -> bool:
        return all(
            name_key(one.title) != name_key(name) for one in self.everyone if one.id != owner
        )

    def _keep(self, profile: Profile) -> Profile:
        def save() -> None:
            save_profile(profile)
            self._tasks.post(forget)

        def forget() -> None:
            if self._unsaved.get(profile.id) is profile:
                del self._unsaved[profile.id]

        self._by_id[profile.id] = self._unsaved[profile.id] = profile
        if profile.id == self.current.id:
            self.current = profile
        self._saves.write((Profile, profile.id), save)
        if self._reading.busy:  # what it finds would be out of date
            self.refresh()
        return profile

    def _unexpired(self) -> list[Profile]:
        kept = load_profiles(self._notify)
        for profile in [
            one for one in kept if one.id not in (self.current.id, *self._unsaved.copy())
        ]:
            with suppress(SaveError):  # it is tried again the next time
                if erase_if_expired(profile, time.time()):
                    kept.remove(profile)
        return kept
