"""The computer's land turn: attack where it is stronger, besiege, and otherwise march on its goals."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from adjudicator.engine import Order

from ...foraging import SAFE
from ...pieces.factors import FOOT, cheapest, total
from .. import supply
from ..land_orders import Besiege, Depots, Drop, Move, RestForage, Stop
from ..marches import shores, station
from ..routes import Roads, allowance
from .mind import Mind

_LEAN_PURSE = 6


@dataclass
class _Group:
    """Corps that the computer moves together."""

    corps: list[str]
    nation: str
    at: str
    worth: float
    points: int
    reach: Mapping[str, int]
    goal: str = ""


def _groups(mind: Mind) -> list[_Group]:
    world, stacks = mind.world, dict[tuple[str, str], list[str]]()
    for key, unit in world.corps_of(mind.seat).items():
        if not unit.inside and key not in mind.eu.landed and not world.embattled(unit.nation):
            stacks.setdefault((station(world, key), unit.nation), []).append(key)
    groups, roads = [], dict[str, Roads]()
    for (at, nation), keys in stacks.items():
        points = min(allowance(world, mind.eu.corps[key]) for key in keys)
        if ashore := [key for key in keys if mind.eu.corps[key].at]:
            if not mind.at_war and _settled(mind, nation, at, points):
                continue
            roads[nation] = roads.get(nation) or Roads(world, nation)
            roads[nation].start = at
            reach = world.atlas.land.reachable(at, roads[nation], budget=points)
        else:
            reach = {place: points for place in shores(world, at) if world.open_to(nation, place)}
        if reach:
            groups.append(_Group(ashore or keys, nation, at, mind.worth(keys), points, reach))
    return sorted(groups, key=lambda group: -group.worth)


def _settled(mind: Mind, nation: str, place: str, points: int) -> bool:
    world = mind.world
    safe = supply.safe_roll(world, nation, place, len(world.field(place)) - 1, points)
    return safe >= SAFE and world.ruler(world.owner_at(place)) == mind.seat


def _attack(mind: Mind, groups: list[_Group]) -> None:
    caution = 0.95 + mind.chance.fraction() / 2
    for place in sorted(mind.hostile, key=lambda place: -mind.goals.get(place, 0) * 99 - mind.hostile[place]):
        beside = sum(mind.hostile.get(near, 0) for near in mind.world.areas[place].neighbours)
        enemy = mind.hostile[place] + beside / 3
        able = [group for group in groups if not group.goal and place in group.reach]
        if enemy > 1.5 and sum(group.worth for group in able) >= caution * enemy:
            sent = 0.0
            for group in able:
                if sent < 2 * enemy:
                    group.goal, sent = place, sent + group.worth


def _advance(mind: Mind, groups: list[_Group]) -> None:
    world, goals = mind.world, dict(mind.goals)
    for group in groups:
        outmatched = mind.threats.get(group.at, 0) > 2 * group.worth
        enough = group.worth > 1.5 * total(world.garrisoned(group.at)) and not outmatched
        if not group.goal and group.at in goals and group.at not in mind.hostile and enough:
            group.goal = group.at
            del goals[group.at]
    slope = mind.slope(goals) if goals else {}
    for group in (group for group in groups if not group.goal):
        support = sum(
            other.worth
            for other in groups
            if other is group or world.geography.apart(group.at, other.goal or other.at) < 2.2
        )
        home = None if any(place in slope for place in group.reach) else _home(mind, group)
        scores = {}
        for place, cost in group.reach.items():
            if place not in mind.hostile or len(group.reach) == 1:
                crowd = len(group.corps) - 1 + sum(len(g.corps) for g in groups if g.goal == place)
                safe = supply.safe_roll(world, group.nation, place, crowd, group.points - cost)
                far = world.geography.apart(place, home) if home else slope.get(place, 99)
                danger = 5 if mind.threats.get(place, 0) > 1.3 * support else 0
                scores[place] = far + danger + 0.45 * max(0, SAFE - safe) + 0.01 * cost
        group.goal = min(scores, key=lambda place: scores[place], default="")


def _home(mind: Mind, group: _Group) -> str:
    """With no goal by land, a port where a fleet could take it aboard; or else its own soil."""
    world = mind.world
    ports = [f.at for f in mind.eu.fleets.values() if f.nation == group.nation and f.at in group.reach]
    if mind.at_war and ports:
        return world.nearest(group.at, ports)
    own = group.at in world.areas and world.ruler(world.owner_at(group.at)) == mind.seat
    return group.at if own else world.capital(group.nation)


def _depots(mind: Mind, groups: list[_Group]) -> Iterator[Order]:
    """One more link behind the largest army, if it is marching out of supply."""
    world, seat, own = mind.world, mind.seat, mind.eu.depots.get(mind.seat, ())
    if not mind.at_war or not groups:
        if own:
            yield Depots(every=True)
        return
    main = groups[0]
    if main.at not in world.areas or main.at in (*own, *mind.hostile) or not main.goal:
        return
    safe = supply.safe_roll(
        world, main.nation, main.goal, len(main.corps) - 1, main.points - main.reach[main.goal]
    )
    if safe >= SAFE or mind.eu.purses[seat].money < _LEAN_PURSE:
        return
    linked, near = supply.chain(world, seat), supply.within(world, seat, main.at, world.tables.supply.link)
    build = [main.at]
    if not supply.is_source(world, seat, main.at) and not any(depot in near for depot in linked):
        base = next((p for p in near if p not in (*own, *mind.hostile) and world.safe_city(seat, p)), "")
        if not base:
            return
        build.append(base)
    stale = [
        depot
        for depot in own
        if depot not in linked or supply.is_source(world, seat, main.at) or len(build) > 1
    ]
    over = len(own) - len(stale) + len(build) - world.tables.forces.rows[seat].depots
    if over <= 0:
        if stale:
            yield Depots(lift=tuple(stale))
        yield Depots(build=tuple(build))


def land_turn(mind: Mind) -> Iterator[Order]:
    world, groups = mind.world, _groups(mind)
    _attack(mind, groups)
    _advance(mind, groups)
    yield from _depots(mind, groups)
    claimed = set()
    for group in (group for group in groups if group.goal):
        goal, drop = group.goal, None
        if goal in mind.goals and goal not in claimed and world.areas[goal].spires:
            claimed.add(goal)
            feet = max(total(cheapest(mind.eu.corps[key].factors, 99, FOOT)) for key in group.corps)
            if world.foes(mind.seat, world.defender(goal) or mind.seat):
                yield Besiege(city=goal, summons="honours" if world.areas[goal].fleches else "surrender")
            elif feet > 2 and goal not in mind.hostile and world.foes(mind.seat, world.owner_at(goal)):
                drop = Drop(leaves=True, count=1)
        if goal != group.at or drop:
            yield Move(corps=tuple(map(mind.called, group.corps)), route=(Stop(place=goal, drop=drop),))
    if mind.at_war and mind.eu.purses[mind.seat].money < _LEAN_PURSE:
        yield RestForage()
