"""Turning a finished page into a stored letter, and recalling the words of letters sent."""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Select, bindparam, insert, union
from sqlmodel import Session, col, select, update

from ...engine import Figure
from ...judge.api import Host
from ...mail.aliases import alias_of
from ...mail.compose import compose
from ...mail.incoming import Sent
from ...reports.blocks import Block
from ...reports.html import as_html
from ...reports.plain import as_text, passages
from ...store.database import inserted
from ...store.tables import LetterRow, PaperRow
from ...store.vault import Damaged
from ..senders.keys import room_for_key
from .pictures import keep_undrawn

REPORT, RECEIPT = 0, 1


def _newest(member: object, count: int, *where: object) -> Select[tuple[int]]:
    mine = LetterRow.game == bindparam("game"), LetterRow.member == member, *where
    newest = select(LetterRow.id).where(*mine).order_by(col(LetterRow.id).desc()).limit(count)  # type: ignore[arg-type]
    return newest.subquery().select()


# Every mail runs these, and building a statement costs more than running it.
_QUOTABLE = union(
    _newest(bindparam("member"), 2),
    _newest(bindparam("member"), 3, LetterRow.call == bindparam("call")),
    _newest(0, 1),
)
_WORDS = select(PaperRow.letter, PaperRow.sealed_words).where(
    col(PaperRow.letter).in_(bindparam("letters", expanding=True))
)
_PAPER = select(PaperRow.sealed).where(PaperRow.letter == bindparam("letter"))
_NEW_LETTER, _NEW_PAPER = insert(LetterRow), insert(PaperRow)


@dataclass
class Letter:
    """A finished page, with its envelope."""

    recipient: str
    subject: str
    blocks: Sequence[Block]
    priority: int = RECEIPT
    key: str = ""
    references: Sequence[str] = ()
    is_reply: bool = False
    attachments: Sequence[tuple[str, str, bytes]] = ()
    filed: dict[str, int] = field(default_factory=dict)
    """Its game, member, agenda and call."""
    for_list: bool = False


def new_message_id(host: Host) -> str:
    return f"<{secrets.token_hex(12)}@{host.policy.address.partition('@')[2]}>"


def composed(host: Host, letter: Letter, message_id: str) -> tuple[bytes, dict[str, Figure]]:
    """Its bytes, and the pictures that they still lack."""
    policy = host.policy
    local, _, domain = policy.address.partition("@")
    subject, reply_to = letter.subject, policy.address
    if letter.key and policy.plus_addressing and len(letter.key) <= room_for_key(policy.address):
        reply_to = f"{local}+{letter.key}@{domain}"
    elif letter.key:
        subject = f"{subject} ({letter.key})"
    html, figures = as_html(letter.subject, letter.blocks)
    raw = compose(
        sender=policy.address,
        sender_name="Adjudicator",
        to=letter.recipient,
        subject=subject,
        text=as_text(letter.blocks),
        html=html,
        message_id=message_id,
        date=host.clock(),
        reply_to=reply_to if letter.key else "",
        references=letter.references,
        is_reply=letter.is_reply,
        images=[(content_id, b"") for content_id in figures],
        for_list=letter.for_list,
        alias=alias_of(message_id),
        attachments=letter.attachments,
    )
    return raw, figures


def queue(host: Host, db: Session, letter: Letter) -> str:
    """Gives the Message-ID. Once its pictures are pasted in, these very bytes are sent on every try."""
    message_id, now = new_message_id(host), host.clock()
    raw, figures = composed(host, letter, message_id)
    row = {"message_id": message_id, "recipient": letter.recipient, "priority": letter.priority}
    number = inserted(db, _NEW_LETTER, {**row, **letter.filed, "next_try": now, "queued": now})
    place = f"letter {number}"
    words = host.vault.seal(json.dumps(_readings(letter.blocks)), place, deflate=True)
    sealed = host.vault.seal(raw, place, deflate=True)
    db.connection().execute(_NEW_PAPER, {"letter": number, "sealed_words": words, "sealed": sealed})
    if figures:
        keep_undrawn(host, db, number, figures)
    return message_id


def _readings(blocks: Sequence[Block]) -> list[list[tuple[str, bool]]]:
    """The letter's words as its HTML part has them, and as its plain part does if that differs."""
    html, plain = passages(blocks), passages(blocks, folded=True)
    same = " ".join(text for text, _ in html).split() == " ".join(text for text, _ in plain).split()
    return [html] if same else [html, plain]


def paper(host: Host, db: Session, letter: int) -> bytes:
    sealed = db.exec(_PAPER, params={"letter": letter}).one()
    return host.vault.open(sealed, f"letter {letter}")


def latest(db: Session, game: int, member: int, count: int) -> list[int]:
    query = select(LetterRow.id).where(LetterRow.game == game, LetterRow.member == member)
    return list(db.exec(query.order_by(col(LetterRow.id).desc()).limit(count)))


def quotable(db: Session, game: int, member: int, call: int) -> list[int]:
    """The letters that a member may be quoting: the last ones, that call's, and the list's last."""
    return list(db.connection().scalars(_QUOTABLE, {"game": game, "member": member, "call": call}))


def words_of(host: Host, db: Session, letters: Sequence[int]) -> list[Sent]:
    rows = db.connection().execute(_WORDS, {"letters": list(set(letters))})
    texts = []
    for letter, sealed in rows:
        with suppress(Damaged):  # Its quote is then told by its marks, as that of any older letter is.
            texts.append(json.loads(host.vault.open(sealed, f"letter {letter}")))
    return [
        Sent(tuple((text, copyable) for text, copyable in each)) for readings in texts for each in readings
    ]


def void_unsent(db: Session, game: int, member: int) -> None:
    rows = LetterRow
    mine = (col(rows.game) == game, col(rows.member) == member, col(rows.state) == "queued")
    db.exec(update(rows).where(*mine).values(state="void"))
