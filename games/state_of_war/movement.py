"""Moving a unit along its route, with oil or at the charge (SOW-12, 13, 21, 23, 33)."""

from collections.abc import Sequence

from adjudicator.engine import Illegal

from .events import Moved, Razed
from .mobility import allowance, step_cost
from .orders import Move
from .state import Unit, War
from .turn import Turn


def _route(state: War, unit: Unit, named: Sequence[str]) -> tuple[list[str], int]:
    """The tiles from the unit's own through those named. A gap is crossed the cheapest way."""
    grid, price = state.land.grid, step_cost(state, unit)
    tiles, cost = [unit.at], 0
    for tile in named:
        if not state.land.passable(tile):
            raise Illegal("SOW-3", f"{tile} is a mountain")
        if price(tiles[-1], tile) is None:
            raise Illegal("SOW-12", f"the enemy {state.occupants()[tile]} stands at {tile}")
        if (leg := grid.route(tiles[-1], tile, price)) is None:
            raise Illegal("SOW-12", f"enemies or mountains bar every way to {tile}")
        tiles += leg.steps
        cost += leg.cost
    return tiles, cost


def move(turn: Turn, order: Move) -> None:
    state, name = turn.state, turn.ready(order.unit)
    unit = state.units[name]
    if name in turn.moved:
        raise Illegal("SOW-12", f"{name} has already moved")
    if order.charge and unit.kind != "tank":
        raise Illegal("SOW-21", "only a tank can charge")
    if state.weather == "snow" and unit.kind != "infantry":
        raise Illegal("SOW-23", "only infantry moves in snow")
    oil = order.oil and state.weather != "snow"
    if oil and not turn.player.oil:
        raise Illegal("SOW-13", f"{turn.seat.title()} has no oil")
    tiles, cost = _route(state, unit, order.route)
    if other := state.occupants().get(tiles[-1]):
        raise Illegal("SOW-12", f"{other} already stands at {tiles[-1]}")
    points = allowance(state, unit.kind, oil=oil, charge=order.charge)
    if cost > points:
        weather = "" if state.weather == "clear" else f" in {state.weather}"
        raise Illegal("SOW-12", f"the way to {tiles[-1]} costs {cost} MP, and {name} has {points}{weather}")
    if oil:
        turn.player.oil -= 1
    unit.at = tiles[-1]
    turn.moved.add(name)
    if order.charge:
        turn.charged.add(name)
    turn.draw(*tiles)
    turn.game.emit(
        Moved(
            unit=name,
            route=tuple(tiles),
            cost=cost,
            allowance=points,
            weather=state.weather,
            oil=oil,
            charge=order.charge,
        )
    )
    if (structure := state.structures.get(unit.at)) and state.hostile(turn.seat, structure.seat):
        del state.structures[unit.at]
        turn.game.emit(Razed(unit=name, kind=structure.kind, owner=structure.seat, at=unit.at))
