"""Finding the letter that a mail replies to."""

from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, select

from ..mail.incoming import Mail
from ..store.tables import LetterRow


class Answered(NamedTuple):
    """What a letter's row says of whom it was for, and of which call."""

    id: int
    message_id: str
    game: int | None
    member: int | None
    agenda: int
    call: int


_COLUMNS = [getattr(LetterRow, name) for name in Answered._fields]
_ANSWERED = select(*_COLUMNS).where(LetterRow.message_id == bindparam("id"))


def answered_by(db: Session, mail: Mail) -> Answered | None:
    if not mail.references:
        return None
    found = db.connection().execute(_ANSWERED, {"id": mail.references[0]}).first()
    return Answered(*found) if found else None
