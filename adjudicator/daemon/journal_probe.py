"""Asking whether the last backup and the journal in the mailbox would together bring this judge back."""

from contextlib import closing

from ..engine import Refused
from ..mail.transport import TransportError
from ..store.database import read_note
from . import pages
from .backups import LAST_BACKUP
from .findings import Finding
from .home import Home
from .journal import FAULT, LONGEST_WAIT, position_of
from .pages import Page
from .recovering import CANNOT_FOLLOW

_BACK_UP = 'Run "adjudicator backup FILE".'


def of_journal(home: Home) -> Finding:
    """It goes by the pages' labels, and opens none."""
    try:
        passed, text = _of_restored(home) if home.host.database.refusal else _of_running(home)
    except (TransportError, Refused) as error:
        passed, text = False, str(error)
    return Finding("journal", passed, text)


def _known_pages(home: Home) -> list[Page]:
    with closing(home.shelf()) as shelf:
        return [page for page in pages.pages_among(home.host.vault, shelf.labels()[0]) if page.is_whole]


def _marks_from(known: list[Page], mark: str) -> list[str]:
    return [mark, *(page.mark for page in pages.following(known, mark))]


def _of_restored(home: Home) -> tuple[bool, str]:
    known = _known_pages(home)
    with home.host.database.reading() as db:
        position = position_of(db)
    if known and known[-1].mark in _marks_from(known, position.mark):
        return True, "It leads from this backup to its latest page."
    if position.number and known and known[-1].number > position.number:
        return False, CANNOT_FOLLOW
    return True, "No page follows this backup, so any later mail will be judged again."


def _of_running(home: Home) -> tuple[bool, str]:
    home.journal.check()
    with home.lock("journal", LONGEST_WAIT):  # No page is written between the two looks.
        known = _known_pages(home)
        with home.host.database.reading() as db:
            position, fault, backup = position_of(db), read_note(db, FAULT), read_note(db, LAST_BACKUP)
    if fault:
        return False, fault
    if not backup:
        return True, f"It works, but a restore needs a backup too, and none is on record. {_BACK_UP}"
    if position.mark not in _marks_from(known, backup):
        return False, f"Pages are missing since the last backup, so a restore would not be exact. {_BACK_UP}"
    return True, "It leads from the last backup to the present."
