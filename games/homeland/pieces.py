"""What a position is made of: nations, their units, their buildings and what they have on order."""

from collections.abc import Iterable
from typing import Literal

from adjudicator.engine import Frozen, Model

from .land import Kind, Ship, Thing
from .tables import STOCKS, Built, Count, Goods, Points


class Job(Frozen):
    """One thing to build. A ship's tile is its port."""

    thing: Literal[Built, Ship]
    at: str
    launch: str = ""

    def __str__(self) -> str:
        what = f"{self.thing} ship" if self.thing in ("small", "large") else self.thing
        return f"{what} at {self.at}" + (f", launch at {self.launch}" if self.launch else "")


class Work(Model):
    """A building or a road."""

    kind: Thing
    built: Count = 0
    progress: Count = 0
    ship: Ship | None = None
    """What a port has on order."""
    launch: str = ""


class Unit(Model):
    """One infantry or one ship."""

    kind: Kind = "infantry"
    at: str
    number: Count = 0
    """A ship's. Infantry has none."""
    aboard: Count = 0
    """The number of the ship that carries this infantry."""
    dry: bool = False
    route: tuple[str, ...] = ()
    """The tiles that it has yet to enter."""


class Nation(Model):
    """A seat's stocks, units and queue."""

    out: bool = False
    bp: Points = 0
    minerals: Count = 0
    lumber: Count = 0
    fuel: Count = 0
    food: Count = 0
    hungry: bool = False
    units: list[Unit] = []
    """Oldest first."""
    queue: list[Job] = []
    trails: tuple[tuple[str, ...], ...] = ()
    """Last turn's moves and battles, for the map."""
    battles: tuple[str, ...] = ()

    @property
    def stock(self) -> Goods:
        return Goods(**{stock: getattr(self, stock) for stock in STOCKS})

    @property
    def infantry(self) -> list[Unit]:
        return [unit for unit in self.units if unit.kind == "infantry"]

    @property
    def ships(self) -> list[Unit]:
        return [unit for unit in self.units if unit.kind != "infantry"]

    def passengers(self, ship: Unit) -> list[Unit]:
        return [unit for unit in self.units if unit.aboard == ship.number]

    def named(self, force: str) -> list[Unit]:
        """The ship of that name, or the units on that tile that are not passengers."""
        if force.startswith("ship "):
            return [unit for unit in self.units if unit.number == int(force[5:])]
        return [unit for unit in self.units if unit.at == force and not unit.aboard]

    def stacks(self) -> dict[str, list[Unit]]:
        """Each tile's units, passengers left out."""
        stacks: dict[str, list[Unit]] = {}
        for unit in self.units:
            if not unit.aboard:
                stacks.setdefault(unit.at, []).append(unit)
        return stacks

    def remove(self, units: Iterable[Unit]) -> None:
        gone = set(map(id, units))
        self.units = [unit for unit in self.units if id(unit) not in gone]

    def can_pay(self, price: Goods) -> bool:
        return all(getattr(self, stock) >= getattr(price, stock) for stock in STOCKS)

    def gain(self, goods: Goods, times: int = 1) -> None:
        for stock in STOCKS:
            if count := getattr(goods, stock):
                setattr(self, stock, getattr(self, stock) + times * count)
