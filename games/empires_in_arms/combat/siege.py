"""Sieges: the breach roll, the summons and the storm (EIA-24)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from adjudicator.engine import Ask, Call, Caution, Event, Game, Order, Orders, Seat, Standing, Step, Words

from ..fight import Fight
from ..state import Campaign, board_of
from ..tables import Trust
from .asking import about, with_forces
from .card import Breaching, CardAwaited, SiegeResult
from .intent import adopt
from .plan import PLANS, UsualPlan
from .tactics import Tactics

Summons: TypeAlias = Annotated[
    Literal["honours", "surrender"],
    Words(
        {
            "honours": (
                "offer honours",
                "offer honours of war",
                "offer honors",
                "offer honors of war",
                "offer the honours of war",
                "offer the honors of war",
            ),
            "surrender": ("demand surrender", "demand their surrender", "demand its surrender"),
        }
    ),
]


class Demand(Order):
    """The besieger's summons to a breached city."""

    forms = ("{terms}",)
    example = "demand surrender"
    help = 'Summon a breached city; or "offer honours", where the rules allow it.'
    terms: Summons


class Yield(Order):
    """A garrison's answer to a summons, which may be a refusal."""

    forms = ("{yields}", "{yields} and (march out|leave)")
    example = "fight on"
    help = (
        'Answer a summons: "fight on" or "accept". To "accept honours" is to fight if surrender is demanded.'
    )
    yields: Annotated[
        Literal["never", "honours", "always"],
        Words(
            {
                "never": (
                    "fight on",
                    "fight",
                    "refuse",
                    "decline",
                    "hold out",
                    "fight to the last",
                    "do not surrender",
                    "will not surrender",
                    "no surrender",
                    "resist",
                    "keep fighting",
                    "never surrender",
                    "refuse to surrender",
                    "refuse the demand",
                    "refuse the offer",
                    "refuse the terms",
                    "come and take it",
                ),
                "honours": tuple(
                    f"{verb} {the}{honours}{war}"
                    for verb in ("accept", "take", "march out with")
                    for the in ("", "the ")
                    for honours in ("honours", "honors")
                    for war in ("", " of war")
                ),
                "always": (
                    "accept",
                    "surrender",
                    "capitulate",
                    "accept the terms",
                    "accept the offer",
                    "give up",
                    "give in",
                    "lay down arms",
                    "open the gates",
                    "raise the white flag",
                ),
            }
        ),
    ]

    def agrees(self) -> bool | None:
        return {"always": True, "never": False}.get(self.yields)

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        demanded = view.fight and view.fight.summons == "surrender"
        if self.yields == "honours" and demanded:
            return [Caution('Surrender is demanded, so this means to fight on. To give up, write "accept".')]
        return ()


class AlwaysYield(Standing):
    """A standing answer to every summons, which may be a refusal."""

    forms = ("{yields}",)
    example = "always accept honours"
    help = 'Answer every summons so; or "always surrender", or "never surrender".'
    yields: Annotated[
        Literal["never", "honours", "always"],
        Words(
            {
                "never": ("never surrender", "always fight on", "always fight"),
                "honours": ("always accept honours", "always accept honors"),
                "always": ("always surrender",),
            }
        ),
    ]


class BreachTried(Event):
    """A besieger has rolled for a breach."""

    rule = "EIA-24"
    place: str
    label: str
    total: int
    result: Breaching
    trust: Trust
    sortie_unknown: bool = False


class Summoned(Event):
    """A breached city has been offered honours, or told to surrender."""

    rule = "EIA-24"
    place: str
    label: str
    terms: str


class SummonsAnswered(Event):
    """The garrison has given up, or fights on."""

    rule = "EIA-24"
    place: str
    terms: str
    accepted: bool


class TryBreach(Step[Campaign]):
    """The roll for a breach."""

    def run(self, game: Game[Campaign]) -> None:
        state, fight, table = game.state, game.state.battle, game.state.tables.siege
        seat, modifiers = (
            fight.attacker.decider,
            {"fleches": -fight.fleches, "undermanned": int(fight.undermanned)},
        )
        roll = game.roll(
            f"Breach at {fight.place}", seat=seat, modifiers=modifiers, rule="EIA-24", good="high"
        )
        if state.decides(trust := table.trust("breach")):
            result: Breaching = "breach" if roll.total >= table.breach else "nothing"
            knows_sorties = state.decides(table.trust("sortie"))
            if result == "nothing" and knows_sorties and roll.total <= table.sortie:
                result, trust = "sortie", table.trust("sortie")
            roll.outcome = result
            _breach(game, roll.total, result, trust, sortie_unknown=result == "nothing" and not knows_sorties)
        else:
            roll.outcome, facts = "see the card", {"city": fight.place, "fleches": str(fight.fleches)}
            modifier = roll.total - roll.natural
            game.emit(CardAwaited(seat=seat, table="siege", die=roll.natural, modifier=modifier, facts=facts))
            game.next(SiegeCard(total=roll.total))


def _breach(
    game: Game[Campaign], total: int, result: Breaching, trust: Trust, *, sortie_unknown: bool = False
) -> None:
    fight = game.state.battle
    game.emit(
        BreachTried(
            place=fight.place,
            label=fight.attacker.label,
            total=total,
            result=result,
            trust=trust,
            sortie_unknown=sortie_unknown,
        )
    )
    if result == "breach":
        game.next(SummonCity(), Capitulation())
    else:
        fight.outcome, fight.attacker.due = "held", int(result == "sortie")


class SiegeCard(Call[Campaign]):
    """Asks the besieger what the card gives for the siege roll."""

    total: int

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        choices = [SiegeResult(result="nothing"), SiegeResult(result="breach"), SiegeResult(result="sortie")]
        hint = f'# The siege table for a {self.total}: "breach made", "no effect" or "sortie".'
        ask = Ask(name="card", about=about(state.battle), choices=choices, sealed=False, form=(hint,))
        return {state.battle.attacker.decider: ask}

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        game.reveal("", answers)
        _breach(
            game, self.total, answers[game.state.battle.attacker.decider].one(SiegeResult).result, "sourced"
        )


class SummonCity(Call[Campaign]):
    """Asks the besieger what it offers a breached city."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        side = state.battle.attacker
        hint = '# "demand surrender" or "offer honours"'
        ask = with_forces(state, state.battle, side.decider, "summons", PLANS, hint)
        given = [Demand(terms=side.plan.summons)] if side.plan.summons else None
        return {
            side.decider: replace(
                ask, choices=[Demand(terms="surrender"), Demand(terms="honours")], given=given
            )
        }

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).known_army(view, seat, orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        side = game.state.battle.attacker
        orders = answers[side.decider]
        game.reveal("", {side.decider: orders.only(Demand)})
        adopt(game.state.battle, side, orders)
        # Whoever sends more than the summons and the form's plan has given its orders for the storm too.
        side.plan.summons = orders.one(Demand).terms
        side.ready = len(orders) > len(orders.only(Demand, UsualPlan))
        board_of(game.state).take(game, "summons", answers)
        game.state.battle.summons = side.plan.summons
        game.emit(Summoned(place=game.state.battle.place, label=side.label, terms=side.plan.summons))


def capitulation_ask(state: Campaign, fight: Fight | None, seat: Seat) -> Ask:
    ask = with_forces(state, fight, seat, "capitulation", PLANS, '# "fight on" or "accept"')
    habits = state.always(seat, AlwaysYield)
    return replace(
        ask,
        choices=[Yield(yields="never"), Yield(yields="honours"), Yield(yields="always")],
        given=[Yield(yields=habits[0].yields)] if habits else None,
    )


class Capitulation(Call[Campaign]):
    """Asks the garrison whether it gives up."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        seat = state.battle.defender.decider
        return {seat: capitulation_ask(state, state.battle, seat)}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).known_army(view, seat, orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        fight = game.state.battle
        orders, terms = answers[fight.defender.decider], fight.attacker.plan.summons
        accepted = orders.one(Yield).yields in ("always", terms)
        game.emit(SummonsAnswered(place=fight.place, terms=terms, accepted=accepted))
        if accepted:
            fight.outcome = "fell"
            return
        adopt(fight, fight.defender, orders)
        fight.defender.ready = True
        board_of(game.state).take(game, "capitulation", answers)
        game.next(Tactics())
