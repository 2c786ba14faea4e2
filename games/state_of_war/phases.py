"""The four phases of a seat's turn (SOW-11), with skipped and standing orders (SOW-33, SOW-34)."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from adjudicator.engine import Game, Illegal, Moves, Order, Orders, Seat

from . import combat, diplomacy, economy, movement
from .deals import Accept, Ally, Give, Renounce, Trade
from .events import Captured, Erected, Fortified, Hit, Moved, Recruited, Rested, Skipped, Upgraded
from .fire import in_range
from .orders import AlwaysAttack, AlwaysFortify, Attack, Barrage, Build, Fortify, Move, Upgrade
from .state import War
from .turn import Turn

Procedures = dict[type[Order], Callable[[Turn, Any], None]]
ACTIONS: Procedures = {
    Move: movement.move,
    Attack: combat.attack,
    Barrage: combat.barrage,
    Fortify: combat.fortify,
    Renounce: diplomacy.renounce,
}
PURCHASES: Procedures = {
    Build: economy.build,
    Upgrade: economy.upgrade,
    Give: diplomacy.give,
    Trade: diplomacy.trade,
    Ally: diplomacy.ally,
    Accept: diplomacy.accept,
}
PROCEDURES = ACTIONS | PURCHASES
_ON_THE_MAP = (Moved, Hit, Fortified, Captured, Recruited, Erected, Upgraded)


def begin(game: Game[War], seat: Seat) -> None:
    state = game.state
    state.to_move, state.players[seat].last_turn = seat, ()
    for unit in state.army(seat).values():
        unit.fortified = False
    economy.collect(game, seat)


def play(game: Game[War], seat: Seat, orders: Orders) -> None:
    """All of the turn after collecting. It stops at once if only one army is left (SOW-26)."""
    turn = Turn(game, seat)
    _carry_out(turn, orders.only(*ACTIONS))
    _idle_units(turn, late=orders.late)
    if turn.moved:
        game.signal(Moves(seat=seat))
    if not _won(turn):
        economy.capture(turn)
        _carry_out(turn, orders.only(*PURCHASES))
        diplomacy.lapse(turn)
    if not any(isinstance(event, _ON_THE_MAP) for event in game.events):
        game.emit(Rested(seat=seat))


def part_way(game: Game[War], seat: Seat, orders: Orders, *, buying: bool) -> Turn:
    """A turn that is still being drafted, to which a further action, or purchase, could be added."""
    turn = Turn(game, seat)
    _carry_out(turn, orders.only(*ACTIONS))
    if buying:
        economy.capture(turn)
        _carry_out(turn, orders.only(*PURCHASES))
    return turn


def _won(turn: Turn) -> bool:
    return len(turn.state.active) < 2


def _parts(turn: Turn, order: Order) -> Iterator[Order]:
    """One line may hold several orders, each of which stands or falls alone."""
    sequels: list[Order] = []
    if isinstance(order, Move):
        with suppress(Illegal):
            sequels = order.sequels(turn.find(order.unit))
    yield from [order] * (order.count if isinstance(order, Build) else 1)
    yield from sequels


def _carry_out(turn: Turn, orders: Orders) -> None:
    report = partial(Skipped.of, seat=turn.seat)
    for order in orders:
        for number, part in enumerate(_parts(turn, order)):
            if _won(turn):
                return
            echo = f"the rest of {order.echo}" if number and part is order else part.echo
            with turn.game.skipping(echo, to=turn.seat if order.secret else None, report=report) as attempt:
                PROCEDURES[type(part)](turn, part)
            if attempt.fault and isinstance(order, Build):
                break


def _idle_units(turn: Turn, *, late: bool) -> None:
    state = turn.state
    attacks = state.always(turn.seat, AlwaysAttack)
    fortifies = state.options.fortify and (late or state.always(turn.seat, AlwaysFortify))
    for name, unit in state.army(turn.seat).items():
        if name in turn.moved or name in turn.acted or _won(turn):
            continue
        if attacks and (targets := in_range(state, unit)):
            weakest = min(targets, key=lambda target: state.units[target].health)
            combat.attack(turn, Attack(unit=name, targets=(weakest,)))
        elif fortifies and unit.kind == "infantry":
            combat.fortify(turn, Fortify(unit=name))
