"""What a receipt says of a nation's orders, from a dry run on its own view."""

from collections import Counter

from adjudicator.engine import Caution, Game, Orders, Seat

from . import phases
from .events import Marched, Resupplied, Skipped
from .movement_orders import Stay
from .orders import Buy
from .state import World
from .turn import Turn

_SHORT = {"ap": "it lacks the AP to go on", "friend": "a friend stands in the last hex"}


def _rehearse(view: World, seat: Seat, orders: Orders) -> Game[World]:
    """The orders as they would run if no battle were fought and no unseen force were met."""
    game = Game.dry_run(view, seat)
    phases.obey(Turn(game, seat, rehearsal=True), orders)
    return game


def _march(after: World, seat: Seat, march: Marched) -> str:
    """A march that ends in its attack has not been cut short."""
    end = f"{after.rules.place(march.route[-1])} with {march.ap} AP"
    attacks = any(each.attack and each.hexes[0] == march.route[-1] for each in after.nations[seat].arrows)
    if not march.halt or (attacks and march.halt == "enemy"):
        return f"{march.force} would reach {end}."
    why = _SHORT.get(march.halt, 'the enemy bars the way, and only "attacks" fights him')
    return Caution(f"{march.force} would stop short at {end}: {why}.")


def _left_in_pool(after: World, seat: Seat, orders: Orders) -> list[str]:
    """Purchases that join no force. If another line buys the same for a force, one may be a repeat."""
    stored, purchases = after.nations[seat].stored, orders.all(Buy)
    idle = Counter[str]()
    for order in purchases:
        if not order.force:
            idle[order.item] += order.count
    if not (idle := idle & stored):
        return []
    note = f"{after.rules.tally(idle)} would wait in the pool, in no force."
    if any(order.force and order.item in idle for order in purchases):
        return [Caution(f'{note} Another line buys more; to use these instead, "place" them.')]
    return [note]


def notes(view: World, seat: Seat, orders: Orders) -> list[str]:
    game = _rehearse(view, seat, orders)
    nation, found = game.state.nations[seat], list[str]()
    if orders and len(orders.all(Stay)) == len(orders):
        # A form that came back untouched would waste the turn.
        found.append(
            Caution('Every force stays and nothing else is ordered. If you mean that, write "pass".')
        )
    for event in game.events:
        if isinstance(event, Skipped):
            found.append(event.caution())
        elif isinstance(event, Marched):
            found.append(_march(game.state, seat, event))
        elif isinstance(event, Resupplied):
            found.append(
                f"{event.force} would have supply level {event.level} and Effectiveness"
                f" {event.effectiveness}%, for {event.pp} PP."
            )
    found += _left_in_pool(game.state, seat, orders)
    if any(arrow.attack for arrow in nation.arrows):
        found.append("This leaves out what the battles will change.")
    return [*found, f"{nation.pp} PP would be left for Improvement."]
