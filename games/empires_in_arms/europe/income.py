"""The quarter's collection: taxes, trade, manipulation, reparations, upkeep and levies (EIA-27 to EIA-31)."""

from collections.abc import Sequence

from adjudicator.engine import Game, Seat

from ..months import number_of
from ..pieces.factors import added, read, total
from ..pieces.units import lender_of
from ..powers import SEATS
from ..state import Campaign
from ..status import shift
from .events import Collected, Gained, Happened, Maintained, Paid, Revenue
from .world import World

_LEVY_MONTH = 12


def occupied(world: World, nation: str, place: str) -> bool:
    return world.foes(nation, world.city(place))


def capitals_lost(world: World, seat: Seat) -> int:
    return sum(occupied(world, seat, place) for place in world.atlas.capitals[seat])


def taxes(world: World, nation: str) -> tuple[int, int]:
    """Money and manpower. A territory pays nothing while an enemy holds its capital."""
    home = money = manpower = 0
    for key, territory in world.atlas.territories.items():
        if world.owner(key) == nation and not occupied(world, nation, territory.capital):
            home += territory.money if territory.home == nation else 0
            money, manpower = money + territory.money, manpower + territory.manpower
    if nation not in SEATS:
        times = 1 if world.embattled(nation) else world.tables.prices.free_state
        return money * times, manpower * times
    return money - home * capitals_lost(world, nation) // len(world.atlas.capitals[nation]), manpower


def trade(world: World) -> dict[str, int]:
    """Each port at peace with Britain, and not blockaded, pays both Britain and its holder."""
    prices, banned = world.tables.prices, [bond.loser for bond in world.eu.bonds if bond.kind == "trade"]
    sums = {"britain": 0 if capitals_lost(world, "britain") else prices.colonial_trade}
    sums["spain"] = 0 if world.foes("spain", "britain") else prices.american_trade
    overseas = dict(sums)
    for place, port in world.geography.ports.items():
        owner = world.owner_at(place)
        seat = world.ruler(owner)
        shut = world.foes(owner, "britain") or seat in banned or "britain" in banned
        if port.british_trade + port.trade and not (
            shut or occupied(world, owner, place) or world.blockaded(owner, place)
        ):
            sums["britain"] += port.british_trade
            if seat and seat != "britain" and not world.embattled(owner):
                sums[seat] = sums.get(seat, 0) + port.trade
    for bond in (bond for bond in world.eu.bonds if bond.kind == "colonies"):
        share = overseas[bond.loser] - overseas[bond.loser] // 2
        overseas[bond.loser] -= share
        sums[bond.loser] -= share
        sums[bond.winner] = sums.get(bond.winner, 0) + share
    return sums


def revenue(world: World, nation: str, traded: int, *, halved: bool = False, gold: int = 0) -> Revenue:
    """A setting of manipulation that cannot be paid for lapses."""
    (money, manpower), remarks = taxes(world, nation), []
    other = {"gold convoy": gold} if gold else {}
    if halved:
        other["economic loss"], manpower = -((money + traded + gold) // 2), manpower - manpower // 2
    if nation in SEATS and capitals_lost(world, nation):
        remarks.append("capital occupied")
    if gives := world.tables.statecraft.manipulation.get(str(world.state.manipulation.get(nation))):
        if manpower + gives.manpower < 0 or money + traded + sum(other.values()) + gives.money < 0:
            remarks.append("manipulation lapses")
        else:
            other["manipulation"], manpower = gives.money, manpower + gives.manpower
    other = {entry: amount for entry, amount in other.items() if amount}
    name = world.state.name_of(nation)
    return Revenue(nation=name, taxes=money, trade=traded, other=other, manpower=manpower, remarks=remarks)


def upkeep(world: World, nation: str) -> dict[str, int]:
    """How many of each thing the nation must maintain. Levies cost nothing."""
    fleets = [fleet.at in world.areas for fleet in world.eu.fleets.values() if fleet.nation == nation]
    return {
        "corps": sum(u.nation == nation and not world.counter(key).levy for key, u in world.eu.corps.items()),
        "depot": len(world.eu.depots.get(nation, ())),
        "in_port": fleets.count(True),
        "at_sea": fleets.count(False),
    }


def bill(world: World, nation: str) -> int:
    return sum(count * world.tables.prices.upkeep[thing] for thing, count in upkeep(world, nation).items())


def collect(game: Game[Campaign], halved: Sequence[Seat], gold: int) -> None:
    state, world = game.state, World(game.state)
    traded, revenues = trade(world), []
    for nation, purse in world.eu.purses.items():
        if lender_of(nation):
            continue
        income = revenue(
            world,
            nation,
            traded.get(nation, 0),
            halved=nation in halved,
            gold=gold if nation == "spain" else 0,
        )
        revenues.append(income)
        if "manipulation lapses" in income.remarks:
            del state.manipulation[nation]
        purse.ledger = {"brought forward": purse.money}
        purse.manpower += income.manpower
        for entry, money in ({"taxes": income.taxes, "trade": income.trade} | income.other).items():
            world.book(nation, entry, money)
    game.emit(Collected(revenues=revenues, trust="stand-in"))
    for nation in world.eu.purses:
        _maintain(game, world, nation)
    for bond in world.eu.bonds:
        if bond.kind == "reparations":
            money = min(bond.money, world.eu.purses[bond.loser].money)
            world.book(bond.loser, "reparations", -money)
            world.book(bond.winner, "reparations", money)
            game.emit(Paid(seat=bond.loser, to=bond.winner, money=money), to=(bond.loser, bond.winner))
    if number_of(state.month) == _LEVY_MONTH:
        for seat in SEATS:
            _levy(game, world, seat)


def _maintain(game: Game[Campaign], world: World, nation: str) -> None:
    """A minor pays what it can for its own forces. A power that cannot pay all loses its depots."""
    purse, due, counts = world.eu.purses[nation], bill(world, nation), upkeep(world, nation)
    if not (paid := min(due, purse.money)) and nation not in SEATS:
        return
    world.book(nation, "upkeep", -paid)
    event = Maintained(nation=game.state.name_of(nation), counts=counts, paid=paid, left=purse.money)
    game.emit(event, to=world.ruler(nation))
    if paid < due and nation in SEATS:
        world.eu.depots[nation], table = (), world.tables.statecraft
        game.emit(Happened(what="bankrupt", place="", nation=event.nation), rule="EIA-29")
        shift(game, nation, table.bankruptcy, "bankrupt", rule="EIA-29", trust=table.trust("bankruptcy"))


def _levy(game: Game[Campaign], world: World, seat: Seat) -> None:
    """Feudal corps and cossacks are made up to strength at home, and those that were lost come back."""
    men, levies = (
        0,
        {k: c for k, (nation, c) in world.tables.forces.counters.items() if nation == seat and c.levy},
    )
    for key, counter in levies.items():
        unit, full = world.eu.corps.get(key), read(counter.holds)
        place = unit.at if unit else counter.at
        if place in world.areas and world.at_home(seat, place) and not world.enemies(seat, place):
            if unit:
                world.man(key, full)
            elif not occupied(world, seat, place):
                world.raise_corps(key, place, full)
            else:
                continue
            men += total(added(full, unit.factors if unit else {}, -1))
    if levies:
        game.emit(Happened(what="levy", place="", nation=game.state.name_of(seat)), rule="EIA-31")
        game.emit(Gained(nation=game.state.name_of(seat), cause="levy", men=men), to=seat, rule="EIA-31")


def final_manpower(world: World, seat: Seat) -> int:
    """Of its provinces and conquered minors, as printed."""
    return sum(each.manpower for key, each in world.atlas.territories.items() if world.owner(key) == seat)
