"""How far a unit can go: its allowance, and the cost of the ground (SOW-3, 12, 13, 21, 23)."""

from collections.abc import Callable

from .state import Unit, War
from .tables import Kind


def allowance(state: War, kind: Kind, *, oil: bool = False, charge: bool = False) -> int:
    rules = state.rules
    points = rules.units[kind].movement
    if state.weather == "snow":
        return points if kind == "infantry" else 0
    if oil:
        points += rules.abilities.oil_movement
    if charge:
        points += rules.abilities.charge_movement
    return max(0, points - rules.weather.rain_movement) if state.weather == "rain" else points


def step_cost(state: War, unit: Unit) -> Callable[[str, str], int | None]:
    """What the unit pays to enter a tile; `None` for a mountain or an enemy."""
    terrain, costs = state.land.terrain, state.rules.terrain
    # SOW-6: a tank pays for every tile as for plains.
    prices: dict[str, int] = {kind: costs["plains" if unit.kind == "tank" else kind] for kind in costs}
    barred = {enemy.at for enemy in state.enemies(unit.seat).values()}
    return lambda here, there: None if there in barred else prices.get(terrain[there])


def reach(state: War, unit: Unit, points: int) -> dict[str, int]:
    """Where the unit can end a move, and at what cost. Its own tile comes first."""
    taken = state.occupants()
    costs = state.land.grid.reachable(unit.at, step_cost(state, unit), budget=points)
    return {tile: cost for tile, cost in costs.items() if tile == unit.at or tile not in taken}
