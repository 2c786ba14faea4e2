"""The saved games in one folder, and those of them that are open."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from ...engine import File, Refused, Ruleset
from ...engine.catalog import find_ruleset
from ...judge import api
from ...local import saves, unread
from ...local.judge import GAME, Choice, LocalJudge, begin, resume
from ...local.saves import SUFFIX

_NAME = re.compile(r"[^/\\\0.][^/\\\0]*")


class Saved(NamedTuple):
    """A saved game, as the opening screen lists it."""

    name: str
    played: datetime
    title: str = ""
    turn: str = ""
    people: tuple[str, ...] = ()
    is_over: bool = False
    fault: str = ""


def _mark(file: Path) -> tuple[int, int]:
    found = file.stat()
    return found.st_mtime_ns, found.st_ino


class OpenGame:
    """A game that is being played, and who has the keyboard."""

    def __init__(self, judge: LocalJudge, file: Path) -> None:
        self.judge, self.file, self.mark = judge, file, _mark(file)
        self.lock = RLock()
        self.notices: list[str] = []
        self.member: int | None = None
        """`None` while the keyboard is being handed over."""
        with api.view(judge.host, GAME) as (game, _):
            people = unread.readers(game)
        self.is_shared = len(people) > 1
        if not self.is_shared:
            self.member = people[0].id

    @contextmanager
    def changing(self) -> Iterator[api.Transaction]:
        with self.lock:
            self.judge.unread.reader = self.member
            try:
                with self.judge.changing() as transaction:
                    self._take_unread(transaction)
                    yield transaction
            except (OSError, sqlite3.Error) as error:
                raise Refused(
                    f"The game has gone on, but could not be saved in {self.file}: {error}. "
                    "Mend that before you stop, and your next move will save it."
                ) from None
            self.mark, self.notices = _mark(self.file), []

    def _take_unread(self, transaction: api.Transaction) -> list[str]:
        """The page tells the news from the log, so it keeps only the notices."""
        member = transaction.named(GAME).record.member(self.member)
        entries = unread.take(transaction.db, member) if member else []
        return [entry["text"] for entry in entries if entry["kind"] == "notice"]

    def hand_to(self, member: int | None) -> None:
        with self.lock:
            self.member, self.notices = member, []
            with self.judge.host.database.writing() as db:
                self.notices = self._take_unread(api.Transaction(self.judge.host, db))


class Shelf:
    """Games by name. `extra` is a file elsewhere, which was named on the command line."""

    def __init__(self, folder: Path, extra: Path | None = None) -> None:
        self.folder, self.extra = folder, extra
        self._open: dict[str, OpenGame] = {}
        self._listed: dict[tuple[Path, tuple[int, int]], Saved] = {}
        self._closing, self._lock = ExitStack(), RLock()

    def close(self) -> None:
        self._closing.close()

    def _file(self, name: str) -> Path:
        return self.extra if self.extra and name == self.extra.name else self.folder / f"{name}{SUFFIX}"

    def has(self, name: str) -> bool:
        return bool(_NAME.fullmatch(name)) and os.path.isfile(self._file(name))

    def open(self, name: str) -> OpenGame:
        """It is read again if another program has played on in its file."""
        with self._lock:
            file, known = self._file(name), self._open.get(name)
            if known:
                with known.lock:
                    if known.mark == _mark(file):
                        return known
            judge = self._closing.enter_context(resume(find_ruleset(saves.ruleset_of(file)), file))
            self._open[name] = OpenGame(judge, file)
            return self._open[name]

    def start(self, ruleset: Ruleset[Any], choice: Choice, open_file: Callable[[str], File]) -> str:
        with self._lock:
            name = self.extra.name if self.extra and not self.extra.exists() else ""
            name = name or saves.new_file(self.folder, ruleset.name).stem
            file = self._file(name)
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                judge = self._closing.enter_context(begin(ruleset, choice, file, open_file))
            except OSError as error:
                raise Refused(f"The game cannot be saved in {file.parent}: {error.strerror}.") from None
            self._open[name] = OpenGame(judge, file)
            return name

    def remove(self, name: str) -> None:
        with self._lock:
            self._open.pop(name, None)
            self._file(name).unlink(missing_ok=True)

    def saved(self) -> list[Saved]:
        """The last played first."""
        names = [file.name.removesuffix(SUFFIX) for file in self.folder.glob(f"*{SUFFIX}")]
        names += [self.extra.name] if self.extra and self.extra.parent != self.folder else []
        with self._lock:
            return sorted(map(self._describe, filter(self.has, names)), key=lambda each: each.played)[::-1]

    def _describe(self, name: str) -> Saved:
        file = self._file(name)
        if (key := (file, _mark(file))) not in self._listed:
            self._listed[key] = _summary(name, file)
        return self._listed[key]


def _summary(name: str, file: Path) -> Saved:
    played = datetime.fromtimestamp(file.stat().st_mtime, UTC).astimezone()
    try:
        ruleset = find_ruleset(saves.ruleset_of(file))
        with resume(ruleset, file) as judge, api.view(judge.host, GAME) as (game, _):
            record = game.record
            people = tuple(record.name(member.seat) for member in record.with_role("player"))
            return Saved(name, played, ruleset.title, record.turn, people, record.phase == "finished")
    except Refused as refusal:
        return Saved(name, played, fault=str(refusal))
