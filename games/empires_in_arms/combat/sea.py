"""A sea battle: wind gauge, broadsides, retreat and pursuit (EIA-11)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudicator.engine import Ask, Call, Event, Frozen, Game, Orders, Seat, Step

from ..fight import Fight, Side
from ..state import Campaign, board_of
from ..tables import Trust
from .asking import with_forces
from .describe import party, people, toll
from .events import Party, Toll
from .intent import opening_plan
from .plan import PLANS, BareClauses
from .pursuit import Pursue, pursuit_ask, winner
from .retreat import make_retreats, retreat_asks


class Squadron(Frozen):
    """One side's fleets, as a report shows them."""

    party: Party
    fleets: list[str]
    ships: int
    nelson: bool
    guns: int
    gauge: int | None


class Broadside(Frozen):
    """One side's fire at sea."""

    label: str
    die: int
    modifier: int
    ships: int
    percent: int
    sunk: int


class SeaFought(Event):
    """The result of a sea battle."""

    rule = "EIA-11"
    place: str
    sides: list[Squadron]
    gauge: str
    """Who has the wind gauge; empty for a tie."""
    broadsides: list[Broadside]
    loser: Party
    tolls: list[Toll]
    trust: Trust
    status_trust: Trust


class Followed(Event):
    """Whether the winner of a sea battle pursued."""

    rule = "EIA-11"
    label: str
    pursues: bool


def sea_ask(state: Campaign, fight: Fight | None, seat: Seat) -> Ask:
    if fight and seat != fight.side_of(seat).decider:
        return replace(with_forces(state, fight, seat, "sea battle", ()), given=())
    return with_forces(state, fight, seat, "sea battle", (*PLANS, BareClauses))


class SeaBattle(Call[Campaign]):
    """Asks both sides for their fleets and plans."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {
            seat: sea_ask(state, state.battle, seat) for side in state.battle.sides for seat in side.powers
        }

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).known_army(view, seat, orders)

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        return board_of(view).force_notes(view, seat, orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        for side in game.state.battle.sides:
            side.plan = opening_plan(game.state, side, answers[side.decider])
            side.ready = True
        board_of(game.state).take(game, "sea battle", answers)
        board_of(game.state).muster(game)
        game.next(Broadsides())


def _ships(side: Side, seat: Seat | None = None) -> int:
    return sum(fleet.ships for fleet in side.army.fleets if seat in (None, fleet.seat))


def _national(side: Side, table: Mapping[Seat, int]) -> int:
    """A bonus and a penalty each count once, however many fleets bring them."""
    changes = [0, *(table.get(fleet.nation, 0) for fleet in side.army.fleets)]
    return max(changes) + min(changes)


def _gauge(game: Game[Campaign], side: Side) -> int:
    table = game.state.tables.naval
    modifiers = {
        "seamanship": _national(side, table.gauge),
        "Nelson": table.nelson_gauge if side.army.nelson else 0,
    }
    return game.roll(
        f"{side.label}, wind gauge at {game.state.battle.place}",
        seat=side.decider,
        modifiers=modifiers,
        rule="EIA-11",
        good="high",
    ).total


def _fire(game: Game[Campaign], side: Side, *, guns: bool = False) -> Broadside:
    state, table = game.state, game.state.tables.naval
    label, ships = ("Harbour guns", side.army.guns) if guns else (side.label, _ships(side))
    modifiers = {} if guns else {"gunnery": _national(side, table.gunnery)}
    roll = game.roll(
        f"{label}, broadside at {state.battle.place}",
        seat=side.decider,
        modifiers=modifiers,
        rule="EIA-11",
        good="high",
    )
    percent = table.percent[max(1, min(6, roll.total)) - 1]
    roll.outcome = f"{percent}%"
    enemy = state.battle.enemy(side)
    enemy.due = sunk = min(state.tables.losses.of(percent, ships), _ships(enemy))
    modifier = roll.total - roll.natural
    return Broadside(
        label=label, die=roll.natural, modifier=modifier, ships=ships, percent=percent, sunk=sunk
    )


def _sink(fight: Fight) -> None:
    """Allies share the loss by their ships; within a navy the largest fleet bears it."""
    for side in fight.sides:
        for _ in range(side.due):
            seat = max(side.brought, key=lambda each: _ships(side, each) / side.brought[each])
            max((f for f in side.army.fleets if f.seat == seat), key=lambda fleet: fleet.ships).ships -= 1
        side.due = 0


class Broadsides(Step[Campaign]):
    """Fights a sea battle: the wind gauge, the fire and the result."""

    def run(self, game: Game[Campaign]) -> None:
        state, fight = game.state, game.state.battle
        if fight.outcome:
            return
        fight.shown = True
        for side in fight.sides:
            game.reveal("", side.sealed)
            side.sealed, side.brought = {}, {seat: _ships(side, seat) for seat in side.army.seats}
        # A raider on a port has the wind gauge, but the harbour guns fire before it.
        gauges = [None if fight.port else _gauge(game, side) for side in fight.sides]
        squadrons = [_squadron(state, side, gauge) for side, gauge in zip(fight.sides, gauges, strict=True)]
        lead = 1 if fight.port else (gauges[0] or 0) - (gauges[1] or 0)
        order = fight.sides if lead >= 0 else fight.sides[::-1]
        broadsides = (
            [_fire(game, fight.defender, guns=True)] if fight.port and fight.defender.army.guns else []
        )
        for volley in ([side] for side in order) if lead else [list(order)]:
            _sink(fight)
            broadsides += [_fire(game, side) for side in volley if _ships(side)]
        _sink(fight)
        lost = [sum(side.brought.values()) - _ships(side) for side in fight.sides]
        beaten = _ships(fight.attacker) and (lost[1] > lost[0] or not _ships(fight.defender))
        loser = fight.defender if beaten else fight.attacker
        loser.broken, fight.outcome = True, "won"
        loser.retreat_by = None if fight.port and beaten else loser.decider
        game.emit(
            SeaFought(
                place=fight.place,
                sides=squadrons,
                gauge=order[0].label if lead else "",
                broadsides=broadsides,
                loser=party(state, loser),
                tolls=_tolls(state, loser),
                trust=state.tables.naval.trust("percent"),
                status_trust=state.tables.prestige.trust("fleets_per_point", "most"),
            )
        )
        game.next(Disperse())


def _squadron(state: Campaign, side: Side, gauge: int | None) -> Squadron:
    return Squadron(
        party=party(state, side),
        fleets=[f"{people(state, fleet.nation)} {fleet.name} {fleet.ships}" for fleet in side.army.fleets],
        ships=_ships(side),
        nelson=side.army.nelson,
        guns=side.army.guns if state.battle.port else 0,
        gauge=gauge,
    )


def _tolls(state: Campaign, loser: Side) -> list[Toll]:
    table = state.tables.prestige
    points = min(table.most, -(-len(loser.army.fleets) // table.fleets_per_point))
    tolls = []
    for side in state.battle.sides:
        for seat, brought in side.brought.items():
            nelson = state.tables.politics.nelson if side.army.nelson and seat == "britain" else 0
            change = -points if side is loser else points + nelson
            losses = {"ship": lost} if (lost := brought - _ships(side, seat)) else {}
            nations = (fleet.nation for fleet in side.army.fleets if fleet.seat == seat)
            tolls.append(toll(state, seat, nations, losses, change))
    return tolls


class Disperse(Call[Campaign]):
    """The loser's retreat and the winner's pursuit are asked together, to take one wait."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        asks, side = retreat_asks(state), winner(state.battle)
        if asks and _ships(side) and not state.battle.port:
            asks[side.decider] = replace(pursuit_ask(state, side), fallback=[Pursue(pursues=False)])
        return asks

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        side = winner(game.state.battle)
        make_retreats(game, answers)
        if orders := answers.get(side.decider):
            game.reveal("", {side.decider: orders})
            side.pursues = orders.one(Pursue).pursues
            game.emit(Followed(label=side.label, pursues=side.pursues))
