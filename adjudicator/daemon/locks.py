"""The locks by which a judge's processes take turns, and which keep an upgrade away from a running judge."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..engine import Refused
from ..store.database import REVISION, Database

LAST_BREATH = 3.0
"""A judge that has just been stopped may hold its lock for this many seconds more."""


@contextmanager
def lock(home: Path, database: Database, name: str, wait: float) -> Iterator[bool]:
    """Says whether the lock was had. The system, or the database, frees it if its holder dies."""
    if not database.is_sqlite:
        with database.lock(name, wait) as mine:
            yield mine
        return
    file = FileLock(home / f"{name}.lock", timeout=wait, mode=0o600)
    try:
        file.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        file.release()


class HomeDatabase(Database):
    """A judge's database. It is not migrated under an earlier release, which would then fail on each mail."""

    def __init__(
        self, home: Path, place: Path | str, password: str, ca_file: Path | None, *, may_be_new: bool
    ) -> None:
        self._home = home
        super().__init__(place, password, ca_file, may_be_new=may_be_new)

    def _is_old(self) -> bool:
        return (self._revision() or REVISION) < REVISION

    def _migrate(self) -> None:
        if self._is_old():
            with lock(self._home, self, "run", LAST_BREATH) as mine:
                is_in_use = not mine and self._is_old()  # Another worker may have migrated it meanwhile.
            if is_in_use:
                self.close()
                raise Refused(
                    f"An earlier release is still running the judge in {self._home}, so nothing was done. "
                    "Stop it and every worker, and try again."
                )
        super()._migrate()
