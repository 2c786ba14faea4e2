"""Storing each mail, and judging it once."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, insert
from sqlmodel import Session, col, select, update

from ..engine.catalog import installed
from ..judge.api import Host, Transaction, described, time_limit, transaction
from ..mail.incoming import Wiper
from ..store import lanes
from ..store.database import inserted, read_note, write_note
from ..store.tables import BodyRow, MailRow
from .attempts import MOST_ATTEMPTS, uncount
from .senders.keys import keys_on
from .stored import raw_mail
from .triage import fate_of

log = logging.getLogger(__name__)
_BEGAN = "began"
_NEW = select(MailRow.id, MailRow.attempts).where(MailRow.state == "new")
_OLDEST = _NEW.order_by(col(MailRow.id)).limit(1)
_THIS = col(MailRow.id) == bindparam("mail")
_MAIL = select(MailRow).where(_THIS)
_COUNT = update(MailRow).where(_THIS).values(attempts=MailRow.attempts + 1)
_TAKE = update(MailRow).where(_THIS, col(MailRow.state) == "new").values(state="judged")
_KNOWN = select(MailRow.id).where(MailRow.digest == bindparam("digest"))
_NEW_MAIL, _NEW_BODY = insert(MailRow), insert(BodyRow)


def _lane(host: Host, raw: bytes) -> int:
    """The one game that the headers' keys name. No parser runs yet, since no attempt has been counted."""
    if host.database.is_sqlite:
        return lanes.ALONE
    games = {key.game for key in keys_on(host.vault, raw)}
    return games.pop() if len(games) == 1 else lanes.ALONE


def note_beginning(host: Host) -> None:
    """Whatever is in the mailbox by now was not written to this judge."""
    with host.database.writing() as db:
        write_note(db, _BEGAN, host.clock().replace(microsecond=0).isoformat())  # IMAP counts in seconds.


def is_from_before(host: Host, db: Session, raw: bytes, arrived: datetime) -> bool:
    """Was it in the mailbox before the judge was set up? One with our key only seems so, by a slow clock."""
    began = read_note(db, _BEGAN)
    return bool(began) and arrived < datetime.fromisoformat(began) and not any(keys_on(host.vault, raw))


def store(host: Host, db: Session, raw: bytes, arrived: datetime) -> None:
    games = Transaction(host, db)
    raw = Wiper(lambda name: bool(games.number_of(name)), lambda word: word.lower() in installed()).wiped(raw)
    digest = host.vault.tag("mail", raw).hex()
    host.database.take_turns(db, "store")  # Mails must appear in the order of their numbers.
    connection = db.connection()
    if connection.scalar(_KNOWN, {"digest": digest}) is None:
        mail = inserted(db, _NEW_MAIL, {"digest": digest, "arrived": arrived, "lane": _lane(host, raw)})
        sealed = host.vault.seal(raw, f"mail {mail}", deflate=True)
        connection.execute(_NEW_BODY, {"mail": mail, "sealed": sealed})


class _Attempt(NamedTuple):
    """A mail whose attempt has been counted, and the number of attempts before it."""

    mail: int
    earlier: int


def judge_next(host: Host) -> bool:
    """Judge the oldest new mail; false if there is none. The attempt is on disk before it is made."""
    if host.database.is_sqlite:
        return _judge_first(host, _OLDEST)
    with lanes.claim(host.database) as mail:
        if mail is not None:
            _judge_first(host, _NEW.where(MailRow.id == mail).with_for_update())
        return mail is not None


def judge_each(host: Host, stopping: Callable[[], bool]) -> Iterator[None]:
    """Judge new mail until there is none, and yield after each. The caller must run it to its end.

    On SQLite, the commit of one mail also counts the attempt at the next.
    """
    if not host.database.is_sqlite:
        while not stopping() and judge_next(host):
            yield
        return
    while not stopping() and (attempt := _begin(host, _OLDEST)):
        while attempt:
            attempt = _judge(host, attempt, lambda: not stopping())
            yield


def _count(connection: Connection, query: Executable) -> _Attempt | None:
    if (found := connection.execute(query).first()) is None:
        return None
    connection.execute(_COUNT, {"mail": found.id})
    return _Attempt(*found)


def _begin(host: Host, query: Executable) -> _Attempt | None:
    with host.database.engine.begin() as connection:
        return _count(connection, query)


def _judge_first(host: Host, query: Executable) -> bool:
    if attempt := _begin(host, query):
        _judge(host, attempt, lambda: False)
    return bool(attempt)


def _judge(host: Host, attempt: _Attempt, goes_on: Callable[[], bool]) -> _Attempt | None:
    """Gives the attempt at the next mail, if it has counted one."""
    mail, database = attempt.mail, host.database
    if attempt.earlier >= MOST_ATTEMPTS:
        _set_aside(host, mail)
        return None
    try:
        with time_limit(), database.writing() as db:
            with transaction(host, within=db) as opened:
                if db.connection().execute(_TAKE, {"mail": mail}).rowcount:
                    row = db.exec(_MAIL, params={"mail": mail}).one()
                    fate_of(opened, row).note_on(row)
                    log.info("mail %d: %s", row.id, row.fate)
            db.flush()
            return _count(db.connection(), _OLDEST) if goes_on() else None
    except Exception as error:
        if database.is_outage(error):
            uncount(host, MailRow, mail)
            if database.is_conflict(error):
                return None
            raise
        log.error("mail %d failed: %s", mail, described(error))
        with database.writing() as db:
            db.get_one(MailRow, mail).error = described(error)
    return None


def _set_aside(host: Host, mail: int) -> None:
    with host.database.writing() as db:
        row = db.get_one(MailRow, mail)
        row.state, row.fate = "aside", "set aside: the judge failed on it"
    log.error("mail %d is set aside", mail)
    try:
        with time_limit(), transaction(host) as opened:
            row = opened.db.get_one(MailRow, mail)
            key = next(keys_on(host.vault, raw_mail(host, opened.db, mail)), None)
            game = key and opened.open(key.game)
            if key and game and (member := game.record.member(key.member)):
                row.game, row.member, row.seat = key.game, member.id, member.seat
                game.update(member).say("set_aside", mail=mail, who="")
                game.tell_moderators("set_aside", mail=mail, who=game.record.title(member))
    except Exception as error:
        log.error("nobody could be told of mail %d: %s", mail, described(error))
