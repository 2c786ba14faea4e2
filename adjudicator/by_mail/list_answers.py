"""Learning whether a list passed our letters on: from its copies, its notices and its silence."""

import logging
import re
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from ..judge import api
from ..judge.api import Host, HostedGame, Transaction
from ..mail.incoming import LETTER_END, Mail, own_lines, verdicts
from ..store.database import read_note, write_note
from ..store.tables import LetterRow, MailRow, PostRow
from .fate import Fate
from .letters.posts import PATIENCE, Post, send_directly
from .retries import KEPT_FOR

log = logging.getLogger(__name__)
_ROBOT = re.compile(
    r"(?:(?P<list>.+?)[-+](?:owner|bounces|request|admin|noreply|help)(?:\+.*)?|owner-(?P<owned>.+)"
    r"|sympa|listserv|listmaster|majordomo|mailman|no-?reply)@(?P<domain>.+)"
)
_ACCEPTED = re.compile(
    r"successfully (?:received|distributed)|has been (?:accepted|approved|distributed)", re.I
)
_HIDES_COPIES = ("@gmail.com", "@googlemail.com")
"""Gmail never shows an account its own posts."""
_GOOGLE = "mx.google.com"
"""The server of Gmail, and of Google Workspace accounts at any domain."""
_OURS, _OTHERS = "our letters", "others' posts"
_POSTS = select(PostRow, LetterRow).join(LetterRow).order_by(col(PostRow.letter).desc())


def _subscription(host: Host, address: str) -> str:
    """The name of the note that says what has reached us from this list."""
    return f"list {host.vault.tag('address', address).hex()[:16]}"


def _note_subscribed(host: Host, db: Session, address: str, sign: str) -> None:
    if read_note(db, name := _subscription(host, address)) not in (sign, _OURS):
        host.database.take_turns(db, "lists")
        write_note(db, name, sign)


def _note_others_post(host: Host, db: Session, address: str, mail: Mail) -> None:
    """It is a reason to expect copies of our own letters, unless the mailbox hides those."""
    if [server for server, _ in verdicts(mail)[:1]] != [_GOOGLE]:
        _note_subscribed(host, db, address, _OTHERS)


def _is_subscribed(game: HostedGame) -> bool:
    if (said := game.record.terms.subscribed) != "auto":
        return said == "yes"
    sign = read_note(game.db, _subscription(game.host, game.record.list_address))
    return sign == _OURS or (sign == _OTHERS and not game.host.policy.address.endswith(_HIDES_COPIES))


def _letter_among(db: Session, ids: tuple[str, ...]) -> LetterRow | None:
    query = select(LetterRow).where(col(LetterRow.message_id).in_(ids[:20]), LetterRow.member == 0)
    return db.exec(query.order_by(col(LetterRow.id).desc())).first()


def _has_arrived(transaction: Transaction, letter: LetterRow) -> None:
    transaction.open(letter.game or 0)  # The game is locked before its post.
    if row := transaction.db.get(PostRow, letter.id):
        transaction.db.delete(row)


def note_post(game: HostedGame, transaction: Transaction, mail: Mail) -> None:
    """Someone's post shows that we are subscribed, and that the letter which it answers got there."""
    if mail.list_id:
        _note_others_post(game.host, game.db, game.record.list_address, mail)
        if letter := _letter_among(game.db, mail.references[:1]):
            _has_arrived(transaction, letter)


def hear_list(transaction: Transaction, mail: Mail) -> Fate | None:
    """A list's copy of our letter, or its own word about one. `None` for any other mail."""
    host, db = transaction.host, transaction.db
    robot = _ROBOT.fullmatch(mail.sender)
    if not (mail.ours or mail.list_id or robot):
        return None
    if letter := _letter_among(db, (mail.message_id,)):
        _note_subscribed(host, db, letter.recipient, _OURS)
        _has_arrived(transaction, letter)
        return Fate("the list's copy of our letter")
    if not robot or not any(map(host.policy.is_ours, mail.recipients)):
        return None
    address = f"{robot['list'] or robot['owned'] or ''}@{robot['domain']}"
    if mail.subject.lower().startswith("welcome") and not address.startswith("@"):
        _note_others_post(host, db, address, mail)
        return Fate("a list's welcome")
    letter = _letter_among(db, (*mail.returned, *mail.references[:1])) or _by_subject(host, db, mail, address)
    if not letter or not letter.recipient.endswith(address):
        return None
    if mail.bounce and mail.bounce.failed and letter.recipient not in mail.bounce.failed and not mail.list_id:
        return None  # A subscriber's bounce, passed on.
    own = own_lines(mail)
    said = own.dropped if LETTER_END in own.dropped else own.lines  # It may stand above a copy of our letter.
    words = [line[:200] for line in said if line][:12]
    game = transaction.open(letter.game or 0)
    if _ACCEPTED.search(" ".join(words)):
        _has_arrived(transaction, letter)
        return Fate("the list has taken our letter")
    if game and (row := db.get(PostRow, letter.id)):
        send_directly(game, row, "rejected", words)
    return Fate("the list has held or rejected our letter")


def _by_subject(host: Host, db: Session, mail: Mail, address: str) -> LetterRow | None:
    """Mailman's notice of a held letter quotes only its subject, wrapped anywhere."""
    text = "".join(f"{mail.subject}{mail.full_text[:20_000]}".split())
    posts = db.exec(_POSTS.where(col(LetterRow.recipient).endswith(address, autoescape=True)).limit(200))
    quoted = [
        (len(subject), letter.id, letter)
        for row, letter in posts
        if (subject := "".join(Post.of(host, row).subject.split())) in text
    ]
    return max(quoted)[2] if quoted else None


def check_posts(host: Host) -> None:
    """Send the seats what is overdue from their list, once all mail that might say otherwise is judged."""
    with host.database.reading() as db:
        due = db.exec(
            select(PostRow.letter).where(PostRow.due <= host.clock()).order_by(col(PostRow.letter))
        ).all()
        if not due or db.exec(select(MailRow.id).where(MailRow.state == "new")).first():
            return
        fetched = read_note(db, "fetched")
        games: dict[int, list[int]] = {}
        for number in due:
            games.setdefault(db.get_one(LetterRow, number).game or 0, []).append(number)
    for game, numbers in games.items() if fetched else ():
        try:
            with api.transaction(host) as opened:
                for number in numbers:
                    _check(opened, game, number, datetime.fromisoformat(fetched))
        except Exception as error:
            if host.database.is_conflict(error):
                continue
            if host.database.is_outage(error):
                raise
            log.error("the list's letters of game %d could not be checked: %s", game, api.described(error))
            with host.database.writing() as db:
                for row in db.exec(select(PostRow).where(col(PostRow.letter).in_(numbers))):
                    row.due = host.clock() + timedelta(days=1)


def _check(transaction: Transaction, number: int, post: int, fetched: datetime) -> None:
    db, game = transaction.db, transaction.open(number)
    if not game or not (row := db.get(PostRow, post)):
        return
    letter = db.get_one(LetterRow, post)
    if letter.state == "failed":
        send_directly(game, row, "refused", [letter.error])
    elif letter.state == "queued" or not letter.sent:
        line = LetterRow.game == number, LetterRow.member == 0, LetterRow.state == "queued"
        # If the account is known to be blocked, the seats' copies would only wait as well.
        if refused := db.exec(select(LetterRow).where(*line, LetterRow.blame == "unknown")).first():
            send_directly(game, row, "refused", [refused.error])
        else:
            row.due = game.now + PATIENCE
    elif fetched < letter.sent + PATIENCE:
        row.due = letter.sent + PATIENCE
    elif row.due >= letter.sent + KEPT_FOR:
        db.delete(row)
    elif _is_subscribed(game):
        send_directly(game, row, "silent")
    else:
        row.due = letter.sent + KEPT_FOR  # The list's moderator may yet reject it.
