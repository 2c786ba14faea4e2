"""Placing new factors, ships and leaders as a player orders (EIA-4)."""

from collections.abc import Mapping
from functools import cached_property

from adjudicator.engine import Game, Order, Refused, Seat

from ..fight import Kind
from ..months import FIRST, later
from ..phrases import counted
from ..pieces.factors import LETTERS, Men, added, covers, spell, total
from ..pieces.geography import is_depot, place_of
from ..pieces.units import Flotilla
from ..state import Campaign
from . import supply
from .clerk import Clerk
from .garrisons import check_garrison, post_at
from .reinforcement_orders import Add, AddShips, Appoint, Wait
from .transfers import Transfer, TransferShips, check_berths, check_foot, check_room, transfer, transfer_ships
from .world import World

_FIRST_QUARTER = later(FIRST, 2)


def arrived(world: World, nation: str, kind: str) -> int:
    return sum(
        b.count for b in world.eu.purses[nation].builds if b.kind == kind and b.due <= world.state.month
    )


def recruits(world: World, nation: str) -> Men:
    if not world.eu.purses[nation].builds:
        return {}
    return {kind: count for kind in LETTERS if (count := arrived(world, nation, kind))}


def idle(world: World, seat: Seat, *, admirals: bool) -> list[str]:
    """The leaders who are in play, and off the map."""
    return [
        key
        for key, leader in (world.eu.admirals if admirals else world.eu.leaders).items()
        if leader.nation == seat and not leader.post and (leader.back or "") <= world.state.month
    ]


def has_arrivals(world: World, seat: Seat, about: str) -> bool:
    due = {
        b.kind == "ship"
        for n in world.nations(seat)
        for b in world.eu.purses[n].builds
        if b.due <= world.state.month
    }
    return (about != "on land" and bool(True in due or idle(world, seat, admirals=True))) or (
        about != "at sea" and bool(False in due or idle(world, seat, admirals=False))
    )


def is_known_empty(world: World, seat: Seat, about: str) -> bool:
    """Does everyone know that the seat has nothing to place? Ships are bought in public, but troops are not.

    To wait for a seat only when its troops arrive would tell the others what it had bought.
    """
    may_have_bought = about != "at sea" and world.state.month > _FIRST_QUARTER
    return not may_have_bought and not has_arrivals(world, seat, about)


class Quartermaster(Clerk):
    """Carries out the orders that add, transfer and appoint."""

    stages: tuple[type[Order], ...] = (Add, AddShips, Transfer, TransferShips, Appoint, Wait)

    def __init__(self, game: Game[Campaign], seat: Seat, *, early: bool = False) -> None:
        super().__init__(game, seat, early=early)
        self.cost, self.waits = 0, False
        now = "" if early else ["", *game.state.begun.get(seat, ())][-1]
        self.about = now.removeprefix("reinforcement ") if now.startswith("reinforcement ") else ""
        """`on land` or `at sea`, where a power has a turn for each."""

    def obey(self, order: Order) -> None:
        afloat = (
            isinstance(order, AddShips | TransferShips) or getattr(order, "leader", "") in self.eu.admirals
        )
        if self.about == ("on land" if afloat else "at sea") and not isinstance(order, Wait):
            raise Refused(f"This belongs to your reinforcements {'at sea' if afloat else 'on land'}.")
        match order:
            case Add():
                self._add(order)
            case AddShips():
                self._add_ships(self.own_fleet(order.fleet, off_map=True), order.ships, order.port)
            case Transfer():
                self.notes.append(transfer(self, order))
            case TransferShips():
                self.notes.append(transfer_ships(self, order))
            case Appoint():
                self.appoint(order)
            case _:
                self.waits = True

    @cached_property
    def _supplied(self) -> Mapping[str, int]:
        return supply.depot_distances(self.world, self.seat)

    def _reaches(self, nation: str, place: str) -> bool:
        """Recruits join in their ruler's land, or within one area of a depot that is in supply."""
        world = self.world
        if not place or world.enemies(nation, place):
            return False
        return world.ruler(world.owner_at(place)) == self.seat or self._supplied.get(place, 9) <= 1

    def _draw(self, nation: str, kind: str, count: int) -> None:
        purse, left = self.eu.purses[nation], []
        for build in purse.builds:
            taken = (
                min(count, build.count) if build.kind == kind and build.due <= self.world.state.month else 0
            )
            count -= taken
            if taken < build.count:
                left.append(build.model_copy(update={"count": build.count - taken}))
        purse.builds = left

    def _buy_counter(self) -> None:
        self.afford(price := self.tables.prices.counter)
        self.world.book(self.seat, "new counters", -price)
        self.cost += price

    def _add(self, order: Add) -> None:
        world, men, city = self.world, counted(order.factors), order.target.city
        key = "" if city else self.own_corps(order.target.corps, off_map=True)
        nation = self.tables.forces.counters[key][0] if key else order.nation or self.seat
        if nation not in world.nations(self.seat) or not men or not covers(recruits(world, nation), men):
            has = spell(recruits(world, nation)) if nation in world.nations(self.seat) else ""
            raise Refused(f"{world.state.name_of(nation)} has {has or 'nothing'} left to place this month.")
        if key:
            self._fill(nation, key, men, order.place)
        else:
            self._wall(nation, post_at(world, city, depot=order.target.depot), men)

    def _wall(self, nation: str, post: str, men: Mapping[Kind, int]) -> None:
        world, name = self.world, self.world.name(post)
        check_foot(men)
        check_garrison(world, nation, post, total(men))
        held = is_depot(post) or world.ruler(world.city(post)) == self.seat or world.garrisoned(post, nation)
        if not held or not self._reaches(nation, place_of(post)):
            raise Refused(
                f"{name} is not a {'depot' if is_depot(post) else 'city'} of yours that recruits can reach."
            )
        for kind, count in men.items():
            self._draw(nation, kind, count)
        world.garrison(post, nation, added(world.garrisoned(post, nation), men))
        self.notes.append(f"{spell(men)} to {name} garrison, now {world.garrison_in_words(post)}")

    def _barracks(self, nation: str, place: str) -> bool:
        """Where a new corps may be raised."""
        world = self.world
        return (
            world.at_home(nation, place)
            and world.safe_city(self.seat, place)
            and not world.enemies(nation, place)
        )

    def _fill(self, nation: str, key: str, men: Mapping[Kind, int], place: str) -> None:
        world, unit = self.world, self.eu.corps.get(key)
        check_room(world, key, added(unit.factors if unit else {}, men))
        if unit and place not in ("", unit.at):
            raise Refused(f"{world.title(key)} is not at {world.name(place)}.")
        if unit and not self._reaches(nation, unit.at):
            raise Refused(
                f"Recruits cannot reach {world.title(key)}: it must be in your land, or by a depot."
            )
        if unit:
            world.man(key, added(unit.factors, men))
        elif not place or not self._barracks(nation, place):
            raise Refused(f'{world.title(key)} is off the map. Raise it in a free home city: add "at CITY".')
        else:
            self._buy_counter()
            world.raise_corps(key, place, men)
        for kind, count in men.items():
            self._draw(nation, kind, count)
        unit = self.eu.corps[key]
        self.notes.append(f"{spell(men)} to {world.title(key)} at {world.name(unit.at)}, now {unit.spelt}")

    def _dockyard(self, port: str) -> bool:
        return port in self.world.geography.ports and self.world.safe_city(self.seat, port)

    def _add_ships(self, key: str, ships: int, port: str) -> None:
        world, fleet = self.world, self.eu.fleets.get(key)
        nation, counter = self.tables.forces.squadrons[key]
        if ships > (ready := arrived(world, nation, "ship")):
            raise Refused(f"{world.state.name_of(nation)} has {ready} new ships left to place this month.")
        if not self._dockyard(fleet.at if fleet else port):
            raise Refused('New ships join a fleet in a port of your own. For a new fleet, add "at PORT".')
        check_berths(world, key, ships + (fleet.ships if fleet else 0))
        if not fleet:
            self._buy_counter()
            fleet = self.eu.fleets[key] = Flotilla(nation=nation, name=counter.name, at=port)
        world.crew(key, fleet.ships + ships)
        self._draw(nation, "ship", ships)
        self.notes.append(f"{ships} to fleet {world.title(key)}, now {fleet.ships + ships} ships")

    def appoint(self, order: Appoint) -> None:
        world, afloat = self.world, order.leader in self.eu.admirals
        leader = (self.eu.admirals if afloat else self.eu.leaders).get(order.leader)
        if not leader or leader.nation != self.seat or (leader.back or "") > world.state.month:
            raise Refused(f"{world.leader_name(order.leader)} is not at your service now.")
        post = self.own_fleet(order.post) if afloat else self.own_corps(order.post)
        besieged = not afloat and any(self.eu.corps[key].inside for key in (post, leader.post) if key)
        if besieged or not post.startswith(self.seat):
            raise Refused(
                "A leader joins his own nation's forces, and cannot enter or leave a besieged city."
            )
        world.post(order.leader, post)
