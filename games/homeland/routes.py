"""Giving a seat's move orders to its units, and finding their way (HOM-30)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.engine import Game, Illegal, Orders, Seat

from .construction import skipping
from .land import ROAD_LIKE
from .orders import Board, Disembark, Move, Stay
from .pieces import Unit
from .state import World

# What a step counts for when a route is chosen: about a sixth of a turn each.
_ROAD, _OPEN, _ROUGH = 2, 3, 5
LONGEST_ROUTE = 100


@dataclass
class Ferrying:
    """What must wait until the ships have moved, each order with the ships that it named before that."""

    boardings: list[tuple[Board, list[Unit], list[Unit]]] = field(default_factory=list)
    landings: list[tuple[Disembark, list[Unit]]] = field(default_factory=list)


def bogs(state: World, tile: str) -> bool:
    """Entering this tile ends a move (HOM-19)."""
    work = state.works.get(tile)
    return not (work and work.kind in ROAD_LIKE) and tile in state.land.rough


def find_route(state: World, seat: Seat, start: str, stops: Sequence[str]) -> tuple[str, ...]:
    """The quickest tiles through these stops. In peace a leg within the home zone keeps to it."""
    land, home = state.land, state.home(seat)
    afloat, roads = start in land.ocean, state.roads(seat)

    def cost(here: str, there: str) -> int | None:
        if (there in land.ocean) != afloat or (confined and there not in home):
            return None
        return _ROAD if there in roads else _ROUGH if bogs(state, there) else _OPEN

    tiles = [start]
    for stop in stops:
        if stop in land.grid.neighbours(tiles[-1]):
            tiles.append(stop)
            continue
        confined = state.peace and tiles[-1] in home and stop in home
        leg = land.grid.route(tiles[-1], stop, cost)
        if leg is None and confined:
            confined = False
            leg = land.grid.route(tiles[-1], stop, cost)
        if leg is None:
            raise Illegal(
                "HOM-19", f"no way leads from {tiles[-1]} to {stop} by {'sea' if afloat else 'land'}"
            )
        tiles += leg.steps
    if len(tiles) > LONGEST_ROUTE + 1:
        raise Illegal("HOM-30", f"a route has at most {LONGEST_ROUTE} steps")
    return tuple(tiles[1:])


def assign(game: Game[World], seat: Seat, orders: Orders) -> Ferrying:
    """Orders with a number take their units first, and one without takes the rest."""
    state, ferrying = game.state, Ferrying()
    nation = state.nations[seat]
    taken: set[int] = set()

    def units_for(order: Move | Board) -> list[Unit]:
        free = [unit for unit in nation.named(order.force) if id(unit) not in taken]
        if not free:
            raise Illegal("HOM-29", f"your other orders leave no unit for it at {order.force}")
        return sorted(free, key=lambda unit: bool(unit.route))[: order.count]

    for stay in orders.all(Stay):
        for unit in nation.named(stay.force):
            unit.route = ()
    moves = [order for order in orders if isinstance(order, Move | Board)]
    for order in sorted(moves, key=lambda each: each.count is None and each.force in state.land.names):
        with skipping(game, seat, order.echo):
            units = units_for(order)
            route: tuple[str, ...] = ()
            if isinstance(order, Move):
                route = find_route(state, seat, units[0].at, order.stops)
            else:
                ferrying.boardings.append((order, units, nation.named(order.ship)))
            taken.update(map(id, units))
            for unit in units:
                unit.route = route
    landings = sorted(orders.all(Disembark), key=lambda each: each.count is None)
    ferrying.landings = [(order, nation.named(order.ship)) for order in landings]
    return ferrying
