"""What a member may look up on the hosted page: events, disputes, press, and the answer to a question."""

from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from ..engine import Refused, fold
from ..reports.blocks import Block
from ..reports.casebook.rulings import own_event
from ..reports.explain import call_before, matches, summary
from .commands.base import Request
from .commands.context import Context
from .commands.finding import command_from_form
from .commands.running import run
from .game.events import NamedFile
from .game.hosted import HostedGame
from .game.press_copies import PressCopy, copies_of
from .game.record import Member
from .game.telling import is_news, new_writer
from .game.transaction import Transaction
from .updates import Entry, Update


@dataclass(frozen=True)
class Told:
    """An entry of the log, in a line of its report's words."""

    number: int
    turn: str
    text: str


@dataclass(frozen=True)
class Dispute:
    """A dispute that awaits its ruling."""

    number: int
    by: str
    complaint: str
    entry: int
    about: Told | None
    """`None` if this member may not see that entry."""


def _told(game: HostedGame, member: Member, entry: Entry) -> Told:
    return Told(entry["n"], entry.get("turn", ""), summary(new_writer(game, member), entry))


def _entry(game: HostedGame, member: Member, number: int) -> Entry | None:
    return game.ledger.entry(member.seat, number)


def events(game: HostedGame, member: Member, query: str, before: int, most: int) -> list[Told]:
    """The latest events and rolls that have all these words, or this number; newest first."""
    words, seats, found = fold(query).replace("#", " ").split()[:20], game.record.seats, list[Told]()
    entries = takewhile(lambda entry: before < 2 or entry["n"] != before, game.ledger.entries(member.seat))
    for entry in reversed(list(entries)):
        is_wanted = words == [str(entry["n"])] or matches(entry, seats, words, seat=None, turn="", kind="")
        if is_wanted and is_news(entry):
            found.append(_told(game, member, entry))
        if len(found) == most:
            break
    return found


def call_behind(game: HostedGame, member: Member, number: int) -> int:
    """The game's own call whose answers led to this entry; 0 if there is none."""
    entries = list(game.ledger.entries(member.seat))
    target = next((entry for entry in entries if entry["n"] == number and not entry.get("agenda")), None)
    return next((closed["call"] for closed in call_before(entries, target)), 0) if target else 0


def open_disputes(game: HostedGame, member: Member) -> list[Dispute]:
    found = []
    for number, disputed in game.record.disputes.items():
        said, entry = (_entry(game, member, number) or {}).get("data", {}), _entry(game, member, disputed)
        about = _told(game, member, entry) if entry else None
        found.append(Dispute(number, said.get("by", ""), said.get("complaint", ""), disputed, about))
    return found


def open_proposals(game: HostedGame, member: Member) -> list[Told]:
    """In the words that were published, since a proposal's own line may hold an address."""
    entries = filter(None, (_entry(game, member, number) for number in game.record.proposals))
    return [
        Told(each["n"], each.get("turn", ""), "\n".join([each["data"]["command"], *each["data"]["detail"]]))
        for each in entries
    ]


def press_of(game: HostedGame, member: Member) -> list[PressCopy]:
    """Broadcasts, and the member's own copies of private press; newest first."""
    broadcasts = list[PressCopy]()
    for entry in game.ledger.entries(None):
        event, data = own_event(entry), entry.get("data", {})
        if event == "Broadcast":
            at, turn = datetime.fromisoformat(entry["at"]), entry.get("turn", "")
            broadcasts.append(PressCopy(at=at, turn=turn, by=data["by"], to=["everyone"], text=data["lines"]))
        elif event == "FileSent" and not data.get("call") and broadcasts:  # It follows its broadcast.
            broadcasts[-1].files.append(NamedFile(**data["file"]))
    return sorted([*broadcasts, *copies_of(game, member)], key=lambda each: each.at)[::-1]


def said_in(game: HostedGame, member: Member, update: Update) -> list[Block]:
    """An update's notices, without its receipt and its news."""
    writer = new_writer(game, member)
    for macro, values in update.notices:
        writer.write(macro, **values)
    return writer.page.blocks


def look_up(game: HostedGame, member: Member, line: str) -> list[Block]:
    """Answer one of the commands that change nothing, such as `why 12`, as this member may hear it."""
    found = command_from_form(Context(game, member), [line])
    if not found.command.reads:
        raise Refused(f'"{line[:60]}" is not a question that the judge knows.')
    update = Update()
    run(Request(Transaction(game.host, game.db), game, member, update, seat=member.seat), found)
    return said_in(game, member, update)
