"""Coming back from a backup: stopping at a break in the journal, and telling every game in play."""

import logging
from contextlib import suppress
from datetime import datetime

from sqlmodel import Session, col, select

from ..engine import Refused
from ..judge.api import Host, HostedGame, Transaction, described, recovery, transaction
from ..store.database import read_note, write_note
from ..store.tables import GameRow
from ..store.vault import Damaged
from .pages import Page

log = logging.getLogger(__name__)
_BREAK_ACCEPTED = "journal break accepted"
CANNOT_FOLLOW = (
    "This backup cannot catch up with the journal: a page is missing or damaged, or another copy of the "
    "judge went on from an earlier point. Put back any deleted pages, or restore a newer backup. If there "
    'is none, "adjudicator run --once --without-journal" judges the later mail again, which may repeat '
    "letters and pause games."
)


def accept_break(host: Host) -> None:
    """Let the restore that is under way go on without the pages that it cannot reach."""
    if host.database.refusal:
        with host.database.writing(anyway=True) as db:
            write_note(db, _BREAK_ACCEPTED, "yes")


def meet_break(host: Host, reached: int, known: list[Page]) -> None:
    """The journal has been read up to the page of that number. Raises if that leaves whole pages behind.

    To go on would stop the judge that wrote them, and undo what they hold. A backup from before the journal
    could never reach them, and a last page that lacks a part was cut off before its letters were sent.
    """
    with host.database.reading() as db:
        is_accepted = read_note(db, _BREAK_ACCEPTED)
    left_behind = [page for page in known if page.number > reached]
    if reached and any(page.is_whole for page in left_behind) and not is_accepted:
        raise Refused(CANNOT_FOLLOW)
    if left_behind or (reached and not known):
        log.warning("the journal breaks off after page %d, so later mail is judged again", reached)


def announce(host: Host, db: Session, restored: datetime) -> None:
    write_note(db, _BREAK_ACCEPTED, "")
    write_note(db, "failing", "yes")  # The time since the backup is an outage, and earns its grace.
    for game in db.exec(select(GameRow.id).order_by(col(GameRow.id))).all():
        with suppress(Damaged):
            _announce(host, db, game, restored)


def _announce(host: Host, db: Session, number: int, restored: datetime) -> None:
    """One game whose rules are missing or broken must not keep the others from coming back."""
    try:
        with db.begin_nested(), transaction(host, within=db) as opened:
            _begin_recovery(opened, number, restored)
    except Exception as error:
        if host.database.is_outage(error):
            raise
        if game := _begin_recovery(Transaction(host, db), number, restored):
            game.store()
            cause = error if isinstance(error, Refused) else described(error)
            log.warning(
                "the log of %s records the restore, but no letter could announce it: %s", game.name, cause
            )


def _begin_recovery(opened: Transaction, number: int, restored: datetime) -> HostedGame | None:
    if opened.peek(number).record.phase == "finished" or not (game := opened.open(number)):
        return None
    recovery.begin(game, restored)
    return game
