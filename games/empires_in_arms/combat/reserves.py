"""Forces next door, which may roll to join after the first two rounds (EIA-19)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from adjudicator.engine import Ask, Call, Game, Order, Orders, Seat, Standing, Words

from ..fight import Army, Fight, Reserve, Side, strength
from ..state import Campaign, board_of
from .asking import with_forces
from .command import commander, morale_sum, own_ratings
from .describe import by_kind, corps_name
from .events import ReserveRolled


class March(Order):
    """A neighbouring force's choice, to march to the guns or to stay out."""

    forms = ("{marches}",)
    example = "march to the guns"
    help = 'Roll to join a neighbouring battle; or "stay out".'
    marches: Annotated[
        bool,
        Words(
            {
                True: (
                    "march to the guns",
                    "join the battle",
                    "reinforce",
                    "join",
                    "try to join",
                    "attempt to reinforce",
                ),
                False: ("stay out", "do not join", "do not reinforce", "will not join", "stay put"),
            }
        ),
    ]

    def agrees(self) -> bool:
        return self.marches


class AlwaysJoin(Standing):
    forms = ("{marches} (join battles|join a battle|march to the guns|reinforce)",)
    example = "always join battles"
    help = "Say once whether your forces try to join a neighbour's battle."
    marches: Annotated[bool, Words({True: ("always",), False: ("never",)})]


def joining_ask(state: Campaign, fight: Fight | None, seat: Seat) -> Ask:
    ask = with_forces(state, fight, seat, "joining", ())
    return replace(ask, choices=[March(marches=False), March(marches=True)])


def _undecided(fight: Fight, seat: Seat | None = None) -> list[Reserve]:
    every = [reserve for side in fight.sides for reserve in side.reserves if reserve.willing is None]
    return [reserve for reserve in every if seat in (None, reserve.seat)]


def may_join(state: Campaign, seat: Seat, enemy: Side) -> bool:
    """Only a power that is at war with the enemy, or commands a minor that is (EIA-19)."""
    return any(state.hostile(seat, nation) for nation in enemy.nations)


def _already_said(state: Campaign, side: Side, reserve: Reserve) -> list[Order] | None:
    """The battle's own plan goes before a standing order. An unstated force must be asked for."""
    plan = side.plan if reserve.seat == side.decider else side.allied.get(reserve.seat)
    habits = [order.marches for order in state.always(reserve.seat, AlwaysJoin)]
    marches = plan.joins if plan and plan.joins is not None else habits[0] if habits else None
    return None if marches is None or (marches and not reserve.army.corps) else [March(marches=marches)]


class Joining(Call[Campaign]):
    """Asks the forces next door whether they try to join the battle."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        fight, asks = state.battle, {}
        for side in fight.sides:
            for reserve in side.reserves:
                if reserve.willing is None and may_join(state, reserve.seat, fight.enemy(side)):
                    ask = joining_ask(state, fight, reserve.seat)
                    form = (f"# You would fight for {side.label}.", *ask.form)
                    asks[reserve.seat] = replace(ask, given=_already_said(state, side, reserve), form=form)
        return asks

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).check(view, seat, "joining", orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        fight = game.state.battle
        board_of(game.state).take(game, "joining", answers)
        for seat, orders in answers.items():
            for reserve in _undecided(fight, seat):
                reserve.willing = orders.one(March).marches
        for side in fight.sides:
            for reserve in side.reserves:
                if reserve.willing and reserve.army.corps:
                    _march(game, side, reserve)
            side.reserves = [reserve for reserve in side.reserves if reserve.willing and reserve.army.corps]


def _tries(state: Campaign, reserve: Reserve) -> list[tuple[int, Army]]:
    """The highest die that brings each group. With a leader the force is one; without, each corps rolls."""
    army, ground = reserve.army, state.tables.terrain.rows[reserve.terrain].march
    if army.leaders:
        return [(commander(state, army).strategic + ground, army)]
    return [(own_ratings(state, corps)[0] + ground, Army(corps=[corps])) for corps in army.corps]


def can_arrive(state: Campaign, reserve: Reserve) -> bool:
    return any(needs > 0 for needs, _ in _tries(state, reserve))


def _march(game: Game[Campaign], side: Side, reserve: Reserve) -> None:
    state, left = game.state, Army()
    for needs, group in _tries(state, reserve):
        roll = game.roll(
            f"{side.label}, reinforcers at {state.battle.place} on {needs} or less",
            seat=reserve.seat,
            rule="EIA-19",
            good="low",
        )
        arrives = roll.total <= needs
        roll.outcome = "arrive" if arrives else "late"
        if arrives:
            _arrive(state, side, group)
        else:
            left.leaders += group.leaders
            left.corps += group.corps
        shown = group.corps if arrives else []
        names = [corps_name(state, corps) for corps in shown]
        game.emit(
            ReserveRolled(
                seat=reserve.seat,
                needs=needs,
                die=roll.total,
                corps=names,
                factors=by_kind(shown),
                morale=side.morale,
            )
        )
    reserve.army = left


def _arrive(state: Campaign, side: Side, group: Army) -> None:
    before, added = strength(side.army.corps), strength(group.corps)
    side.morale = -(-(side.morale * before + morale_sum(state, group.corps)) // (before + added))
    side.army.corps += group.corps
    side.army.leaders += group.leaders
    for corps in group.corps:
        side.brought[corps.seat] = side.brought.get(corps.seat, 0) + strength([corps])
    side.powers = list(dict.fromkeys([*side.powers, *group.seats]))
    for later in state.coming:
        if later.defender.decider in group.seats:
            # The force that it has stated for that battle may be among these.
            later.defender.early = []
