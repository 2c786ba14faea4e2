"""One line of land orders as a march: which corps, by what route, and what they leave on the way."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from adjudicator.engine import Refused, Seat, listing

from ..pieces.factors import Men, added, cheapest, room, spell, total
from ..pieces.geography import is_box, place_of
from .clerk import Clerk
from .garrisons import check_garrison, may_share, post_at
from .land_orders import Drop, Move, Stop
from .routes import Roads, allowance, area_meant
from .world import World

_ARMS = {"i": "infantry", "c": "cavalry"}


@dataclass
class March:
    """A march that has been checked and not yet made."""

    corps: list[str]
    path: list[str]
    """From the start, which for a landing is a fleet's station."""
    cost: int = 0
    men: dict[str, Men] = field(default_factory=dict)
    garrisons: dict[tuple[str, str], Men] = field(default_factory=dict)
    """These two are the factors that the march changes: by corps, and by post and nation."""
    remarks: list[str] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)
    """For advance orders: the powers whose land is not yet open."""


def station(world: World, key: str) -> str:
    unit = world.eu.corps[key]
    return unit.at or world.eu.fleets[unit.aboard].at


def of_type(world: World, seat: Seat, name: str, start: str) -> list[str]:
    """The seat's corps of a type or of a minor, in one area or anywhere."""
    return [
        key
        for key, unit in world.corps_of(seat).items()
        if (name in ("all", unit.nation) or (unit.nation, unit.arm) == (seat, _ARMS.get(name)))
        and start in ("", unit.at)
    ]


def pick_corps(clerk: Clerk, order: Move, busy: Container[str], named: Container[str]) -> list[str]:
    world, own = clerk.world, clerk.world.corps_of(clerk.seat)
    start = area_meant(world, order.start) if order.start else ""
    where = f" at {world.name(start)}" if start else ""
    posts = [clerk.eu.leaders[leader].post for leader in order.leaders if leader in clerk.eu.leaders]
    picked: list[str] = []
    for name in order.corps:
        if order.is_type(name) or name in world.tables.minors.rows:
            if order.is_type(name) and not start and (order.route or name != "all"):
                raise Refused('Say where they stand, like "2 I at Nancy -> Ulm".')
            free = [
                key
                for key in of_type(world, clerk.seat, name, start)
                if not (key in busy or key in named or key in picked)
            ]
            free.sort(key=lambda k: (k not in posts, bool(world.leaders_of([k])), -own[k].strength))
            count = order.count or (1 if name in _ARMS else len(free))
            if not free or len(free) < count:
                there = [world.title(key) for key, unit in own.items() if start in ("", unit.at)]
                have = (
                    f"You have {listing(there)} there"
                    if start and there
                    else "Your position lists your corps"
                )
                raise Refused(f"You have {len(free) or 'no'} such corps{where} without other orders. {have}.")
            picked += free[:count]
        elif (key := clerk.own_corps(name)) in busy or key in picked:
            raise Refused(f"{world.title(key)} has another order. Give each corps one line.")
        elif start not in ("", place_of(station(world, key))):
            raise Refused(f"{world.title(key)} is at {world.name(station(world, key))}, not{where}.")
        else:
            picked.append(key)
    if (order.route or order.deed != "holds") and len({station(world, key) for key in picked}) > 1:
        raise Refused("These corps are in different places. Give each place a line of its own.")
    return picked


def plan_march(clerk: Clerk, order: Move, corps: list[str]) -> March:
    world = clerk.world
    units = [clerk.eu.corps[key] for key in corps]
    march = March(corps, [station(world, corps[0])])
    if order.route and any(unit.inside for unit in units):
        raise Refused(f'Besieged corps cannot march. Write "sorties" to attack at {world.name(units[0].at)}.')
    if order.route and any(key in clerk.eu.landed for key in corps):
        raise Refused("A corps that came into port this month cannot march until the next.")
    if not units[0].at:
        return _landing(clerk, order, march)
    if order.start and order.start.drop:
        _detach(clerk, march, order.start.drop)
    for stop in order.route:
        _leg(clerk, march, stop)
        if stop.drop:
            _detach(clerk, march, stop.drop)
    points = min(allowance(world, unit) for unit in units)
    if march.cost > points + world.tables.marching.forced_march:
        route = ", ".join(map(world.name, march.path[1:]))
        raise Refused(
            f"The way by {route} costs {march.cost} movement points, and they have {points}, "
            f"or {points + world.tables.marching.forced_march} by forced march. Name a nearer area."
        )
    return march


def _leg(clerk: Clerk, march: March, stop: Stop) -> None:
    world, here = clerk.world, march.path[-1]
    goal, nations = area_meant(world, stop), {clerk.eu.corps[key].nation for key in march.corps}
    nation = min(nations, key=lambda each: (not world.embattled(each), each))
    roads = Roads(world, nation, march.path[0])
    if goal != here and here in roads.held and len(march.path) > 1:
        raise Refused(f"The enemy at {world.name(here)} ends the march there.")
    most = (
        max(allowance(world, clerk.eu.corps[key]) for key in march.corps) + world.tables.marching.forced_march
    )
    route = world.atlas.land.route(here, goal, roads, budget=most)
    if route is None:
        free = Roads(world, nation, roads.start, borders=False)
        direct = world.atlas.land.route(here, goal, free, budget=most)
        shut = (
            [world.owner_at(place) for place in direct.steps if not roads.may_enter(place)] if direct else []
        )
        hosts = [world.state.name_of(world.ruler(owner) or owner) for owner in dict.fromkeys(shut)]
        if hosts and not clerk.early:
            raise Refused(
                f"The way to {world.name(goal)} lies through {hosts[0]}, which is closed to you. "
                f'You need war or access; or add "force access through {hosts[0]}".'
            )
        march.closed += hosts
        route = direct or world.atlas.land.route(here, goal, free)
    if route is None and clerk.early and _may_sail(world, march, goal):
        march.path.append(goal)
        march.cost = most - world.tables.marching.forced_march
        march.remarks.append("needs a fleet to carry it to that shore first")
        return
    if route is None:
        why = "an attacked minor stays at home" if world.embattled(nation) else "no way by land is open"
        raise Refused(f"They cannot reach {world.name(goal)}: {why}.")
    march.path += route.steps
    march.cost += route.cost


def _may_sail(world: World, march: March, goal: str) -> bool:
    """A landing may be ordered ahead, while the corps is still in port with its fleet."""
    nation = world.eu.corps[march.corps[0]].nation
    fleets = (world.eu.fleets[key] for key in world.fleets_at(march.path[0]))
    ready = any(world.ruler(fleet.nation) == world.ruler(nation) for fleet in fleets)
    return ready and len(march.path) == 1 and bool(world.areas[goal].coasts) and world.state.phase != "land"


def shores(world: World, at: str) -> Sequence[str]:
    """Where a corps can land from a fleet's station."""
    return (
        [place_of(at)] if is_box(at) else [place for place, area in world.areas.items() if at in area.coasts]
    )


def _landing(clerk: Clerk, order: Move, march: March) -> March:
    world, nation = clerk.world, clerk.eu.corps[march.corps[0]].nation
    if not order.route:
        return march
    beaches = [place for place in shores(world, march.path[0]) if world.open_to(nation, place)]
    goal = area_meant(world, order.route[-1])
    if goal not in beaches or len(order.route) > 1:
        names = listing([world.name(place) for place in beaches], "or") or "no open shore"
        raise Refused(f"From {world.name(march.path[0])} they can land at {names}, and go no further.")
    march.path.append(goal)
    march.cost = min(allowance(world, clerk.eu.corps[key]) for key in march.corps)
    march.remarks.append("lands")
    if drop := order.route[0].drop:
        _detach(clerk, march, drop)
    return march


def _detach(clerk: Clerk, march: March, drop: Drop) -> None:
    world, place, corps = clerk.world, march.path[-1], clerk.eu.corps
    kinds, post = drop.kinds, post_at(world, place, depot=drop.depot)
    men = {key: march.men.get(key, corps[key].factors) for key in march.corps}
    parts = world.contingents(post) | {n: part for (at, n), part in march.garrisons.items() if at == post}
    if drop.leaves:
        key = max(men, key=lambda each: total(cheapest(men[each], 999, kinds)))
        moved = cheapest(men[key], drop.count, kinds)
        if total(moved) < drop.count or total(moved) == total(men[key]):
            raise Refused(f"{world.title(key)} has {spell(men[key])}, and cannot spare that many foot.")
        more = drop.count + sum(map(total, parts.values())) - total(world.garrisoned(post))
        owner = world.owner_at(place)
        foreign = world.ruler(owner) != clerk.seat and not world.foes(corps[key].nation, owner)
        if clerk.early and foreign and post == place and not may_share(world, corps[key].nation, owner):
            march.remarks.append(f"needs war with {world.state.name_of(owner)} by then")
        else:
            check_garrison(world, corps[key].nation, post, more)
    else:
        offers = {nation: cheapest(part, drop.count, kinds) for nation, part in parts.items()}
        own = [key for key in men if total(offers.get(corps[key].nation, {})) == drop.count]
        if not own or world.enemies(corps[own[0]].nation, place):
            raise Refused(f"You have no such garrison at {world.name(post)} for them to take.")
        moved = offers[corps[own[0]].nation]
        holds = {key: world.counter(key).holds for key in own if corps[key].nation == corps[own[0]].nation}
        key = next(
            (k for k in holds if all(room(holds[k], added(men[k], moved), kind) >= 0 for kind in moved)), ""
        )
        if not key:
            raise Refused(f"{world.title(own[0])} has no room for {spell(moved)}.")
    sign, nation = 1 if drop.leaves else -1, corps[key].nation
    march.men[key] = added(men[key], moved, -sign)
    march.garrisons[post, nation] = added(parts.get(nation, {}), moved, sign)
    march.remarks.append(f"{'leaves' if drop.leaves else 'takes'} {spell(moved)} at {world.name(post)}")
