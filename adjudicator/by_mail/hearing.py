"""Handing a proved mail to the judge, within the limits on commands and on replies."""

from datetime import datetime, timedelta
from typing import NamedTuple

from ..judge import api
from ..judge.updates import Outcome
from ..mail.incoming import LETTER_END, Mail
from .fate import NO_ANSWER, Fate
from .senders import caps
from .senders.caps import MAILS_AN_HOUR
from .signon import left_behind

_OLD_LETTER = (
    "Your mail holds an unmarked copy of an old letter, and the judge cannot tell where your own words end. "
    "Nothing above that letter's last line was taken. Send your own lines again without it."
)


class Heard(NamedTuple):
    """What became of a mail, and its commands that wait for a code."""

    fate: Fate
    unconfirmed: list[str]


def tell_of_unread(game: api.HostedGame, member: api.Member, mail: Mail) -> None:
    for sentence in filter(None, (mail.refusal, *mail.unread)):
        game.update(member).say("unread", text=sentence)
    if mail.had_password:
        game.update(member).say("no_password")


def hear(transaction: api.Transaction, author: api.Author, mail: Mail, message: api.Message) -> Heard:
    game, member, arrived = author.game, author.member, message.arrived
    told_already = member.id in game.updates.members
    tell_of_unread(game, member, mail)
    for sentence in left_behind(message.dropped):
        game.update(member).say("unread", text=sentence)
    if LETTER_END in message.dropped:
        game.update(member).say("unread", text=_OLD_LETTER)
    files = [game.host.vault.tag("file", file.data).hex() for file in message.files]
    digest = game.host.vault.tag("words", "\n".join([str(author.call), *message.lines, *files])).hex()[:16]
    repeated, member.last_words = digest == member.last_words, digest
    busy = member.busy.add(arrived, timedelta(hours=1)) > MAILS_AN_HOUR
    spent, length = caps.has_spent_share(game, member, arrived), game.record.log.length
    outcome = api.submit(transaction, author, message, obey=not (busy or spent))
    fate = fate_after(outcome, author.call)
    if mail.has_small_picture and (outcome.has_orders or outcome.commands):
        game.update(member).say("small_picture")
    if outcome.has_orders and mail.date:
        member.last_date = min(mail.date, arrived + timedelta(minutes=5))
    if outcome.commands and not (busy or spent):
        caps.note_letters(member, arrived, outcome.others_told + (0 if outcome.has_orders else 1))
        fate = fate if outcome.has_orders else NO_ANSWER.adding("commands")
    elif outcome.commands:
        limit = {"limit": MAILS_AN_HOUR} if busy else {"share": caps.share_of(game.host)}
        game.update(member).say("too_many" if busy else "share_spent", **limit)
        fate = fate.adding("commands refused: too many mails")
    obeyed = bool(outcome.commands) and not (busy or spent)
    if _is_a_loop(author, outcome, arrived, length, repeated=repeated) and not told_already:
        return Heard(_unanswered(author, fate), [])
    if not (
        told_already or obeyed or (files and not busy) or (outcome.has_orders and not (repeated and busy))
    ):
        fate = _chat(author, outcome, arrived, fate)
    return Heard(fate, outcome.unconfirmed)


def _is_a_loop(
    author: api.Author, outcome: Outcome, arrived: datetime, length: int, *, repeated: bool
) -> bool:
    """A robot's footer may hold a command or an order. The log had this `length` before the mail."""
    game, member = author.game, author.member
    changed = game.record.log.length > length or bool(outcome.others_told)
    if outcome.has_orders:
        changed = not repeated or game.calls(author.agenda_id) != author.call
    idle = not changed and length == member.log_length
    member.log_length, before = game.record.log.length, member.idle.count
    count = caps.idleness(member, arrived, idle=idle, repeated=repeated)
    if count >= caps.IDLE_IN_A_ROW > before:
        game.update(member).say("last_reply")
    return count > before >= caps.IDLE_IN_A_ROW


def _unanswered(author: api.Author, fate: Fate) -> Fate:
    author.game.updates.members.pop(author.member.id, None)
    return fate.adding("no reply: too many such mails")


def _chat(author: api.Author, outcome: Outcome, arrived: datetime, fate: Fate) -> Fate:
    """A mail that does nothing gets a reply only within the day's cap."""
    game, member = author.game, author.member
    if not caps.may_chat(member, arrived):
        return _unanswered(author, fate)
    if member.chatter.count == caps.CHAT_A_DAY and not (outcome.commands or outcome.has_orders):
        game.update(member).say("last_chat")
    if not outcome.receipt:
        closed = author.agenda_id not in (api.MAIN, *game.record.waits)
        game.update(member).say("nothing_to_do", role=member.role, closed=closed)
    return fate


def fate_after(outcome: Outcome, answered: int) -> Fate:
    fate = Fate(f"too late for call {answered}") if outcome.too_late else NO_ANSWER
    if outcome.is_in is not None:
        fate = Fate(f"{'in' if outcome.is_in else 'not yet in'} for call {outcome.call}")
    return fate.adding("advance orders") if outcome.advance_orders else fate
