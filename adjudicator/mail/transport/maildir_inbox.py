"""A Maildir as an inbox.

A mail that is stored moves to cur/ with a serial number in its name (`NAME,J=17:2,`), and the cursor is
the last number given. So whatever has no number is new, wherever it lies and however old it looks, and a
database restored from a backup reads again all that it has lost.
"""

import re
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from heapq import merge
from pathlib import Path
from stat import S_ISREG

from .contract import Fetched, batches
from .maildir_files import create, explaining, names, unusable

_JUNK_FOLDERS = (".Junk", ".Spam")
_SERIAL = re.compile(r",J=(\d+)")
_POLL = 0.1


@dataclass(frozen=True)
class _Unread:
    """A mail that is not stored yet, with the number that it has or will get."""

    folder: str
    serial: int
    path: Path
    size: int
    modified: float


class _Folder:
    """Finds one Maildir's unread mail."""

    def __init__(self, name: str, root: Path) -> None:
        self.name = name
        self._new, self._cur = root / "new", root / "cur"
        self._listed_new: set[str] = set()

    def unread(self, cursor: int) -> list[_Unread]:
        # new/ comes first, so that a mail being moved is seen twice rather than never.
        self._listed_new = set(names(self._new))
        paths = [(0, self._new / name) for name in self._listed_new]
        serials = self._serials()
        paths += [(serial, self._cur / name) for name, serial in serials.items() if not 0 < serial <= cursor]
        found = []
        for serial, path in paths:
            with suppress(FileNotFoundError):
                if S_ISREG((stat := path.stat()).st_mode):
                    found.append((not serial, serial, stat.st_mtime_ns, _numbers(path), path, stat.st_size))
        last = max([cursor, *serials.values()])
        return [
            _Unread(self.name, serial or (last := last + 1), path, size, modified / 1e9)
            for _, serial, modified, _, path, size in sorted(found)
        ]

    def _serials(self) -> dict[str, int]:
        """The number of each mail in cur/; 0 if it has none."""
        return {name: int(found[1]) if (found := _SERIAL.search(name)) else 0 for name in names(self._cur)}

    def last_serial(self) -> int:
        return max(self._serials().values(), default=0)

    def has_new_mail(self) -> bool:
        """Mail that another program has already moved to cur/ is found by the next fetch."""
        return not self._listed_new.issuperset(names(self._new))

    def file(self, mail: _Unread) -> None:
        name, _, flags = _SERIAL.sub("", mail.path.name).partition(":")
        with suppress(FileNotFoundError):  # another program moved it, so it will be read once more
            mail.path.rename(self._cur / f"{name[:200]},J={mail.serial}:{flags or '2,'}")
        self._listed_new.discard(mail.path.name)


class MaildirInbox:
    """An inbox over a Maildir and its junk folders."""

    def __init__(self, root: Path, max_bytes: int) -> None:
        self._root = root
        self._limit = max_bytes + 1
        self._folders = {"INBOX": _Folder("INBOX", root)}
        self._handed_out: dict[tuple[str, str], _Unread] = {}
        with explaining(root):
            create(root)

    def _find_folders(self) -> list[_Folder]:
        for name in _JUNK_FOLDERS:
            if not all((self._root / name / part).is_dir() for part in ("new", "cur")):
                self._folders.pop(name, None)
            elif name not in self._folders:
                self._folders[name] = _Folder(name, self._root / name)
        return list(self._folders.values())

    def fetch(self, cursors: Mapping[str, str]) -> Iterator[list[Fetched]]:
        with explaining(self._root):
            create(self._root)
            lists = [each.unread(_serial(cursors.get(each.name, ""))) for each in self._find_folders()]
        fault = None
        mails = merge(*lists, key=lambda mail: mail.modified)
        for batch in batches(mails, lambda mail: min(mail.size, self._limit)):
            fetched = []
            for mail in batch:
                try:
                    fetched.append(self._read(mail))
                except OSError as error:
                    if _SERIAL.search(mail.path.name) and mail.path.parent.name == "cur":
                        raise unusable(mail.path, error) from None  # the cursor must not pass its number
                    if not isinstance(error, FileNotFoundError):
                        fault = unusable(mail.path, error)  # one bad file must not hold up the rest
            if fetched:
                yield fetched
        if fault:
            raise fault

    def _read(self, mail: _Unread) -> Fetched:
        with mail.path.open("rb") as file:
            raw = file.read(self._limit if mail.size >= self._limit else -1)[: self._limit]
        self._handed_out[mail.folder, str(mail.serial)] = mail
        arrived = datetime.fromtimestamp(max(0, min(mail.modified, time.time())), UTC)
        return Fetched(mail.folder, str(mail.serial), raw, arrived)

    def ends(self) -> dict[str, str]:
        """Mail that no judge has stored yet has no number, and is fetched all the same."""
        with explaining(self._root):
            return {each.name: str(each.last_serial()) for each in self._find_folders()}

    def stored(self, batch: Sequence[Fetched]) -> None:
        with explaining(self._root):
            for each in batch:
                mail = self._handed_out.pop((each.folder, each.cursor), None)
                if mail and mail.folder in self._folders:
                    self._folders[mail.folder].file(mail)

    def wait(self, seconds: float, stop: threading.Event) -> None:
        end = time.monotonic() + seconds
        with explaining(self._root):
            folders = self._find_folders()
            while (left := end - time.monotonic()) > 0 and not any(each.has_new_mail() for each in folders):
                if stop.wait(min(left, _POLL)):
                    return

    def close(self) -> None:
        """Nothing is held open."""


def _numbers(path: Path) -> list[int]:
    """Mails within one tick of the clock share an mtime, but names hold a finer time, often unpadded."""
    return [int(digits) for digits in re.findall(r"[0-9]+", path.name)]


def _serial(cursor: str) -> int:
    return int(cursor) if cursor.isdecimal() else 0
