"""Asking a side which of its factors fall (EIA-19, EIA-20)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Call, Caution, Game, Order, Orders, Refused, Seat, listing

from ..fight import CHEAPEST_FIRST, Corps, Intent, Kind, Side, strength
from ..state import Campaign, board_of
from .asking import about, rest_of_plan
from .chits import CorpsName
from .describe import by_kind, corps_name, spelt
from .intent import adopt
from .losses import take_fire, take_pursuit
from .plan import PLANS, Kinds, Loss, Picking, Plan


class Lose(Order):
    """A standing choice of which losses come first, given at the call for casualties."""

    forms = (
        "lose {kinds} first",
        "(lose|losses) {kinds}",
        "take ([my |our |the ]losses|it|them) (in|from) [the |my |our ]{kinds}[ first]",
        "[the ]{kinds}[ first]",
    )
    example = "lose militia then infantry first"
    help = "The order in which your side takes its losses, for the rest of this battle."
    single = True
    kinds: Kinds

    def subject(self) -> str:
        return "order of losses"


class LoseThese(Order):
    forms = (
        "(lose|losses|take losses|take them|kill|remove|-) {losses}[ first]",
        "{source} loses {losses}",
        "{losses} (die|dies)",
    )
    example = "lose 2 infantry from the Bavarian corps"
    help = 'The factors that fall now, by corps or like "-1 M, -3 I". Any others go cheapest first.'
    source: CorpsName | None = None
    losses: tuple[Loss, ...]

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        losses = (loss.model_copy(update={"source": loss.source or self.source}) for loss in self.losses)
        return [LoseThese(losses=tuple(losses))]

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        fight = view.battle
        own = [each for each in fight.engaged(fight.side_of(seat)) if each.seat == seat and strength([each])]
        return f"lose from {corps_name(view, own[-1])}" if own else ""

    def subject(self) -> str:
        return "losses"


def unknown_corps(view: Campaign, losses: Sequence[Loss], corps: Sequence[Corps]) -> list[str]:
    return [loss.source.words(view) for loss in losses if loss.source and not loss.source.among(corps)]


def named_losses(orders: Orders) -> list[Loss]:
    """Those of a plan."""
    clauses = (clause for plan in orders.all(Plan) for clause in plan.clauses)
    return [loss for clause in clauses if isinstance(clause, Picking) for loss in clause.losses]


class Casualties(Call[Campaign]):
    """Takes the losses that are due, and asks a side which factors fall if it has a choice."""

    pursuit: bool = False

    def _take(self, state: Campaign, side: Side, first: Sequence[Kind]) -> None:
        order = list(dict.fromkeys([*first, *CHEAPEST_FIRST]))
        (take_pursuit if self.pursuit else take_fire)(state, side, order)

    def _planned(self, side: Side) -> list[Kind]:
        return (side.plan.pay if self.pursuit else []) or side.plan.lose

    def _has_choice(self, state: Campaign, side: Side) -> bool:
        corps = side.army.corps if self.pursuit else state.battle.engaged(side)
        seats = [each.seat for each in corps if strength([each])]
        shared = len(seats) > len(set(seats)) and side.due < strength(corps)
        if shared and not board_of(state).lets_losses_shift:
            return True
        results = []
        for kind in (kind for kind in CHEAPEST_FIRST if strength(side.army.corps, kind)):
            trial = side.model_copy(
                update={
                    "army": side.army.model_copy(deep=True),
                    "losses": {seat: dict(counts) for seat, counts in side.losses.items()},
                    "plan": Intent(),
                    "allied": {},
                }
            )
            self._take(state, trial, [kind])
            results.append(by_kind(trial.army.corps))
        return any(result != results[0] for result in results)

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {
            side.decider: Ask(
                name="casualties",
                about=about(state.battle),
                orders=(Lose, LoseThese, *PLANS),
                # Given, and not left unasked, so that the log does not tell who has a plan.
                given=() if self._planned(side) else None,
                form=rest_of_plan(state, state.battle, side.decider),
            )
            for side in state.battle.sides
            if side.due and self._has_choice(state, side)
        }

    def _obey(self, state: Campaign, side: Side, orders: Orders) -> None:
        """Whoever names only these factors is asked again for the next. A pass leaves all to the judge."""
        adopt(state.battle, side, orders)
        if chosen := orders.first(Lose):
            side.plan.lose, side.plan.pay = list(chosen.kinds), [] if self.pursuit else side.plan.pay
        named = [loss.pick() for order in orders.all(LoseThese) for loss in order.losses]
        side.plan.picks = [*named, *side.plan.picks]
        if not self._planned(side) and not named:
            side.plan.lose, side.plan.spares = list(CHEAPEST_FIRST), True

    def _tried(self, view: Campaign, seat: Seat, orders: Orders) -> Side | None:
        """The side with only these losses as `lost`; `None` if that depends on an ally's hidden corps."""
        state = view.view(seat)
        side = state.battle.side_of(seat)
        if any(corps.hidden for corps in side.army.corps):
            return None
        before = [dict(corps.lost) for corps in side.army.corps]
        side.losses = {each: dict(counts) for each, counts in side.losses.items()}
        self._obey(state, side, orders)
        self._take(state, side, self._planned(side))
        for corps, earlier in zip(side.army.corps, before, strict=True):
            corps.lost = {k: n - earlier.get(k, 0) for k, n in corps.lost.items() if n > earlier.get(k, 0)}
        return side

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        side = view.battle.side_of(seat)
        losses = [loss for order in orders.all(LoseThese) for loss in order.losses]
        if unknown := unknown_corps(view, [*losses, *named_losses(orders)], side.army.corps):
            names = listing([corps_name(view, each) for each in side.army.corps], "or")
            raise Refused(f'Your side has no corps "{unknown[0]}" here. Name {names}.')
        tried = self._tried(view, seat, orders.only(LoseThese))
        if tried and losses and any(pick.count for pick in tried.plan.picks):
            raise Refused(f"You cannot take just those. {self._limits(view, side)} {_falls(view, tried)}")

    def _limits(self, view: Campaign, side: Side) -> str:
        chase, fight = view.tables.chase, view.battle
        if self.pursuit:
            return (
                f"You lose {side.due} cavalry, or for each {chase.infantry} infantry or {chase.militia} "
                "militia, out of those that you have."
            )
        limits = [f"You lose {side.due} of the factors that you have"]
        if len(fight.engaged(side)) < len(side.army.corps):
            limits.append("none from a flank that has not arrived")
        if side.broken:
            limits.append("a side that breaks loses a cavalry factor among its losses")
        if side.lost >= round(10 * view.tables.battle.no_militia_from):
            limits.append(f"no militia once {view.tables.battle.no_militia_from} morale is lost")
        return "; ".join(limits) + "."

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        if not (tried := self._tried(view, seat, orders)):
            return ["Allies share the losses by their strength, and your choice holds within each share."]
        counts = [loss.count for order in orders.all(LoseThese) for loss in order.losses]
        fallen = sum(sum(corps.lost.values()) for corps in tried.army.corps)
        if counts and all(counts) and sum(count or 0 for count in counts) < fallen:
            return [Caution(f"You have named fewer than must fall. {_falls(view, tried)}")]
        return [_falls(view, tried)]

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        for side in game.state.battle.sides:
            if (orders := answers.get(side.decider)) is not None:
                self._obey(game.state, side, orders)
            self._take(game.state, side, self._planned(side))
            side.due = 0


def _falls(view: Campaign, side: Side) -> str:
    parts = [f"{spelt(each.lost)} from {corps_name(view, each)}" for each in side.army.corps if each.lost]
    return f"As it stands you would lose {listing(parts)}."
