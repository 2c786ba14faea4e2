"""Building and losing ships (CWS-19)."""

from adjudicator.engine import Illegal, Seat, require

from .events import Built
from .fleet_orders import Build
from .headquarters import Headquarters, skipping
from .state import Fleet, War, date_name


def build(hq: Headquarters, order: Build) -> None:
    if not order.count:
        return
    state, navy, fleet = hq.state, hq.state.rules.navy, hq.side.fleet
    port = fleet.at if fleet else order.port
    if port is None:
        raise Illegal("CWS-19", 'you have no fleet, so name a sea port, as in "build ship at Norfolk"')
    name, iron = state.name(port), order.kind == "ironclad"
    require(order.port in (None, port), "CWS-19", f"ships are built where your fleet lies, at {name}")
    require(port in state.yards(hq.seat), "CWS-19", f"{name} is not a sea port of yours free of the enemy")
    if iron and state.options.realism:
        first = state.rules.realism.ironclads_from
        require(state.date >= first, "CWS-48", f"there are no ironclads before {date_name(first)}")
    fleet = fleet or Fleet(at=port)
    require(fleet.ships < navy.most_ships, "CWS-19", f"a fleet has {navy.most_ships} ships at most")
    cost = navy.ironclad_cost if iron else navy.wooden_cost
    hq.afford(cost, "CWS-19")
    count = min(order.count, navy.most_ships - fleet.ships, hq.spendable // cost if cost else order.count)
    hq.pay(count * cost, "CWS-19")
    if iron:
        fleet.ironclads += count
    else:
        fleet.wooden += count
    hq.side.fleet = fleet
    hq.game.emit(Built(seat=hq.seat, port=name, kind=order.kind, count=count, cost=count * cost))
    with skipping(hq.game, hq.seat, order, partly=True):
        limit = "the fleet has room for" if fleet.ships == navy.most_ships else "cash allows"
        require(count == order.count, "CWS-19", f"{limit} only {count} of the {order.count}")


def lose_ship(state: War, seat: Seat) -> None:
    """Wooden ships go first, and the fleet goes with its last ship."""
    fleet = state.sides[seat].fleet
    assert fleet
    if fleet.wooden:
        fleet.wooden -= 1
    else:
        fleet.ironclads -= 1
    if not fleet.ships:
        state.sides[seat].fleet = None
