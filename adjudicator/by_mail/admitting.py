"""A mail that claims to be a member's: heard if that is proved, and otherwise held until it is confirmed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from ..engine.regex import regex
from ..judge import api
from ..judge.updates import Invitation, Origin
from ..store.tables import MailRow
from . import waiting
from .fate import CONFIRMS, DUPLICATE, HELD, IGNORED, NO_ANSWER, Fate
from .hearing import hear, tell_of_unread
from .letters.apart import write_apart
from .senders import caps, holding
from .senders.forgery import note_passes
from .senders.identify import INVITATION, Claim
from .stored import StoredMail

_CLOCK_SLACK = timedelta(seconds=1)
_DECLINES = regex(
    r"^\W*no\b(?! problem| worries)|\b(?:no thanks?|decline|unsubscribe|count me out|not interested"
    r"|rather not"
    r"|(?:do not|don['’]t) (?:want|wish)|(?:cannot|can['’]t|won['’]t) (?:play|join|make)|(?:just|only"
    r"|to) watch)\b",
    re.I,
)
_ACCEPTS = regex(
    r"\W*(?:(?:hi|hello|thanks?(?: you)?)\W+)?(?:y|ye[sap]h?|aye|ok(?:ay)?|sure|fine|gladly|certainly"
    r"|(?:i )?(?:accept|agree|confirm|join)\w*|(?:happy|glad) to|of course|with pleasure|will do"
    r"|count me in|i(?:['’]m| am) in|(?:that|it|this)(?:['’]s| is) me)\b",
    re.I,
)
_THANKS = regex(r"\W*+(?:(?:please|thanks|thank you|i accept|i do|i will|that['’]s me)\W*+)*", re.I)
_NO_GAME = "A file travels only with a reply to a letter of a game or an escrow. Attach it to that."
_MOVES_SEAT = "; its change of address or deputy needs a code"


def admit(stored: StoredMail, claim: Claim) -> Fate:
    author, row, sender = claim.author, stored.row, stored.mail.sender
    game, member, own = author.game, author.member, stored.own(author)
    author.press_from = stored.press_from(author)
    if row.fate == waiting.WAITS.public and row.game == game.row.id:
        author.agenda_id, author.call = row.agenda, row.call  # It answers the call that its author knew of.
    if game.ledger.is_frozen and not _may_be_heard_while_frozen(stored, author, own.lines):
        row.game, row.member, row.seat = game.row.id, member.id, member.seat
        row.agenda, row.call = author.agenda_id, author.call
        return waiting.until_round(row, author if claim.proof else None, stored.origin)
    names_call = claim.doubt != "no key" or claim.proof == "reply key"
    if stored.is_duplicate(
        (game.row.id, member.id, author.agenda_id, author.call if names_call else 0), own.lines
    ):
        return DUPLICATE
    row.game, row.member, row.seat = game.row.id, member.id, member.seat
    row.agenda, row.call, row.authentication = author.agenda_id, author.call, claim.proof or claim.doubt
    game.may_run = row.attempts <= 1
    code, lines = holding.code_in(own.lines)
    held = (
        holding.held_under(stored.host, stored.db, code, row.arrived)
        if code and sender in member.confirmed
        else []
    )
    if held and (held[0].game, held[0].member) != (row.game, row.member):
        return confirm(stored, held[0]) or Fate("a code that is not the sender's")
    if held:
        _release(stored, held[0], game)
        claim.proof = row.authentication = claim.proof or "confirmation code"
    if claim.proof == INVITATION and _declines(member, own.lines):
        return _declined(stored, game, member, own.lines)
    if claim.proof:
        api.recovery.note_mail(game, row.arrived, has_lost_code=bool(code and not held))
        api.confirm_address(game, member, sender)
        note_passes(member, stored.mail)
        _check_copies(stored, claim)
    fate = _hear_or_hold(
        stored, claim, stored.message(replace(own, lines=tuple(lines)) if held else own), held
    )
    if code and not held and member.id in game.updates.members:
        game.update(member).say("no_such_code")
    return fate


def _may_be_heard_while_frozen(stored: StoredMail, author: api.Author, lines: Sequence[str]) -> bool:
    """A mail with a code goes by the mail that it confirms too."""
    code, rest = holding.code_in(lines)
    contents = api.read(author, rest, steps=api.GLANCE)
    held = holding.held_under(stored.host, stored.db, code, stored.row.arrived) if code else []
    if not held:
        return contents.may_be_heard_while_frozen
    earlier = api.read(author, StoredMail(stored.transaction, held[0]).own(author).lines, steps=api.GLANCE)
    return earlier.may_be_heard_while_frozen and not contents.says_something


def _hear_or_hold(
    stored: StoredMail, claim: Claim, message: api.Message, released: Sequence[MailRow]
) -> Fate:
    author = claim.author
    if claim.proof == INVITATION:  # The seat may have a call, a draft or a question that takes "yes" too.
        message = replace(message, lines=["" if _only_accepts(line) else line for line in message.lines])
    if claim.proof == INVITATION and (message.files or not api.read(author, message.lines).only_joins):
        claim.proof, claim.doubt = "", INVITATION
    if claim.proof and not released and _crossed(stored, author, message):
        claim.proof, claim.doubt = "", "crossed"
    if released and not (message.files or api.read(author, message.lines).says_something):
        return CONFIRMS
    if claim.proof:
        return _hear_keyed(stored, author, message)
    return _hold(stored, claim, message)


def _hear_keyed(stored: StoredMail, author: api.Author, message: api.Message) -> Fate:
    """All of it counts now, but for what would move the seat. That waits for a code."""
    fate, unconfirmed = hear(stored.transaction, author, stored.mail, replace(message, may_be_forged=True))
    if unconfirmed:
        code = holding.hold(stored.host, stored.row)
        stored.row.authentication += _MOVES_SEAT
        author.game.update(author.member).say("confirm_move", code=code, text=unconfirmed)
    return fate


def _only_accepts(line: str) -> bool:
    accepts = _ACCEPTS.match(line)
    return bool(accepts and "join" not in accepts[0].lower() and _THANKS.fullmatch(line, accepts.end()))


def _declines(member: api.Member, lines: Sequence[str]) -> bool:
    """A share in another's seat takes a plain yes: "Who is this?" may come from a mistyped address."""
    if member.confirmed or member.role == "deputy":
        return not any(map(_ACCEPTS.match, lines[:10])) or bool(_DECLINES.search(" ".join(lines[:10])))
    return member.role != "watcher" and bool(_DECLINES.search(" ".join(lines[:10])))


def _declined(stored: StoredMail, game: api.HostedGame, member: api.Member, lines: Sequence[str]) -> Fate:
    """The invitation stands, so a reply that only sounds like a refusal costs one more mail."""
    sender = stored.mail.sender
    if caps.may_chat(member, stored.row.arrived, INVITATION):
        game.updates.invitations.append(Invitation(member.id, sender, by=""))
        inviter = member if member.confirmed else game.record.holder(member.seat or "")
        if inviter and (member.confirmed or member.role == "deputy"):
            game.update(inviter).say("declined", address=sender, text=lines[:10])
        elif game.record.terms.anonymous:
            game.tell_moderators("declined", address="Someone", text=[])
        else:
            game.tell_moderators("declined", address=sender, text=lines[:10])
    return Fate("does not accept an invitation")


def _check_copies(stored: StoredMail, claim: Claim) -> None:
    member, policy = claim.author.member, stored.host.policy
    others = [each for each in stored.mail.recipients if not policy.is_ours(each) and not member.find(each)]
    if others and claim.proof == "reply key":
        member.change_keys()
        claim.author.game.update(member).say("key_exposed")


def _crossed(stored: StoredMail, author: api.Author, message: api.Message) -> bool:
    """Orders written before the seat's last ones must not replace them unasked."""
    date, last = stored.mail.date, author.member.last_date
    is_older = date and last and date < last - _CLOCK_SLACK
    return bool(is_older and (message.files or api.read(author, message.lines).has_orders))


def _hold(stored: StoredMail, claim: Claim, message: api.Message) -> Fate:
    game, member, mail = claim.author.game, claim.author.member, stored.mail
    wanted = message.files or api.read(claim.author, message.lines, steps=api.GLANCE).says_something
    if not (wanted or claim.doubt != "other address") or not member.confirmed:
        return NO_ANSWER
    if claim.doubt != "crossed" and not caps.may_chat(member, stored.row.arrived, claim.doubt):
        return IGNORED
    update = game.update(member)
    update.agenda_id, update.origin = claim.author.agenda_id, Origin(mail.sender, (mail.message_id,))
    tell_of_unread(game, member, mail)
    if not wanted:
        update.say("nothing_to_do", role="unproved", closed=False)
        return NO_ANSWER
    code = holding.hold(stored.host, stored.row)
    names = [f"(with the file {file.name})" for file in message.files]
    update.say("held", doubt=claim.doubt, code=code, text=[*message.lines, *names], sender=mail.sender)
    return HELD


def _release(stored: StoredMail, held: MailRow, game: api.HostedGame) -> None:
    """Hear the held mail. The answer goes back to the mail that confirms it."""
    member = game.record.member(held.member)
    assert member
    api.recovery.note_mail(game, stored.row.arrived)
    earlier, author = StoredMail(stored.transaction, held), api.Author(game, member, held.agenda, held.call)
    member.chatter, member.doubted, author.press_from = api.Tally(), {}, earlier.press_from(author)
    message = replace(earlier.message(earlier.own(author)), origin=stored.origin)
    proof, heard_already, _ = held.authentication.partition(_MOVES_SEAT)
    held.state, held.authentication = "judged", f"{proof}, then confirmed"
    if heard_already:
        lines = api.read(author, message.lines).moving_seat(member)
        hear(stored.transaction, author, stored.mail, api.Message(lines, message.arrived, message.origin))
    else:
        note_passes(member, earlier.mail)
        hear(stored.transaction, author, stored.mail, message).fate.note_on(held)


def confirm(stored: StoredMail, held: MailRow) -> Fate | None:
    """Act on a held mail, if this one comes from whom that one claimed to."""
    sender = stored.mail.sender
    if held.game is None:
        earlier = StoredMail(stored.transaction, held)
        if earlier.mail.sender != sender:
            return None
        caps.confirmed_by(stored.host, stored.db, sender)
        held.state, held.authentication = "judged", "confirmed"
        serve(earlier).note_on(held)
    else:
        game = stored.transaction.open(held.game)
        member = game.record.member(held.member) if game else None
        if not game or not member or sender not in member.confirmed:
            return None
        author = api.Author(game, member, held.agenda, held.call)
        if game.ledger.is_frozen and not _may_be_heard_while_frozen(stored, author, stored.own(None).lines):
            stored.row.game, stored.row.agenda, stored.row.call = game.row.id, held.agenda, held.call
            return waiting.until_round(stored.row, author, stored.origin)
        _release(stored, held, game)
    return CONFIRMS


def serve(stored: StoredMail) -> Fate:
    """Carry out the requests of a mail that belongs to no game. Its sender's address is proved."""
    mail = stored.mail
    requests = api.requests_in(stored.message(stored.own(None)).lines)
    origin = Origin(mail.sender, (mail.message_id,))
    refusals = api.serve(stored.transaction, requests, origin, mail.recipients)
    refusals += [(file.name[:80], _NO_GAME) for file in mail.files[:3]]
    if refusals:
        write_apart(
            stored.host,
            stored.db,
            mail.sender,
            "all_refused",
            references=origin.references,
            refusals=refusals,
        )
    return Fate("a request to the host")
