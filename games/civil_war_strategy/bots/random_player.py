"""The `random` player: plausible, legal orders of every kind, with no plan behind them."""

from adjudicator.engine import Ask, Chance, Order, Seat

from .. import fleet_orders, orders, standing_orders
from ..state import Army, War
from .plan import Plan


def random_player(view: War, seat: Seat, ask: Ask, chance: Chance) -> list[Order]:
    if ask.choices:
        return [chance.pick(ask.choices)]
    plan, cities = Plan(view, seat), view.held_by(seat)
    if not cities:
        return []
    for army in view.armies_of(seat):
        if chance.below(2):
            plan.add(orders.Resupply(army=army.number))
        if not chance.below(15):
            plan.add(orders.Detach(army=army.number))
    if not chance.below(12):
        plan.add(orders.MoveCapital(city=chance.pick(cities)))
    _navy(plan, chance)
    for city in chance.shuffled(view.sides[seat].offers):
        if chance.below(3):
            plan.add(orders.Recruit(city=city, times=1 + chance.below(2)))
    for army in chance.shuffled(plan.idle()):
        plan.add(_task(plan, army, chance))
    # The judge keeps standing orders before it runs the rest, so a reserve may leave some of those unpaid.
    return [*plan.orders, *([] if chance.below(5) else [_standing(cities, chance)])]


def _task(plan: Plan, army: Army, chance: Chance) -> Order:
    state, number = plan.state, army.number
    if chance.below(2):
        return orders.March(army=number, city=chance.pick(state.links(army.city)))
    together = tuple(other.number for other in plan.idle() if other.city == army.city)
    tasks: list[Order] = [
        orders.Rail(army=number, city=chance.pick(state.held_by(plan.seat))),
        orders.Drill(army=number),
        orders.Fortify(army=number),
        orders.Stay(army=number),
        *([orders.Join(armies=together)] * 3 if len(together) > 1 else ()),
    ]
    if free := list(state.unemployed(plan.seat)):
        tasks.append(orders.Relieve(army=number, leader=chance.pick(free)))
    return chance.pick(tasks)


def _navy(plan: Plan, chance: Chance) -> None:
    ports = plan.state.yards(plan.seat)
    if ports and not chance.below(3):
        port = None if plan.hq.side.fleet else chance.pick(ports)
        plan.add(fleet_orders.Build(kind="wooden" if chance.below(3) else "ironclad", port=port))
    actions = [
        fleet_orders.Bombard(),
        fleet_orders.Invade(),
        fleet_orders.Sail(port=chance.pick(plan.state.sea_ports())),
    ]
    for action in chance.shuffled([*actions, *actions, fleet_orders.Raid(), fleet_orders.Anchor()]):
        if plan.add(action):
            return


def _standing(cities: list[str], chance: Chance) -> Order:
    return chance.pick(
        [
            standing_orders.AlwaysRetreat(cities=tuple(chance.shuffled(cities)[:3])),
            standing_orders.AlwaysRaze(raze=bool(chance.below(2))),
            standing_orders.AlwaysWithdraw(ships=chance.below(3) or None),
            standing_orders.AlwaysKeep(cash=50 * chance.below(4)),
        ]
    )
