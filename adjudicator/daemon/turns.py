"""Which queued letters go next. Whatever the limits, one address gets one game's letters in order."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf

from sqlmodel import Session, col, func, select

from ..by_mail.letters import pictures
from ..by_mail.letters.queue import REPORT
from ..by_mail.retries import LONGEST_AFTER_NOTICE, LONGEST_RETRY
from ..store.tables import LetterRow
from .shares import Reader, within_shares

_KEPT_FOR_REPORTS = 0.2
"""The share of a day's letters that no receipt may use, unless a report waits behind it."""
Line = list[tuple[int, int]]
"""The letters that wait for one reader, in order: the number and priority of each."""


@dataclass(frozen=True)
class Limits:
    """The most letters that may be sent. Zero is no limit."""

    per_minute: int = 0
    per_day: int = 0


def _left(db: Session, limit: int, now: datetime, window: timedelta) -> float:
    if not limit:
        return inf
    # Letters from just ahead count too: a clock may be put back, and workers' clocks differ.
    recent = col(LetterRow.sent) > now - window, col(LetterRow.sent) < now + window
    return max(0, limit - db.exec(select(func.count()).select_from(LetterRow).where(*recent)).one())


def is_day_spent(db: Session, now: datetime, limits: Limits) -> bool:
    """Must any letter wait for the daily limit, or for its game's or its reader's share of it?"""
    today = _left(db, limits.per_day, now, timedelta(days=1))
    lines = _lines(db, now, (), everything=True) if limits.per_day else {}
    is_shared_out = _fair(db, now, today, lines) != list(lines.values())
    return is_shared_out or today <= int(limits.per_day * _KEPT_FOR_REPORTS)


def _fair(db: Session, now: datetime, today: float, lines: dict[Reader, Line]) -> list[Line]:
    if today == inf:
        return list(lines.values())
    allowed = within_shares(db, now, today, {reader: len(line) for reader, line in lines.items()})
    return [line[: allowed[reader]] for reader, line in lines.items()]


def _lines(db: Session, now: datetime, tried: Collection[int], everything: bool) -> dict[Reader, Line]:
    """For each address and game, the number and priority of the letters before any that must wait."""
    lines: dict[Reader, Line] = {}
    blocked, undrawn = set(), set(pictures.waiting(db))
    columns = LetterRow.metadata.tables["letters"].c[
        "id", "recipient", "game", "priority", "next_try", "sent"
    ]
    query = select(*columns).where(LetterRow.state == "queued").order_by(col(LetterRow.id))
    for letter, recipient, game, priority, next_try, sent in db.exec(query):
        # A retry further off than any that we set means that the clock was put back.
        waits = now < next_try <= now + (LONGEST_AFTER_NOTICE if sent else LONGEST_RETRY)
        if letter in tried or letter in undrawn or (waits and (sent or not everything)):
            blocked.add((recipient, game))
        elif (recipient, game) not in blocked:
            lines.setdefault((recipient, game), []).append((letter, priority))
    return lines


def next_letters(
    db: Session, now: datetime, limits: Limits, tried: Collection[int], *, everything: bool
) -> list[int]:
    """As many as the limits allow. With `everything`, also those whose retry is not yet due.

    A letter that came back always waits, since the server would take it again only to return it.
    """
    if not (waiting := _lines(db, now, tried, everything)):
        return []
    today = _left(db, limits.per_day, now, timedelta(days=1))
    lines = _fair(db, now, today, waiting)
    room = min(today, _left(db, limits.per_minute, now, timedelta(minutes=1)))
    room_for_receipts = min(room, today - int(limits.per_day * _KEPT_FOR_REPORTS))
    in_order = sorted(letter for line in lines for letter, _ in line)
    if len(in_order) <= room_for_receipts:
        return in_order
    return _reports_first(lines, room_for_receipts)[: int(room)]


def _reports_first(lines: list[Line], room_for_receipts: float) -> list[int]:
    """A report takes along the receipts before it: one that came later would stand as the latest letter."""
    urgent, receipts = [], list[tuple[int, int]]()
    for line in lines:
        run: list[int] = []
        ahead = 0
        for letter, priority in line:
            run.append(letter)
            if priority == REPORT:
                ahead += len(run)
                urgent.append((ahead, run))
                run = []
        receipts += enumerate(run)
    chosen = [letter for _, run in sorted(urgent) for letter in run]
    return chosen + [letter for _, letter in sorted(receipts)][: int(max(0, room_for_receipts - len(chosen)))]
