"""Help with writing a turn: the form, and a dry run of the orders on the seat's own view."""

from collections.abc import Iterator
from itertools import combinations

from adjudicator.engine import Caution, Doubtful, Game, Order, Orders, Refused, Seat

from . import phases
from .events import Captured, Hit, Skipped
from .fire import in_range
from .mobility import allowance
from .orders import Attack, Barrage, Fortify, Move, Stay
from .state import War
from .tables import KINDS


def form(state: War, seat: Seat) -> list[str]:
    lines = ['# Change "stays" to "-> TILE", "attacks UNIT" or both.']
    for name, unit in state.army(seat).items():
        targets = in_range(state, unit)
        hits = f", can hit {' '.join(targets[:3])}" if targets else ""
        lines.append(f"{name} stays # {unit.kind} at {unit.at}, {allowance(state, unit.kind)} MP{hits}")
    offered = [f"# build {kind}" for kind in KINDS if state.players[seat].can_pay(state.rules.prices[kind])]
    offered += [f"# accept {offer.deal} from {offer.by.title()}" for offer in state.offers_to(seat)]
    return [*lines, '# To use a line below, take off its "#".', *offered] if offered else lines


def _only_stays(orders: Orders) -> bool:
    return 0 < len(orders.all(Stay)) == len(orders)


def check(view: War, seat: Seat, orders: Orders) -> None:
    """A turn runs as soon as it is in, so two slips that would waste it are sent back."""
    if _only_stays(orders) and len(orders) >= len(view.army(seat)) > 1:
        raise Refused('Every unit stays and nothing is bought. If you mean that, write "pass" alone.')
    finished: dict[str, str] = {}
    for order in orders:
        if isinstance(order, Attack | Barrage | Fortify):
            finished[order.unit] = order.echo
        elif isinstance(order, Move) and order.unit in finished:
            raise Refused(
                f'"{order.echo}" stands after "{finished[order.unit]}", which ends that unit\'s turn'
                ' (SOW-12). Send both lines again with the move first, or "clear" and the whole turn.'
            )
    _check_second_action(view, seat, orders)


def _actions(view: War, orders: Orders) -> Iterator[tuple[str, Order, Order]]:
    """Each attack, barrage and fortifying, after the name of its unit and before the order that gives it."""
    names = view.occupants()
    for order in orders:
        if isinstance(order, Move):
            names = {**names, order.route[-1]: order.unit}
            yield from ((order.unit, action, order) for action in order.sequels(order.unit))
        elif isinstance(order, Attack | Barrage | Fortify):
            yield names.get(order.unit, order.unit), order, order


def _check_second_action(view: War, seat: Seat, orders: Orders) -> None:
    """A correction in other words has not replaced the first order, and would be skipped."""
    for (unit, _, first), (other, action, second) in combinations(_actions(view, orders), 2):
        if unit != other or first.subject() == second.subject():
            continue
        skipped = (event.order for event in dry_run(view, seat, orders).events if isinstance(event, Skipped))
        if action.echo in skipped:
            raise Doubtful(
                f'{unit} can act only once, but has "{first.echo}" and "{second.echo}". Drop one.',
                [_without_action(first), _without_action(second)],
            )


def _without_action(order: Order) -> list[Order | str]:
    if isinstance(order, Move):
        return [order.model_copy(update={"targets": (), "fortify": False, "echo": ""})]
    return [f"cancel {order.echo}"]


def dry_run(view: War, seat: Seat, orders: Orders) -> Game[War]:
    """A turn rolls no dice, so this is exactly what the orders will do."""
    game = Game.dry_run(view, seat)
    phases.play(game, seat, orders)
    return game


def notes(view: War, seat: Seat, orders: Orders) -> list[str]:
    game = dry_run(view, seat, orders)
    results: list[str] = (
        [Caution("No unit moves or attacks, and nothing is bought.")] if _only_stays(orders) else []
    )
    for event in game.events:
        if isinstance(event, Hit):
            left = f"leaving {event.health}" if event.health else "destroying it"
            results.append(f"{event.unit} would hit {event.target} for {event.damage}, {left}.")
        elif isinstance(event, Captured):
            results.append(f"{event.unit} would capture the {event.good} at {event.at}.")
    return [*game.cautions, *results, f"You would be left with {game.state.players[seat].stock}."]


def forecast(view: War, seat: Seat, orders: Orders) -> list[Caution]:
    """Of orders sent ahead: those that would be skipped if the turn came now."""
    game = Game.dry_run(view, seat)
    phases.begin(game, seat)
    phases.play(game, seat, orders)
    return [Caution(f"As things stand: {caution}") for caution in game.cautions]
