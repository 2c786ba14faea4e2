"""A side's decisions, in the order written (CWS-9 to CWS-19). Each raises `Illegal` or takes effect."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from adjudicator.engine import Illegal, Order, Seat, listing, require

from . import events
from .fleet_orders import Build, Voyage
from .headquarters import Headquarters, skipping, unseal
from .muster import form_army, levy, raise_army
from .numbers import TOP
from .orders import (
    Detach,
    Drill,
    Fortify,
    Join,
    March,
    MoveCapital,
    Rail,
    Recruit,
    Relieve,
    Resupply,
)
from .shipyard import build
from .state import Army, Turn, enemy_of


def recruit(hq: Headquarters, order: Recruit) -> None:
    state, city, cost = hq.state, order.city, hq.state.rules.recruiting.cost
    if not order.times:
        return
    places = listing([state.name(place) for place in hq.side.offers]) or "none"
    require(city in hq.side.offers, "CWS-8", f"this turn's recruiting places are {places}")
    hq.own(city, "CWS-9")
    army = next(iter(state.armies_in(city, hq.seat)), None)
    if order.army is not None:
        army = hq.army(order.army, "CWS-9")
        require(army.city == city, "CWS-9", f"{army.title} is at {state.name(army.city)}")
    if not army:
        hq.room_for_army()
    hq.afford(cost, "CWS-9")
    times = min(order.times, hq.spendable // cost)
    hq.pay(times * cost, "CWS-9")
    new, before = army is None, army.size if army else 0
    army = army or raise_army(hq.game, hq.seat, city, levy(state, city, new=True))
    army.size += (times - 1 if new else times) * levy(state, city, new=False)
    hq.game.emit(
        events.Recruited(
            seat=hq.seat,
            army=army.title,
            city=state.name(city),
            added=army.size - before,
            size=army.size,
            cost=times * cost,
            new=new,
            isolated=state.isolated(city),
        )
    )
    with skipping(hq.game, hq.seat, order, partly=True):
        require(times == order.times, "CWS-9", f"cash allows only {times} of the {order.times}")


def march(hq: Headquarters, order: March) -> None:
    state, army = hq.state, hq.idle(order.army, "CWS-10")
    here, links = state.name(army.city), state.links(army.city)
    require(order.start in (None, army.city), "CWS-10", f"{army.title} is at {here}")
    require(order.city in links, "CWS-10", f"{here} is linked only to {listing([*map(state.name, links)])}")
    if state.month == 1 and not state.options.january_campaigns:
        require(
            state.cities[order.city].side == hq.seat, "CWS-10", "a January march must end in your own city"
        )
    army.order, army.busy = order, True


def rail(hq: Headquarters, order: Rail) -> None:
    state, army = hq.state, hq.idle(order.army, "CWS-11")
    most = state.rail_capacity(hq.seat)
    require(
        not any(a.riding for a in state.armies_of(hq.seat)), "CWS-11", "only one army a turn goes by rail"
    )
    require(army.size <= most, "CWS-11", f"your railways carry {most * 100:,} men at most")
    require(order.start in (None, army.city), "CWS-11", f"{army.title} is at {state.name(army.city)}")
    require(order.city != army.city, "CWS-11", f"{army.title} is there already")
    for end in (army.city, order.city):
        hq.own(end, "CWS-11")
        require(
            state.on_the_line(end, hq.seat), "CWS-11", f"{state.name(end)} has too few friendly neighbours"
        )
    army.order, army.busy, army.riding = order, True, True


def fortify(hq: Headquarters, order: Fortify) -> None:
    state, rules = hq.state, hq.state.rules.decisions
    army = hq.idle(order.army, "CWS-12") if order.army else next(iter(hq.unordered(order.city or "")), None)
    if army is None:
        raise Illegal("CWS-12", "you have no army there without another order")
    city, name = state.cities[army.city], state.name(army.city)
    require(city.fort < rules.highest_fort, "CWS-12", f"the fort at {name} is already at level {city.fort}")
    hq.pay(rules.fort_cost, "CWS-12")
    city.fort, army.busy = city.fort + 1, True
    hq.game.emit(
        events.Fortified(seat=hq.seat, army=army.title, city=name, fort=city.fort, cost=rules.fort_cost)
    )


def join(hq: Headquarters, order: Join) -> None:
    state, most = hq.state, hq.state.rules.decisions.largest_join
    ready = [hq.idle(number, "CWS-13") for number in order.armies_named()]
    if len(ready) < 2:
        ready = hq.unordered(order.city or ready[0].city)
    require(len(ready) > 1, "CWS-13", "it takes two armies that are not newly raised and have no other order")
    require(len({army.city for army in ready}) == 1, "CWS-13", "they are not in one city")
    require(order.city in (None, ready[0].city), "CWS-13", f"they are at {state.name(ready[0].city)}")
    merged: list[Army] = []
    size = experience = 0
    for army in ready:
        if size + army.size <= most:
            experience = round(Decimal(experience * size + army.experience * army.size) / (size + army.size))
            size += army.size
            merged.append(army)
    require(len(merged) > 1, "CWS-13", f"together they would be more than {most * 100:,} men")
    chief = max(merged, key=lambda army: army.rating)
    chief.supply = min(TOP, sum(army.supply for army in merged))
    chief.size, chief.experience, chief.busy = size, experience, True
    others = [state.armies.pop(army.number).title for army in merged if army is not chief]
    left_out = [army.title for army in ready if army not in merged]
    hq.game.emit(
        events.Merged(
            seat=hq.seat,
            army=chief.title,
            city=state.name(chief.city),
            joined=others,
            left_out=left_out,
            size=size,
        )
    )


def resupply(hq: Headquarters, order: Resupply) -> None:
    state, rules, army = hq.state, hq.state.rules.decisions, hq.army(order.army, "CWS-14")
    low = army.supply <= rules.resupply_at and army.supply < rules.resupply_to
    require(low, "CWS-14", f"{army.title} has supply {army.supply}, and must be down to {rules.resupply_at}")
    require(not (state.options.realism and state.isolated(army.city)), "CWS-48", f"{army.title} is isolated")
    costs = {
        n: round(army.size * n * rules.resupply_cost) for n in range(1, rules.resupply_to - army.supply + 1)
    }
    points = max((n for n, cost in costs.items() if cost <= hq.spendable), default=1)
    hq.pay(costs[points], "CWS-14")
    army.supply += points
    hq.game.emit(events.Resupplied(seat=hq.seat, army=army.title, cost=costs[points]))


def drill(hq: Headquarters, order: Drill) -> None:
    army = hq.idle(order.army, "CWS-15")
    most = min(army.rating, hq.state.rules.decisions.drill_limit)
    require(army.experience < most, "CWS-15", f"drill under {army.leader} gives no experience beyond {most}")
    army.experience, army.busy = army.experience + 1, True
    hq.game.emit(events.Drilled(seat=hq.seat, army=army.title))


def relieve(hq: Headquarters, order: Relieve) -> None:
    army, free = hq.idle(order.army, "CWS-16"), hq.state.unemployed(hq.seat)
    require(order.leader in free, "CWS-16", f"{order.leader} is not one of your unemployed leaders")
    hq.game.emit(events.Relieved(seat=hq.seat, army=army.title, leader=order.leader))
    army.leader, army.rating = order.leader, max(0, free[order.leader] - 1)
    army.experience, army.busy = max(0, army.experience - 1), True


def detach(hq: Headquarters, order: Detach) -> None:
    rules = hq.state.rules.decisions
    require(hq.state.rules.sides[hq.seat].detaches, "CWS-17", "only the Rebels can detach")
    army = hq.idle(order.army, "CWS-17")
    size, supply = round(army.size * rules.detach_share), round(army.supply * rules.detach_share)
    large = army.size >= rules.smallest_detach and 0 < size < army.size
    require(large, "CWS-17", f"it takes an army of {rules.smallest_detach * 100:,} men")
    hq.room_for_army()
    new = form_army(hq.game, hq.seat, army.city, size)
    new.supply, new.experience = supply, army.experience
    army.size, army.supply = army.size - size, army.supply - supply
    hq.game.emit(
        events.Detached(seat=hq.seat, army=army.title, new_army=new.title, size=size, left=army.size)
    )


def move_capital(hq: Headquarters, order: MoveCapital) -> None:
    rules, name = hq.state.rules.decisions, hq.state.name(order.city)
    require(hq.side.capital, "CWS-18", "your capital has fallen")
    require(hq.side.capital != order.city, "CWS-18", f"{name} is your capital already")
    hq.own(order.city, "CWS-18")
    hq.pay(rules.capital_cost, "CWS-18")
    hq.side.capital = order.city
    hq.state.sides[enemy_of(hq.seat)].vp += rules.capital_vp
    hq.game.emit(events.CapitalMoved(seat=hq.seat, city=name, cost=rules.capital_cost, vp=rules.capital_vp))


_DECISIONS: dict[type[Order], Callable[[Headquarters, Any], None]] = {
    Recruit: recruit,
    March: march,
    Rail: rail,
    Fortify: fortify,
    Join: join,
    Resupply: resupply,
    Drill: drill,
    Relieve: relieve,
    Detach: detach,
    MoveCapital: move_capital,
    Build: build,
}


def carry_out(hq: Headquarters, order: Order) -> None:
    if decision := _DECISIONS.get(type(order)):
        decision(hq, order)
    if not isinstance(order, March | Rail | Voyage):
        unseal(hq.game, hq.seat, order)


def decide(game: Turn, seat: Seat, orders: Sequence[Order]) -> None:
    hq = Headquarters(game, seat, orders)
    for order in orders:
        with skipping(game, seat, order):
            carry_out(hq, order)
