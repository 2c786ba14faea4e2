"""The judge at work: one round, one piped mail, or round after round until it is stopped."""

import gc
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil

from sqlalchemy.exc import DBAPIError
from sqlmodel import col, select

from ..by_mail import clock
from ..by_mail.inbox import is_from_before, judge_each, store
from ..engine import Refused
from ..judge import api
from ..judge.api import described
from ..mail.transport import Inbox, Outbox, TransportError
from ..store.database import cause_of, read_note, write_note
from ..store.tables import MailRow, NoteRow
from . import allocator
from .discarding import sweep
from .drawing import Illustrator
from .home import Home
from .journal import Superseded
from .rounds import take_rounds
from .sending import RETRY_ASKED, Sender

log = logging.getLogger(__name__)
_CURSOR = "cursor "
_LONGEST_BACKOFF = 300.0
_QUEUE_POLL = 1.0
_WORKER_POLL = 0.25
_DRAWER_KEPT = 10.0
"""Idle seconds after which the drawing process gives its memory back."""
_LAST_BREATH = 3.0
"""A judge that has just been stopped may hold its lock for a moment more."""
READING_ERROR = "reading error"


@dataclass
class Round:
    """What one round did: how many mails it judged and letters it sent, and what went wrong."""

    judged: int = 0
    sent: int = 0
    errors: list[str] = field(default_factory=list)


class Daemon:
    """One home's judge. While it runs, one thread reads and judges, one draws and one sends."""

    def __init__(self, home: Home) -> None:
        self.home, self.host = home, home.host
        self._stop, self._wake, self._letters = threading.Event(), threading.Event(), threading.Event()
        self._pictures = threading.Event()
        self._asleep_until: datetime | None = None
        self._backoff = 0.0
        self.sender = Sender(self.host, home.config.smtp.limits, self._must_not_send, home.journal.keep)
        self._illustrator = Illustrator(self.host, home.cache, self._stop.is_set)

    def stop(self) -> None:
        """Finish the mail in hand, then return from `run`. Safe from another thread."""
        for event in (self._stop, self._wake, self._letters, self._pictures):
            event.set()

    def _judge(self) -> int:
        """No two processes try one mail, or each would count the other's attempts as failures."""
        count = 0
        # PostgreSQL has a lock for each mail instead.
        with self.home.lock("judge", wait=60) if self.host.database.is_sqlite else nullcontext(True) as mine:
            for _ in judge_each(self.host, self._stop.is_set) if mine else ():
                count += 1
                if count == 1:  # The sender finds a backlog's letters once a second, and sends them together.
                    self._letters.set()
        if count > 1:
            self._letters.set()
        return count

    def _take_rounds(self) -> int:
        """Gives the number of mails that had waited for those rounds, and are now judged."""
        if not take_rounds(self.home):
            return 0
        self._letters.set()
        return self._judge()

    def _read_mailbox(self, inbox: Inbox, done: Round) -> None:
        """Each batch is stored with its cursor in one transaction, so a crash can only repeat a mail."""
        host, began = self.host, self.host.clock()
        prefix = f"{_CURSOR}{host.vault.tag('mailbox', self.home.config.imap.url).hex()[:8]} "
        with host.database.reading() as db:
            notes = db.exec(select(NoteRow).where(col(NoteRow.key).startswith(prefix)))
            cursors = {note.key.removeprefix(prefix): note.value for note in notes}
        try:
            for batch in inbox.fetch(cursors):
                with host.database.writing() as db:
                    for mail in batch:
                        if not is_from_before(host, db, mail.raw, mail.arrived):
                            store(host, db, mail.raw, mail.arrived)
                    for folder, cursor in {mail.folder: mail.cursor for mail in batch}.items():
                        write_note(db, prefix + folder, cursor)
                inbox.stored(batch)
                if self._stop.is_set():
                    return
        except TransportError as error:
            done.errors.append(str(error))
            with host.database.writing() as db:
                write_note(db, READING_ERROR, str(error))
        clock.note_reading(host, began, whole=not done.errors, poll=self.home.config.poll)

    def _round(self, inbox: Inbox) -> Round:
        done = Round()
        self._read_mailbox(inbox, done)
        if done.errors:
            self.home.journal.rest()
        else:
            self.home.journal.check()
        done.judged = self._judge()
        # Only the reader fires deadlines, so that no mail is fetched in the midst of it.
        if not self._stop.is_set() and self.host.database.holds("run"):
            done.judged += self._take_rounds()
            clock.tick(self.host)
            sweep(self.host)
        self.home.journal.keep()
        return done

    def _must_not_send(self) -> bool:
        return self._stop.is_set() or not self.host.database.holds("send")

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self.home.lock("run", wait=_LAST_BREATH) as mine:
            if not mine:
                raise Refused(f"Another judge is already running in {self.home.path}.")
            yield

    def _finish_now(self, done: Round, wait: float) -> None:
        """Letters that need no drawing go first. No lock is held while the others are drawn."""
        undrawn = self._illustrator.waiting()
        could_send = self._send_now(done, wait, everything=True)
        with closing(self._illustrator):
            for letter in undrawn:
                self._illustrator.finish(letter)
        if undrawn and could_send:
            self._send_now(done, wait, everything=False)

    def _send_now(self, done: Round, wait: float, *, everything: bool) -> bool:
        try:
            with self.home.lock("send", wait) as mine:
                if mine:
                    with closing(self.home.outbox()) as outbox:
                        done.sent += self.sender.send(outbox, everything=everything)
        except (TransportError, Refused) as error:
            done.errors.append(str(error))
            return False
        return True

    def once(self) -> Round:
        """Fetch, judge, fire deadlines, and try every queued letter."""
        with self._alone(), closing(self.home.journal) as journal:
            journal.catch_up()
            with closing(self.home.inbox()) as inbox:
                done = self._round(inbox)
            self._finish_now(done, wait=60)
            journal.keep()
        return done

    def deliver(self, raw: bytes) -> Round:
        """Raises only if the mail could not be stored. A running daemon sends what this cannot."""
        began, done, journal = self.host.clock(), Round(), self.home.journal
        journal.catch_up()
        journal.check()
        with self.host.database.writing() as db:
            store(self.host, db, raw, began)
        try:
            journal.keep()  # The mailbox has no other copy of this mail.
            done.judged = self._judge() + self._take_rounds()
            self._finish_now(done, wait=10)
            journal.keep()
        except Exception as error:
            done.errors.append(f"The mail is stored, but is not yet judged: {described(error)}")
        return done

    def run(self) -> None:
        """On PostgreSQL any number may run. All judge, one at a time reads, and one at a time sends."""
        allocator.keep_lean()
        with ExitStack() as stack:
            if self.host.database.is_sqlite:
                stack.enter_context(self._alone())
            inbox = stack.enter_context(closing(self.home.inbox()))
            if not self._catch_up():
                return
            if self.home.config.page_url:
                from .page_server import serving  # Most judges need no web server.

                stack.enter_context(serving(self.home, self._letters.set))
            sender = threading.Thread(target=self._keep_sending, args=(self.home.outbox(),), daemon=True)
            drawer = threading.Thread(target=self._keep_drawing, daemon=True)
            log.info("judging mail for %s", self.home.config.address)
            sender.start()
            drawer.start()
            try:
                api.warm_up(self.host)
                self._keep_judging(inbox)
            finally:
                self.stop()
                sender.join(15)
                drawer.join(15)
            self.home.journal.keep()  # This also raises if it was the sender that met another judge.
        log.info("stopped")

    def _catch_up(self) -> bool:
        """A restored judge does nothing else until it has read its journal. False if it is stopped first."""
        backoff = 0.0
        while not self._stop.wait(backoff):
            try:
                self.home.journal.catch_up()
            except TransportError as error:
                backoff = _failed("the journal cannot be read", error, backoff)
            else:
                return True
        return False

    def _keep_judging(self, inbox: Inbox) -> None:
        database = self.host.database
        while not self._stop.is_set():
            try:
                # A reader that fails lets go, since another machine may still reach the mailbox.
                with nullcontext(True) if database.is_sqlite else self.home.lock("run") as reader:
                    if reader:
                        self._keep_reading(inbox)
                if not reader:
                    inbox.close()
                    self._judge()
                    self._backoff = 0
                    self._stop.wait(_WORKER_POLL)
            except Exception as error:
                if not isinstance(error, TransportError) and not database.is_outage(error):
                    raise
                self._backoff = _failed("mail cannot be read", error, self._backoff)
                self._stop.wait(self._backoff)

    def _keep_reading(self, inbox: Inbox) -> None:
        said = False
        while not self._stop.is_set() and self.host.database.holds("run"):
            if errors := self._round(inbox).errors:
                raise TransportError(errors[0])
            if not said:
                log.info("reading the mailbox")
            self._letters.set()
            self._backoff, said = 0, True
            gc.collect(1)  # Now that no game is in use, or what they leave behind would be kept as old.
            allocator.give_back()
            self._sleep(inbox)

    def _sleep(self, inbox: Inbox) -> None:
        now, seconds = self.host.clock(), self.home.config.poll.total_seconds()
        if due := clock.outlook(self.host)[1]:
            # What is still due after a tick is waiting for its letter to be sent.
            seconds = min(seconds, (due - now).total_seconds() + 0.01 if due > now else 5)
        with self.host.database.reading() as db:
            if db.exec(select(MailRow.id).where(MailRow.state == "new").limit(1)).first():
                seconds = min(seconds, _QUEUE_POLL)  # Whoever has it in hand may die.
        self._wake.clear()
        self._asleep_until = now + timedelta(seconds=seconds) if not due or due > now else None
        if not self._stop.is_set():
            inbox.wait(seconds, self._wake)
        self._asleep_until = None

    def _keep_drawing(self) -> None:
        """The sender wakes this whenever letters are queued."""
        backoff, busy = 0.0, time.monotonic()
        with closing(self._illustrator) as illustrator:
            while not self._stop.is_set():
                self._pictures.clear()
                try:
                    with self.home.lock("draw") if illustrator.waiting() else nullcontext(False) as mine:
                        while mine and not self._stop.is_set() and (letters := illustrator.waiting()):
                            illustrator.finish(letters[0])
                            self._letters.set()
                            busy = time.monotonic()
                except Exception as error:
                    backoff = _failed("pictures cannot be drawn", error, backoff)
                    self._stop.wait(backoff)
                else:
                    backoff = 0
                    if time.monotonic() - busy >= _DRAWER_KEPT:
                        illustrator.close()
                    self._pictures.wait(_DRAWER_KEPT)

    def _keep_sending(self, outbox: Outbox) -> None:
        backoff = 0.0
        with closing(outbox):
            while not self._stop.is_set():
                self._letters.clear()
                try:
                    queued, due = clock.outlook(self.host)
                    if queued:
                        self._pictures.set()
                    with self.home.lock("send") if queued else nullcontext(False) as mine:
                        if mine:
                            self.sender.send(outbox, leave_later=True)
                    self.home.journal.keep()
                    # Another process may have founded a game whose deadline comes before we would wake.
                    if (until := self._asleep_until) and due and due < until - timedelta(seconds=1):
                        self._wake.set()
                except Superseded:
                    self.stop()
                except Exception as error:
                    backoff = _failed("letters cannot be sent", error, backoff)
                    self._pause_sending(backoff)
                else:
                    backoff = 0
                    self._letters.wait(_QUEUE_POLL)

    def _pause_sending(self, seconds: float) -> None:
        """The host's `queue retry` ends the pause."""
        seen = set()
        for _ in range(ceil(seconds / _QUEUE_POLL)):
            with suppress(DBAPIError), self.host.database.reading() as db:
                seen.add(read_note(db, RETRY_ASKED))
            if len(seen) > 1 or self._stop.wait(_QUEUE_POLL):
                return


def _failed(what: str, error: Exception, backoff: float) -> float:
    backoff = min(max(backoff * 2, 1), _LONGEST_BACKOFF)
    cause = error if isinstance(error, TransportError) else cause_of(error) or described(error)
    log.warning("%s, trying again in %d s: %s", what, backoff, cause)
    return backoff
