"""A fleet's action, sea battles and commerce raiding (CWS-20 to CWS-24)."""

from collections.abc import Sequence

from adjudicator.engine import Illegal, Order, Seat, require

from . import events
from .capture import capture
from .fleet_orders import Anchor, Bombard, Invade, Raid, Sail, Voyage
from .headquarters import Headquarters, skipping, unseal
from .luck import uniform
from .muster import raise_army
from .shipyard import lose_ship
from .standing_orders import AlwaysWithdraw
from .state import RAIDING, Army, Fleet, Trace, Turn, enemy_of


def check_voyage(hq: Headquarters, order: Voyage) -> Fleet:
    """The fleet, if it can do this now."""
    state, fleet = hq.state, hq.side.fleet
    if fleet is None:
        raise Illegal("CWS-20", "you have no fleet")
    here = state.name(fleet.at)
    holder = state.cities[fleet.at].side if fleet.at != RAIDING else None
    if isinstance(order, Sail):
        require(order.port in state.sea_ports(), "CWS-20", f"{state.name(order.port)} is not a sea port")
        require(order.port != fleet.at, "CWS-20", f"the fleet is at {here} already")
    if isinstance(order, Bombard | Invade):
        require(
            order.port in (None, fleet.at), "CWS-20", f"the fleet is at {here}, and must sail there first"
        )
    if isinstance(order, Bombard):
        require(holder == enemy_of(hq.seat), "CWS-22", f"the fleet is at {here}, which is no enemy port")
    if isinstance(order, Invade):
        require(hq.seat == "union" or not state.options.realism, "CWS-48", "only the Union can invade")
        require(holder == "neutral", "CWS-23", f"the fleet is at {here}, which is no neutral port")
        require(fleet.ships > 1, "CWS-23", "it takes a fleet of two ships")
        hq.room_for_army()
    return fleet


def choose_action(game: Turn, seat: Seat, orders: Sequence[Order]) -> Voyage | None:
    """The first fleet order that is legal. The others are reported as skipped."""
    chosen = None
    for order in orders:
        if isinstance(order, Anchor):
            unseal(game, seat, order)
        elif isinstance(order, Voyage):
            with skipping(game, seat, order):
                require(chosen is None, "CWS-20", "the fleet takes one action a turn")
                check_voyage(Headquarters(game, seat), order)
                chosen = order
    return chosen


def act(game: Turn, seat: Seat, orders: Sequence[Order]) -> None:
    order, fleet = choose_action(game, seat, orders), game.state.sides[seat].fleet
    if order is None or fleet is None:
        return
    unseal(game, seat, order)
    if isinstance(order, Sail):
        _sail(game, seat, fleet, order.port)
    elif isinstance(order, Bombard):
        _bombard(game, seat, fleet)
    elif isinstance(order, Invade):
        _invade(game, seat, fleet)
    elif isinstance(order, Raid) and fleet.at != RAIDING:
        _sail(game, seat, fleet, RAIDING)


def _sail(game: Turn, seat: Seat, fleet: Fleet, place: str) -> None:
    state = game.state
    game.emit(events.Sailed(seat=seat, start=state.name(fleet.at), end=state.name(place), ships=fleet.ships))
    fleet.at = place
    if (other := state.sides[enemy_of(seat)].fleet) and other.at == place:
        _sea_battle(game, seat, (fleet, other))


def _sea_battle(game: Turn, seat: Seat, fleets: tuple[Fleet, Fleet]) -> None:
    state, navy, place = game.state, game.state.rules.navy, fleets[0].at
    seats, ships = (seat, enemy_of(seat)), [fleet.ships for fleet in fleets]
    limit = next((order.ships for order in state.always(seat, AlwaysWithdraw)), None)
    refuge = next((port for port in state.yards(seat) if port != place), None)
    damage, lost = [0, 0], [0, 0]
    while all(fleet.ships for fleet in fleets) and fleets[0].at == place:
        loser = _duel(game, seats, fleets, damage)
        lose_ship(state, seats[loser])
        damage[loser], lost[loser] = 0, lost[loser] + 1
        if limit and refuge and lost[0] >= limit and fleets[0].ships:
            fleets[0].at = refuge
    sunk = next((each for each in seats if not state.sides[each].fleet), None)
    if sunk:
        state.sides[enemy_of(sunk)].vp += navy.fleet_vp
    if place != RAIDING:
        state.trail.append(Trace(kind="battle", side=seat, start=place, end=place))
    game.emit(
        events.SeaBattle(
            seat=seat,
            enemy=seats[1],
            place=state.name(place),
            ships=ships,
            lost=lost,
            sunk=sunk,
            withdrew_to=state.name(fleets[0].at) if fleets[0].at != place else None,
            vp=navy.fleet_vp if sunk else 0,
        )
    )


def _duel(game: Turn, seats: tuple[Seat, Seat], fleets: tuple[Fleet, Fleet], damage: list[int]) -> int:
    """Which front ship sinks. One roll has dice enough for any duel, and is read from the left."""
    navy = game.state.rules.navy
    iron = [not fleet.wooden for fleet in fleets]
    hits = [navy.ironclad_hits if each else navy.wooden_hits for each in iron]
    most = navy.hit_on + navy.ironclad_edge * (iron[0] - iron[1])
    purpose = f"Duel, {seats[0].title()} hits on {most} or less"
    roll = game.roll(
        purpose, dice=sum(hits) - sum(damage) - 1, sides=10, seat=seats[0], rule="CWS-21", good="low"
    )
    faces = iter(roll.faces)
    while damage[0] < hits[0] and damage[1] < hits[1]:
        damage[1 if next(faces) <= most else 0] += 1
    loser = 1 if damage[1] >= hits[1] else 0
    roll.summed, roll.outcome = False, f"{seats[loser].title()} ship sinks"
    return loser


def _bombard(game: Turn, seat: Seat, fleet: Fleet) -> None:
    state = game.state
    state.trail.append(Trace(kind="battle", side=seat, start=fleet.at, end=fleet.at))
    if armies := state.armies_in(fleet.at, enemy_of(seat)):
        _shell_army(game, seat, fleet, armies[0])
    elif state.cities[fleet.at].fort:
        _shell_fort(game, seat, fleet)
    else:
        _shell_town(game, seat, fleet)


def _shell_army(game: Turn, seat: Seat, fleet: Fleet, army: Army) -> None:
    navy, name, ships = game.state.rules.navy, game.state.name(fleet.at), fleet.ships
    luck, roll = uniform(game, f"Shelling {army.title}", seat, "CWS-22", "high")
    share = navy.shelling_per_ship * ships + navy.shelling_luck * luck
    loss = min(army.size - 1, max(1, round(army.size * share)))
    spoilt = round(ships * navy.shelling_supply_per_ship + 1)
    army.size, army.supply = army.size - loss, max(0, army.supply - spoilt)
    roll.outcome = f"{loss * 100:,} men"
    game.emit(
        events.Shelled(seat=seat, city=name, army=army.title, ships=ships, loss=loss, supply_loss=spoilt)
    )


def _shell_fort(game: Turn, seat: Seat, fleet: Fleet) -> None:
    state, navy = game.state, game.state.rules.navy
    city, name, ships = state.cities[fleet.at], state.name(fleet.at), fleet.ships
    while fleet.ships:
        chance = navy.breach + navy.breach_per_ship * (fleet.ships - city.fort)
        if game.happens(f"Breach at {name}", 100 * chance, seat=seat, rule="CWS-22", good="low"):
            city.fort -= 1
            break
        lose_ship(state, seat)
    vp = 0 if fleet.ships else navy.repulse_vp
    state.sides[enemy_of(seat)].vp += vp
    game.emit(
        events.FortShelled(
            seat=seat,
            city=name,
            fort=city.fort,
            ships_lost=ships - fleet.ships,
            fleet_lost=not fleet.ships,
            vp=vp,
        )
    )


def _shell_town(game: Turn, seat: Seat, fleet: Fleet) -> None:
    state, navy, name = game.state, game.state.rules.navy, game.state.name(fleet.at)
    capital = state.sides[enemy_of(seat)].capital == fleet.at
    chance = navy.revolt + navy.revolt_per_ship * fleet.ships
    turned = not capital and game.happens(
        f"{name} turns neutral", 100 * chance, seat=seat, rule="CWS-22", good="low"
    )
    vp = state.value(fleet.at) if turned else 0
    if turned:
        state.cities[fleet.at].side = "neutral"
    state.sides[seat].vp += vp
    game.emit(
        events.TownShelled(seat=seat, city=name, ships=fleet.ships, capital=capital, turned=turned, vp=vp)
    )


def _invade(game: Turn, seat: Seat, fleet: Fleet) -> None:
    lose_ship(game.state, seat)
    army = raise_army(game, seat, fleet.at, game.state.rules.navy.landing)
    army.moved = True
    game.emit(events.Landed(seat=seat, city=game.state.name(fleet.at), army=army.title, size=army.size))
    capture(game, army, fought=False)


def raid(game: Turn, seat: Seat) -> None:
    state, navy = game.state, game.state.rules.navy
    fleet, victim = state.sides[seat].fleet, state.sides[enemy_of(seat)]
    if not fleet or fleet.at != RAIDING:
        return
    ships, loot = fleet.ships, 0
    while fleet.ships and not game.happens(
        "Raid succeeds",
        100 * (navy.raid + navy.raid_per_ship * fleet.ships),
        seat=seat,
        rule="CWS-24",
        good="low",
    ):
        lose_ship(state, seat)
    if fleet.ships:
        luck, roll = uniform(game, "Raiders' prizes", seat, "CWS-24", "high")
        prizes = round(navy.loot_per_ship * fleet.ships * (1 + luck) * victim.income)
        loot = min(max(1, prizes), round(navy.most_loot * victim.income))
        roll.outcome = f"{loot} cash"
    victim.raided += loot
    game.emit(
        events.Raided(
            seat=seat, ships=fleet.ships, ships_lost=ships - fleet.ships, income=victim.income, loot=loot
        )
    )
