"""Finding the game and the member that a mail is meant for, and whether that is proved."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...engine import Refused
from ...engine.catalog import find_seat
from ...engine.grammar.words import tidy
from ...judge.api import MAIN, Author, Host, HostedGame, Member, Transaction, games_knowing
from ...mail.incoming import Mail, untagged, vouches_for
from ..answered import Answered
from .forgery import looks_forged
from .keys import Key, is_current

NAMING = re.compile(
    r"(?:game:? (?P<game>[\w.-]+)(?:,? (?:as|seat) (?P<seat>[\w ]+))?|sign ?on:? +(?P<signon>\??[\w.@-]+)"
    r"(?: \S+)?)\.?",
    re.I,
)
INVITATION = "invitation"
"""The proof of a mail that may accept an invitation, and do no more."""
Place = tuple[HostedGame, Member]


@dataclass
class Claim:
    """Who a mail says that it is from, and how far that is proved."""

    author: Author
    proof: str = ""
    """How the sender is known. Empty if the mail must be confirmed, for the reason in `doubt`."""
    doubt: str = "no key"


def vouched(host: Host, mail: Mail) -> bool:
    server = host.policy.trust_authentication
    return bool(server) and vouches_for(mail, server)


def by_key(game: HostedGame, key: Key, mail: Mail) -> Claim | None:
    if (member := game.record.member(key.member)) is None:
        return None
    claim = Claim(Author(game, member, key.agenda, game.calls(MAIN) if key.invites else key.call))
    if not (entry := member.find(mail.sender)):
        claim.doubt = "other address"
    elif not entry.confirmed and (key.invites or is_current(game, key, member)):
        claim.proof = INVITATION
    elif looks_forged(member, mail):
        claim.doubt = "forged"
    elif is_current(game, key, member):
        claim.proof = "reply key"
    elif vouched(game.host, mail) and mail.sender in member.confirmed:
        claim.proof = "mail server"
    else:
        claim.doubt = "old key"
    return claim


def registered_as(game: HostedGame, key: Key, sender: str) -> str:
    """The key's member's address that is the sender's with a plus tag put on or taken off, if any."""
    member = game.record.member(key.member)
    if member is None or member.find(sender):
        return ""
    known = (each.address for each in member.addresses)
    return next((each for each in known if untagged(each) == sender or each == untagged(sender)), "")


def named_in(lines: Sequence[str]) -> tuple[str, str]:
    """The game and the seat in a line `game NAME as SEAT`, or in njudge's `signon Fname password`."""
    for found in filter(None, (NAMING.fullmatch(tidy(line[:200])) for line in lines[:50])):
        if not found["signon"]:
            return found["game"].lower(), found["seat"] or ""
        seat, _, game = found["signon"].lower().rpartition("@")
        return game, seat
    return "", ""


def initial_of(member: Member) -> str:
    """The letter before the game's name in a `signon`: the seat's, or M for the moderator."""
    return (member.seat or member.role)[0]


def places_of(transaction: Transaction, address: str) -> list[Place]:
    """The games are only for looking at."""
    return [
        (game, member)
        for game in transaction.peek_at_sound(games_knowing(transaction.db, address, logs=True))
        for member in game.record.members_at(address)
    ]


def _has_seat(game: HostedGame, member: Member, typed: str) -> bool:
    try:
        return member.role == typed.lower() or member.seat == find_seat(game.record.seats, typed)
    except Refused:
        return False


def _is_named(game: HostedGame, member: Member, subject: str) -> bool:
    return bool(
        member.seat and re.search(rf"\b{re.escape(game.record.name(member.seat).lower())}\b", subject)
    )


def candidates(found: list[Place], mail: Mail, lines: Sequence[str], letter: Answered | None) -> list[Place]:
    """Narrow one person's memberships by what the mail says. What it names outright must fit."""
    name, seat = named_in(lines)
    if name:
        found = [
            (g, m) for g, m in found if g.name in (name, name[1:]) and (not seat or _has_seat(g, m, seat))
        ]
    subject = mail.subject.lower()
    hints: list[Callable[[HostedGame, Member], object]] = [
        lambda g, m: g.name == name[1:] and name[0] == initial_of(m),
        lambda g, m: letter and (letter.game, letter.member) == (g.row.id, m.id),
        lambda g, m: (letter and letter.game == g.row.id) or f"[{g.name}]" in subject,
        lambda g, m: g.ruleset and g.record.phase != "finished",
    ]
    for hint in hints:
        found = [each for each in found if hint(*each)] or found
    if len({game.row.id for game, _ in found}) == 1:
        players = [(g, m) for g, m in found if m.role == "player"]
        found = [(g, m) for g, m in players if _is_named(g, m, subject)] or players or found
    return found


def by_address(game: HostedGame, member: Member, mail: Mail, letter: Answered | None) -> Claim:
    """With no key, a mail answers the letter that it replies to, or else the call that is open now."""
    if letter and letter.game == game.row.id and letter.member in (member.id, 0):
        author = Author(game, member, letter.agenda, letter.call)
    else:
        agenda_id = next((agenda_id for agenda_id in game.record.waits), MAIN)
        author = Author(game, member, agenda_id, game.calls(agenda_id))
    return Claim(author, "mail server" if vouched(game.host, mail) else "")
