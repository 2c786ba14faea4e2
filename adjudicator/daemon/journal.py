"""The journal: each change to the database is copied, encrypted, to a folder of the mailbox.

It holds what each mail, command and timer did, rather than what it said, so nothing is judged again.
A backup and the pages after it are the judge as it was, whatever the clock or the rules now say.
Only one judge can write the next page, so a judge that finds one which it did not write must stop.
"""

import logging
import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime

from sqlmodel import Session, delete, insert, select

from ..engine import Model, Refused
from ..judge.api import Host
from ..mail.transport import Shelf, TransportError
from ..store import changes
from ..store.database import read_note, write_note
from ..store.tables import LetterRow, MailRow, PartRow
from . import pages
from .pages import Page
from .recovering import announce, meet_break

log = logging.getLogger(__name__)
RESTORED, FAULT, _POSITION = "journal awaited since", "journal fault", "journal position"
NOT_CAUGHT_UP = 'The restored judge has not yet caught up from its mailbox. Run "adjudicator run --once".'
LONGEST_WAIT = 120.0
_REST = 60.0
"""Seconds for which a mailbox that has failed is left alone, lest each letter wait for it."""


class Superseded(Refused):
    """Another judge has written to the journal."""

    def __init__(self) -> None:
        super().__init__(
            "Another copy of this judge has gone further in the same mailbox, so this one has stopped. "
            "To judge here instead, stop the other, move this home away, and restore the newest backup."
        )


class Position(Model):
    """The last page that this database has written or read."""

    number: int = 0
    mark: str
    cursor: str = ""


def position_of(db: Session) -> Position:
    return Position.model_validate_json(read_note(db, _POSITION))


def _new_mark() -> str:
    return secrets.token_hex(6)


def _past(position: Position, known: list[Page]) -> Position:
    """Leave behind pages that do not lead here. Any that their judge goes on to write will be noticed."""
    if known and known[-1].mark != position.mark and known[-1].number >= position.number:
        position.number = known[-1].number + 1
    return position


class Journal:
    """One judge's side of its journal. It uses the mailbox only under the lock, so threads may share it."""

    def __init__(
        self,
        host: Host,
        open_shelf: Callable[[], Shelf],
        lock: Callable[[], AbstractContextManager[bool]],
        before_page: Callable[[changes.Changes], None],
    ) -> None:
        self._host, self._open_shelf, self._lock, self._before_page = host, open_shelf, lock, before_page
        self._shelf: Shelf | None = None
        self._rests_until = 0.0
        self.is_superseded = False

    def begin(self) -> None:
        """Have changes noted from now on, and allow none while a restore is unfinished."""
        database = self._host.database
        with database.reading() as db:
            is_watched, is_restored = changes.is_watched(db), read_note(db, RESTORED)
        if not is_watched:
            with database.writing() as db:
                database.take_turns(db, "watch")
                if not changes.is_watched(db):
                    changes.watch(db)
                if not read_note(db, _POSITION):
                    write_note(db, _POSITION, Position(mark=_new_mark()).model_dump_json())
        database.refusal = NOT_CAUGHT_UP if is_restored else ""

    def check(self) -> None:
        """Raises if another judge has taken over."""
        with self._tolerating_faults(), self._in_turn() as shelf:
            self._look(shelf)
            self._rests_until = 0

    def keep(self, letters: Collection[int] | None = None) -> None:
        """Write a page if anything has changed; with `letters`, only if they could tell of it."""
        if self.is_superseded:
            raise Superseded
        with self._host.database.reading() as db:
            wanted = changes.are_waiting(db) if letters is None else changes.are_waiting_for(db, letters)
        if wanted and time.monotonic() >= self._rests_until:
            self._write()

    def rest(self) -> None:
        """The mailbox is failing. Play goes on, and the next page will hold all that has happened."""
        self._rests_until = time.monotonic() + _REST

    def catch_up(self) -> None:
        """After a restore, read the pages since the backup. Raises if the mailbox cannot be read."""
        host, database = self._host, self._host.database
        if not database.refusal:
            return
        with self._in_turn() as shelf:
            with database.reading() as db:
                restored = read_note(db, RESTORED)
            if restored:  # Or else another worker has done it.
                files, cursor = shelf.labels()
                position = self._read(shelf, pages.pages_among(host.vault, files))
                with database.writing(anyway=True) as db:
                    changes.count_on(db)
                    announce(host, db, datetime.fromisoformat(restored))
                    position.cursor = cursor
                    write_note(db, _POSITION, position.model_dump_json())
                    write_note(db, RESTORED, "")
        database.refusal = ""
        self._write(even_if_empty=bool(restored))  # This is what stops the old judge.

    def close(self) -> None:
        if self._shelf:
            self._shelf.close()
        self._shelf = None

    @contextmanager
    def _in_turn(self) -> Iterator[Shelf]:
        with self._lock() as mine:
            if not mine:
                raise TransportError("Another process has been using the journal for too long.")
            self._shelf = self._shelf or self._open_shelf()
            yield self._shelf

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        try:
            yield
        except Superseded as error:
            self.is_superseded = True
            self._note_fault(str(error))
            raise
        except (TransportError, Refused) as error:
            self.rest()
            with self._host.database.reading() as db:
                is_behind = changes.are_waiting(db)
            if is_behind:
                self._note_fault(f"The journal lacks the latest changes, and so would a restore. {error}")
            log.warning("the journal cannot be reached: %s", error)

    def _note_fault(self, fault: str) -> None:
        with self._host.database.writing() as db:
            write_note(db, FAULT, fault)

    def _look(self, shelf: Shelf) -> Position:
        with self._host.database.reading() as db:
            position = position_of(db)
        files, position.cursor = shelf.labels(position.cursor)
        known = pages.pages_among(self._host.vault, files)
        if not position.number and not pages.following(known, position.mark):
            return _past(position, known)  # They are from before this database kept a journal.
        if any(page.number >= position.number and page.mark != position.mark for page in known):
            raise Superseded
        return position

    def _write(self, *, even_if_empty: bool = False) -> None:
        """A page is committed before it is sent, so that after a crash the judge knows it for its own."""
        with self._tolerating_faults(), self._in_turn() as shelf:
            position = self._look(shelf)
            self._send(shelf)
            with self._host.database.writing_at_one_moment() as db:
                if not (even_if_empty or changes.are_waiting(db)):
                    return
                page = Page(position.number + 1, _new_mark(), position.mark)
                for part in pages.as_parts(self._host.vault, page, self._take(db)):
                    db.connection().execute(insert(PartRow), part)
                position.number, position.mark = page.number, page.mark
                write_note(db, _POSITION, position.model_dump_json())
            self._send(shelf)
            self._look(shelf)

    def _send(self, shelf: Shelf) -> None:
        with self._host.database.reading() as db:
            labels = db.exec(select(PartRow.label)).all()
        for label in labels:
            with self._host.database.reading() as db:
                sealed = db.exec(select(PartRow.sealed).where(PartRow.label == label)).one()
            shelf.add(label, sealed)
        if labels:
            with self._host.database.writing() as db:
                db.exec(delete(PartRow))
                write_note(db, FAULT, "")

    def _take(self, db: Session) -> changes.Changes:
        """A judged mail's photos and a sent letter's maps would outweigh all else, and decide nothing."""
        keys, taken, vault = changes.noted(db), changes.take(db), self._host.vault
        if judged := set(changes.in_state(db, MailRow, [key for (key,) in keys.get("bodies", ())], "judged")):
            taken.rows["bodies"] = (
                row | {"sealed": vault.seal(b"", f"mail {row['mail']}")} if row["mail"] in judged else row
                for row in taken.rows["bodies"]
            )
        if sent := set(changes.in_state(db, LetterRow, [key for (key,) in keys.get("papers", ())], "sent")):
            taken.rows["papers"] = (
                row | {"sealed": b""} if row["letter"] in sent else row for row in taken.rows["papers"]
            )
        return taken

    def _read(self, shelf: Shelf, known: list[Page]) -> Position:
        database = self._host.database
        with database.reading() as db:
            position = position_of(db)
        for page in pages.following(known, position.mark):
            if made := pages.read(self._host.vault, shelf, page):
                self._before_page(made)
            with database.writing(anyway=True) as db:
                if not (made and changes.are_covered_by(db, made)):
                    break
                position.number, position.mark = page.number, page.mark
                changes.make(db, made)
                db.exec(delete(PartRow))
                write_note(db, _POSITION, position.model_dump_json())
        meet_break(self._host, position.number, known)
        return _past(position, known)
