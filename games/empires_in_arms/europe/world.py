"""The position as the rules ask about it: who holds what, who is whose enemy, and moving pieces."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from adjudicator.engine import Seat

from ..fight import HORSE, Fight, Kind, Side
from ..months import number_of
from ..pieces.factors import Men, added, read, spell
from ..pieces.geography import box_of, depot_of, is_depot, place_of
from ..pieces.tables import Counter
from ..pieces.units import Arm, Flotilla, Garrison, Unit, lender_of
from ..powers import SEATS
from ..state import Campaign


class World:
    """The position on the map.

    It remembers who is whose enemy, so make a new one after wars or minors have changed.
    """

    def __init__(self, state: Campaign) -> None:
        assert state.europe is not None
        self.state, self.eu, self.tables = state, state.europe, state.tables
        self.geography = self.eu.geography
        self.atlas, self.areas, self.name = (
            self.geography.atlas,
            self.geography.atlas.areas,
            self.geography.name,
        )
        self.winter = number_of(state.month) in self.tables.supply.winter_months
        self.ruler = state.ruler
        self._stacks: dict[str, list[str]] | None = None
        self._foes: dict[tuple[str, str], bool] = {}
        self._open: dict[tuple[str, str], bool] = {}

    # Nations and land

    def foes(self, one: str, other: str) -> bool:
        """A minor may be at war with a power with which its controller is at peace."""
        if (known := self._foes.get((one, other))) is None:
            known = self._foes[one, other] = self.state.foes(one, other)
        return known

    def nations(self, seat: Seat) -> list[str]:
        """The power, and its minors that have forces of their own."""
        return [nation for nation in self.eu.purses if self.ruler(nation) == seat]

    def owner(self, territory: str) -> str:
        """The nation whose land it is: a power, a new state, or a minor that is not conquered."""
        if state := self.eu.joined.get(territory):
            return state
        if home := self.atlas.territories[territory].home:
            return self.eu.ceded.get(territory, home)
        minor = self.state.minors.get(territory)
        return minor.controller if minor and minor.controller and minor.kind == "conquered" else territory

    def holder(self, territory: str) -> Seat | None:
        return self.ruler(self.owner(territory))

    def owner_at(self, place: str) -> str:
        return self.owner(self.areas[place].territory)

    def embattled(self, nation: str) -> bool:
        """A minor that has been attacked, and is only lent to its controller."""
        return nation in self.state.minors and self.state.minors[nation].kind == "attacked"

    def open_to(self, nation: str, place: str) -> bool:
        """Minors that belong to no power are open to all. A power's land needs war or access."""
        territory = self.areas[place].territory
        if (known := self._open.get((nation, territory))) is None:
            owner, seat = self.owner(territory), self.ruler(nation)
            host = self.ruler(owner)
            known = self._open[nation, territory] = (
                host in (None, seat)
                or self.embattled(owner)
                or self.foes(nation, owner)
                or self.admits(host, seat, territory)
            )
        return known

    def admits(self, host: Seat | None, guest: Seat | None, territory: str) -> bool:
        if not host or not guest or guest not in self.state.access.get(host, ()):
            return False
        return territory in self.eu.limits.get(host, {}).get(guest, (territory,))

    def at_home(self, nation: str, place: str) -> bool:
        territory = self.areas[place].territory
        return self.owner(territory) == nation and (
            nation not in SEATS or self.atlas.territories[territory].home == nation
        )

    def capital(self, nation: str) -> str:
        if nation in SEATS or lender_of(nation):
            return self.atlas.capitals[self.ruler(nation) or ""][0]
        state = self.atlas.combinations.get(nation)
        return self.atlas.territories[state.core[0] if state else nation].capital

    def nearest(self, place: str, places: Iterable[str]) -> str:
        return min(places, key=lambda other: self.geography.apart(place, other), default="")

    # Corps and cities

    @property
    def stacks(self) -> Mapping[str, Sequence[str]]:
        if self._stacks is None:
            self._stacks = {}
            for key, unit in self.eu.corps.items():
                if unit.at:
                    self._stacks.setdefault(unit.at, []).append(key)
        return self._stacks

    def field(self, place: str) -> list[str]:
        return [key for key in self.stacks.get(place, ()) if not self.eu.corps[key].inside]

    def inside(self, place: str) -> list[str]:
        return [key for key in self.stacks.get(place, ()) if self.eu.corps[key].inside]

    def enemies(self, nation: str, place: str) -> list[str]:
        """The corps in the field there that the nation would have to fight."""
        if place not in self.stacks:
            return []
        return [key for key in self.field(place) if self.foes(nation, self.eu.corps[key].nation)]

    def depot_guards(self, nation: str, place: str) -> list[str]:
        """The nations with a depot garrison there that this nation would have to fight."""
        guard = self.eu.depot_garrisons.get(place)
        return [each for each in guard.parts if self.foes(nation, each)] if guard else []

    def corps_of(self, seat: Seat) -> dict[str, Unit]:
        nations = self.nations(seat)
        return {key: unit for key, unit in self.eu.corps.items() if unit.nation in nations}

    def defender(self, place: str) -> str:
        """The nation that has troops inside the city; empty if it is open."""
        if garrison := self.eu.garrisons.get(place):
            return garrison.nation
        return next((self.eu.corps[key].nation for key in self.inside(place)), "")

    def invaders(self, nation: str, place: str) -> list[str]:
        """Cossacks neither besiege nor occupy."""
        return [key for key in self.enemies(nation, place) if self.eu.corps[key].arm != "cossack"]

    def city(self, place: str) -> str:
        """Who holds the city: the troops in it, or else the first invader to come, or else its owner.

        An ally's garrison holds it for its owner.
        """
        owner = self.owner_at(place)
        if defender := self.defender(place):
            return (
                defender if self.ruler(defender) == self.ruler(owner) or self.foes(defender, owner) else owner
            )
        if place not in self.stacks or not (keys := self.invaders(owner, place)):
            return owner
        nations = [self.eu.corps[key].nation for key in keys]
        return next((each for each in nations if self.ruler(each) == self.eu.claims.get(place)), nations[0])

    def besieged(self, place: str) -> bool:
        return place in self.stacks and bool((held := self.defender(place)) and self.invaders(held, place))

    def safe_city(self, seat: Seat, place: str) -> bool:
        """An unbesieged city that the seat holds in its own land."""
        own = self.areas[place].spires and self.ruler(self.owner_at(place)) == seat
        return bool(own and self.ruler(self.city(place)) == seat and not self.besieged(place))

    def city_room(self, place: str) -> int:
        garrison = self.eu.garrisons.get(place)
        within = sum(self.eu.corps[key].strength for key in self.inside(place))
        size = self.areas[place].spires * self.tables.marching.factors_per_spire
        return size - within - (garrison.strength if garrison else 0)

    def engaged(self, fight: Fight, side: Side, place: str) -> list[str]:
        """The corps with which a side begins a fight."""
        there = self.inside(place) if fight.kind == "siege" and side is fight.defender else self.field(place)
        return [key for key in there if self.eu.corps[key].nation in side.nations]

    def counter(self, key: str) -> Counter:
        return self.tables.forces.counters[key][1]

    def key(self, seat: Seat, name: str) -> str:
        """The key of the corps or fleet that the seat calls so. A minor's name has its nation in it."""
        forces = self.tables.forces
        return name if name in forces.counters or name in forces.squadrons else f"{seat}_{name}"

    def called(self, seat: Seat, key: str) -> str:
        """A corps or a fleet as the seat's orders name it."""
        return key.removeprefix(f"{seat}_")

    def title(self, key: str) -> str:
        """What its owner calls a corps or a fleet: `II`, `Dutch I`."""
        forces = self.tables.forces
        nation, counter = forces.counters.get(key) or forces.squadrons[key]
        return counter.name if nation in SEATS else f"{forces.rows[nation].people} {counter.name}"

    def leaders_of(self, corps: Sequence[str]) -> list[str]:
        return [key for key, leader in self.eu.leaders.items() if leader.post in corps]

    def leader_name(self, key: str) -> str:
        return self.tables.forces.officers[key][1].name

    # Fleets

    def fleets_of(self, seat: Seat) -> dict[str, Flotilla]:
        return {key: fleet for key, fleet in self.eu.fleets.items() if self.ruler(fleet.nation) == seat}

    def fleets_at(self, station: str) -> list[str]:
        return [key for key, fleet in self.eu.fleets.items() if fleet.at == station]

    def enemy_fleets(self, nation: str, station: str) -> list[str]:
        return [key for key in self.fleets_at(station) if self.foes(nation, self.eu.fleets[key].nation)]

    def blockaded(self, nation: str, port: str) -> bool:
        return bool(self.enemy_fleets(nation, box_of(port)))

    def harbours(self, nation: str, port: str) -> bool:
        """May the nation's fleets lie in this port?"""
        held = self.city(port)
        seat, host = self.ruler(nation), self.ruler(held)
        return host == seat or (
            not self.foes(nation, held) and self.admits(host, seat, self.areas[port].territory)
        )

    def manned(self, port: str) -> bool:
        """Harbour guns fire only if a garrison or a corps of the port's holder is there."""
        held = self.ruler(self.city(port))
        corps = (self.eu.corps[key] for key in self.stacks.get(port, ()))
        return port in self.eu.garrisons or any(self.ruler(unit.nation) == held for unit in corps)

    def cargo(self, fleet: str) -> list[str]:
        return [key for key, unit in self.eu.corps.items() if unit.aboard == fleet]

    # Changes

    def change(self, key: str, **fields: object) -> None:
        self.eu.corps[key], self._stacks = self.eu.corps[key].model_copy(update=fields), None

    def raise_corps(self, key: str, place: str, men: Mapping[Kind, int]) -> None:
        nation, counter = self.tables.forces.counters[key]
        kinds = set(read(counter.holds))
        arm: Arm = "cossack" if kinds == {"cossack"} else "cavalry" if kinds <= set(HORSE) else "infantry"
        unit = Unit(nation=nation, arm=arm, at=place, name=counter.name, factors=dict(men))
        self.eu.corps[key], self._stacks = unit, None

    def man(self, key: str, men: Mapping[Kind, int]) -> None:
        """Set a corps' factors. With none it leaves the map, and its leaders join a corps beside it."""
        if left := {kind: count for kind, count in men.items() if count}:
            self.change(key, factors=left)
            return
        unit, self._stacks = self.eu.corps.pop(key), None
        beside = [each for each in self.stacks.get(unit.at, ()) if self.eu.corps[each].nation == unit.nation]
        for leader in self.leaders_of([key]):
            self.post(leader, beside[0] if beside else "")

    def post(self, leader: str, post: str) -> None:
        officers = self.eu.admirals if leader in self.eu.admirals else self.eu.leaders
        officers[leader] = officers[leader].model_copy(update={"post": post, "back": None})

    def garrison(self, post: str, nation: str, men: Mapping[Kind, int]) -> None:
        """Set one nation's part of the garrison of a city or a depot. The land's own troops come first."""
        place, garrisons = place_of(post), self.eu.depot_garrisons if is_depot(post) else self.eu.garrisons
        parts = self.contingents(post) | {nation: {kind: count for kind, count in men.items() if count}}
        if parts := {each: left for each, left in parts.items() if left}:
            first = min(parts, key=lambda each: self.ruler(each) != self.ruler(self.owner_at(place)))
            garrisons[place] = Garrison(nation=first, factors=parts.pop(first), guests=parts)
        else:
            garrisons.pop(place, None)

    @property
    def posts(self) -> list[str]:
        """Every city and depot that has a garrison."""
        return [*self.eu.garrisons, *map(depot_of, self.eu.depot_garrisons)]

    def contingents(self, post: str) -> dict[str, Men]:
        garrison = (self.eu.depot_garrisons if is_depot(post) else self.eu.garrisons).get(place_of(post))
        return garrison.parts if garrison else {}

    def garrisons_of(self, seat: Seat) -> list[str]:
        """The posts at which the seat has troops."""
        return [post for post in self.posts if seat in map(self.ruler, self.contingents(post))]

    def garrisoned(self, post: str, nation: str = "") -> Mapping[Kind, int]:
        """One nation's part of a garrison, or all of it."""
        parts = self.contingents(post)
        return parts.get(nation, {}) if nation else reduce(added, parts.values(), Men())

    def garrison_in_words(self, post: str) -> str:
        parts, peoples = self.contingents(post), self.state.names("nationality")
        if len(parts) == 1:
            return spell(*parts.values())
        return " and ".join(f"{spell(men)} {peoples[nation][0]}" for nation, men in parts.items())

    def crew(self, key: str, ships: int) -> None:
        """Set a fleet's ships. With none it leaves the map."""
        if ships:
            self.eu.fleets[key] = self.eu.fleets[key].model_copy(update={"ships": ships})
            return
        fleet = self.eu.fleets.pop(key)
        beside = [each for each in self.fleets_at(fleet.at) if self.eu.fleets[each].nation == fleet.nation]
        for admiral in [name for name, officer in self.eu.admirals.items() if officer.post == key]:
            self.post(admiral, beside[0] if beside else "")

    def sail(self, key: str, station: str) -> None:
        """A fleet that comes into port lands its corps."""
        self.eu.fleets[key] = self.eu.fleets[key].model_copy(update={"at": station})
        for corps in self.cargo(key) if station in self.areas else ():
            self.change(corps, at=station, aboard="")
            self.eu.landed.append(corps)

    def book(self, nation: str, entry: str, money: int) -> None:
        if money:
            purse = self.eu.purses[nation]
            purse.money += money
            purse.ledger[entry] = purse.ledger.get(entry, 0) + money

    def burn_depots(self, nation: str, place: str) -> int:
        """Remove the depots there of the nation's enemies, but for those with a garrison, and count them."""
        guarded = [self.ruler(each) for each in self.depot_guards(nation, place)]
        owners = [seat for seat, own in self.eu.depots.items() if place in own and self.foes(nation, seat)]
        owners = [seat for seat in owners if seat not in guarded]
        for seat in owners:
            self.eu.depots[seat] = tuple(each for each in self.eu.depots[seat] if each != place)
        return len(owners)
