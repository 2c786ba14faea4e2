"""A day of battle opens: each side seals its chit, force and plan (EIA-16, EIA-34)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudicator.engine import (
    Ask,
    Attacked,
    Call,
    Caution,
    Game,
    Order,
    Orders,
    Refused,
    Seat,
    Standing,
    Step,
    listing,
)

from ..fight import HORSE, Army, Fight, Intent, strength
from ..powers import Power, title
from ..state import Campaign, board_of
from .asking import with_forces
from .casualties import named_losses, unknown_corps
from .chits import (
    TACTICS,
    Chit,
    Delegate,
    UsualChit,
    check_chit,
    chit_of,
    chosen_chit,
    offer,
    open_to,
)
from .deployment import deploy, withdraws
from .describe import by_kind
from .events import ChitRefused, Delegated
from .intent import habits, opening_plan, planned
from .nightfall import Nightfall
from .plan import PLANS, BareClauses, Guarding, Plan
from .retreat import Retreats
from .rounds import Round


class AlwaysDelegate(Standing):
    forms = ("always delegate to {ally}",)
    example = "always delegate to Russia"
    help = "Let this ally decide whenever you share a side with it."
    ally: Power


def tactics_ask(state: Campaign, fight: Fight | None, seat: Seat) -> Ask:
    plans = (*PLANS, BareClauses)
    if fight is None:
        # Written for an attack, they must not be played in a defence elsewhere.
        ask = with_forces(state, None, seat, "tactics", (Chit, UsualChit, *plans, Delegate))
        return replace(ask, unless=(Attacked(),))
    side = fight.side_of(seat)
    if seat != side.decider:
        hint = f"# {title(side.decider)} decides for your side, and you are not waited for."
        return replace(with_forces(state, fight, seat, "tactics", plans, hint), given=())
    if not fight.has_chits:
        return with_forces(state, fight, seat, "tactics", plans)
    usual = open_to(fight, side)[0]
    kinds: list[type[Order]] = [Chit, UsualChit, *plans]
    if len(side.powers) > 1:
        kinds.append(Delegate)
    ask = with_forces(state, fight, seat, "tactics", kinds, f"tactic, with the usual plan: {usual}")
    return replace(ask, fallback=[Chit(tactic=usual)], given=side.early or ask.given)


def _next_defenders(state: Campaign) -> dict[Seat, Ask]:
    """Those who defend the mover's later battles are asked with the first, to save a wait for each."""
    asks: dict[Seat, Ask] = {}
    for seat in dict.fromkeys(fight.defender.decider for fight in state.coming):
        fight = state.fight_of(seat)
        if fight is not state.battle and fight.defender.early is None and not state.battle.shown:
            asks[seat] = replace(tactics_ask(state, fight, seat), fallback=())
    return asks


def _at_own_fight(view: Campaign, seat: Seat) -> Campaign:
    return view.model_copy(update={"fight": view.fight_of(seat)})


class Tactics(Call[Campaign]):
    """Asks for the sealed chits, forces and plans."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        fight = state.battle
        waiting = [side for side in fight.sides if not side.ready]
        seats = [seat for side in waiting for seat in side.powers[: 1 if fight.shown else None]]
        return {seat: tactics_ask(state, fight, seat) for seat in seats} | _next_defenders(state)

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        if not orders and not view.battle.involves(seat):
            return
        view = _at_own_fight(view, seat)
        fight, army = view.battle, board_of(view).known_army(view, seat, orders)
        side, chit = fight.side_of(seat), chosen_chit(orders)
        if delegate := orders.first(Delegate):
            if delegate.ally not in side.powers[1:]:
                raise Refused(f"{title(delegate.ally)} is not an ally of yours in this battle.")
        elif chit:
            check_chit(fight, side, chit, army if army and set(army.seats) >= set(side.powers) else None)
        elif fight.has_chits and seat == side.decider and army is not None:
            raise Refused(f"This call needs a tactic, and cannot be passed. Write {offer(fight, side)}.")

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        if not orders and not view.battle.involves(seat):
            return ["You will be asked again when your battle begins."]
        view = _at_own_fight(view, seat)
        fight, side = view.battle, view.battle.side_of(seat)
        try:
            army = board_of(view).known_army(view, seat, orders)
        except Refused:
            return ()
        notes = list(board_of(view).force_notes(view, seat, orders))
        if seat != side.decider or army is None:
            return notes
        if army.corps and set(army.seats) >= set(side.powers):
            unknown = unknown_corps(view, named_losses(orders), army.corps)
            notes += [
                Caution(f'Your plan takes losses from "{name}", which is not here.') for name in unknown
            ]
        if (chit := chosen_chit(orders)) and len(orders.all(Chit)) > 1:
            notes.append(f"Your tactic is {TACTICS[chit.tactic][0]}.")
        if sum(any(isinstance(c, Guarding) for c in plan.clauses) for plan in orders.all(Plan)) > 1:
            notes.append(
                Caution("Only the last plan that commits the guard counts. Put such clauses on one line.")
            )
        if not army.corps and not orders.first(Delegate):
            notes.append(Caution("You have stated no force, so it will have to be asked for."))
        if fight.has_chits and (gaps := _gaps(opening_plan(view, side, orders), army)):
            notes.append(
                f'If they arise, you will be asked about {listing(gaps)}, unless you add "usual plan".'
            )
        return notes

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        state, fight = game.state, game.state.battle
        for seat in answers:
            if not fight.involves(seat):
                state.fight_of(seat).defender.early = list(answers[seat])
        answers = {seat: orders for seat, orders in answers.items() if fight.involves(seat)}
        for side in fight.sides:
            side.early = None
            for seat in (seat for seat in side.powers[1:] if seat in answers):
                side.allied[seat] = planned(fight, side, habits(state, seat), answers[seat])
            if (orders := answers.get(side.decider)) is None:
                continue
            if delegate := orders.first(Delegate):
                game.reveal("", {side.decider: [delegate]})
                game.emit(Delegated(seat=side.decider, ally=delegate.ally))
                side.allied[side.decider] = opening_plan(state, side, orders)
                side.powers.sort(key=lambda seat: seat != delegate.ally)
                side.plan = side.allied.get(side.decider) or habits(state, side.decider)
                continue
            side.plan = opening_plan(state, side, orders)
            side.chit = chosen_chit(orders)
            side.ready = bool(side.chit) or not fight.has_chits
        board_of(state).take(game, "tactics", answers)
        board_of(state).muster(game)
        game.next(ShowChits())


def _gaps(plan: Intent, army: Army) -> list[str]:
    gaps = {
        "losses": not plan.lose and len(by_kind(army.corps)) > 1,
        "the guard": plan.guard is None and strength(army.corps, "guard") > 0,
        "nightfall": plan.stay is None,
        "pursuit": plan.pursue is None and strength(army.corps, *HORSE) > 0,
        "your retreat": not plan.retreat,
        "theirs" if not plan.retreat else "their retreat": not plan.drive,
    }
    return [gap for gap, unanswered in gaps.items() if unanswered]


class ShowChits(Step[Campaign]):
    """Opens the chits once both sides are ready, or asks again."""

    def run(self, game: Game[Campaign]) -> None:
        fight = game.state.battle
        if fight.outcome:
            return
        for side in fight.sides:
            try:
                if side.ready and fight.has_chits:
                    check_chit(fight, side, chit_of(side), side.army)
            except Refused as refusal:
                game.emit(ChitRefused(place=fight.place, cause=str(refusal)), to=side.decider)
                side.ready, side.chit = False, None
        if not all(side.ready for side in fight.sides):
            game.next(Tactics())
            return
        game.reveal("", {side.decider: [side.chit] for side in fight.sides if side.chit})
        if withdraws(game):
            fight.outcome, fight.defender.retreat_by = "withdrew", fight.defender.decider
            game.next(Retreats())
        else:
            deploy(game)
            game.next(Round(number=1), Nightfall(), NextDay())


class NextDay(Step[Campaign]):
    """Starts another day of battle, if both sides have stayed."""

    def run(self, game: Game[Campaign]) -> None:
        if not game.state.battle.outcome:
            game.next(Tactics())
