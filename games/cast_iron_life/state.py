"""The position, what follows from it, and the part of it that one seat knows (CIL-59)."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Self

from pydantic import model_validator

from adjudicator.board import HexGrid
from adjudicator.engine import Seat, State

from . import rations, spellings
from .effectiveness import Effectiveness, of_force
from .pieces import FULL_LEVEL, City, Force, Fort, Nation, Offer, Region, Relation, Role, Unit
from .scenario import Advance, Rules, Trait
from .tables import SUPPLIES, Footing, SeasonName

_SPARE_NAMES = 20


def pair(one: Seat, other: Seat) -> str:
    return f"{one} {other}" if one < other else f"{other} {one}"


class World(State):
    """The whole position."""

    constants = ("rules",)

    rules: Rules
    number: int = 0
    """The turn's number."""
    to_move: Seat | None = None
    nations: dict[Seat, Nation]
    owners: dict[str, Seat]
    regions: dict[str, Region]
    cities: dict[str, City]
    """By hex. Cities, forts and depots belong to whoever owns the hex."""
    forts: dict[str, Fort] = {}
    depots: list[str] = []
    forces: dict[str, Force] = {}
    relations: dict[str, Relation] = {}
    """By `pair`; nations that are not listed are at peace."""
    declarations: list[tuple[Seat, Seat]] = []
    offers: list[Offer] = []

    @model_validator(mode="after")
    def _possible(self) -> Self:
        """A moderator can set any value, and a bad one must be refused before the rules meet it."""
        rules, land = self.rules, self.rules.land
        for name, force in self.forces.items():
            if force.name != name or force.seat not in self.nations:
                raise ValueError(f"{name} needs that name, and a nation of this game")
            if force.at not in land.grid or (force.at in land.sea) != (force.role == "fleet"):
                raise ValueError(f"the {force.role} {name} cannot stand at {force.at}")
        for unit in (unit for seat in self.nations for unit in self.units_of(seat)):
            if unit.kind not in rules.units or (unit.upgrade and unit.upgrade not in rules.upgrades):
                raise ValueError(f"there is no unit such as {unit.kind} {unit.upgrade}".strip())
        holders = {*self.owners.values(), *(region.holder for region in self.regions.values())}
        if self.owners.keys() != rules.region_of.keys() or holders - self.nations.keys():
            raise ValueError(f"each land hex and each region belongs to one of {', '.join(self.nations)}")
        if off := [place for place in (*self.forts, *self.depots) if place not in self.owners]:
            raise ValueError(f"{off[0]} is no land hex")
        return self

    # Nations

    @property
    def grid(self) -> HexGrid:
        return self.rules.land.grid

    @property
    def season(self) -> SeasonName:
        return self.rules.season_of(self.number)

    @property
    def quiet(self) -> bool:
        return self.number <= self.rules.quiet_turns

    @property
    def active(self) -> list[Seat]:
        return [seat for seat, nation in self.nations.items() if not nation.out]

    def margin(self, seat: Seat) -> int:
        return self.nations[seat].morale - self.rules.nations[seat].threshold

    def relation(self, one: Seat, other: Seat) -> Relation:
        return self.relations.get(pair(one, other), "peace")

    def hostile(self, one: Seat, other: Seat) -> bool:
        return self.relation(one, other) == "war" and not self.quiet

    def friends(self, one: Seat, other: Seat) -> bool:
        return one == other or self.relation(one, other) == "alliance"

    def enemies(self, seat: Seat) -> list[Seat]:
        return [other for other in self.nations if self.hostile(seat, other)]

    def has(self, seat: Seat, advance: Advance) -> bool:
        return self.nations[seat].advances.get(advance.field, 0) >= advance.stage

    # Forces

    def forces_of(self, seat: Seat, *roles: Role) -> list[Force]:
        return [f for f in self.forces.values() if f.seat == seat and (not roles or f.role in roles)]

    def forces_at(self, place: str) -> list[Force]:
        """An army comes before the garrison in its hex."""
        found = [force for force in self.forces.values() if force.at == place]
        return sorted(found, key=lambda force: force.role == "garrison")

    def units_of(self, seat: Seat) -> Iterator[Unit]:
        yield from self.nations[seat].pool
        yield from self.nations[seat].assigned()
        for force in self.forces_of(seat):
            yield from force.units

    def needs_of(self, seat: Seat) -> Counter[str]:
        """The national need. Units in the pool have none (CIL-15)."""
        serving = [unit for force in self.forces_of(seat) for unit in force.units]
        return self.rules.needs([*serving, *self.nations[seat].assigned()])

    def shelter(self, force: Force) -> int:
        """The level of the fort that covers a force. One that is not yet captured covers nobody."""
        fort = self.forts.get(force.at)
        return fort.level if fort and self.friends(self.owners[force.at], force.seat) else 0

    def with_trait(self, units: Sequence[Unit], trait: Trait) -> list[Unit]:
        return [unit for unit in units if trait in self.rules.units[unit.kind].traits]

    # Places

    def cities_of(self, seat: Seat) -> list[str]:
        return [place for place in self.cities if self.owners[place] == seat]

    def depots_of(self, seat: Seat) -> list[str]:
        return [place for place in self.depots if self.owners[place] == seat]

    def ports_of(self, seat: Seat) -> list[str]:
        return [place for place in self.cities_of(seat) if self.rules.land.waters(place)]

    def near(self, place: str, others: Sequence[str], radius: int) -> bool:
        return any(self.grid.distance(place, other) <= radius for other in others)

    def occupies(self, seat: Seat, region: str) -> bool:
        """Whether what the seat holds in this region is neither home nor annexed (CIL-46)."""
        now = self.regions[region]
        return self.rules.regions[region].owner != seat and not (now.annexed and now.holder == seat)

    def settled(self, seat: Seat) -> list[str]:
        """The home and annexed cities that the seat holds."""
        return [at for at in self.cities_of(seat) if not self.occupies(seat, self.rules.region_of[at])]

    def territory(self, seat: Seat) -> set[str]:
        """Friendly territory (CIL-12)."""
        chain = self.settled(seat)
        found = set(chain)
        for place in chain:
            for step in self.grid.neighbours(place):
                if step not in found and self.owners.get(step) == seat:
                    found.add(step)
                    chain.append(step)
        return found

    def hexes_held(self, region: str) -> Counter[Seat]:
        return Counter(self.owners[place] for place in self.rules.hexes_of(region))

    def annexable(self, seat: Seat) -> list[str]:
        """The regions that the seat has occupied for long enough (CIL-46)."""
        held = (key for key, region in self.regions.items() if region.holder == seat)
        after = self.rules.economy.annex_after
        return [key for key in held if self.occupies(seat, key) and self.regions[key].held >= after]

    # Supply

    def footing(self, force: Force, territory: Collection[str]) -> Footing:
        """The force's line of the table in CIL-14."""
        reach = self.rules.supply.range
        if force.role == "fleet":
            return "in_range" if self.near(force.at, self.ports_of(force.seat), reach) else "out_of_range"
        city = self.near(force.at, self.cities_of(force.seat), reach)
        depot = self.near(force.at, self.depots_of(force.seat), reach)
        if force.at in territory:
            return "in_range" if city or depot else "out_of_range"
        return "cut_off_near_city" if city else "cut_off_near_depot" if depot else "cut_off"

    def ceiling(self, force: Force) -> int:
        """The highest supply level that can be bought where the force stands."""
        numbers, bases = self.rules.supply, self.cities_of(force.seat) + self.depots_of(force.seat)
        return numbers.most_level if self.near(force.at, bases, numbers.oversupply_range) else FULL_LEVEL

    def outlooks(self, seat: Seat) -> dict[str, rations.Outlook]:
        """What a Supply phase would do for each force, from the stock as it is now."""
        nation, forces, total = self.nations[seat], self.forces_of(seat), self.needs_of(seat)
        territory, needs = self.territory(seat), {f.name: self.rules.needs(f.units) for f in forces}
        lines = {f.name: self.rules.supply.lines[self.footing(f, territory)] for f in forces}
        free = {name: rations.share(needs[name], total, nation.stock, lines[name].free) for name in needs}
        issued = sum(
            free.values(), rations.share(self.rules.needs(nation.assigned()), total, nation.stock, 100)
        )
        left, found = {supply: nation.stock[supply] - issued[supply] for supply in SUPPLIES}, {}
        for force in forces:
            need, got, per_pp = needs[force.name], free[force.name], lines[force.name].per_pp
            added = rations.top_up(need, got, left, self.ceiling(force) if per_pp else 0)
            found[force.name] = rations.Outlook(
                free=rations.measure(need, got)[0],
                ceiling=self.ceiling(force),
                bought=rations.measure(need, got + added)[0],
                pp=rations.price(added, per_pp) if added else 0,
            )
        return found

    def effectiveness(self, force: Force, level: int | None = None) -> Effectiveness:
        """As it stands, or as it would be at another supply level."""
        return of_force(self.rules, force, force.level if level is None else level)

    # Knowledge

    def sight(self, seat: Seat) -> set[str]:
        numbers, seen = self.rules.intelligence, set[str]()
        for place in self.cities_of(seat):
            seen.update(self.grid.within(place, numbers.sight))
        for force in self.forces_of(seat, "army", "fleet"):
            far = self.with_trait(force.units, "scouts")
            seen.update(self.grid.within(force.at, numbers.scout_sight if far else numbers.sight))
        return seen

    def _surveyed(self, seat: Seat, viewer: Seat | None) -> Nation:
        nation, step = self.nations[seat], self.rules.intelligence.survey_step
        if seat == viewer:
            return Nation.model_validate(nation.model_dump())
        known = Nation(morale=nation.morale, out=nation.out, capital_fell=nation.capital_fell)
        if viewer:
            known.ratings, known.advances = dict(nation.ratings), dict(nation.advances)
            count = nation.surveyed or len(list(self.units_of(seat)))
            known.surveyed = (2 * count + step) // (2 * step) * step
        return known

    def known_to(self, seat: Seat | None) -> Self:
        """Places that others hold show the output that the scenario starts them with."""
        rules, sight = self.rules, self.sight(seat) if seat else set()
        forces = [Force.model_validate(force.model_dump()) for force in self.forces_of(seat or "")]
        forces += [
            Force(name=name, seat=force.seat, role=force.role, at=force.at)
            for name, force in sorted(self.forces.items())
            if force.seat != seat and force.at in sight
        ]
        regions = {
            key: now.model_copy()
            if now.holder == seat
            else Region(**{**dict(now), "pp": rules.regions[key].pp}).hiding("pp")
            for key, now in self.regions.items()
        }
        cities = {}
        for at, city in self.cities.items():
            shown = city if self.owners[at] == seat else rules.city_at[at]
            cities[at] = City(pp=shown.pp, makes=shown.makes, mourned=city.mourned)
            if shown is not city:
                cities[at].hiding("pp", "makes")
        return type(self)(
            rules=rules,
            number=self.number,
            to_move=self.to_move,
            nations={each: self._surveyed(each, seat) for each in self.nations},
            owners=self.owners,
            regions=regions,
            cities=cities,
            forts={at: Fort(level=fort.level, guns=fort.guns) for at, fort in self.forts.items()},
            depots=sorted(at for at in self.depots if self.owners[at] == seat or at in sight),
            forces={force.name: force for force in forces},
            relations=self.relations,
            declarations=self.declarations,
            offers=[offer for offer in self.offers if seat in (offer.by, offer.to)],
        )

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        rules = self.rules
        match kind:
            case "hex":
                return rules.hex_names
            case "force of yours":
                own = [f for f in self.forces.values() if f.units and f.role != "garrison"]
                return spellings.of_forces(rules, own)
            case "force or hex":
                # A line with a wrong name must be read as an order, to be refused and not passed over.
                most = _SPARE_NAMES + max(nation.forces_raised for nation in self.nations.values())
                unused = (f"{each.code}{n}" for each in rules.nations.values() for n in range(1, most))
                return {
                    **{name: (name,) for name in unused},
                    **self.names("force of yours"),
                    **rules.hex_names,
                }
            case "foreign force":
                seen = (each for nation in self.nations.values() for each in nation.sightings.items())
                return {name: (name,) for name, sighting in seen if sighting.role != "garrison"}
            case "target":
                return {**self.names("foreign force"), **rules.hex_names}
            case "city, region or foreign force":
                cities = {at: rules.hex_names[at] for at in self.cities}
                return {**self.names("foreign force"), **cities, **self.names("region")}
            case "region":
                return {key: (region.name,) for key, region in rules.regions.items()}
            case "field":
                return {key: spellings.of_field(field) for key, field in rules.fields.items()}
            case "unit or upgrade":
                known = (k for k, u in rules.units.items() if any(self.has(s, u) for s in self.nations))
                return spellings.of_items(rules, [k for k in known if rules.units[k].element == "sea"])
            case "good":
                upgrades = {key: (up.name, up.plural or up.name) for key, up in rules.upgrades.items()}
                return {"pp": ("PP",), **{each: (each.title(),) for each in SUPPLIES}, **upgrades}
        return super().names(kind)

    def owned(self, kind: str, seat: Seat) -> Sequence[str]:
        if kind not in ("force of yours", "force or hex"):
            return ()
        return [force.name for force in self.forces_of(seat, "army", "fleet")]
