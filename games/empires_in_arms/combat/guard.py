"""Committing the guard before a round (EIA-19)."""

from collections.abc import Mapping

from pydantic import Field

from adjudicator.engine import Ask, Call, Game, Order, Orders, Seat

from ..fight import Side, strength
from ..state import Campaign
from .asking import about, rest_of_plan
from .intent import adopt
from .plan import PLANS

_GUARD = "[old |imperial ]guard"
_SHIFT = "[at |for |with ](+{shift}|plus {shift}|{shift} (shift|shifts))"


class Commit(Order):
    forms = (
        f"commit (the|my|our|) {_GUARD}[ {_SHIFT}]",
        f"(send in|throw in|use|unleash|put in) (the|my|our) {_GUARD}[ {_SHIFT}]",
        f"(send|throw|put) ((the|my|our) {_GUARD}|them|it) in[ {_SHIFT}]",
        f"(commit (them|it)|[the ]{_GUARD} (goes in|attacks|advances)|in goes the guard|guard in)[ {_SHIFT}]",
        f"(commit|guard commitment|) {_SHIFT}",
    )
    example = "commit the guard +2"
    help = "Raise your table's morale level this round. If the enemy does not break, you do."
    shift: int = Field(1, ge=1, le=2)

    def subject(self) -> str:
        return "guard"

    def agrees(self) -> bool | None:
        return True if self.shift == 1 else None


class KeepBack(Order):
    forms = (
        f"(keep|hold) (the|my|our) {_GUARD} (back|in reserve)",
        "(do not|don't|will not|won't) use (the|my|our) guard[ this round| yet]",
        "(do not|don't|will not|won't) commit[ [the |my |our ]guard][ this round| yet]",
        "no guard[ this round]",
        "[the ]guard (stays|remains|waits) (back|out|in reserve|put|where it is)",
        "(keep|hold|leave) (them|it) (back|in reserve)",
        "(save|spare) (the|my|our) guard[ for later]",
    )
    example = "keep the guard back"
    help = "Do not commit the guard this round."

    def subject(self) -> str:
        return "guard"

    def agrees(self) -> bool:
        return False


def _most_shift(state: Campaign, side: Side) -> int:
    fight, allowed = state.battle, state.tables.arms.guard_shift
    guards = [corps for corps in fight.engaged(side) if corps.factors.get("guard") and allowed[corps.seat]]
    if not fight.has_chits or not guards:
        return 0
    return min(strength(guards, "guard"), max(allowed[corps.seat] for corps in guards))


def _planned(state: Campaign, side: Side) -> list[Order] | None:
    if side.plan.guard is None:
        return None
    enemy = state.battle.enemy(side)
    for wish in side.plan.guard:
        near = wish.within is None or enemy.morale - enemy.lost <= wish.within
        if near and wish.round in (None, state.battle.round):
            return [Commit(shift=min(wish.shift, _most_shift(state, side)))]
    return [KeepBack()]


class CommitGuard(Call[Campaign]):
    """Asks each side that could commit its guard whether it does so in this round."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {
            side.decider: Ask(
                name="commitment",
                about=about(state.battle),
                choices=[KeepBack(), *(Commit(shift=shift) for shift in range(1, most + 1))],
                orders=PLANS,
                form=rest_of_plan(state, state.battle, side.decider),
                given=_planned(state, side),
            )
            for side in state.battle.sides
            if (most := _most_shift(state, side))
        }

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        for side in game.state.battle.sides:
            orders = answers.get(side.decider, Orders())
            adopt(game.state.battle, side, orders)
            game.reveal("", {side.decider: orders.only(Commit, KeepBack)})
            side.committed = sum(order.shift for order in orders.all(Commit))
