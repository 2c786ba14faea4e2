"""A check that all men, ships and money on the board are what the reports add up to."""

from collections.abc import Iterable, Iterator

from adjudicator.engine import Event

from ..combat.events import FightOver
from ..combat.sea import SeaFought
from ..pieces.factors import fits, total
from ..state import Campaign
from .events import Collected, Fed, Gained, Lost, Maintained, Placed, Purchased, Sums
from .world import World


def counted(state: Campaign) -> Sums:
    """On the map, in captivity, on order, and in the treasuries."""
    eu = World(state).eu
    builds = [build for purse in eu.purses.values() for build in purse.builds]
    ships = sum(build.count for build in builds if build.kind == "ship")
    men = sum(unit.strength for unit in eu.corps.values())
    men += sum(garrison.strength for garrison in (*eu.garrisons.values(), *eu.depot_garrisons.values()))
    men += sum(total(camp.factors) for camp in eu.prisoners) + sum(eu.guerrillas.values())
    return Sums(
        money=sum(purse.money for purse in eu.purses.values()),
        men=men + sum(build.count for build in builds) - ships,
        ships=ships + sum(fleet.ships for fleet in eu.fleets.values()),
    )


def reported(event: Event) -> Sums:
    """Loans, reparations and prisoners only pass from hand to hand, and so must add up to nothing."""
    match event:
        case Collected():
            return Sums(money=sum(revenue.money for revenue in event.revenues))
        case Maintained():
            return Sums(money=-event.paid)
        case Placed():
            return Sums(money=-event.cost)
        case Purchased():
            afloat = event.kind == "ship"
            return Sums(-event.money, 0, event.count) if afloat else Sums(-event.money, event.count, 0)
        case Fed():
            return Sums(-event.depots - event.supply, -sum(hunger.lost for hunger in event.hunger))
        case Gained():
            return Sums(0, event.men, event.ships)
        case Lost():
            return Sums(-event.money, -event.men, -event.ships)
        case FightOver():
            return Sums(men=-sum(sum(toll.losses.values()) for toll in event.tolls))
        case SeaFought():
            return Sums(ships=-sum(sum(toll.losses.values()) for toll in event.tolls))
    return Sums()


class Audit:
    """A running count of men, ships and money, kept from the events alone and compared with the state."""

    def __init__(self, state: Campaign) -> None:
        self.expected = counted(state)

    def faults(self, state: Campaign, events: Iterable[Event]) -> list[str]:
        """What is amiss after a step with these events. A fight's losses leave the map when it ends."""
        for event in events:
            self.expected = Sums(*(a + b for a, b in zip(self.expected, reported(event), strict=True)))
        if state.fight:
            return []
        wrong = [] if (found := counted(state)) == self.expected else [f"{found} is not {self.expected}"]
        return wrong + list(_unsound(World(state)))


def _unsound(world: World) -> Iterator[str]:
    for nation, purse in world.eu.purses.items():
        if min(purse.money, purse.manpower) < 0 or sum(purse.ledger.values()) != purse.money:
            yield f"the books of {nation} do not balance: {purse}"
    for key, unit in world.eu.corps.items():
        if min(unit.factors.values(), default=0) < 1 or not fits(world.counter(key).holds, unit.factors):
            yield f"{key} cannot have {unit.factors}"
    for key, fleet in world.eu.fleets.items():
        if not 0 < fleet.ships <= world.tables.marching.fleet_ships:
            yield f"fleet {key} cannot have {fleet.ships} ships"
