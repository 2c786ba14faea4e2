"""A naval turn's orders as voyages: their routes, their corps and their attacks (EIA-7, EIA-10)."""

from adjudicator.engine import Game, Order, Refused, Seat, listing

from ..pieces.geography import box_of, is_box, place_of
from ..state import Campaign
from ..status import shift
from .clerk import Clerk
from .events import Lost
from .naval_orders import AllHold, Cruise, Hail, Scuttle, Station
from .routes import Lanes
from .voyages import Voyage, watchers


class Navigator(Clerk):
    """Checks a naval answer, and turns it into voyages."""

    stages = (Scuttle, Cruise, Hail)
    synonyms = (AllHold,)

    def __init__(self, game: Game[Campaign], seat: Seat, *, early: bool = False) -> None:
        super().__init__(game, seat, early=early)
        self.voyages: list[Voyage] = []
        self.costs: dict[tuple[str, ...], int] = {}

    def obey(self, order: Order) -> None:
        match order:
            case Cruise():
                self._cruise(order)
            case Scuttle():
                self._scuttle(list(dict.fromkeys(self.own_fleet(name) for name in order.fleets)))
            case _:
                self.notes.append(
                    "you need not ask: the judge stops a move wherever an enemy could intercept"
                )

    def _scuttle(self, fleets: list[str]) -> None:
        world, table = self.world, self.tables.marching
        if laden := [key for key in fleets if world.cargo(key)]:
            raise Refused(f"Fleet {world.title(laden[0])} has a corps aboard. Land it first.")
        for key in fleets:
            fleet, reason = self.eu.fleets[key], f"scuttled fleet {world.title(key)}"
            world.crew(key, 0)
            name = self.game.state.name_of(fleet.nation)
            self.game.emit(
                Lost(nation=name, cause=f"scuttled at {world.name(fleet.at)}", ships=fleet.ships),
                rule="EIA-7",
            )
            shift(self.game, self.seat, table.scuttling, reason, rule="EIA-7", trust=table.trust("scuttling"))
            self.notes.append(f"{world.title(key)}: {fleet.ships} ships SUNK, status {table.scuttling}")

    def _cruise(self, order: Cruise) -> None:
        world, fleets = self.world, list(dict.fromkeys(self.own_fleet(name) for name in order.fleets))
        if len({self.eu.fleets[key].at for key in fleets}) > 1:
            raise Refused("These fleets are in different places. Give each place a line of its own.")
        if busy := [key for key in fleets if any(key in voyage.fleets for voyage in self.voyages)]:
            raise Refused(f"Fleet {world.title(busy[0])} has another order. Give each fleet one line.")
        if not order.route:
            return
        nation, path, cost = self.eu.fleets[fleets[0]].nation, [self.eu.fleets[fleets[0]].at], 0
        lanes, target = Lanes(world, nation, path[0]), ""
        for stop in order.route:
            if target or (cost and path[-1] not in world.atlas.seas):
                raise Refused("An attack, a blockade or a port ends the move.")
            goal = self._station(nation, stop, path[-1])
            if stop.attacks:
                target = self._target(nation, goal)
                goal = box_of(goal) if goal in world.areas else goal
            route = world.geography.stations.route(path[-1], goal, lanes)
            if route is None:
                why = "the port is not yours, and gives you no access" if goal in world.areas else ""
                why = (
                    why
                    if why and not world.harbours(nation, goal)
                    else "ice or an enemy's narrows bar the way"
                )
                raise Refused(f"They cannot reach {world.name(goal)}: {why}.")
            path, cost = [*path, *route.steps], cost + route.cost
        if cost > (points := self.tables.marching.fleet_points):
            way = ", ".join(world.name(place) for place in path[1:] if place in world.atlas.seas)
            raise Refused(
                f"The way by {way} costs {cost} points, and a fleet has {points}. Name a nearer place."
            )
        cargo, admirals = self._load(order, fleets)
        for admiral in admirals:
            world.post(admiral, fleets[0])
        self.costs[tuple(path)] = cost
        self._join(Voyage(fleets=tuple(fleets), path=tuple(path), cargo=cargo, target=target))

    def _join(self, voyage: Voyage) -> None:
        """Fleets that leave one place by the same route sail together."""
        for number, other in enumerate(self.voyages):
            if (other.path, other.target) == (voyage.path, voyage.target):
                both = {"fleets": other.fleets + voyage.fleets, "cargo": other.cargo | voyage.cargo}
                self.voyages[number] = other.model_copy(update=both)
                return
        self.voyages.append(voyage)

    def summary(self) -> list[str]:
        return [*self.notes, *map(self._note, self.voyages)]

    def _station(self, nation: str, stop: Station, here: str) -> str:
        ports = self.world.geography.ports
        if not stop.manner or stop.place not in ports:
            if stop.manner == "blockade":
                raise Refused(f"{self.world.name(stop.place)} is a sea. Name the port to blockade.")
            return stop.place
        if stop.manner == "off":
            return self.world.nearest(here, ports[stop.place].seas)
        return box_of(stop.place)

    def _target(self, nation: str, place: str) -> str:
        """Blockaders stand between an attacker and the port."""
        for station in (box_of(place), place):
            if self.world.enemy_fleets(nation, station):
                return station
        if self.early:
            return place
        raise Refused(f"No enemy fleet is at {self.world.name(place)}.")

    def _load(self, order: Cruise, fleets: list[str]) -> tuple[dict[str, str], list[str]]:
        """Each fleet that takes a corps aboard, with it; and the admirals who join."""
        world, port = self.world, self.eu.fleets[fleets[0]].at
        taken = [key for voyage in self.voyages for key in voyage.cargo.values()]
        ashore = [
            key for key in world.corps_of(self.seat) if self.eu.corps[key].at == port and key not in taken
        ]
        empty, cargo, admirals = [key for key in fleets if not world.cargo(key)], {}, []
        for name in order.load:
            if name in self.eu.leaders:
                continue
            if name in self.tables.forces.officers:
                post = self.eu.admirals[name].post if name in self.eu.admirals else ""
                flag = self.eu.fleets.get(post)
                if not flag or (flag.nation, flag.at) != (self.eu.fleets[fleets[0]].nation, port):
                    raise Refused(f"{world.leader_name(name)} is not there to go with them.")
                if post not in fleets:
                    admirals.append(name)
                continue
            key = self.key(name)
            if key not in ashore and name == "i":
                key = next((each for each in ashore if self.eu.corps[each].arm == "infantry"), key)
            if any(key in world.cargo(fleet) for fleet in fleets):
                continue
            if key not in ashore:
                raise Refused("A corps embarks only in the port where both it and the fleet begin the turn.")
            if not empty:
                raise Refused("A fleet carries one corps. Add a fleet for each.")
            cargo[empty.pop(0)] = key
            ashore.remove(key)
        aboard = [*cargo.values(), *(key for fleet in fleets for key in world.cargo(fleet))]
        for name in order.load:
            if name in self.eu.leaders and self.eu.leaders[name].post not in aboard:
                raise Refused(
                    f"{world.leader_name(name)} sails only with his own corps. Name that corps too."
                )
        return cargo, admirals

    def _note(self, voyage: Voyage) -> str:
        world, end = self.world, voyage.path[-1]
        nation, cost = self.eu.fleets[voyage.fleets[0]].nation, self.costs[voyage.path]
        parts = [f"{' -> '.join(voyage.named(world))}, {cost} MP"]
        parts += [f"carries {world.title(key)}" for key in voyage.cargo.values()]
        seen = dict.fromkeys(station for at in voyage.path[1:] for station in watchers(world, nation, at))
        if seen:
            parts.append(f"may be intercepted from {listing([world.name(each) for each in seen])}")
        guarded = [at for at in voyage.path[1:] if is_box(at) and world.enemy_fleets(nation, at)]
        parts += [f"BATTLE with the blockaders of {world.name(place_of(at))}" for at in guarded]
        if (port := world.geography.ports.get(voyage.target)) and not guarded:
            parts.append(
                f"RAID on the port, against {port.guns if world.manned(voyage.target) else 'no'} guns"
            )
        elif voyage.target and not guarded:
            parts.append("BATTLE")
        upkeep = self.tables.prices.upkeep["at_sea"]
        if end not in world.areas:
            parts.append(f"upkeep ${upkeep} a quarter out of port")
        return f"{listing([world.title(key) for key in voyage.fleets])}: {'; '.join(parts)}"
