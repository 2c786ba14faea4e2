"""Is the judge doing its work? Answered from the home and the database, without touching a mail server."""

import shlex
import shutil
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, func, select

from ..judge.api import stamp
from ..store.database import naming_damage, read_note
from ..store.tables import LetterRow, MailRow
from .backlog import limit_reached
from .damage import survey
from .home import KEY, Home
from .journal import FAULT
from .page_probe import page_faults
from .rounds import overdue_rounds
from .running import READING_ERROR

PATIENCE = timedelta(minutes=15)
_LEAST_FREE = 100_000_000
_GIVE_BACK = "The judge cannot open files that belong to another user. As root, run: chown -R {} {}"
_IS_IT_RUNNING = 'Is "adjudicator run" running? If cron starts it, set poll in config.toml to that interval.'


def home_faults(home: Home) -> list[str]:
    faults = []
    if exposed := home.exposed():
        faults.append(f"Other users can get at secrets. Run: chmod go-rwx {shlex.join(map(str, exposed))}")
    if theirs := home.owned_by_others():
        faults.append(_GIVE_BACK.format((home.path / KEY).stat().st_uid, shlex.join(map(str, theirs))))
    if (free := shutil.disk_usage(home.path).free) < _LEAST_FREE:
        faults.append(f"Only {free // 1_000_000} MB are free on the disk of {home.path}.")
    return faults


def _reading_faults(db: Session, overdue: datetime) -> list[str]:
    fetched = read_note(db, "fetched")
    if fetched and datetime.fromisoformat(fetched) >= overdue:
        return []
    since = f"not been read since {stamp(datetime.fromisoformat(fetched))}" if fetched else "never been read"
    cause = read_note(db, "failing") and read_note(db, READING_ERROR)
    return [f"The mailbox has {since}. " + (cause or _IS_IT_RUNNING)]


def _sending_faults(home: Home, db: Session, overdue: datetime) -> list[str]:
    queued = select(LetterRow).where(LetterRow.state == "queued").order_by(col(LetterRow.id)).limit(1)
    if blamed := db.exec(queued.where(LetterRow.blame != "")).first():
        advice = 'It is kept. When the cause is mended, "adjudicator queue retry" sends all that waits.'
        return [f"Letter {blamed.id} was refused. {blamed.error} {advice}"]
    oldest = db.exec(queued).first()
    if not oldest or oldest.queued >= overdue:
        return []
    refused = db.exec(queued.where(LetterRow.error != "")).first()
    cause = limit_reached(home) or (refused.error if refused else 'See the log, and "adjudicator queue".')
    return [f"Letter {oldest.id} has been queued since {stamp(oldest.queued)}. {cause}"]


def check(home: Home) -> dict[str, Any]:
    overdue = home.host.clock() - max(PATIENCE, 3 * home.config.poll)
    with home.host.database.reading() as db:
        causes = survey(db, home.host.vault) + home_faults(home)
    causes += page_faults(home)
    with home.host.database.reading() as db, naming_damage():
        causes += filter(None, [home.host.database.refusal, read_note(db, FAULT)])
        causes += _reading_faults(db, overdue) + _sending_faults(home, db, overdue)
        mails = select(func.count()).select_from(MailRow)
        new, aside = (db.exec(mails.where(MailRow.state == state)).one() for state in ("new", "aside"))
        if stuck := db.exec(mails.where(MailRow.state == "new", MailRow.arrived < overdue)).one():
            causes.append(
                f"Mail has been waiting to be judged since before {stamp(overdue)}: {stuck} in all."
            )
        if aside:
            causes.append(f'Mail is set aside: {aside} in all. See "adjudicator aside".')
        queued = db.exec(select(func.count()).select_from(LetterRow).where(LetterRow.state == "queued")).one()
        fetched = read_note(db, "fetched")
    with naming_damage():
        causes += overdue_rounds(home)
    return {
        "healthy": not causes,
        "causes": causes,
        "last_read": stamp(datetime.fromisoformat(fetched)) if fetched else None,
        "unjudged": new,
        "set_aside": aside,
        "queued": queued,
    }
