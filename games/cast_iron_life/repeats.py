"""Orders that may correct each other, though one names a force and the other its hex."""

from itertools import combinations

from adjudicator.engine import Doubtful, Orders, Seat

from .movement_orders import Attack, Move, Stay, Transfer
from .orders import Repair, Resupply
from .state import World


def check(view: World, seat: Seat, orders: Orders) -> None:
    """Their subjects differ, so the later has not replaced the earlier. Its author is asked which stands."""
    entered = {move.route[-1] for move in orders.all(Move)} | {each.to for each in orders.all(Transfer)}
    names: dict[str | None, str] = {
        force.at: force.name for force in view.forces_of(seat, "army", "fleet") if force.at not in entered
    }
    by_name = [
        (order, order.model_copy(update={"force": names.get(order.force, order.force)}).subject())
        for order in orders
        if isinstance(order, Move | Attack | Stay | Resupply | Repair)
    ]
    for (first, one), (second, other) in combinations(by_name, 2):
        attacks_after_march = isinstance(first, Move) and first.force in names and isinstance(second, Attack)
        if one == other and first.force != second.force and not attacks_after_march:
            raise Doubtful(
                f'"{first.echo}" and "{second.echo}" are for the same force. Drop one of them.',
                [[f"cancel {first.echo}"], [f"cancel {second.echo}"]],
            )
