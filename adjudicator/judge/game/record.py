"""All that the judge knows of a game beyond its rules' state. It is stored encrypted, as one value."""

import secrets
from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import Field

from ...audit.beacon import Beacon
from ...audit.chain import ORIGIN, sha256
from ...audit.dice import FIRST_START
from ...engine import Deck, Model, Seat
from .due import Due, Leaving
from .events import NamedFile
from .terms import Terms

MAIN = 0
"""The number of the game's own agenda."""
NO_RULES = "none"
"""The ruleset of a log that holds only rolls or an escrow."""
_MARKS_KEPT = 20


def _secret() -> str:
    return secrets.token_hex(32)


def _epoch() -> int:
    return secrets.randbits(21)


class Tally(Model):
    """Counts things in a window of time that starts with the first of them."""

    since: datetime | None = None
    count: int = 0

    def add(self, now: datetime, window: timedelta, count: int = 1) -> int:
        if self.since is None or not timedelta() <= now - self.since < window:
            self.since, self.count = now, 0
        self.count += count
        return self.count


class Address(Model):
    """One of a member's mail addresses."""

    address: str
    confirmed: bool = True
    bounced: bool = False
    replaces: bool = False
    """Once confirmed, it takes the place of the member's other addresses."""
    passes: list[str] | None = None
    """The receiving server's checks that every proved mail from it has passed."""


class Thread(Model):
    """The letters that a member's next one follows on from."""

    turn: int = -1
    ids: list[str] = []


class Unsent(Model):
    """A command whose text waits until its author has seen what would go out."""

    line: str
    block: list[str]
    left_out: list[str]
    written: list[str]
    """The whole of a reply to press that may have been meant as orders."""
    doubt: str
    call: int
    files: list[NamedFile] = []
    asked: int | None = None
    """The call that was open when the author was last asked about it."""


class Member(Model):
    """One person in one role. Whoever plays two seats, or plays and moderates, is two members."""

    id: int
    role: Literal["player", "deputy", "moderator", "watcher", "reader"]
    """A reader gets the public letters and no key, since its address may be a list's."""
    seat: Seat | None = None
    addresses: list[Address]
    epoch: int = Field(default_factory=_epoch)
    """Part of every reply key. A new one voids the old keys."""
    zone: str = ""
    away_until: datetime | None = None
    booked: list[tuple[datetime, datetime]] = []
    """The start and the end of each absence that is still to come, in order."""
    vote: str = ""
    """A vote as release 0.1.0 kept it, until it is moved to the record's ballot."""
    preferences: list[list[Seat]] | None = None
    """The seats that the member wants, best first, with equals together."""
    welcomed: bool = False
    is_host: bool = False
    thread: Thread = Thread()
    last_date: datetime | None = None
    last_words: str = ""
    chatter: Tally = Tally()
    doubted: dict[str, Tally] = {}
    """Replies to mails in the member's name that were not proved, by what was in doubt."""
    busy: Tally = Tally()
    caused: Tally = Tally()
    """The letters that the member's commands have caused."""
    idle: Tally = Tally()
    """The member's latest run of mails that changed nothing, and when its last arrived."""
    log_length: int = 0
    """How long the log was after the member's last mail."""
    unsent: list[Unsent] = []
    press_letters: dict[str, str] = {}
    """The latest letters that brought press, each by its id with its writer."""
    sent_by_page: list[str] = []
    """The marks of the latest messages from the page, so that one which comes twice counts once."""

    @property
    def confirmed(self) -> list[str]:
        return [each.address for each in self.addresses if each.confirmed]

    @property
    def reachable(self) -> list[str]:
        return [each.address for each in self.addresses if each.confirmed and not each.bounced]

    def find(self, address: str) -> Address | None:
        return next((each for each in self.addresses if each.address == address), None)

    def note_from_page(self, once: str) -> bool:
        """Says whether the message with this mark is new."""
        if is_new := once not in self.sent_by_page:
            self.sent_by_page = [*self.sent_by_page, once][-_MARKS_KEPT:]
        return is_new

    def change_keys(self) -> None:
        self.epoch = (self.epoch + 1 + _epoch() % (2**21 - 1)) % 2**21


class Review(Model):
    """A member's time to see a receipt."""

    member: int
    since: datetime
    reached: datetime | None = None
    """When the server took the receipt."""


class Wait(Model):
    """The clock's side of one agenda's open call."""

    kind: Literal["game", "escrow", "auction", "lottery"] = "game"
    terms: Terms | None = None
    """If they are not the game's."""
    opener: int = 0
    call: int = 0
    opened: datetime | None = None
    deadline: datetime | None = None
    accepted: dict[Seat, datetime] = {}
    """When the server took each seat's call."""
    arrived: dict[Seat, datetime] = {}
    settles: datetime | None = None
    reviews: dict[Seat, Review] = {}
    outage_ended: datetime | None = None
    """Grace runs from this, if it is later than the deadline."""
    last_outage: datetime | None = None
    """The end of the last outage that has been allowed for."""
    fresh_graces: int = 0
    """How many times an outage has started this call's grace afresh."""
    done: list[str] = []
    """The reminders sent, so that a tick run twice sends none twice."""
    host_awaited: bool = False
    """The other seats are not asked until the host's has answered."""
    first: dict[Seat, str] = {}
    """The seals of the host's answers, once they are final."""


class Log(Model):
    """Where the log and the dice have got to, and their secrets."""

    format: int = 1
    length: int = 0
    """How many lines the chain has."""
    head: str = ORIGIN
    shut: int = 0
    """The latest entry that shut a transaction."""
    roster: list[Seat] = []
    """Every seat that there has been. Its place here decides the series of its private entries."""
    private: dict[int, int] = {}
    """How many private entries each series has."""
    trails: dict[Seat, str] = {}
    release: str = ""
    released: int = 0
    """The entry that named the release."""
    last_turn: str = ""
    """As the log has it."""
    seed: str = Field(default_factory=_secret)
    links: int = 0
    start: str = FIRST_START
    rolls: int = 0
    hidden_secret: str = Field(default_factory=_secret)
    hidden_rolls: int = Field(0, exclude=True)
    """Format 1 had one count."""
    hidden_counts: dict[int, int] = {}
    """How many hidden rolls each series has."""
    heard: list[Seat] = []
    restores: list[int] = []
    """How many rolls there had been when each restore from a backup got its new chain."""
    restored: datetime | None = None
    """When a backup was restored, until then."""
    disclosed: bool = False
    beacon: Beacon | None = None
    due: Due | None = None

    @classmethod
    def from_seed(cls, seed: str) -> "Log":
        return cls(seed=sha256(f"public {seed}"), hidden_secret=sha256(f"hidden {seed}"))

    @property
    def rows(self) -> int:
        """How many entries there are, public or private. No seat may learn this."""
        return self.length + sum(self.private.values())

    def new_seed(self) -> None:
        self.seed, self.links = _secret(), 0


class Proposal(Model):
    """A playing moderator's command, waiting for another player to agree."""

    by: int
    line: str
    block: list[str]
    call: int


class FirstDeck(Model):
    """A deck as release 0.1.0 stored it: all its cards, those left, and each seat's hand."""

    cards: list[str]
    left: list[str]
    drawn: dict[Seat, list[str]] = {}


class Ballot(Model):
    """This turn's votes to end the game. They are in no log, since even a private entry can be counted."""

    basis: str
    """What the votes were cast on. They lapse when it changes."""
    votes: dict[Seat, list[list[Seat]]] = {}
    """The endings that each seat accepts, each as its winners."""


class Record(Model):
    """A game's members, settings and timers."""

    format: Literal[1] = 1
    terms: Terms
    settings: dict[str, Any] = {}
    seats: dict[Seat, tuple[str, ...]] = {}
    computers: dict[Seat, str] = {}
    phase: Literal["lobby", "playing", "finished"] = "lobby"
    paused: datetime | None = None
    keys_in_doubt: bool = False
    host_addresses: list[str] = []
    """Those that the host has given as its own, at the command line."""
    host_seats: list[Seat] = []
    """As they were last published."""
    beacon_announced: bool = False
    leaving: Leaving | None = None
    list_address: str = ""
    list_member: Member | None = None
    members: list[Member] = []
    last_member: int = 0
    invited: list[str] = []
    """The addresses that have had an invitation and have not replied."""
    log: Log = Field(default_factory=Log)
    waits: dict[int, Wait] = {}
    last_agenda: int = MAIN
    turn: str = ""
    turns: int = 0
    kept_turn: str | None = None
    digested: datetime | None = None
    absences: list[tuple[str, datetime, timedelta]] = []
    """Address, start and length. They go by address, so that leaving and rejoining resets nothing."""
    fresh_starts: list[str] = []
    """Who has had this call's deadline restarted by taking a seat."""
    falling_back: list[Seat] = []
    """The seats that nobody waits for, until their players write again."""
    proposals: dict[int, Proposal] = {}
    disputes: dict[int, int] = {}
    """Each open dispute's entry, and the entry that it disputes."""
    decks: dict[str, FirstDeck] = {}
    card_decks: dict[str, Deck] = {}
    """The decks, while there are no rules in play to hold them."""
    ballot: Ballot | None = None
    had_anonymous_press: bool = False
    secrets: dict[Seat, list[str]] = {}
    """The names of each seat's secrets. Their lines are in the log."""
    between: list[tuple[int, Seat | None, str]] = []
    """Each seat's action or adjustment that changed the state during a recent call. `redo` repeats it."""

    def add(
        self, role: Any, addresses: list[str], seat: Seat | None = None, *, confirmed: bool = True
    ) -> Member:
        self.last_member += 1
        found = [Address(address=address, confirmed=confirmed) for address in addresses]
        self.members.append(Member(id=self.last_member, role=role, seat=seat, addresses=found))
        return self.members[-1]

    @property
    def addresses(self) -> set[str]:
        """Every address that the game knows."""
        members = {each.address for member in self.members for each in member.addresses}
        return (members | {self.list_address}) - {""}

    @property
    def hides_writers(self) -> bool:
        """The time at which a seat's mail came could tell who wrote some press, or which seat moderates."""
        terms = self.terms
        return terms.anonymous or terms.press in ("anonymous", "either") or self.had_anonymous_press

    @property
    def places(self) -> set[tuple[int, str]]:
        """Each member's number with each address that can act as that member."""
        members = (member for member in self.members if member.role != "reader")
        return {(member.id, address) for member in members for address in member.confirmed}

    def members_at(self, address: str) -> list[Member]:
        return [member for member in self.members if address in member.confirmed and member.role != "reader"]

    def member(self, number: int | None) -> Member | None:
        return next((member for member in self.members if member.id == number), None)

    def with_role(self, role: str, seat: Seat | None = None) -> list[Member]:
        return [member for member in self.members if member.role == role and seat in (None, member.seat)]

    def holder(self, seat: Seat) -> Member | None:
        return next(iter(self.with_role("player", seat)), None)

    def deputy(self, seat: Seat) -> Member | None:
        return next((member for member in self.with_role("deputy", seat) if member.confirmed), None)

    def same_person(self, member: Member, role: str) -> list[Member]:
        return [other for other in self.with_role(role) if set(other.confirmed) & set(member.confirmed)]

    def name(self, seat: Seat | None) -> str:
        return self.seats[seat][0] if seat and seat in self.seats else seat or ""

    def title(self, member: Member) -> str:
        """How a member is named in public, which is never by address."""
        if member.role == "deputy":
            return f"{self.name(member.seat)}'s deputy"
        return self.name(member.seat) or (
            "the moderator" if member.role == "moderator" else f"a {member.role}"
        )
