"""The clock of a judge that reads a mailbox: no deadline fires before the mail that beat it is judged."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from sqlalchemy import exists, func
from sqlmodel import col, select, update

from ..judge import api
from ..judge.api import Host, described, time_limit
from ..store.database import read_note, write_note
from ..store.tables import GameRow, LetterRow, MailRow
from .attempts import MOST_ATTEMPTS, uncount
from .list_answers import check_posts

log = logging.getLogger(__name__)
LONGEST_SILENCE = timedelta(hours=2)
"""A failed reading is an outage. So is a longer gap between two, unless the judge polls that seldom."""
_STOPS = "the judge stopped each time that it ran this game"
_OUTLOOK = select(
    exists().where(col(LetterRow.state) == "queued"), select(func.min(GameRow.due)).scalar_subquery()
)


def note_reading(host: Host, began: datetime, *, whole: bool, poll: timedelta = timedelta()) -> None:
    """Record a reading of the mailbox. Deadlines go by the last whole one."""
    with host.database.writing() as db:
        last = read_note(db, "fetched")
        if not whole:
            write_note(db, "failing", "yes")
            return
        longest = max(LONGEST_SILENCE, 2 * poll)
        if last and (read_note(db, "failing") or began - datetime.fromisoformat(last) > longest):
            write_note(db, "outage", f"{last} {began.isoformat()}")
        if last and datetime.fromisoformat(last) > began + api.CLOCK_SLACK:
            log.warning("the clock has been put back from %s, so every game's times are checked", last)
            db.exec(update(GameRow).where(col(GameRow.due) > began).values(due=began))
            write_note(db, "outage", "")
        write_note(db, "failing", "")
        write_note(db, "fetched", began.isoformat())


def _due(host: Host) -> Iterable[int]:
    with host.database.reading() as db:
        return list(
            db.exec(select(GameRow.id).where(col(GameRow.due) <= host.clock()).order_by(col(GameRow.due)))
        )


def outlook(host: Host) -> tuple[bool, datetime | None]:
    """Whether any letter is queued, and when the clock is next needed. An idle judge asks every second."""
    with host.database.reading() as db:
        queued, due = db.connection().execute(_OUTLOOK).one()
    return queued, due


def tick(host: Host) -> None:
    """Fire what is due. A deadline waits until all mail that came before it has been judged."""
    check_posts(host)
    for game in _due(host):
        with host.database.reading() as db:
            if db.exec(select(MailRow.id).where(MailRow.state == "new")).first():
                return
        _attempt(host, game, _tick_game)


def take_round(host: Host, number: int, beacon_round: int, signature: str) -> None:
    """Hand a frozen game its round of the beacon."""

    def run(opened: api.Transaction, game: api.HostedGame) -> None:
        game.may_run = game.row.attempts <= MOST_ATTEMPTS
        api.take_round(opened, game, beacon_round, signature)
        if not game.may_run:
            api.pause_for_error(game, _STOPS)

    _attempt(host, number, run)


def tell_of_late_round(host: Host, number: int) -> None:
    _attempt(host, number, lambda opened, game: api.tell_if_late(game))


def _attempt(host: Host, number: int, work: Callable[[api.Transaction, api.HostedGame], None]) -> None:
    """The attempt is on disk before it is made."""
    with host.database.writing() as db:
        row = db.get_one(GameRow, number)
        row.attempts += 1
    try:
        with time_limit(), api.transaction(host) as opened:
            game = opened.open(number)
            assert game
            work(opened, game)
            game.row.attempts = 0
    except Exception as error:
        if host.database.is_outage(error):
            uncount(host, GameRow, number)
            if host.database.is_conflict(error):
                return
            raise
        log.error("game %d failed at a tick: %s", number, described(error))
        if row.attempts > MOST_ATTEMPTS:  # It cannot even be paused, so look again in an hour.
            with host.database.writing() as db:
                db.get_one(GameRow, number).due = host.clock() + timedelta(hours=1)


def _tick_game(opened: api.Transaction, game: api.HostedGame) -> None:
    db = opened.db
    if game.row.attempts > MOST_ATTEMPTS:
        api.pause_for_error(game, _STOPS)
    else:
        fetched, outage = (
            read_note(db, "fetched"),
            [datetime.fromisoformat(each) for each in read_note(db, "outage").split()],
        )
        last = min(datetime.fromisoformat(fetched), game.now) if fetched else None
        api.tick(game, last, (outage[0], outage[1]) if outage else None)
