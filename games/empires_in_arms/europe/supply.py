"""Depot chains, the price of supply and the risk of foraging (EIA-14)."""

from typing import NamedTuple

from adjudicator.engine import Game, Seat

from ..foraging import SAFE, roll_forage
from ..pieces.factors import added, cheapest, total
from ..state import Campaign
from .events import Hunger
from .world import World


class Ration(NamedTuple):
    """How one corps is fed this month."""

    corps: str
    safe: int
    """The highest roll that costs a forager nothing."""
    half_dollars: int | None
    """What its depot supply costs; `None` if it forages."""


def within(world: World, seat: Seat, start: str, steps: int) -> dict[str, int]:
    """How far supplies go from a place: not into closed land, nor past an enemy corps."""
    found, edge = {start: 0}, [start]
    for distance in range(1, steps + 1):
        beyond = []
        for here in edge:
            for there in world.atlas.land.neighbours(here):
                if there not in found and world.open_to(seat, there):
                    found[there] = distance
                    if not world.enemies(seat, there):
                        beyond.append(there)
        edge = beyond
    return found


def is_source(world: World, seat: Seat, place: str) -> bool:
    """A city of the power's own, or a shore with its fleet at hand."""
    area = world.areas[place]
    return world.safe_city(seat, place) or any(
        world.ruler(fleet.nation) == seat and (fleet.at in area.coasts or fleet.at.partition(":")[0] == place)
        for fleet in (world.eu.fleets.values() if area.coasts else ())
    )


def chain(world: World, seat: Seat) -> list[str]:
    """The depots that are a source, or are linked to one."""
    depots = world.eu.depots.get(seat, ())
    linked = [place for place in depots if is_source(world, seat, place)]
    for place in linked:
        if len(linked) < len(depots):
            near = within(world, seat, place, world.tables.supply.link)
            linked += [other for other in depots if other in near and other not in linked]
    return linked


def depot_distances(world: World, seat: Seat) -> dict[str, int]:
    """Each area that depots can supply, with its distance from the nearest."""
    found: dict[str, int] = {}
    for depot in chain(world, seat):
        for place, distance in within(world, seat, depot, len(world.tables.supply.half_dollars) - 1).items():
            found[place] = min(distance, found.get(place, distance))
    return found


def supply_price(world: World, place: str, distance: int) -> int:
    """In half dollars."""
    return world.tables.supply.half_dollars[distance] * (
        2 if world.winter and world.areas[place].winter else 1
    )


def safe_roll(world: World, nation: str, place: str, others: int, unused: int) -> int:
    """`unused` movement points are below zero after a forced march."""
    table, area = world.tables.supply, world.areas[place]
    die = min(others, table.most_crowding) + (table.forced_march if unused < 0 else -unused)
    if world.winter and area.winter:
        die += table.winter
    if world.at_home(nation, place):
        die += table.home
    if area.territory in world.eu.guerrillas and world.foes(nation, world.owner_at(place)):
        die += 1
    return area.forage - die


def dollars(half_dollars: int) -> int:
    """A turn's bill is rounded up."""
    return -(-half_dollars // 2)


def _roll(
    game: Game[Campaign], seat: Seat, who: str, place: str, safe: int, men: int, *, nations: set[str]
) -> Hunger:
    die, lost = roll_forage(game, seat, f"{who} at {place}", safe, men)
    names = [] if nations == {seat} else sorted(map(game.state.name_of, nations))
    return Hunger(place=place, who=who, safe=safe, die=die, lost=lost, nations=names)


def forage(game: Game[Campaign], world: World, seat: Seat, rations: list[Ration]) -> list[Hunger]:
    """Foragers roll by place and risk, so that the order of the rolls gives no corps away."""
    hunger, corps = [], world.eu.corps
    risks = [ration for ration in rations if ration.half_dollars is None and ration.safe < SAFE]
    units = [corps[ration.corps] for ration in risks]
    for key, safe, _ in sorted(risks, key=lambda ration: (corps[ration.corps].at, ration.safe)):
        unit = corps[key]
        nations = {each.nation for each in units if each.at == unit.at}
        hunger.append(_roll(game, seat, "Corps", world.name(unit.at), safe, unit.strength, nations=nations))
        world.man(key, added(unit.factors, cheapest(unit.factors, hunger[-1].lost), -1))
    return hunger


def starve(game: Game[Campaign], world: World, seat: Seat) -> list[Hunger]:
    """A besieged city forages against its spires, and finds it harder the fuller it is."""
    hunger, per_spire = [], world.tables.marching.factors_per_spire
    for place in sorted(world.stacks):
        if not world.besieged(place) or world.ruler(world.defender(place)) != seat:
            continue
        spires = world.areas[place].spires
        men = spires * per_spire - world.city_room(place)
        if (safe := spires - men // per_spire) >= SAFE:
            continue
        nations = {*world.contingents(place), *(world.eu.corps[key].nation for key in world.inside(place))}
        hunger.append(_roll(game, seat, "Garrison", world.name(place), safe, men, nations=nations))
        due = hunger[-1].lost
        for nation, part in reversed(world.contingents(place).items()):
            lost = cheapest(part, due)
            world.garrison(place, nation, added(part, lost, -1))
            due -= total(lost)
        for key in world.inside(place):
            lost = cheapest(world.eu.corps[key].factors, due)
            world.man(key, added(world.eu.corps[key].factors, lost, -1))
            due -= total(lost)
    return hunger
