"""Opening and cancelling an ad-hoc escrow, in the words of the old escrow server."""

import re
from dataclasses import dataclass, field

from ...engine import Refused, Seat
from ...engine.catalog import read_settings
from ...engine.grammar.words import slip, tidy
from ..game import play
from ..game.events import EscrowCancelled, EscrowOpened
from ..game.founding import no_files
from ..game.hosted import HostedGame
from ..game.record import NO_RULES, Member, Record, Wait
from ..game.side import escrow
from ..game.terms import Terms
from ..game.transaction import Transaction
from .base import Command, Request
from .contacts import known_addresses, names_in

MOST_OPEN = 20
_KEYS = ("address", "seat", "mailto", "subject", "deadline", "grace", "late", "remind")
_LINE = re.compile(rf"({'|'.join(_KEYS)})(?:e?s)?(?: ?[:=] ?| )(.+)", re.I)
_OTHER_WORDS = ("to", "cc", "send to", "copy", "add", "addr", "player", "players", "reader", "readers")
_LIKE_A_LINE = re.compile(r"(?P<key>(?:mail|send)[ -]to|\w+)(?: ?[:=] ?| )(?P<value>.+)", re.I)


@dataclass
class Wish:
    """What is wanted of an escrow, as it was typed."""

    contributors: list[str] = field(default_factory=list)
    readers: list[str] = field(default_factory=list)
    subject: str = ""
    terms: dict[str, str] = field(default_factory=dict)

    def terms_from(self, base: Terms) -> Terms:
        typed = read_settings(Terms, self.terms, no_files)
        return base.model_copy(update={key: getattr(typed, key) for key in self.terms})


def _refuse_if_misspelt(line: str) -> None:
    """To skip a misspelt `address` would leave a writer out, and to skip a `mailto` would add readers."""
    if not (found := _LIKE_A_LINE.fullmatch(line)):
        return
    typed, value = found["key"].lower(), found["value"][:60]
    meant = [key for key in _KEYS if len(key) > 5 and len(typed) > 4 and slip(typed, key) is not None]
    if typed in _OTHER_WORDS and len(value.split()) <= 3:
        meant = ["address", "mailto"]
    if meant:
        readings = " or ".join(f'"{key} {value}"' for key in meant)
        raise Refused(
            f'No escrow was opened, since "{line[:60]}" may be a slip for {readings}. '
            'Correct that line or put "#" before it, and send the whole request again.'
        )


def _wish(lines: list[str]) -> Wish:
    """Comments and unknown lines are skipped, as they were by the old server."""
    wish = Wish()
    for line in (tidy(each[:2000]) for each in lines):
        if not (found := _LINE.fullmatch(line)):
            _refuse_if_misspelt(line)
            continue
        word = found[1].lower()
        value = found[2] if word == "subject" else found[2].partition(" #")[0]
        if word in ("address", "seat"):
            wish.contributors.append(value)
        elif word == "mailto":
            wish.readers.append(value)
        elif word == "subject":
            wish.subject = value[:200]
        else:
            wish.terms[word] = value
    wish.contributors, wish.readers = names_in(wish.contributors), names_in(wish.readers)
    if not wish.contributors:
        raise Refused('An escrow needs a line "address SEAT" or "address ADDRESS" for each who must write.')
    return wish


def _begin(
    game: HostedGame, opener: Member, wish: Wish, seats: list[Seat], readers: list[Seat] | None
) -> int:
    record = game.record
    terms, number = wish.terms_from(record.terms), record.last_agenda + 1
    subject = wish.subject or f"Escrow {number}"
    to = None if readers is None else tuple(dict.fromkeys([*seats, *readers]))
    game.log.announce(EscrowOpened(number=number, subject=subject, by=record.title(opener), seats=seats))
    asked = escrow.Request(
        number=number, subject=subject, contributors={s: record.seats[s] for s in seats}, readers=to
    )
    return play.open_side_agenda(
        game, Wait(kind="escrow", terms=terms, opener=opener.id), escrow.ESCROW, asked, to
    )


def _seats(request: Request, typed: str) -> list[Seat]:
    record = request.game.record
    if typed.lower() in ("all", "everyone"):
        return [seat for seat in record.seats if record.holder(seat)]
    if "@" not in typed:
        seat = request.seat_named(typed)
        if not record.holder(seat):
            raise Refused(f"No player holds {record.name(seat)}.")
        return [seat]
    if record.terms.anonymous:
        raise Refused('This game is anonymous, so name seats and not addresses: "address SEAT".')
    address = request.game.host.policy.outsider(typed)
    seats = [
        member.seat for member in record.with_role("player") if member.seat and address in member.confirmed
    ]
    if not seats:
        raise Refused(
            f"{address} holds no seat here. "
            'For an escrow outside the game, start a new mail with "game none".'
        )
    return seats


def open_escrow(request: Request) -> None:
    game, record, me = request.game, request.game.record, request.me()
    if not game.ruleset:
        name = open_apart(request.transaction, request.address, request.block)
        request.say("done", text=f"The escrow has its own log, {name}.")
        return
    if record.phase != "playing" or me.role == "watcher":
        raise Refused("Players and moderators can open an escrow while the game is in play.")
    if record.terms.press in ("none", "anonymous") and me.role != "moderator":
        raise Refused(
            "An escrow would be press in your own name, so in this game only the moderator opens one."
        )
    if len(record.waits) > MOST_OPEN:
        raise Refused(f'A game may have {MOST_OPEN} escrows open. "cancel escrow NUMBER" closes one.')
    wish = _wish(request.block)
    seats = list(dict.fromkeys(seat for typed in wish.contributors for seat in _seats(request, typed)))
    public = {
        "list",
        "all",
        "everyone",
        record.list_address,
        *(a for m in record.members if not m.seat for a in m.confirmed),
    }
    private = [typed for typed in wish.readers if typed.lower().strip("<>") not in public]
    readers = [seat for typed in private for seat in _seats(request, typed)]
    _begin(game, me, wish, seats, readers if private and private == wish.readers else None)
    request.say("done", text="Your escrow is open.")


def open_apart(transaction: Transaction, asker: str, lines: list[str]) -> str:
    """An escrow outside any game is a small game of its own. Gives its name."""
    wish = _wish(lines)
    contributors = known_addresses(transaction, asker, wish.contributors)
    readers = known_addresses(transaction, asker, wish.readers)
    record = Record(terms=wish.terms_from(Terms()), phase="playing")
    for address in dict.fromkeys([*contributors, asker]):
        record.seats[address] = (address,)
        record.add("player", [address], address)
    for address in readers:
        if address not in record.seats:
            record.add("reader", [address])
    game = transaction.create("escrow", NO_RULES, record)
    opener = record.holder(asker)
    assert opener
    _begin(game, opener, wish, contributors, None)
    return game.name


def cancel_escrow(request: Request) -> None:
    game, record, me = request.game, request.game.record, request.me()
    escrows = [agenda_id for agenda_id, wait in record.waits.items() if wait.kind == "escrow"]
    number = int(request.words["number"] or (escrows[0] if len(escrows) == 1 else request.agenda_id))
    if number not in escrows or not (agenda := game.agenda(number)):
        raise Refused(f"That escrow is not open. Open now: {', '.join(map(str, escrows)) or 'none'}.")
    if record.waits[number].opener != me.id and not record.same_person(me, "moderator"):
        raise Refused("Only whoever opened an escrow, or the moderator, can cancel it.")
    game.log.announce(
        EscrowCancelled(number=number, subject=agenda.save.state.request.subject, by=request.by)
    )
    play.close_side_agenda(game, number)
    request.say("acknowledged")


ESCROW = Command(
    "escrow",
    'Open an escrow. Below it: "address SEAT" for each who must write, and perhaps "mailto", '
    '"subject", "deadline 2d" and "late fallback".',
    r"escrow:?",
    open_escrow,
    block="rest",
)
COMMANDS = (
    ESCROW,
    Command(
        "cancel escrow [NUMBER]",
        "Close an escrow that you opened. What was sent to it is never shown.",
        r"cancel (?:the )?escrow(?: #?(?P<number>\d{1,6}))?",
        cancel_escrow,
    ),
)
