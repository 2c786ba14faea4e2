"""Naval orders, in the forms that the list's players wrote (EIA-7 to EIA-10)."""

from typing import Annotated, Literal

from adjudicator.engine import Joined, Name, Order, Phrase, Words

from ..powers import People
from .map_order import MapOrder
from .transfers import FleetName

_MANNERS = {
    "blockade": ("blockade", "blockades", "blockade box"),
    "off": ("off", "sea off", "sea space off", "sea area off"),
}


class Station(Phrase):
    """A sea, a port or a blockade on a route, and any attack there."""

    forms = (
        "[{manner} ]{place}",
        "{place} {manner}",
        "{attacks} [the ][{enemy} ][{fleet} ][(fleet|fleets) ](at|in|off|) {place}",
    )
    manner: Annotated[Literal["blockade", "off"] | None, Words(_MANNERS)] = None
    attacks: Annotated[bool, Words({True: ("attack", "attacks")})] = False
    enemy: People = ""
    fleet: FleetName = ""
    place: Annotated[str, Name("sea or port")]


_FLEETS = (
    r"[(fleet|fleets|squadron) ]{fleets}[ (fleet|fleets|squadron)][ \((w/|with|carrying) {load}[ corps]\)]"
)


class Cruise(MapOrder):
    forms = (
        _FLEETS + ": [(at|from|->|(sails|moves|goes|returns|{bare}) (to|for|into)) ]{route}",
        "(sail|move|send) " + _FLEETS + " [from ][(->|into) ]{route}",
        _FLEETS + " ((sails|moves|{bare}) from|(puts|put) (into|in at)) {route}",
        "{route} with " + _FLEETS,
        _FLEETS + "[ (at|in) {berth}] {holds}",
        _FLEETS + " {holds} (at|in) {berth}",
    )
    example = "III (w/ Nelson): Gibraltar -> blockade Cádiz"
    help = 'Sail fleets, with any corps. End with "blockade PORT" or "attack at PLACE".'
    fleets: Annotated[tuple[FleetName, ...], Joined(" and ")]
    load: Annotated[tuple[Annotated[str, Name("corps or leader")], ...], Joined(" and ")] = ()
    route: Annotated[tuple[Station, ...], Joined(" -> ")] = ()
    berth: Station | None = None
    holds: Annotated[
        bool, Words({True: ("holds", "hold", "stays", "stay", "remains", "stays in port", "stay in port")})
    ] = False
    bare: Annotated[bool, Words({True: ("sail", "move", "go", "return")})] = False
    """After such a verb, `I` may be the writer and not the First Fleet."""

    def subject(self) -> str:
        return f"fleet {' '.join(self.fleets)}"


class AllHold(MapOrder):
    """A `holds` for every fleet, in one line."""

    forms = (
        "[all ][(my|our|the) ](fleets|ships) (stay|remain|hold)[ (in port|put|where they are)]",
        "(the|my|our) navy (stays|remains|holds)[ (in port|put|where it is)]",
    )


class Scuttle(MapOrder):
    forms = ("scuttle [(fleet|fleets) ]{fleets}[ (fleet|fleets)]",)
    example = "scuttle fleet IV"
    help = "Sink a fleet of your own, at a cost in status."
    fleets: Annotated[tuple[FleetName, ...], Joined(" and ")]

    def subject(self) -> str:
        return f"fleet {' '.join(self.fleets)}"


class Hail(Order):
    """The list's players ended a move with this question, which the judge puts by itself."""

    forms = ("will [the ]{enemy} [{fleet} ][(fleet|fleets) ](try to|attempt to|) intercept?",)
    enemy: People
    fleet: FleetName = ""

    def subject(self) -> str:
        return f"interception by {self.enemy} {self.fleet}"
