"""What the judge has to tell people, and the notifiers that carry it to them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol, TypeVar

from ..engine.escrow.receipt import Receipt

Entry = dict[str, Any]
"""One entry of a game's log."""


class Notice(NamedTuple):
    """One thing to say: the macro that words it, and its values."""

    macro: str
    values: dict[str, Any]


class Attachment(NamedTuple):
    """A file that goes with an update."""

    name: str
    mime_type: str
    data: bytes


class Origin(NamedTuple):
    """Where a message came from and what it is known by, so that the answer can go back the same way."""

    address: str = ""
    references: tuple[str, ...] = ()
    """Oldest first. The last is the message's own id."""


class Invitation(NamedTuple):
    """A request to an address to accept its place in the game."""

    member: int
    address: str
    by: str


class Farewell(NamedTuple):
    """The last word to someone who has left the game."""

    address: str
    seat: str


@dataclass
class Outcome:
    """What came of one message."""

    receipt: Receipt | None = None
    call: int = 0
    """The call that was open."""
    is_in: bool | None = None
    """Whether the seat is now in for that call; `None` if the message did not answer it."""
    too_late: bool = False
    advance_orders: bool = False
    commands: int = 0
    others_told: int = 0
    """How many others get an update because of its commands."""
    unconfirmed: list[str] = field(default_factory=list)
    """The commands that would move a seat, and were not carried out."""

    @property
    def has_orders(self) -> bool:
        return bool(self.receipt and self.receipt.taken.counted)

    @property
    def is_under_review(self) -> bool:
        return bool(self.receipt and self.receipt.taken.reviewed)


@dataclass
class Update:
    """What one member, or the public, is to be told."""

    notices: list[Notice] = field(default_factory=list)
    receipt: Receipt | None = None
    agenda_id: int | None = None
    """The agenda that the member wrote to."""
    calls: list[int] = field(default_factory=list)
    """The agendas whose open call is put to the member in full."""
    position: bool = False
    retold: list[Entry] = field(default_factory=list)
    news: list[Entry] = field(default_factory=list)
    """This transaction's events and rolls, as far as the member may see them."""
    attachments: list[Attachment] = field(default_factory=list)
    origin: Origin = field(default_factory=Origin)

    def say(self, macro: str, /, **values: Any) -> None:
        self.notices.append(Notice(macro, values))

    def says(self, macro: str) -> bool:
        return any(notice.macro == macro for notice in self.notices)

    def unsay(self, *macros: str) -> None:
        self.notices = [notice for notice in self.notices if notice.macro not in macros]

    @property
    def is_personal(self) -> bool:
        """Has it anything beyond the news?"""
        return bool(self.notices or self.receipt or self.calls or self.retold or self.position)


@dataclass
class Updates:
    """All that one transaction has to tell the people of one game."""

    members: dict[int, Update] = field(default_factory=dict)
    public: Update = field(default_factory=Update)
    invitations: list[Invitation] = field(default_factory=list)
    farewells: list[Farewell] = field(default_factory=list)
    dismissed: list[int] = field(default_factory=list)
    """The members who have left, and must not get what is still on its way to them."""
    thawed: bool = False
    """A freeze has ended, so what waited for that may be heard."""

    def snapshot(self) -> Callable[[], None]:
        """Gives a function that unsays all that is said from now on. Updates keep their identity."""
        members = dict(self.members)
        said = [(each, list(each.notices), list(each.calls)) for each in (self.public, *members.values())]
        others = list(self.invitations), list(self.farewells), list(self.dismissed)

        def restore() -> None:
            self.members = members
            self.invitations, self.farewells, self.dismissed = others
            for update, notices, calls in said:
                update.notices, update.calls = notices, calls

        return restore


G = TypeVar("G", contravariant=True)


class Notifier(Protocol[G]):
    """A front end's way of reaching people. It is called inside the transaction, with the game."""

    def notify(self, game: G, updates: Updates) -> None: ...

    def reached(
        self, game: G, member: int, since: datetime, call: tuple[int, int] | None = None
    ) -> datetime | None:
        """When the first update since then got to the member, or `None` while it is on its way.

        With an agenda and a `call`, only an update about that call counts. If there was none, `since`.
        """
