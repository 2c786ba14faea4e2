"""What the rules report. templates/events.j2 has the wording."""

from typing import Literal

from adjudicator import engine
from adjudicator.engine import Event, Frozen, Seat

from .land import Kind, Ship, Thing
from .tables import Goods

Force = dict[Kind, int]


class LaidOut(Event):
    """A nation's layout is revealed."""

    rule = "HOM-3"
    seat: Seat
    sites: dict[Thing, list[str]]


class Erected(Event):
    """What a nation built and demolished in a turn."""

    rule = "HOM-4"
    seat: Seat
    things: dict[Thing, list[str]]
    demolished: dict[Thing, list[str]]
    price: Goods


class ShipOrdered(Event):
    """A port began a ship."""

    rule = "HOM-14"
    kind: Ship
    port: str
    price: Goods


class Gave(Event):
    """A nation made a gift."""

    rule = "HOM-16"
    seat: Seat
    receiver: Seat
    goods: Goods


class Skipped(engine.Skipped):
    """An order was not carried out."""

    rule = "HOM-29"


class QueueWaits(Event):
    """The first item of the queue cannot be built yet."""

    rule = "HOM-30"
    job: str
    why: str


class Lapsed(Event):
    """A standing order ended with the loss of its tile."""

    rule = "HOM-30"
    order: str


class Marched(Event):
    """Units moved, or were kept from it."""

    rule = "HOM-19"
    force: Force
    ships: list[int]
    trail: list[str]
    bound_for: str
    stopped_by: Literal["", "enemy", "ground", "peace", "fuel"]


class Ferried(Event):
    """Infantry boarded a ship, or landed."""

    rule = "HOM-21"
    count: int
    ship: int
    shore: str
    landing: bool


class Blocked(Event):
    """Two enemy groups would have swapped tiles, and one stayed."""

    rule = "HOM-20"
    seat: Seat
    at: str
    units: int
    by: Seat
    coming_from: str
    against: int


class Volley(Frozen):
    """One nation's fire in one round of a battle."""

    round: int
    seat: Seat
    dice: int
    hits: int
    target: Seat
    left: int


class Fought(Event):
    """A battle, round by round."""

    rule = "HOM-22"
    at: str
    sea: bool
    holder: Seat | None
    hit_on: int
    forces: dict[Seat, Force]
    modifiers: dict[Seat, dict[str, int]]
    volleys: list[Volley]
    losses: dict[Seat, Force]
    left: list[Seat]


class Retreated(Event):
    """Units went back from a battle."""

    rule = "HOM-24"
    seat: Seat
    force: Force
    battle: str
    to: str
    """Empty where the units were cut off and died."""


class Drowned(Event):
    """Passengers went down with their ships."""

    rule = "HOM-21"
    at: str
    count: int


class Captured(Event):
    """A tile changed hands."""

    rule = "HOM-25"
    seat: Seat
    at: str
    loser: Seat | None
    thing: Thing | None
    destroyed: bool


class Fell(Event):
    """A nation lost its capital, and is out."""

    rule = "HOM-26"
    seat: Seat
    capital: str
    captor: Seat


class Launched(Event):
    """A ship is finished."""

    rule = "HOM-14"
    kind: Ship
    port: str
    at: str
    """Empty while foreign ships are in the way."""
    number: int


class Produced(Event):
    """A nation's production for a turn."""

    rule = "HOM-17"
    made: Goods
    used: Goods
    stock: Goods
    earning_factories: int
    trained: list[str]
    idle: list[str]
    hungry: bool
    infantry: int
    farms: int
    dry: list[int]


class WarBegan(Event):
    """The peace is over."""

    rule = "HOM-18"


class Scored(Event):
    """The last turn has ended, with each nation's score."""

    rule = "HOM-27"
    scores: dict[Seat, dict[str, int]]
