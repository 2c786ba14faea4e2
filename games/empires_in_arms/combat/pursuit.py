"""Pursuit of a broken army (EIA-20)."""

from collections.abc import Mapping
from typing import Annotated

from adjudicator.engine import Ask, Call, Game, Order, Orders, Refused, Seat

from ..fight import HORSE, Fight, Side, strength
from ..state import Campaign
from ..tables import Trust
from .asking import about, rest_of_plan
from .card import CardAwaited, Percent
from .casualties import Casualties
from .events import Pursued
from .intent import adopt
from .plan import PLANS, PURSUES, Losing, Pursuing, Retreating, Staying, Wish
from .retreat import Retreat


class Pursue(Order):
    """The winner's choice, to pursue or not."""

    forms = ("{pursues}",)
    example = "pursue"
    help = 'Pursue a beaten enemy; or "do not pursue".'
    pursues: Annotated[bool, PURSUES]

    def agrees(self) -> bool:
        return self.pursues


def winner(fight: Fight) -> Side:
    return fight.defender if fight.attacker.broken else fight.attacker


def _pursuit_class(state: Campaign) -> tuple[int, str]:
    """The class, or 0 if there is no pursuit; and the path of its cell."""
    fight = state.battle
    band = min(4, winner(fight).lost // 10)
    level = state.tables.pursuit.classes[str(fight.round)][band]
    if level:
        level = max(1, min(6, level + state.tables.chase.terrain[fight.terrain]))
    return level, f"classes.{fight.round}.{band + 1}"


def pursuit_ask(state: Campaign, side: Side) -> Ask:
    fight = state.battle
    drive = rest_of_plan(state, fight, side.decider, Losing, Wish, Staying, Pursuing, Retreating)
    return Ask(
        name="pursuit",
        about=about(fight),
        choices=[Pursue(pursues=True), Pursue(pursues=False)],
        orders=() if fight.kind == "sea" else (Retreat, *PLANS),
        given=None if side.plan.pursue is None else [Pursue(pursues=side.plan.pursue)],
        form=drive,
    )


def _note_retreat(side: Side, orders: Orders) -> None:
    if retreat := orders.first(Retreat):
        side.plan.drive = retreat.place


class Pursuit(Call[Campaign]):
    """Asks a winner that could pursue whether it does, and rolls for it."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        fight, side = state.battle, winner(state.battle)
        level, cell = _pursuit_class(state)
        hopeless = not level and state.decides(state.tables.pursuit.trust(cell))
        able = strength(side.army.corps, *HORSE) and strength(fight.enemy(side).army.corps)
        return {side.decider: pursuit_ask(state, side)} if able and fight.has_chits and not hopeless else {}

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        state, fight, side = game.state, game.state.battle, winner(game.state.battle)
        orders = answers.get(side.decider, Orders())
        adopt(fight, side, orders)
        _note_retreat(side, orders)
        side.pursues = any(order.pursues for order in orders.all(Pursue))
        if not side.pursues:
            return
        bonus = int(any(leader.cavalry for leader in side.army.leaders))
        roll = game.roll(
            f"{side.label}, pursuit at {fight.place}",
            seat=side.decider,
            modifiers={"cavalry leader": bonus},
            rule="EIA-20",
            good="high",
        )
        level, cell = _pursuit_class(state)
        trust = state.tables.pursuit.trust(cell, f"percent.{level}.{roll.total}")
        if state.decides(trust):
            percent = state.tables.pursuit.percent[str(level)][roll.total - 1]
            roll.outcome = f"{percent}% in class {level}"
            _pursue(game, roll.total, percent, level, trust)
            return
        roll.outcome = "see the card"
        facts = {
            "rounds": str(fight.round),
            "winner's morale loss": f"{side.lost / 10}",
            "terrain": fight.terrain,
        }
        game.emit(
            CardAwaited(seat=side.decider, table="pursuit", die=roll.natural, modifier=bonus, facts=facts)
        )
        game.next(PursuitCard(die=roll.total))


class PursuitCard(Call[Campaign]):
    """Asks the winner what the card gives for the pursuit roll."""

    die: int

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        ask = Ask(
            name="card",
            about=about(state.battle),
            orders=(Percent, Retreat),
            fallback=[Percent(percent=0)],
            sealed=False,
            form=(
                f'# The pursuit table\'s percent for a {self.die}, like "15%", then "drive them to PLACE".',
            ),
        )
        return {winner(state.battle).decider: ask}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        if not orders.first(Percent):
            raise Refused('Give the percent from your pursuit table, like "15%"; or "0%" if there is none.')

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        side = winner(game.state.battle)
        orders = answers[side.decider]
        game.reveal("", {side.decider: orders.only(Percent)})
        _note_retreat(side, orders)
        _pursue(game, self.die, orders.one(Percent).percent, None, "sourced")


def _pursue(game: Game[Campaign], die: int, percent: int, level: int | None, trust: Trust) -> None:
    fight, side = game.state.battle, winner(game.state.battle)
    horse = strength(side.army.corps, *HORSE)
    kills = fight.enemy(side).due = game.state.tables.losses.of(percent, horse)
    game.emit(
        Pursued(
            label=side.label, cavalry=horse, level=level, die=die, percent=percent, kills=kills, trust=trust
        )
    )
    game.next(Casualties(pursuit=True))
