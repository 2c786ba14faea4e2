"""What the refereed board reports. Every change in men, ships or money is in one of these."""

from typing import NamedTuple

from adjudicator.engine import Caution, Event, Frozen, Illegal, Seat, Skip

from ..tables import Trust


class Sums(NamedTuple):
    """Amounts of money, men and ships, for the audit."""

    money: int = 0
    men: int = 0
    ships: int = 0


class Dropped(Skip):
    """An order that stood when it was sent, and could no longer be carried out."""

    rule = "EIA-36"
    cause: str

    @classmethod
    def of(cls, order: str, fault: Illegal) -> "Dropped":
        return cls(order=order, cause=fault.why)

    def caution(self) -> Caution:
        return Caution(f'As things stand, "{self.order}" will be sent back: {self.cause}')


class Column(Frozen):
    """A stack's march or voyage, as others see it."""

    who: str
    """Counters and leaders, never a corps' name."""
    route: list[str]
    remarks: list[str] = []


class Marched(Event):
    """A power's depots and marches in one turn."""

    rule = "EIA-14"
    seat: Seat
    lifted: list[str]
    built: list[str]
    columns: list[Column]
    burnt: list[str]


class Hunger(Frozen):
    """One roll for forage."""

    place: str
    who: str
    safe: int
    die: int
    lost: int
    nations: list[str] = []
    """Whose troops go hungry in this place, if they are not all the power's own."""


class Fed(Event):
    """A power has paid for supply and rolled for forage."""

    rule = "EIA-14"
    seat: Seat
    depots: int
    supply: int
    hunger: list[Hunger]
    trust: Trust


class Voyaged(Event):
    """Fleets have sailed all or part of their route."""

    rule = "EIA-7"
    seat: Seat
    column: Column


class Reinforced(Event):
    """A power has placed its reinforcements."""

    rule = "EIA-4"
    seat: Seat
    lines: list[str]


class Placed(Event):
    """Private: where the new factors went, and what new counters cost."""

    rule = "EIA-4"
    lines: list[str]
    cost: int


class Gained(Event):
    """Forces that nobody paid for: a minor's army, a levy."""

    nation: str
    cause: str
    men: int = 0
    ships: int = 0


class Lost(Event):
    """Forces or money gone outside a battle."""

    nation: str
    cause: str
    men: int = 0
    ships: int = 0
    money: int = 0


class Captured(Event):
    """Troops have been taken prisoner."""

    rule = "EIA-20"
    nation: str
    captor: Seat
    cause: str
    men: int


class Freed(Event):
    """Prisoners have been sent home."""

    rule = "EIA-35"
    nation: str
    captor: Seat
    men: int


class Happened(Event):
    """A change on the map that costs no men."""

    what: str
    place: str
    nation: str = ""
    other: str = ""


class Revenue(Frozen):
    """One nation's income for a quarter."""

    nation: str
    taxes: int
    trade: int
    other: dict[str, int]
    manpower: int
    remarks: list[str]

    @property
    def money(self) -> int:
        return self.taxes + self.trade + sum(self.other.values())


class Collected(Event):
    """Every nation has collected its income."""

    rule = "EIA-27"
    revenues: list[Revenue]
    trust: Trust


class Maintained(Event):
    """A nation has paid its upkeep."""

    rule = "EIA-29"
    nation: str
    counts: dict[str, int]
    paid: int
    left: int


class Purchased(Event):
    """A nation has bought factors or ships, which are due in a later month."""

    rule = "EIA-29"
    nation: str
    kind: str
    count: int
    money: int
    manpower: int
    due: str


class Paid(Event):
    """Money has passed from one power to another."""

    rule = "EIA-35"
    seat: Seat
    to: Seat
    money: int
