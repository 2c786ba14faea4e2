"""A stored mail as the judge reads it: its author's own lines, and whether it has come before."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import bindparam
from sqlmodel import Session, select

from ..judge import api
from ..judge.api import Author, Host, Message, Transaction
from ..judge.updates import Attachment, Origin
from ..mail.incoming import Own, Sent, own_lines, read
from ..store.tables import BodyRow, MailRow
from .answered import answered_by
from .letters.queue import quotable, words_of
from .senders.identify import NAMING
from .signon import SIGNON, unwrapped

MOST_LINES = 3000
_TOO_LONG = f"It has more than the limit of {MOST_LINES:,} lines of your own. Send your orders by themselves."
_TAGS = re.compile(r"^(?:\s*(?:\[[^\]]{0,60}\]|\w{2,4}:))*", re.I)
_BODY = select(BodyRow.sealed).where(BodyRow.mail == bindparam("mail"))
_TWIN = select(MailRow.id).where(MailRow.fingerprint == bindparam("print"), MailRow.id != bindparam("mail"))


def raw_mail(host: Host, db: Session, mail: int) -> bytes:
    return host.vault.open(db.connection().execute(_BODY, {"mail": mail}).scalar_one(), f"mail {mail}")


class StoredMail:
    """A mail's row with its parsed text, and the letter that it answers."""

    def __init__(self, transaction: Transaction, row: MailRow) -> None:
        host, db = transaction.host, transaction.db
        self.transaction, self.host, self.db, self.row = transaction, host, db, row
        self.mail = read(raw_mail(host, db, row.id))
        self.letter = answered_by(db, self.mail)

    def own(self, author: Author | None) -> Own:
        """The author's lines, told from ours by the letters that this member may be quoting."""
        db, mail = self.db, self.mail
        letters = [self.letter.id] if self.letter else []
        if author:
            letters += quotable(db, author.game.row.id, author.member.id, author.call)
        sent = words_of(self.host, db, letters)
        if author and mail.text_files and self._passes_texts_on(author, sent):
            self.mail = mail = mail.with_texts_as_files()
        own = own_lines(mail, sent, read_form=not self._answers_own_mail())
        is_reply = mail.references or mail.subject.lower().startswith("re")
        if not (any(own.lines) or is_reply or mail.refusal):
            return replace(own, lines=(_TAGS.sub("", mail.subject).strip(),))
        if sum(map(bool, own.lines)) > MOST_LINES:
            self.mail = replace(mail, refusal=_TOO_LONG)
            return Own((), ())
        return unwrapped(own)

    def _passes_texts_on(self, author: Author, sent: Sequence[Sent]) -> bool:
        """A text file is read as a part of its mail, unless it is a secret, or press with no order in it."""
        body = api.read(author, own_lines(self.mail.with_texts_as_files(), sent).lines, steps=api.GLANCE)
        if body.takes_text_files or self.press_from(author):
            return True
        if not any(found.command.block == "message" for found in body.commands):
            return False
        inside = own_lines(replace(self.mail, texts=self.mail.texts[1:]))
        return not api.read(author, inside.lines, steps=api.GLANCE).calls_newly_answered

    def _answers_own_mail(self) -> bool:
        """Replying to one's own sent mail quotes a form that was filled in, and counted, before."""
        if self.letter or not self.mail.references:
            return False
        parent = self.host.vault.tag("message", self.mail.references[0]).hex()
        return self.db.exec(select(MailRow.id).where(MailRow.message == parent)).first() is not None

    def is_duplicate(self, addressed: object, lines: Sequence[str]) -> bool:
        """A Message-ID alone is reused, missing or rewritten too often to go by."""
        mail, row, vault = self.mail, self.row, self.host.vault
        parts = [mail.message_id, str(mail.date), mail.sender, str(addressed), *filter(None, lines)]
        parts += [vault.tag("file", file.data).hex() for file in mail.files]
        fingerprint = vault.tag("fingerprint", "\n".join(parts)).hex()
        seen = self.db.connection().scalar(_TWIN, {"print": fingerprint, "mail": row.id})
        row.fingerprint = fingerprint
        row.message = vault.tag("message", mail.message_id).hex() if mail.message_id else None
        return seen is not None

    def press_from(self, author: Author) -> str:
        """Who wrote the press that this mail replies to, if it does. One that signs on is for the judge."""
        writer = author.member.press_letters.get(self.letter.message_id, "") if self.letter else ""
        return "" if writer and any(map(SIGNON.fullmatch, self.own(author).lines)) else writer

    @property
    def origin(self) -> Origin:
        mail = self.mail
        return Origin(mail.sender, (*reversed(mail.references[:5]), mail.message_id))

    def message(self, own: Own) -> Message:
        """The line that only names the game is left blank."""
        kept = ["" if len(line) <= 200 and NAMING.fullmatch(line.strip()) else line for line in own.lines]
        return Message(
            kept,
            self.row.arrived,
            self.origin,
            own.doubtful,
            breaks=own.breaks,
            dropped=own.dropped,
            unread=self.mail.unread,
            files=[Attachment(file.name, "", file.data) for file in self.mail.files],
        )
