"""Sending the queue. A letter leaves it only once a server has taken it, or has refused its recipient."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy.exc import OperationalError
from sqlmodel import col, select

from ..by_mail.damaged import give_up_damaged
from ..by_mail.letters.queue import paper
from ..by_mail.retries import discard_old_papers, pause_after
from ..by_mail.senders.bounces import tell_if_stuck, undeliverable
from ..judge.api import Host, Transaction, transaction
from ..mail.transport import Outbox, Rejected, TransportError
from ..store.tables import LetterRow
from ..store.vault import Damaged
from .turns import Limits, next_letters

log = logging.getLogger(__name__)
BATCH = 25
_BYTES_AT_ONCE = 300_000
RETRY_ASKED = "retry asked"
"""A note that changes with each `queue retry`, which ends a running judge's pause."""
GIVE_UP_AFTER = timedelta(days=5)
_STEP_ASIDE = timedelta(minutes=10)
_TIDY_EVERY = timedelta(hours=1)
_MOST_UNEXPLAINED = 3
"""When so many new letters in a row are refused for no known reason, the account is the likely cause."""


class Outcome(NamedTuple):
    """One try at one letter, whose row is as it was before the try."""

    row: LetterRow
    when: datetime
    error: TransportError | None


def _papers(host: Host, letters: Sequence[int]) -> Iterator[tuple[LetterRow, bytes]]:
    """Read a few at a time, since a letter with its maps is large. No snapshot is held while one is sent."""
    with host.database.reading() as db:
        rows = {row.id: row for row in db.exec(select(LetterRow).where(col(LetterRow.id).in_(letters)))}
    left = deque(rows[each] for each in letters if each in rows and rows[each].state == "queued")
    while left:
        read, size = [], 0
        try:
            with host.database.reading() as db:
                while left and size < _BYTES_AT_ONCE:
                    read.append((row := left.popleft(), raw := paper(host, db, row.id)))
                    size += len(raw)
        except Damaged:
            give_up_damaged(host, row.id)
        yield from read


def _record(opened: Transaction, outcomes: list[Outcome]) -> None:
    query = select(LetterRow).where(col(LetterRow.id).in_([outcome.row.id for outcome in outcomes]))
    rows = {row.id: row for row in opened.db.exec(query)}
    for before, when, error in outcomes:
        row = rows[before.id]
        if error is None and row.attempts > before.attempts:
            continue  # Its notice has already been judged.
        if error is None:
            row.state, row.sent = "sent", when
        elif not isinstance(error, Rejected):
            # The server's fault leaves the order as it is, unless this very letter may be the cause.
            row.next_try = when + _STEP_ASIDE if row.attempts % 3 == 2 else when
        elif error.permanent or (
            not error.blame and when - row.queued > GIVE_UP_AFTER and row.attempts >= 20
        ):
            undeliverable(opened, row)  # The game is locked before its letter, as when judging.
            row.state = "failed"
        else:
            row.next_try = when + pause_after(row.attempts)
        row.attempts, row.error, row.blame = row.attempts + 1, str(error or ""), error.blame if error else ""
        tell_if_stuck(opened, row)


class Sender:
    """Hands queued letters to a server within its limits, and notes what became of each."""

    def __init__(
        self,
        host: Host,
        limits: Limits,
        stopping: Callable[[], bool],
        before: Callable[[Sequence[int]], None],
    ) -> None:
        """`before` is given the letters that are about to leave."""
        self._host, self._limits, self._stopping, self._before = host, limits, stopping, before
        self._unnoted: list[Outcome] = []
        """Kept here while the disk is full, or each try would send these letters again."""
        self._tidied: datetime | None = None

    def send(self, outbox: Outbox, *, everything: bool = False, leave_later: bool = False) -> int:
        """Try each letter that is due, or `everything`, once. Raises if the server or account is at fault.

        With `leave_later`, letters that are queued meanwhile may wait for the next call.
        """
        host = self._host
        self._note()
        # A worker that takes over from this one must find all but the letter in hand noted.
        size = BATCH if host.database.is_sqlite else 1
        sent, refused, unexplained = 0, set[int](), 0
        while not self._stopping():
            with host.database.reading() as db:
                letters = next_letters(db, host.clock(), self._limits, refused, everything=everything)
            if not letters:
                break
            for start in range(0, len(letters), size):
                outcomes = self._send_batch(outbox, letters[start : start + size])
                failures = {outcome.row.id for outcome in outcomes if outcome.error}
                for row, _, error in outcomes:
                    if not error:
                        unexplained = 0
                    elif (
                        error.blame
                        and not row.blame
                        and (unexplained := unexplained + 1) == _MOST_UNEXPLAINED
                    ):
                        raise error
                sent, refused = sent + len(outcomes) - len(failures), refused | failures
                if failures or self._stopping():
                    break
            else:
                if leave_later:
                    break
        return sent

    def _send_batch(self, outbox: Outbox, letters: Sequence[int]) -> list[Outcome]:
        """Ends at a refusal, since the letters behind that one may have to wait for it."""
        self._before(letters)
        host, outcomes = self._host, self._unnoted
        try:
            for row, raw in _papers(host, letters):
                if self._stopping():
                    break
                try:
                    outbox.send(host.policy.address, row.recipient, raw)
                except TransportError as error:
                    log.warning("letter %d was not sent: %s", row.id, error)
                    outcomes.append(Outcome(row, host.clock(), error))
                    if isinstance(error, Rejected):
                        break
                    raise
                log.info("letter %d was sent", row.id)
                outcomes.append(Outcome(row, host.clock(), None))
        finally:
            self._note()
        return outcomes

    def _note(self) -> None:
        database, now = self._host.database, self._host.clock()
        while self._unnoted:
            try:
                with transaction(self._host) as opened:
                    _record(opened, self._unnoted)
                    if not self._tidied or abs(now - self._tidied) > _TIDY_EVERY:
                        discard_old_papers(opened.db, now)
                        self._tidied = now
            except OperationalError as error:
                if not database.is_conflict(error):
                    raise
            else:
                self._unnoted = []
