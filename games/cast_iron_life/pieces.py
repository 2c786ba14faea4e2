"""The parts of a position: units, forces, nations, places and offers."""

from collections import Counter
from typing import Literal

from adjudicator.engine import Frozen, Model, Seat

from .tables import Count, Rating, Small, Supplies

Role = Literal["army", "fleet", "garrison"]
Relation = Literal["war", "armistice", "peace", "alliance"]
Deal = Literal["armistice", "peace", "alliance", "trade"]
Duty = Literal["blockade", "raiding", "convoys", "mine-laying", "patrols", "garrisons", "bombardment"]

FULL_LEVEL, FULL_GEAR = 100, 10


class Unit(Model):
    """One body of troops, ship or aircraft."""

    number: int
    """Of a nation's units, the oldest has the lowest."""
    kind: str
    hits: Count
    morale: Count
    rest: Count
    upgrade: str = ""
    fixed: bool = False
    """Part of a fort's fixed garrison (CIL-49)."""


class Force(Model):
    """In a view, another nation's force has only its first four fields."""

    name: str
    seat: Seat
    role: Role
    at: str
    units: list[Unit] = []
    leader: Count = 0
    ap: Count = 0
    level: Count = FULL_LEVEL
    gear: Count = FULL_GEAR

    def take_in(self, units: list[Unit]) -> None:
        self.units = sorted([*self.units, *units], key=lambda unit: unit.number)


class Sighting(Frozen):
    """Where a foreign force was last seen, and what it was last said to hold (CIL-43)."""

    seat: Seat
    role: Role
    at: str
    seen: int
    units: dict[str, int] = {}
    counted: int = 0
    source: Literal["", "spy", "patrol", "battle"] = ""


class Arrow(Frozen):
    """A march or an attack, for the map."""

    seat: Seat
    hexes: tuple[str, ...]
    attack: bool = False


class Nation(Model):
    """In a view, another nation has only the public fields and those of the survey."""

    morale: Small
    out: bool = False
    capital_fell: bool = False

    ratings: dict[Rating, Count] = {}
    advances: dict[str, Count] = {}
    surveyed: int = 0
    """Filled in views alone: about how many units it has."""

    pp: Count = 0
    stock: Supplies = {}
    tp: dict[str, Count] = {}
    boosts: dict[Rating, int] = {}
    """What this turn's event adds to the ratings."""
    pool: list[Unit] = []
    spares: dict[str, Count] = {}
    """Upgrades in the pool."""
    duties: dict[str, list[Unit]] = {}
    """By duty; a blockade's key is `blockade HEX`. Garrison troops leave this once they are dealt."""
    duty_level: Count = FULL_LEVEL
    duty_gear: Count = FULL_GEAR
    restricted: bool = True
    privateer: bool = False
    blockaded: dict[str, Count] = {}
    """What each blockaded port lost in the last production, by hex."""
    units_raised: int = 0
    forces_raised: int = 0
    sightings: dict[str, Sighting] = {}
    arrows: tuple[Arrow, ...] = ()
    """Its marches and battles since it last gave orders, for its map."""

    @property
    def stored(self) -> Counter[str]:
        """The units and upgrades in the pool, by kind."""
        return Counter(unit.kind for unit in self.pool) + Counter(self.spares)

    def on(self, duty: Duty, port: str = "") -> list[Unit]:
        return self.duties.get(duty_key(duty, port), [])

    def assigned(self) -> list[Unit]:
        return [unit for units in self.duties.values() for unit in units]


def duty_key(duty: Duty, port: str | None = None) -> str:
    return f"{duty} {port}" if port else duty


class Region(Model):
    """Who holds a region now, and what it makes."""

    holder: Seat
    pp: Count
    superregion: str = ""
    held: Count = 0
    """Its holder's Housekeepings running (CIL-46)."""
    annexed: bool = False


class City(Model):
    """What a city makes now."""

    pp: Count
    makes: Supplies
    mourned: Count = 0
    """The National Morale that its home nation gets back with it (CIL-54)."""


class Fort(Model):
    """A hex's fort and its guns."""

    level: Small
    guns: Count = 0


class Offer(Frozen):
    """A treaty or a trade that waits for an answer."""

    by: Seat
    to: Seat
    deal: Deal
    gives: dict[str, int] = {}
    wants: dict[str, int] = {}
