"""Orders at random, of every kind that the board takes, to shake faults out of the rules."""

from collections.abc import Iterator

from adjudicator.engine import Order

from ...fight import Kind
from ...phrases import Factors
from ...politics.orders import Access, Combine, Sue
from ...politics.war import Declare
from ...powers import SEATS
from ..guerrillas import bands_of, hideouts
from ..land_orders import Besiege, Depots, Drop, Infiltrate, Move, Stop, Trespass
from ..naval_orders import Cruise, Scuttle, Station
from ..reinforcement_orders import Add, AddShips, Appoint, Deploy
from ..spending import Keel, Proclaim, Relinquish
from ..transfers import Body, Transfer
from .mind import Mind


def whims(mind: Mind, call: str) -> Iterator[Order]:
    """Many of these are illegal, and the caller drops them."""
    view, world, pick = mind.view, mind.world, mind.chance.pick
    other, corps = pick([seat for seat in SEATS if seat != mind.seat]), world.corps_of(mind.seat)
    kinds: list[Kind] = ["infantry", "militia", "cavalry"]
    some = (Factors(count=1 + mind.chance.below(3), kind=pick(kinds)),)
    fleets = [key for key, fleet in mind.eu.fleets.items() if world.ruler(fleet.nation) == mind.seat]
    if (
        call == "war"
        and mind.one_in(12)
        and other not in mind.enemies
        and not view.truce_until(mind.seat, other)
    ):
        yield Declare(targets=(other,))
    elif call == "political":
        if mind.allies:
            yield Combine(powers=tuple(mind.allies))
        if mind.one_in(6):
            yield (
                Sue(powers=(other,), any_terms=True)
                if other in mind.enemies
                else Access(powers=(other,), granted=mind.one_in(2))
            )
    elif call == "economic":
        yield Keel(ships=1, port=pick(list(world.geography.ports)))
        yield Relinquish(territory=pick(list(world.atlas.territories)), power=other)
        yield from (Proclaim(state=key) for key in world.atlas.combinations if mind.one_in(4))
    elif call == "naval" and fleets:
        key = pick(fleets)
        near = [
            at for at in world.geography.stations.within(mind.eu.fleets[key].at, 4) if at in world.atlas.names
        ]
        load = tuple(mind.called(each) for each in corps if corps[each].at == mind.eu.fleets[key].at)[:1]
        goal = (
            Station(place=pick(near), manner="blockade")
            if mind.one_in(4)
            else Station(place=pick(near), attacks=mind.one_in(3))
        )
        if mind.one_in(200):
            yield Scuttle(fleets=(mind.called(key),))
        yield Cruise(fleets=(mind.called(key),), load=load, route=(goal,))
    elif ashore := [key for key, unit in corps.items() if unit.at]:
        name, at = mind.called(key := pick(ashore)), corps[key].at
        place = pick(world.atlas.land.within(at, 3))
        if call == "land":
            drop = Drop(leaves=mind.one_in(2), count=1, depot=mind.one_in(3)) if mind.one_in(3) else None
            yield Move(corps=(name,), route=(Stop(place=place, drop=drop),))
            yield from (Move(corps=(mind.called(k),), deed="sorties") for k in ashore if corps[k].inside)
            yield pick([Depots(build=(at,)), Depots(every=True), Besiege(city=place)])
            yield Transfer(factors=some, source=Body(corps=name), target=Body(city=at, depot=True))
            for start in bands_of(world, mind.seat)[:1]:
                yield from (Infiltrate(start=start, goal=goal) for goal in hideouts(world, start)[:1])
            if mind.one_in(60):
                yield Trespass(host=other)
        elif call == "reinforcement":
            yield Add(factors=some, target=Body(corps=name) if mind.one_in(2) else Body(city=place))
            yield from (AddShips(ships=1, fleet=mind.called(key)) for key in fleets[:1])
            yield Appoint(leader=pick(list(view.tables.forces.officers)), post=name)
        elif call in ("setup", "minor setup"):
            yield Deploy(corps=name, place=place)
        if call in ("land", "reinforcement", "setup"):
            yield Transfer(factors=some, source=Body(corps=name), target=Body(city=at))
