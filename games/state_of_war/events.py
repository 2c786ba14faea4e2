"""What the rules report. Each event carries the figures behind it."""

from typing import Literal

from adjudicator import engine
from adjudicator.engine import Event, Frozen, Seat

from .land import Good
from .state import Deal, Offer, Weather
from .tables import Building, Goods, Kind, Stat


class WeatherSet(Event):
    """The round's weather was rolled."""

    rule = "SOW-23"
    weather: Weather
    die: int
    movement_lost: int


class Collected(Event):
    """A seat began its turn by collecting."""

    rule = "SOW-8, SOW-9"
    seat: Seat
    round: int
    income: Goods
    tiles: dict[str, Goods]


class TurnTaken(Event):
    """A seat's orders begin to run."""

    rule = "SOW-11"
    seat: Seat
    round: int


class Rested(Event):
    """A seat did nothing on the map."""

    rule = "SOW-11"
    seat: Seat


class Moved(Event):
    """A unit moved."""

    rule = "SOW-12"
    unit: str
    route: tuple[str, ...]
    cost: int
    allowance: int
    weather: Weather
    oil: bool
    charge: bool


class Hit(Event):
    """A unit damaged or destroyed another."""

    rule = "SOW-16"
    seat: Seat
    unit: str
    target: str
    owner: Seat
    at: str
    attack: int
    attack_percent: int
    """Less than 100 after a charge."""
    defence: int
    defence_percent: int
    """More than 100 for fortified infantry."""
    cover: str
    cover_percent: int
    barrage: bool
    damage: int
    health: int
    """What the target has left."""


class Fortified(Event):
    """Infantry dug in."""

    rule = "SOW-20"
    unit: str
    at: str


class Razed(Event):
    """A unit destroyed the enemy structure that it stopped on."""

    rule = "SOW-15"
    unit: str
    kind: Building
    owner: Seat
    at: str


class Captured(Event):
    """Infantry took a resource tile."""

    rule = "SOW-10"
    seat: Seat
    unit: str
    at: str
    good: Good
    loser: Seat | None
    tiles: int
    needed: int


class Recruited(Event):
    """A new unit appeared."""

    rule = "SOW-14"
    unit: str
    kind: Kind
    at: str
    price: Goods


class Erected(Event):
    """Infantry built a structure."""

    rule = "SOW-15"
    unit: str
    kind: Building
    at: str
    price: Goods


class Upgraded(Event):
    """A unit's attack or defence was raised."""

    rule = "SOW-19"
    unit: str
    stat: Stat
    value: int
    price: Goods


class Gave(Event):
    """A seat made a gift."""

    rule = "SOW-24"
    seat: Seat
    other: Seat
    goods: Goods


class Offered(Event):
    """A seat made a private offer."""

    rule = "SOW-24"
    offer: Offer


class Accepted(Event):
    """An offer was taken up."""

    rule = "SOW-24"
    offer: Offer


class Lapsed(Event):
    """An offer was not taken up."""

    rule = "SOW-24"
    deal: Deal
    seat: Seat
    other: Seat


class Renounced(Event):
    """An alliance ended."""

    rule = "SOW-25"
    seat: Seat
    other: Seat


class Skipped(engine.Skipped):
    """An order was not carried out."""

    rule = "SOW-33"
    seat: Seat


class Eliminated(Event):
    """A seat lost its last unit."""

    rule = "SOW-26"
    seat: Seat
    by: Seat


class Result(Frozen):
    """One seat's final score, and what it is made of."""

    kills: int
    losses: int
    tiles: int
    gold: int
    bonus: int
    score: int


Way = Literal["elimination", "territory", "economy", "score"]


class Scored(Event):
    """The game is over, with each seat's result."""

    rule = "SOW-30"
    way: Way
    results: dict[Seat, Result]
