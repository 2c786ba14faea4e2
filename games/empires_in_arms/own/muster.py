"""Before any roll: stated forces, retiring into a city, and objections (EIA-15, EIA-37)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from adjudicator.engine import (
    Ask,
    Call,
    Caution,
    Event,
    Game,
    Order,
    Orders,
    Prose,
    Refused,
    Seat,
    Step,
    Words,
    fold,
    listing,
)

from ..combat.asking import about
from ..combat.chits import Chit, check_chit
from ..combat.describe import corps_name, people, spelt
from ..combat.reserves import may_join
from ..combat.retiring import Retire, Retired, RetireInto
from ..fight import Army, Corps, Fight, Fleet, Leader, Reserve, Side
from ..phrases import GROUND
from ..powers import title
from ..state import Campaign
from ..tables import Terrain
from .forces import Fleets, Force, Reserves, army_of, joint_army, restated
from .misstated import OtherLeader, Recount, ShipRecount
from .orders import Features
from .unlabelled import BareFleets, BareForce, ChitWithForce, LoneNelson, NelsonAboard, UnratedLeader

_STATING = (Force, BareForce, UnratedLeader, OtherLeader, Recount)
_BERTHS = {"in port": ("in port", "in harbour", "in harbor"), "at sea": ("at sea", "not in port")}


class Object(Order):
    """The defender's objection to an attack."""

    forms: ClassVar[Sequence[str]] = (
        "object: [it is |the terrain is ]{terrain}[, {features}]",
        "object: [it is |there is ][a ]{features}",
        "object: {reason}",
    )
    example = "object: forest, across a river"
    help = "Dispute the attack as stated, before any roll. Send your tactic and force with it to save a wait."
    single = True
    terrain: Annotated[Terrain | None, GROUND] = None
    features: Features = ()
    reason: Annotated[str, Prose()] = ""

    def subject(self) -> str:
        return "objection"


class ObjectAtSea(Object):
    forms = ("object: [(I am|we are|it is|my fleet is|our fleet is) ]{reason}",)
    example = "object: in port"
    help = 'Dispute a sea attack before any roll: "in port", or "at sea". Send your fleets with it.'
    reason: Annotated[str, Words(_BERTHS)]

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return "object: at sea" if view.fight and view.fight.port else cls.example


class Concede(Order):
    """The attacker's answer to an objection, which may be to insist."""

    forms = ("{answer}",)
    example = "accept the objection"
    help = 'Answer an objection: accept it, "insist" on the attack as stated, or "call off the attack".'
    answer: Annotated[
        Literal["accept", "insist", "call off"],
        Words(
            {
                "accept": (
                    "accept the objection",
                    "accept",
                    "accepted",
                    "agreed",
                    "agree",
                    "accept your objection",
                ),
                "insist": ("insist",),
                "call off": ("call off the attack", "call off", "call it off"),
            }
        ),
    ]

    def agrees(self) -> bool | None:
        return {"accept": True, "insist": False}.get(self.answer)


class Objected(Event):
    """The defender has disputed the attack as it was stated."""

    rule = "EIA-37"
    place: str
    label: str
    text: str


class ObjectionAnswered(Event):
    """The attacker has accepted the objection, insisted or called off the attack."""

    rule = "EIA-37"
    place: str
    label: str
    answer: str


class NoForce(Event):
    """A side has stated no force, and gives way."""

    rule = "EIA-37"
    place: str
    label: str
    attacker: bool


def fight_ask(fight: Fight | None, seat: Seat, name: str) -> Ask:
    force = "# force: LEADER 3.3.3; I 10i 4m 2c; II 8i"
    if name == "sea battle" or (fight and fight.kind == "sea"):
        fleets = (Fleets, BareFleets, NelsonAboard, LoneNelson, ShipRecount)
        defends = name == "sea battle" and (not fight or seat == fight.defender.decider)
        guns = "; guns 30" if fight and fight.port and seat in fight.defender.powers else ""
        return Ask(
            name=name,
            orders=(*fleets, ObjectAtSea) if defends else fleets,
            form=(f"# fleets: I 25; II 20{guns}",),
        )
    if name != "tactics" or (fight and fight.kind == "siege"):
        return Ask(name=name, orders=_STATING, form=(force,))
    if fight and fight.shown:
        return Ask(name=name)
    if fight and seat != fight.defender.decider:
        return Ask(name=name, orders=(*_STATING, ChitWithForce, Reserves), form=(force,))
    hint = '# Or "retire into the city", or "object: forest".'
    orders = (*_STATING, ChitWithForce, Reserves, Retire, RetireInto, Object)
    return Ask(name=name, orders=orders, form=(force, hint))


def _restated(side: Side, seat: Seat, orders: Orders) -> list[Order]:
    """What the seat has stated in this fight, and what it states now."""
    new = list(orders.only(Force, Fleets, Reserves))
    subjects = {order.subject() for order in new}
    return [*(old for old in side.sealed.get(seat, ()) if old.subject() not in subjects), *new]


def _units(army: Army) -> list[Corps | Fleet | Leader]:
    return [*army.corps, *army.fleets, *army.leaders]


def _may_fight(view: Campaign, fight: Fight, side: Side, unit: Corps | Fleet | Leader) -> bool:
    """A minor that the judge has as neutral is taken to be its stater's."""
    nation = unit.nation if view.ruler(unit.nation) else unit.seat
    return nation in side.nations or any(view.foes(nation, enemy) for enemy in fight.enemy(side).nations)


def _at_peace(view: Campaign, fight: Fight, side: Side, nation: str) -> Refused:
    enemies = listing([view.name_of(each) for each in fight.enemy(side).nations], "or")
    return Refused(
        f"{view.name_of(nation)} is not at war with {enemies}, so it cannot fight at {fight.place}. "
        "Leave it out."
    )


def check_joining(view: Campaign, seat: Seat, orders: Orders) -> None:
    fight = view.battle
    sides = [side for side in fight.sides if may_join(view, seat, fight.enemy(side))]
    for unit in _units(army_of(view, sides[0], seat, orders.all(Force))) if sides else ():
        if not any(_may_fight(view, fight, side, unit) for side in sides):
            raise _at_peace(view, fight, sides[0], unit.nation)


def _sea_cautions(fight: Fight, side: Side, army: Army) -> list[str]:
    if not army.fleets:
        return [Caution("You have stated no fleets, so they will have to be asked for.")]
    if fight.port and side is fight.defender and not army.guns:
        return [Caution('You have stated no guns. If the port has any, add a line like "fleets: guns 30".')]
    return []


def force_notes(view: Campaign, seat: Seat, orders: Orders) -> list[str]:
    """A force that is stated over several lines is shown as the judge has put it together."""
    side = view.battle.side_of(seat)
    lines = [order for order in _restated(side, seat, orders) if not isinstance(order, Reserves)]
    army = army_of(view, side, seat, lines)
    notes = _sea_cautions(view.battle, side, army) if view.battle.kind == "sea" else []
    if len(lines) < 2:
        return notes
    units = [leader.name for leader in army.leaders] + (["Nelson"] if army.nelson else [])
    units += [f"{corps_name(view, corps)} {spelt(corps.factors)}" for corps in army.corps]
    units += [f"{people(view, fleet.nation)} {fleet.name} {fleet.ships}" for fleet in army.fleets]
    units += [f"{army.guns} guns"] if army.guns else []
    notes.append(f"In all you bring: {'; '.join(units)}.")
    if twice := restated(view, side, seat, lines):
        advice = 'If one is an ally\'s, put its nation first. To state all afresh, start with "clear".'
        notes.append(Caution(f"You state {listing(twice)} twice, and the later line counts. {advice}"))
    return notes


def known_army(view: Campaign, seat: Seat, orders: Orders) -> Army | None:
    fight = view.battle
    side = fight.side_of(seat)
    if fight.shown:
        return side.army
    stated = _restated(side, seat, orders)
    every = army_of(view, side, seat, stated)
    named = [*every.seats, *(each.seat for each in every.leaders), *(o.ally for o in orders.all(Reserves))]
    if enemies := [each for each in named if each in fight.enemy(side).powers]:
        raise Refused(f"{title(enemies[0])} is on the other side at {fight.place}.")
    for ally in (order.ally for order in orders.all(Reserves) if order.ally):
        if not may_join(view, ally, fight.enemy(side)):
            raise _at_peace(view, fight, side, ally)
    if strangers := [unit for unit in _units(every) if not _may_fight(view, fight, side, unit)]:
        raise _at_peace(view, fight, side, strangers[0].nation)
    army = joint_army(view, side, {seat: stated})
    if army.guns and not (side is fight.defender and (fight.port or orders.first(ObjectAtSea))):
        advice = (
            'If your fleet is in port, add "object: in port". If not, write'
            if side is fight.defender
            else "Write"
        )
        raise Refused(f'Guns fire only for a port that is raided. {advice} "cancel guns {army.guns}".')
    if orders.only(Force, Fleets) and not army.seats:
        raise Refused('A force needs a corps with factors, like "I 10i 2c"; at sea a fleet, like "I 25".')
    names = Counter((each.nation, fold(each.name)) for each in army.corps if each.counts)
    names += Counter((each.nation, fold(each.name)) for each in army.fleets)
    if twice := [name for (_, name), count in names.items() if count > 1]:
        raise Refused(f'"{twice[0].upper()}" is stated twice. If one is an ally\'s, put its nation first.')
    retire = orders.first(Retire)
    return None if orders.first(Object) or (retire and not retire.corps and not retire.factors) else army


def take(game: Game[Campaign], name: str, answers: Mapping[Seat, Orders]) -> None:
    state, fight = game.state, game.state.battle
    for seat, orders in answers.items():
        if name == "joining":
            _state_reserve(state, seat, orders)
        elif orders.only(Force, Fleets, Reserves):
            side = fight.side_of(seat)
            side.sealed[seat] = _restated(side, seat, orders)
            army = joint_army(state, side, side.sealed)
            side.army = army if army.seats else side.army
            side.reserves = [
                _reserve(state, side, s, o)
                for s, os in side.sealed.items()
                for o in os
                if isinstance(o, Reserves)
            ]
    orders = answers.get(fight.defender.decider, Orders())
    game.reveal("", {fight.defender.decider: orders.all(Retire) + orders.all(Object)})
    if retire := orders.first(Retire):
        game.emit(
            Retired(place=fight.place, label=fight.defender.label, corps=retire.corps, factors=retire.factors)
        )
        if not retire.corps and not retire.factors:
            fight.outcome = "retired"
        elif fight.attacker.plan.rethinks:
            fight.attacker.ready = False
    if (objection := orders.first(Object)) and not fight.outcome:
        state.own.objection = objection
        text = objection.echo.partition(": ")[2]
        game.emit(Objected(place=fight.place, label=fight.defender.label, text=text))


def _reserve(state: Campaign, side: Side, seat: Seat, order: Reserves) -> Reserve:
    army = army_of(state, side, seat, [order])
    ruler = order.ally or next((each for each in army.seats if each != seat), seat)
    return Reserve(
        seat=ruler, terrain=order.terrain, army=army, willing=True if ruler == seat and army.corps else None
    )


def _state_reserve(state: Campaign, seat: Seat, orders: Orders) -> None:
    for side in state.battle.sides:
        army = army_of(state, side, seat, orders.all(Force))
        army.corps = [
            corps
            for corps in army.corps
            if corps.seat not in state.battle.enemy(side).powers
            and _may_fight(state, state.battle, side, corps)
        ]
        reserve = next((each for each in side.reserves if each.seat == seat and each.willing is None), None)
        if reserve and army.corps:
            reserve.army = army
            return


class Objection(Call[Campaign]):
    """Asks the attacker to answer the defender's objection."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        fight, objection = state.battle, state.own.objection
        if not isinstance(objection, Object):
            return {}
        agreed = fight.attacker.plan.accepts_objections and not objection.reason
        ask = Ask(
            name="objection",
            about=about(fight),
            choices=[Concede(answer="accept"), Concede(answer="insist"), Concede(answer="call off")],
            orders=(Chit,) if fight.has_chits else (),
            given=[Concede(answer="accept")] if agreed else None,
            form=('# "accept", "insist" or "call off". Add a new tactic if you wish.',),
        )
        return {fight.attacker.decider: ask}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        if chit := orders.first(Chit):
            check_chit(view.battle, view.battle.attacker, chit, None)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        fight, objection, side = game.state.battle, game.state.own.objection, game.state.battle.attacker
        if not isinstance(objection, Object):
            return
        game.state.own.objection, orders = None, answers[side.decider]
        answer = orders.one(Concede).answer
        game.reveal("", {side.decider: orders.only(Concede)})
        game.emit(ObjectionAnswered(place=fight.place, label=side.label, answer=answer))
        side.chit = orders.first(Chit) or side.chit
        if answer == "call off":
            fight.outcome = "called off"
        elif answer == "accept":
            fight.terrain = objection.terrain or fight.terrain
            set_features(fight, objection.features)
            if isinstance(objection, ObjectAtSea):
                fight.port = objection.reason == "in port"


def set_features(fight: Fight, features: Features) -> None:
    fight.river = "river" in features or (fight.river and "no river" not in features)
    fight.city |= "city" in features
    if "trivial" in features:
        fight.kind = "trivial"
        fight.attacker.chit = fight.defender.chit = None
    elif "limited" in features and fight.has_chits:
        fight.kind = "limited"


def _settled(fight: Fight) -> bool:
    return bool(fight.outcome or fight.shown or not all(side.ready for side in fight.sides))


class Muster(Call[Campaign]):
    """Asks each power in the fight whose force nobody has stated."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        fight = state.battle
        asks = {}
        for side in () if _settled(fight) else fight.sides:
            for seat in side.powers:
                if seat not in side.army.seats and seat not in state.own.mustered:
                    stating = fight_ask(fight, seat, "muster")
                    asks[seat] = Ask(
                        name="muster", about=about(fight), orders=stating.orders, form=stating.form
                    )
        return asks

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        known_army(view, seat, orders)

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> list[str]:
        return force_notes(view, seat, orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        game.state.own.mustered += answers
        take(game, "muster", answers)
        game.next(Absent())


class Absent(Step[Campaign]):
    """A side that states no force cannot fight, so it gives up the field."""

    def run(self, game: Game[Campaign]) -> None:
        fight = game.state.battle
        side = next((side for side in fight.sides if not side.army.seats), None)
        if side and not _settled(fight):
            fight.outcome = "called off" if side is fight.attacker else "abandoned"
            game.emit(NoForce(place=fight.place, label=side.label, attacker=side is fight.attacker))
