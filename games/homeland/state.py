"""The position, what follows from it (HOM-9, HOM-11, HOM-27), and what each seat sees of it (HOM-31)."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, model_validator

from adjudicator.engine import Frozen, Seat, State

from .land import ROAD_LIKE, Land, Thing, home_of, land_of
from .pieces import Nation, Unit, Work
from .soundness import flaws
from .tables import Count, Rules

SHIP_NAMES = 20
"""So many ship numbers can always be read, so that a wrong one is told which ships there are."""


class Options(Frozen):
    """The settings that change the rules."""

    first_factory_bp: bool = Field(False, description="The first factory earns build points too.")


class World(State):
    """The whole position."""

    rules: Rules
    options: Options
    number: Count = 0
    """The turn; 0 is the set-up."""
    owners: dict[str, Seat]
    works: dict[str, Work] = {}
    """Oldest first. A captured one counts as new."""
    nations: dict[Seat, Nation]
    viewer: Seat | None = None
    """Whose view this is, so that "my capital" in an order can mean that seat's own."""

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if flaw := next(flaws(self.rules, self.owners, self.works, self.nations, begun=self.number > 0), ""):
            raise ValueError(flaw)
        return self

    @property
    def land(self) -> Land:
        return land_of(self.rules.map)

    @property
    def active(self) -> list[Seat]:
        return [seat for seat, nation in self.nations.items() if not nation.out]

    @property
    def peace(self) -> bool:
        return self.number <= self.rules.war.peace_turns

    def home(self, seat: Seat) -> frozenset[str]:
        return home_of(self.land, self.rules.homes[seat].zone)

    @property
    def middle(self) -> Seat | None:
        """Of three nations, the only one whose zone borders both the others (HOM-32)."""
        if len(self.nations) != 3:
            return None
        zones = {seat: self.land.between(*self.rules.homes[seat].zone) for seat in self.nations}
        near = {seat: {n for tile in zones[seat] for n in self.land.grid.within(tile, 1)} for seat in zones}
        between = [seat for seat in zones if all(near[seat] & zone for zone in zones.values())]
        return between[0] if len(between) == 1 else None

    def closest(self, seat: Seat) -> tuple[int, Seat] | None:
        """The steps from the seat's capital to the nearest foreign infantry, and whose it is."""
        distance = self.land.grid.distance
        foes = [
            (unit.at, other)
            for other in self.active
            if other != seat
            for unit in self.nations[other].infantry
        ]
        capitals = self.sites(seat, "capital")
        return min(
            ((distance(at, capital), other) for at, other in foes for capital in capitals), default=None
        )

    def tiles(self, seat: Seat) -> int:
        return list(self.owners.values()).count(seat)

    def holdings(self, seat: Seat) -> dict[str, Work]:
        owners = self.owners
        return {tile: work for tile, work in self.works.items() if owners.get(tile) == seat}

    def sites(self, seat: Seat, kind: Thing) -> list[str]:
        """Where the seat's things of one kind stand, oldest first."""
        owners = self.owners
        return [tile for tile, work in self.works.items() if work.kind == kind and owners.get(tile) == seat]

    def roads(self, seat: Seat) -> set[str]:
        return {tile for tile, work in self.holdings(seat).items() if work.kind in ROAD_LIKE}

    def connected(self, seat: Seat) -> set[str]:
        """The network and the tiles next to it (HOM-9)."""
        roads, neighbours = self.roads(seat), self.land.grid.neighbours
        network = self.sites(seat, "capital")
        reached = set(network)
        for tile in network:
            fresh = [each for each in neighbours(tile) if each not in reached]
            reached.update(fresh)
            network += [each for each in fresh if each in roads]
        return reached

    def unconnected(self, seat: Seat) -> list[str]:
        connected = self.connected(seat)
        return [t for t, work in self.holdings(seat).items() if work.kind != "road" and t not in connected]

    def rate(self, connected: bool) -> int:
        return self.rules.progress.connected if connected else self.rules.progress.unconnected

    def timers(self, seat: Seat) -> dict[str, int]:
        """The turns that each factory must work for its next infantry (HOM-11)."""
        connected, target = self.connected(seat), self.rules.progress.targets["factory"]
        return {
            tile: max(1, -((self.works[tile].progress - target) // self.rate(tile in connected)))
            for tile in self.sites(seat, "factory")
        }

    def room(self, seat: Seat, ship: Unit) -> int:
        return max(0, self.rules.units[ship.kind].carries - len(self.nations[seat].passengers(ship)))

    def score(self, seat: Seat) -> dict[str, int]:
        """HOM-27, by what it is for."""
        rules = self.rules
        return {
            "tiles": rules.victory.tile * self.tiles(seat),
            "buildings": rules.victory.building * sum(w.kind != "road" for w in self.holdings(seat).values()),
            "units": sum(rules.units[unit.kind].score for unit in self.nations[seat].units),
        }

    def sight(self, seat: Seat | None) -> set[str]:
        """Where the seat sees foreign units (HOM-31)."""
        if seat is None:
            return set()
        eyes = {tile for tile, work in self.holdings(seat).items() if work.kind != "road"}
        eyes.update(unit.at for unit in self.nations[seat].units)
        within, reach = self.land.grid.within, self.rules.war.sight
        owned = {tile for tile, owner in self.owners.items() if owner == seat}
        return owned.union(*(within(tile, reach) for tile in eyes))

    def known_to(self, seat: Seat | None) -> Self:
        sight, order = self.sight(seat), self.land.order
        nations = {}
        for other, nation in self.nations.items():
            if other == seat:
                units = [unit.model_copy() for unit in nation.units]
                nations[other] = nation.model_copy(update={"units": units, "queue": list(nation.queue)})
            else:
                # Sorted and numbered afresh, so as not to tell the units' ages.
                seen = sorted((u.kind, u.at) for u in nation.units if u.at in sight and not u.aboard)
                units = [
                    Unit(kind=kind, at=at, number=0 if kind == "infantry" else number).hiding("number")
                    for number, (kind, at) in enumerate(sorted(seen, key=lambda each: order[each[1]]), 1)
                ]
                nations[other] = Nation(out=nation.out, units=units)
        works = {
            tile: work.model_copy()
            if seat and self.owners.get(tile) == seat
            else Work(kind=work.kind, built=work.built, progress=work.progress)
            if work.kind == "factory"
            else Work(kind=work.kind, built=work.built)
            for tile, work in self.works.items()
        }
        return type(self)(
            rules=self.rules,
            options=self.options,
            number=self.number,
            owners=self.owners,
            works=works,
            nations=nations,
            viewer=seat,
        )

    def owned(self, kind: str, seat: Seat) -> Sequence[str]:
        if kind != "tile or ship":
            return ()
        nation = self.nations[seat]
        ashore = [tile for tile in nation.stacks() if tile not in self.land.ocean]
        return [*ashore, *(f"ship {ship.number}" for ship in nation.ships)]

    def free_sites(self, seat: Seat, thing: Thing) -> list[str]:
        """The seat's empty tiles that could take this thing, connected ones first."""
        connected = self.connected(seat)
        empty = [tile for tile, owner in self.owners.items() if owner == seat and tile not in self.works]
        return sorted((t for t in empty if not self.land.unfit(thing, t)), key=lambda t: t not in connected)

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        if kind == "tile":
            return self._tile_names()
        if kind == "tile or ship":
            afloat = [unit.number for nation in self.nations.values() for unit in nation.units]
            ships = {
                f"ship {n}": tuple(f"{word} {n}" for word in ("ship", "small ship", "large ship", "big ship"))
                for n in range(1, max([SHIP_NAMES, *afloat]) + 1)
            }
            tiles = self._tile_names()
            stacks = [each for each in self.owned(kind, self.viewer) if each in tiles] if self.viewer else []
            if len(stacks) == 1:
                tiles[stacks[0]] += ("infantry", "army")
            return {**tiles, **ships}
        return super().names(kind)

    def _tile_names(self) -> dict[str, tuple[str, ...]]:
        """A bare "capital" could be any of them, and so is asked about."""
        names: dict[str, tuple[str, ...]] = dict(self.land.names)
        for seat in self.active:
            owners = ("my", "our") if seat == self.viewer else ("enemy", "enemy's")
            for tile in self.sites(seat, "capital"):
                names[tile] += ("capital", *(f"{owner} capital" for owner in (*owners, seat, f"{seat}'s")))
        return names
