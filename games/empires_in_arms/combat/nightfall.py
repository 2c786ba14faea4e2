"""Nightfall: both sides choose, sealed, to stay or to withdraw (EIA-21)."""

from collections.abc import Mapping
from typing import Annotated

from adjudicator.engine import Ask, Call, Game, Order, Orders, Seat

from ..fight import Side, strength
from ..state import Campaign
from .aftermath import Tally
from .asking import about, rest_of_plan
from .chits import Chit, check_chit
from .events import NightFell
from .intent import adopt
from .plan import PLANS, STAYS, Staying
from .retreat import Retreat


class Stay(Order):
    """A side's choice at nightfall, to stay or to withdraw."""

    forms = ("{stays} at nightfall", "{stays}", "{stays} and fight (on|another day)")
    example = "stay at nightfall"
    help = "Fight another day, or withdraw unpursued. Add tomorrow's tactic or your retreat to save a wait."
    stays: Annotated[bool, STAYS]

    def agrees(self) -> bool:
        return self.stays


class NextChit(Chit):
    """Marked, since a bare `withdraw` at nightfall means leaving now."""

    forms = ("(tomorrow|next day): {tactic}[ with {flank}]", "{tactic}[ with {flank}] (tomorrow|this time)")
    example = "tomorrow: defend"
    help = "Your tactic for the next day, if there is one. It stays sealed until then."

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"tomorrow: {super().example_for(view, seat, ask)}"

    def subject(self) -> str:
        return "tomorrow"


def _planned(side: Side) -> list[Order] | None:
    if side.plan.stay is None:
        return None
    return [Stay(stays=side.plan.stay and strength(side.army.corps) >= side.plan.stay_with)]


class Nightfall(Call[Campaign]):
    """Asks both sides whether they stay for another day."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        fight = state.battle
        if fight.outcome or fight.kind != "field":
            return {}
        return {
            side.decider: Ask(
                name="nightfall",
                about=about(fight),
                choices=[Stay(stays=False), Stay(stays=True)],
                orders=(NextChit, Retreat, *PLANS),
                given=_planned(side),
                form=(
                    '# "stay" and "tomorrow: TACTIC", or "withdraw" and "retreat to PLACE"',
                    *rest_of_plan(state, fight, side.decider, Staying),
                ),
            )
            for side in fight.sides
        }

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        side = view.battle.side_of(seat)
        if chit := orders.first(NextChit):
            check_chit(view.battle, side, chit, side.army)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        fight = game.state.battle
        if fight.outcome:
            return
        # A fight that lasts only one day ends with the attacker falling back.
        leaving = [] if answers else [fight.attacker]
        for seat, orders in answers.items():
            side = fight.side_of(seat)
            adopt(fight, side, orders)
            game.reveal("", {seat: orders.only(Stay)})
            side.plan.tomorrow = orders.first(NextChit) or side.plan.tomorrow
            if retreat := orders.first(Retreat):
                side.plan.retreat = retreat.place
            if not orders.one(Stay).stays:
                leaving.append(side)
        game.emit(NightFell(place=fight.place, leaving=[side.label for side in leaving]))
        for side in leaving:
            fight.outcome, side.retreat_by = "nightfall", side.decider
        if leaving:
            game.next(Tally())
            return
        fight.day, fight.round, fight.flank_in = fight.day + 1, 0, False
        for side in fight.sides:
            side.chit, side.ready, side.plan.tomorrow = side.plan.tomorrow, bool(side.plan.tomorrow), None
            side.fallen += [corps for corps in side.army.corps if not strength([corps])]
            side.army.corps = [corps for corps in side.army.corps if strength([corps])]
