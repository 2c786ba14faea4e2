"""Telling every game in play that it has come back from a backup."""

import logging
from contextlib import suppress
from datetime import datetime

from sqlmodel import Session, col, select

from ..engine import Refused
from ..judge.api import Host, HostedGame, Transaction, described, recovery, transaction
from ..store.database import write_note
from ..store.tables import GameRow
from ..store.vault import Damaged
from .pages import Page

log = logging.getLogger(__name__)


def meet_break(host: Host, reached: int, known: list[Page]) -> None:
    """The journal has been read up to the page of that number, and may have others that it cannot reach."""
    if known and known[-1].number > reached:
        log.warning("the journal breaks off after page %d, so later mail is judged again", reached)


def announce(host: Host, db: Session, restored: datetime) -> None:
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
