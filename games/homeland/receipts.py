"""Help with writing orders: the forms, and a rehearsal of the turn on the seat's own view."""

from adjudicator.engine import Ask, Caution, Game, Orders, Seat, listing

from . import layout, movement, routes
from .construction import change_queue, construct
from .events import Marched, QueueWaits
from .orders import Build, Move, Queue
from .pieces import Nation
from .state import World


def layout_form(state: World, seat: Seat) -> list[str]:
    return [f"{order.thing} {', '.join(order.tiles)}" for order in layout.default(state.rules, seat)]


def turn_form(state: World, seat: Seat) -> list[str]:
    """Units on a route stand in a hint, since "stays" would halt them."""
    nation = state.nations[seat]
    lines = ['# Change "stays" to "-> TILE"; put "2 from" first to move some.']
    for tile, units in sorted(nation.stacks().items(), key=lambda each: state.land.order[each[0]]):
        forces = {f"ship {unit.number}": [unit] for unit in units} if units[0].number else {tile: units}
        for name, force in forces.items():
            what = f"{force[0].kind}, at {tile}" if force[0].number else f"{len(force)} infantry"
            if bound := [unit.route[-1] for unit in force if unit.route]:
                some = "" if len(bound) == len(force) else f"{len(bound)} "
                lines.append(f"# {name}: {what}, {some}bound for {listing(sorted(set(bound))[:3])}")
            else:
                lines.append(f"{name} stays # {what}")
    ask = Ask(name="orders")
    offered = [f"# {line}" for kind in (Build, Queue) if (line := kind.example_for(state, seat, ask))]
    return [*lines, '# To use a line below, take off its "#".', *offered] if offered else lines


def _apart(state: World, seat: Seat) -> list[str]:
    apart = state.unconnected(seat)
    return [f"Not joined to your capital, and so slower (HOM-10): {listing(apart)}."] if apart else []


def layout_notes(drawn: World, seat: Seat, orders: Orders) -> list[str]:
    """A change can cut a building off unasked, so that is a caution here."""
    game = Game.dry_run(drawn, seat)
    change_queue(game, seat, orders)
    sites = layout.sites_of(drawn.rules, seat, orders)
    notes = ["Your layout: " + "; ".join(f"{thing} {', '.join(sites[thing])}" for thing in sites) + "."]
    if len(drawn.sites(seat, "capital")) != 1:
        return notes
    if spare := max(0, drawn.rules.start.pieces["road"] - len(drawn.sites(seat, "road"))):
        notes.append(f"Free roads that you leave unused: {spare}.")
    return [*notes, *game.cautions, *map(Caution, _apart(drawn, seat))]


def rehearse(view: World, seat: Seat, orders: Orders) -> Game[World]:
    """The seat's building and moves, as they go if no enemy is met."""
    game = Game.dry_run(view, seat)
    state = game.state
    for other in state.nations.keys() - {seat}:
        state.nations[other] = Nation(out=state.nations[other].out)
    state.nations[seat].trails, state.nations[seat].battles = (), ()
    construct(game, {seat: orders})
    ferrying = routes.assign(game, seat, orders)
    movement.sail(game)
    movement.march(game, {seat: ferrying})
    return game


def _unguarded(view: World, after: World, seat: Seat) -> list[str]:
    """A move without a number takes every unit on its tile, and so can take the capital's guard."""
    (capital,) = view.sites(seat, "capital")
    guards = len(view.nations[seat].named(capital))
    if view.peace or not guards or after.nations[seat].named(capital):
        return []
    mend = f'begin the move with "{guards - 1} from {capital}"' if guards > 1 else f'write "{capital} stays"'
    note = f"Your capital would have no guard. To keep one there, {mend}."
    foe = view.closest(seat)
    return [Caution(note) if foe and foe[0] <= view.rules.war.road_steps else note]


def turn_notes(view: World, seat: Seat, orders: Orders) -> list[str]:
    game = rehearse(view, seat, orders)
    notes = [*game.cautions, *_unguarded(view, game.state, seat), *_apart(game.state, seat)]
    for event in game.events:
        if isinstance(event, QueueWaits):
            notes.append(f"The queue would wait at the {event.job}: {event.why}.")
        elif isinstance(event, Marched):
            who = listing([f"ship {n}" for n in event.ships]) or f"{sum(event.force.values())} infantry"
            goes = f"go {'-'.join(event.trail)}" if event.trail[1:] else f"stay at {event.trail[0]}"
            why = {"peace": " (peace)", "fuel": " (no fuel)"}.get(event.stopped_by, "")
            onward = f"{why}, and on to {event.bound_for} later" if event.bound_for else ""
            note = f"{who.capitalize()} would {goes}{onward}."
            names = (event.trail[0], *(f"ship {n}" for n in event.ships))
            ordered = any(move.force in names for move in orders.all(Move))
            notes.append(Caution(note) if why and ordered else note)
    return [*notes, f"Before production you would have {game.state.nations[seat].stock}."]
