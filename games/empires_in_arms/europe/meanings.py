"""A line as one order for each piece or place in it, so that a later mail can correct just that one."""

from collections.abc import Sequence

from adjudicator.engine import Order, Refused, Seat

from ..pieces.factors import FOOT, cheapest, room, total
from .garrisons import post_at
from .guerrillas import bands_of
from .land_orders import FIRST, WHICH_CORPS, Besiege, Depots, Drop, Infiltrate, Move, Pays, Send, Stop
from .marches import of_type
from .naval_orders import AllHold, Cruise, Scuttle
from .reinforcement import has_arrivals
from .routes import area_meant
from .world import World


def meant(world: World, seat: Seat, order: Order) -> Sequence[Order]:
    match order:
        case Send():
            return _sendings(world, seat, order)
        case Move():
            return _moves(world, seat, order)
        case Depots():
            return _depots(order)
        case Infiltrate() if not order.start and len(bands := bands_of(world, seat)) == 1:
            return [order.model_copy(update={"start": bands[0]})]
        case Cruise():
            return _cruises(world, seat, order)
        case AllHold():
            return [Cruise(fleets=(world.called(seat, key),), holds=True) for key in world.fleets_of(seat)]
        case Scuttle():
            return [Scuttle(fleets=(name,)) for name in dict.fromkeys(order.fleets)]
    return (order,)


def _depots(order: Depots) -> list[Order]:
    price = order.price if len(order.build) == 1 else None
    return [
        *([Depots(every=True, keep=order.keep)] if order.every else []),
        *(Depots(lift=(place,)) for place in dict.fromkeys(order.lift)),
        *(Depots(build=(place,), price=price) for place in dict.fromkeys(order.build)),
    ]


# On land


def _sendings(world: World, seat: Seat, order: Send) -> list[Order]:
    """A summons belongs to the siege, and not to any one corps."""
    orders = list(meant(world, seat, order.plainly()))
    if not order.summons:
        return orders
    if not order.goal or not order.does.startswith("besiege"):
        raise Refused(
            'Only a siege has a summons. Write "besiege CITY, demand surrender" on a line of its own.'
        )
    siege = Besiege(city=area_meant(world, order.goal), summons=order.summons)
    return [*(each for each in orders if not isinstance(each, Besiege)), siege]


def _moves(world: World, seat: Seat, order: Move) -> list[Move]:
    if order.bare and order.corps == ("i",) and not (order.count or order.start):
        if not order.leaders:
            raise Refused(WHICH_CORPS)
        order = order.model_copy(update={"corps": order.leaders})
    order = _with_drops_in_place(world, seat, _without_leaders(world, seat, order))
    order = order.model_copy(update={"bare": False})
    names = list(dict.fromkeys(each for name in order.corps for each in _named(world, seat, order, name)))
    if any(name in ("all", "c", "i") or name in world.tables.minors.rows for name in names):
        return [order.model_copy(update={"corps": tuple("i" if n == FIRST else n for n in order.corps)})]
    keys = [world.key(seat, "i" if name == FIRST else name) for name in names]
    leaders = {leader: _carrier(world, leader, keys) for leader in order.leaders}
    tags = order.tag.shares(len(keys)) if isinstance(order.tag, Pays) else [order.tag] * len(keys)
    moves = []
    for key, tag in zip(keys, tags, strict=True):
        name, start = world.called(seat, key), order.start and _stop(world, order.start, key, keys)
        route = tuple(_stop(world, stop, key, keys) for stop in order.route)
        if name == "i" and start:
            # With a start, `I` would be read as any infantry corps there.
            _check_start(world, key, start)
            route = (start, *route) if start.drop else route
            start = None
        with_him = tuple(leader for leader, carrier in leaders.items() if carrier == key)
        moves.append(
            Move(corps=(name,), start=start, leaders=with_him, route=route, deed=order.deed, tag=tag)
        )
    return moves


def _with_drops_in_place(world: World, seat: Seat, order: Move) -> Move:
    """In "-> Ulm, leaving 2i at Nancy", the garrison is left at Nancy on the way."""
    stops = [*([order.start] if order.start else []), *order.route]
    for stop, drop in [(stop, stop.drop) for stop in stops if stop.drop and stop.drop.place]:
        after = stops.index(stop)
        stops[after] = stop.model_copy(update={"drop": None})
        left, places = drop.model_copy(update={"place": ""}), [area_meant(world, each) for each in stops]
        if drop.place in places and not stops[at := places.index(drop.place)].drop:
            stops[at] = stops[at].model_copy(update={"drop": left})
        elif order.route:
            named = (world.eu.corps.get(world.key(seat, name)) for name in order.corps)
            at_home = drop.place in (unit.at for unit in named if unit)
            at = max(0 if at_home else after, 1 if order.start else 0)
            stops.insert(at, Stop(place=drop.place, drop=left))
        else:
            raise Refused(f"They must march to {world.name(drop.place)} for that.")
    start, route = (stops[0], stops[1:]) if order.start else (None, stops)
    return order.model_copy(update={"start": start, "route": tuple(route)})


def _check_start(world: World, key: str, start: Stop) -> None:
    unit, place = world.eu.corps.get(key), area_meant(world, start)
    if unit and unit.at not in ("", place):
        raise Refused(f"{world.title(key)} is at {world.name(unit.at)}, not at {world.name(place)}.")


def _without_leaders(world: World, seat: Seat, order: Move) -> Move:
    """A leader stands for his corps. Beside a corps of his own area, he only goes with that one."""
    leaders = [name for name in order.corps if name in world.tables.forces.officers]
    if not leaders:
        return order
    own, corps = world.corps_of(seat), [name for name in order.corps if name not in leaders]
    places = {own[key].at for name in corps if (key := world.key(seat, name)) in own}
    if corps and order.start:
        places = {area_meant(world, order.start)}
    for leader in leaders:
        post = world.eu.leaders[leader].post if leader in world.eu.leaders else ""
        if post not in own:
            raise Refused(f"{world.leader_name(leader)} is not with any corps of yours.")
        if own[post].at not in places:
            name = world.called(seat, post)
            corps.append(FIRST if name == "i" else name)
    with_them = tuple(dict.fromkeys((*leaders, *order.leaders)))
    return order.model_copy(update={"corps": tuple(dict.fromkeys(corps)), "leaders": with_them})


def _named(world: World, seat: Seat, order: Move, name: str) -> list[str]:
    """The corps that a name stands for. A type is left as it is while it could mean several."""
    by_type = order.is_type(name)
    if not by_type and name not in world.tables.minors.rows:
        return [FIRST if name == "i" else name]
    start = area_meant(world, order.start) if order.start else ""
    there = of_type(world, seat, name, start)
    count = order.count or (1 if name in ("i", "c") else len(there))
    posts = [world.eu.leaders[leader].post for leader in order.leaders if leader in world.eu.leaders]
    led = [key for key in there if key in posts]
    found = led if order.count != len(there) and len(led) == count else there
    # `all` leaves alone the corps that other lines name, and reinforcements may yet raise another.
    uncertain = (name == "all" and count > 1) or _may_grow(world, seat)
    if not found or len(found) != count or (uncertain and by_type):
        return [name]
    return [FIRST if (each := world.called(seat, key)) == "i" else each for key in found]


def _may_grow(world: World, seat: Seat) -> bool:
    return world.state.phase in ("political", "reinforcement") and has_arrivals(world, seat, "on land")


def _carrier(world: World, leader: str, keys: Sequence[str]) -> str:
    """The corps that a leader goes with: his own, or else the first in his area."""
    units, post = world.eu.corps, world.eu.leaders[leader].post if leader in world.eu.leaders else ""
    if post in keys or post not in units:
        return post if post in keys else keys[0]
    his = units[post].nation, units[post].at
    return next((key for key in keys if key in units and (units[key].nation, units[key].at) == his), keys[0])


def _stop(world: World, stop: Stop, key: str, keys: Sequence[str]) -> Stop:
    """Of the corps in one line, only the fittest leaves or takes a garrison."""
    if not stop.drop or key == max(keys, key=lambda each: _fitness(world, each, stop, stop.drop)):
        return stop
    return stop.model_copy(update={"drop": None})


def _fitness(world: World, key: str, stop: Stop, drop: Drop | None) -> int:
    if not drop or not (unit := world.eu.corps.get(key)):
        return -1
    if drop.leaves:
        return total(cheapest(unit.factors, 999, drop.kinds))
    post = post_at(world, area_meant(world, stop), depot=drop.depot)
    theirs = cheapest(world.garrisoned(post, unit.nation), drop.count, drop.kinds)
    kind = next(iter(theirs), drop.kind or FOOT[0])
    return room(world.counter(key).holds, unit.factors, kind) + (100 if theirs else 0)


# At sea


def _cruises(world: World, seat: Seat, order: Cruise) -> list[Order]:
    if order.bare and order.fleets == ("i",) and len(world.fleets_of(seat)) > 1:
        raise Refused('Say which fleet sails. For the First, write "I -> PLACE".')
    order = order.model_copy(update={"bare": False})
    fleets = {world.key(seat, name): name for name in order.fleets}
    loads: dict[str, list[str]] = {key: [] for key in fleets}
    empty = [key for key in fleets if not world.cargo(key)]
    carriers = {corps: key for key in fleets for corps in world.cargo(key)}
    officers = [name for name in order.load if name in world.tables.forces.officers]
    for name in (name for name in order.load if name not in officers):
        corps = world.key(seat, name)
        if corps not in carriers or name == "i":
            port = world.eu.corps[corps].at if corps in world.eu.corps else ""
            beside = [key for key in empty if key in world.fleets_at(port)]
            carriers[corps] = [*beside, *empty, *fleets][0]
            empty = [key for key in empty if key != carriers[corps]]
        loads[carriers[corps]].append(name)
    for name in officers:
        officer = world.eu.admirals.get(name) or world.eu.leaders.get(name)
        post = officer.post if officer else ""
        own = post if name in world.eu.admirals else carriers.get(post, "")
        loads[own if own in loads else [*carriers.values(), *fleets][0]].append(name)
    return [order.model_copy(update={"fleets": (fleets[k],), "load": tuple(loads[k])}) for k in fleets]
