"""Moving factors and ships between a power's corps, garrisons and fleets."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Joined, Name, Phrase, Refused, Words

from ..fight import Kind
from ..phrases import Factors, counted
from ..pieces.factors import FOOT, Men, added, covers, fits, spell, total
from ..pieces.geography import place_of
from .clerk import Clerk
from .garrisons import check_garrison, post_at
from .land_orders import Area
from .map_order import MapOrder
from .world import World

CorpsName = Annotated[str, Name("corps")]
FleetName = Annotated[str, Name("fleet")]
SomeFactors = Annotated[tuple[Factors, ...], Joined(" ")]


class Body(Phrase):
    """A corps, or the garrison of a city or a depot."""

    forms = (
        "{corps}[ corps]",
        "{city} garrison",
        "{city} {depot}[ garrison]",
        "[the ](garrison|{depot}[ garrison]) (at|of|in) {city}",
    )
    corps: CorpsName = ""
    city: Area = ""
    depot: Annotated[bool, Words({True: ("depot",)})] = False

    @property
    def subject(self) -> str:
        return self.corps or f"{self.city} {'depot' if self.depot else 'garrison'}"


class Transfer(MapOrder):
    forms = (
        "(transfer|shift|move|detach) {factors} from {source} (to|into) {target}",
        "give {target} {factors} from {source}",
    )
    example = "transfer 3i 1c from II to Mainz garrison"
    help = "Move factors between corps and garrisons in one area, before marching."
    factors: SomeFactors
    source: Body
    target: Body

    def subject(self) -> str:
        return f"transfer from {self.source.subject} to {self.target.subject}"


class TransferShips(MapOrder):
    forms = ("(transfer|shift|move) {ships} (ships|ship) from (fleet|) {source} to (fleet|) {target}",)
    example = "transfer 5 ships from fleet I to fleet II"
    help = "Move ships between fleets in one place, with your reinforcements."
    ships: int = Field(ge=1, le=99)
    source: FleetName
    target: FleetName

    def subject(self) -> str:
        return f"ships from {self.source} to {self.target}"


def check_room(world: World, key: str, men: Mapping[Kind, int]) -> None:
    if not fits(holds := world.counter(key).holds, men):
        raise Refused(f"{world.title(key)} would have {spell(men)}, and holds at most {holds}.")


def check_foot(men: Mapping[Kind, int]) -> None:
    if any(kind not in FOOT for kind in men):
        raise Refused("Only infantry, militia and guards can stand in a garrison.")


def _body(clerk: Clerk, body: Body, nation: str = "") -> tuple[str, str, str, Men]:
    """Its key if it is a corps, its nation, its place and its factors. Of a garrison, this nation's part."""
    if body.city:
        world = clerk.world
        post = post_at(world, body.city, depot=body.depot)
        own = (each for each in world.contingents(post) if world.ruler(each) == clerk.seat)
        nation = nation or next(own, "")
        return "", nation, post, dict(world.garrisoned(post, nation)) if nation else {}
    unit = clerk.eu.corps[key := clerk.own_corps(body.corps)]
    return key, unit.nation, unit.at, dict(unit.factors)


def transfer(clerk: Clerk, order: Transfer, *, anywhere: bool = False) -> str:
    world, moved = clerk.world, counted(order.factors)
    giver, nation, here, had = _body(
        clerk, order.source, "" if order.target.city else _body(clerk, order.target)[1]
    )
    taker, other, there, has = _body(clerk, order.target, nation)
    if (giver, here) == (taker, there) or not moved:
        raise Refused("This moves nothing.")
    if not nation or world.ruler(nation) != clerk.seat or not covers(had, moved):
        raise Refused(f"You do not have {spell(moved)} there to transfer.")
    area = place_of(here)
    if not anywhere and (area != place_of(there) or not area or world.enemies(nation, area)):
        raise Refused("Both must be in one area, with no enemy corps in it.")
    if not taker:
        check_foot(moved)
        check_garrison(world, nation, there, total(moved))
    elif other != nation:
        raise Refused("Factors stay with their own nation's corps.")
    else:
        check_room(world, taker, added(has, moved))
    for key, place, men in ((taker, there, added(has, moved)), (giver, here, added(had, moved, -1))):
        if key:
            world.man(key, men)
        else:
            world.garrison(place, nation, men)
    name = world.title(taker) if taker else f"{world.name(there)} garrison"
    return f"{name} now has {spell(added(has, moved))}"


def check_berths(world: World, key: str, ships: int) -> None:
    if ships > (most := world.tables.marching.fleet_ships):
        raise Refused(f"Fleet {world.title(key)} would have {ships} ships, and holds at most {most}.")


def transfer_ships(clerk: Clerk, order: TransferShips, *, anywhere: bool = False) -> str:
    world, giver, taker = clerk.world, clerk.own_fleet(order.source), clerk.own_fleet(order.target)
    one, other = clerk.eu.fleets[giver], clerk.eu.fleets[taker]
    if giver == taker or one.nation != other.nation or (one.at != other.at and not anywhere):
        raise Refused("Ships move only between two fleets of one nation in one place.")
    if order.ships > one.ships - bool(world.cargo(giver)):
        raise Refused(
            f"Fleet {world.title(giver)} has {one.ships} ships, and needs one for any corps aboard."
        )
    check_berths(world, taker, other.ships + order.ships)
    world.crew(taker, other.ships + order.ships)
    world.crew(giver, one.ships - order.ships)
    return f"fleet {world.title(taker)} now has {other.ships + order.ships} ships"
