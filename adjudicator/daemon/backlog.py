"""Set-aside mail and unsent letters, as the host may see and move them: never their content."""

import secrets
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, or_, select

from ..by_mail.retries import has_paper
from ..by_mail.senders.bounces import undeliverable
from ..engine import Refused
from ..judge.api import Host, stamp, transaction
from ..store.database import write_note
from ..store.tables import GameRow, LetterRow, MailRow
from .damage import discard_damaged_copies
from .home import Home
from .sending import RETRY_ASKED
from .turns import is_day_spent

_UNSENT = ("queued", "failed")
_FAILURES_LISTED = timedelta(days=30)


def set_aside(host: Host) -> list[dict[str, Any]]:
    query = select(MailRow, GameRow.name).outerjoin(GameRow).where(MailRow.state == "aside")
    with host.database.reading() as db:
        return [
            {
                "id": row.id,
                "game": game,
                "arrived": stamp(row.arrived),
                "error": row.error or "The judge stopped each time that it read this mail.",
            }
            for row, game in db.exec(query.order_by(col(MailRow.id)))
        ]


def _mails(db: Session, numbers: list[int]) -> list[MailRow]:
    rows = {row.id: row for row in db.exec(select(MailRow).where(MailRow.state == "aside"))}
    if missing := [number for number in numbers if number not in rows]:
        raise Refused(f'Mail {missing[0]} is not set aside. "adjudicator aside" lists those that are.')
    return [rows[number] for number in dict.fromkeys(numbers or rows)]


def retry_mails(host: Host, numbers: list[int]) -> int:
    """With no numbers, all."""
    with host.database.writing() as db:
        for row in (rows := _mails(db, numbers)):
            row.state, row.attempts, row.fate, row.error = "new", 0, "", ""
        return len(rows)


def drop_mails(host: Host, numbers: list[int]) -> int:
    with host.database.writing() as db:
        for row in (rows := _mails(db, numbers)):
            row.state = "judged"
        return len(rows)


def unsent(host: Host) -> list[dict[str, Any]]:
    query = select(LetterRow, GameRow.name).outerjoin(GameRow).where(col(LetterRow.state).in_(_UNSENT))
    query = query.where(or_(LetterRow.state == "queued", LetterRow.queued > host.clock() - _FAILURES_LISTED))
    with host.database.reading() as db:
        return [
            {
                "id": row.id,
                "game": game,
                "to": row.recipient,
                "state": row.state,
                "queued": stamp(row.queued),
                "attempts": row.attempts,
                "next_try": stamp(row.next_try) if row.state == "queued" else None,
                "error": row.error,
            }
            for row, game in db.exec(query.order_by(col(LetterRow.id)))
        ]


def limit_reached(home: Home) -> str:
    limits = home.config.smtp.limits
    with home.host.database.reading() as db:
        spent = is_day_spent(db, home.host.clock(), limits)
    return f"Letters wait for the limit of {limits.per_day} a day (per_day in config.toml)." if spent else ""


def _letters(db: Session, numbers: list[int], states: tuple[str, ...]) -> list[LetterRow]:
    query = select(LetterRow).where(col(LetterRow.state).in_(states))
    rows = {row.id: row for row in db.exec(query)}
    if missing := [number for number in numbers if number not in rows]:
        raise Refused(f'Letter {missing[0]} is not {" or ".join(states)}. See "adjudicator queue".')
    return [rows[number] for number in dict.fromkeys(numbers or rows)]


def retry_letters(host: Host, numbers: list[int]) -> int:
    """With no numbers, all that are queued."""
    with host.database.writing() as db:
        for row in (rows := _letters(db, numbers, _UNSENT if numbers else ("queued",))):
            if row.state == "failed":
                line = LetterRow.game == row.game, LetterRow.recipient == row.recipient
                later = select(LetterRow.id).where(*line, LetterRow.id > row.id, LetterRow.state == "sent")
                if db.exec(later.limit(1)).first():
                    raise Refused(f"Letter {row.id} is out of date: its reader has had a later one.")
                if not has_paper(db, row.id):
                    raise Refused(f"Letter {row.id} is out of date: it was sent over a week ago.")
                row.state, row.attempts = "queued", 0
            row.next_try = host.clock()
        write_note(db, RETRY_ASKED, secrets.token_hex(4))
        return len(rows)


def drop_letters(host: Host, numbers: list[int]) -> int:
    """Give up queued letters as if they had bounced, and clear failed ones and damaged copies."""
    with transaction(host) as opened:
        db = opened.db
        damaged = {number for number in numbers if discard_damaged_copies(db, host.vault, number)}
        done_with = {number for number in damaged if db.get_one(LetterRow, number).state not in _UNSENT}
        others = [number for number in numbers if number not in done_with]
        for row in (rows := _letters(db, others, _UNSENT) if others else []):
            if row.state == "queued":
                undeliverable(opened, row)
            row.state = "failed" if row.state == "queued" else "void"
            row.error = "The host gave it up."
        return len(rows) + len(done_with)
