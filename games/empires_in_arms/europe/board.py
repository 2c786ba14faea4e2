"""The refereed board's answers to what the rules ask of a board."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from adjudicator.engine import Ask, Figure, Game, Order, Orders, Refused, Seat

from ..board import Board, Form
from ..combat.interception import interception_ask
from ..combat.retiring import AlwaysRetire, Retire, RetireInto
from ..economy import Deny, Manipulate
from ..fight import Army, Fight, Side
from ..pieces.units import Front
from ..politics.orders import Access, FreeState, Sue
from ..powers import SEATS
from ..state import Campaign
from . import (
    access,
    battles,
    dominance,
    examples,
    income,
    maps,
    meanings,
    previews,
    remarks,
    terms,
    territory,
    treaty,
    voyages,
)
from .callout import CallOut, depot_corps, on_call
from .clerk import Clerk
from .forms import FORMS, retiring_hints
from .inquiries import INQUIRIES
from .land_orders import Assail, Move, Send, Trespass
from .land_turn import Commissary
from .naval import Navigator
from .naval_orders import Cruise
from .opening import MinorPlanner, Planner
from .outcomes import after_fighting, settle_on_land, ways_out
from .placing import Reinforcer
from .reinforcement import is_known_empty
from .reinforcement_orders import Add, Deploy
from .sheet import Sheet, sheet_for
from .spending import Keel, Proclaim, Recruit, Relinquish, Treasurer
from .terms import Impose
from .world import World

CLERKS: dict[str, type[Clerk]] = {
    "setup": Planner,
    "minor setup": MinorPlanner,
    "reinforcement": Reinforcer,
    "naval": Navigator,
    "land": Commissary,
    "economic": Treasurer,
}
ORDERS: tuple[type[Order], ...] = (
    *(kind for clerk in CLERKS.values() for kind in (*clerk.stages, *clerk.synonyms)),
    Impose,
    Retire,
    RetireInto,
    CallOut,
    AlwaysRetire,
)


def dry_run(view: Campaign, seat: Seat, name: str, orders: Iterable[Order], *, early: bool = False) -> Clerk:
    """The orders carried out on a copy of what the seat knows."""
    clerk = CLERKS[name](Game.dry_run(view, seat), seat, early=early)
    clerk.take(orders)
    return clerk


def _stands_alone(world: World, seat: Seat, order: Order) -> bool:
    """Whether no other order could make it legal. If so it is refused by itself, and is not kept."""
    if isinstance(order, Add):
        return bool(order.place or order.target.city or world.key(seat, order.target.corps) in world.eu.corps)
    return isinstance(order, Deploy | Trespass | Recruit | Keel | Proclaim | Relinquish)


def _front(world: World) -> Front:
    assert world.eu.front is not None
    return world.eu.front


class EuropeBoard(Board[Campaign]):
    """The judge keeps the map, every piece and all the books."""

    refereed = True
    lets_losses_shift = False
    orders = (*ORDERS, remarks.Told)
    battles = (Move, Send, Cruise, Assail)
    inquiries = INQUIRIES

    def ask(self, view: Campaign, seat: Seat, name: str) -> Ask:
        kinds = (*CLERKS[name].stages, *CLERKS[name].synonyms) if name in CLERKS else (Impose,)
        if name == "economic":
            kinds = (*kinds, Manipulate, Deny)
        return Ask(name=name, orders=kinds, form=Form(lambda: FORMS[name](World(view), seat)))

    def is_idle(self, view: Campaign, seat: Seat, name: str, about: str) -> bool:
        if name == "reinforcement":
            return is_known_empty(World(view), seat, about)
        return name == "naval" and not self.may_have_ships(view, seat)

    def check(self, view: Campaign, seat: Seat, name: str, orders: Orders) -> None:
        for suit in orders.all(Sue):
            terms.kept(suit.keeping)
        for grant in orders.all(Access):
            if grant.limits:
                access.opened(World(view), grant.limits)
        for order in orders.all(FreeState):
            if order.minor in World(view).eu.joined or World(view).embattled(order.minor):
                raise Refused(
                    f"{view.name_of(order.minor)} is at war, or part of a new state, and cannot be freed."
                )
        if name in CLERKS and orders and (faults := dry_run(view, seat, name, orders).faults):
            causes = [f'"{order.echo}": {cause}' for order, cause in faults[:5]]
            mend = f'Mend it, or write "cancel {faults[0][0].echo}". Your other orders stand.'
            raise Refused(" ".join([*causes, mend] if len(orders) > 1 else causes))

    def meant(self, view: Campaign, seat: Seat, order: Order) -> Sequence[Order]:
        return meanings.meant(World(view), seat, order)

    def example(self, view: Campaign, seat: Seat, ask: Ask, kind: type[Order]) -> str:
        clerk = CLERKS.get(ask.name)
        return examples.example(World(view), seat, clerk, kind, ask.about) if clerk else kind.example

    def check_order(self, view: Campaign, seat: Seat, ask: Ask, order: Order) -> None:
        remarks.check_order(view, order)
        if ask.name in CLERKS and not ask.early and _stands_alone(World(view), seat, order):
            for _, cause in dry_run(view, seat, ask.name, [order]).faults:
                raise Refused(cause)

    def order_notes(self, view: Campaign, seat: Seat, order: Order) -> Sequence[str]:
        return remarks.order_notes(view, seat, order)

    def notes(self, view: Campaign, seat: Seat, name: str, orders: Orders) -> Sequence[str]:
        return dry_run(view, seat, name, orders).summary() if name in CLERKS else ()

    def forecast(self, view: Campaign, seat: Seat, name: str, orders: Orders) -> Sequence[str]:
        if name not in CLERKS:
            return ()
        clerk = dry_run(view, seat, name, orders, early=True)
        return [*clerk.game.cautions, *clerk.summary()]

    def carry_out(self, game: Game[Campaign], ask: Ask, answers: Mapping[Seat, Sequence[Order]]) -> None:
        """Orders name corps, so their seals stay shut until the game ends. Events tell what can be seen."""
        clerks = []
        for seat, orders in answers.items():
            clerks.append(clerk := CLERKS[ask.name](game, seat))
            clerk.take(orders)
        world = World(game.state)
        for clerk in clerks:
            clerk.world = world
            clerk.close()
        if ask.name == "economic":
            territory.tidy(game)
            dominance.review(game, World(game.state))
        elif ask.name == "land":
            after_fighting(game, world)
        fights = [clerk.fights() for clerk in clerks if isinstance(clerk, Commissary)]
        game.next(*(step for part in (0, 1) for each in fights for step in each[part]))
        sailing = [(c.seat, voyage) for c in clerks if isinstance(c, Navigator) for voyage in c.voyages]
        game.next(*(voyages.Voyaging(seat=seat, voyage=voyage) for seat, voyage in sailing))
        targets = dict.fromkeys((seat, voyage.target) for seat, voyage in sailing if voyage.target)
        game.next(*(voyages.Grapple(seat=seat, target=target) for seat, target in targets))

    def ahead(self, view: Campaign, seat: Seat) -> Sequence[Ask]:
        return [] if view.phase == "land" else [interception_ask(view, seat, "", Ask.ANYWHERE)]

    def may_have_ships(self, view: Campaign, power: Seat) -> bool:
        return any(view.ruler(fleet.nation) == power for fleet in World(view).eu.fleets.values())

    def conquests(self, game: Game[Campaign]) -> None:
        territory.conquests(game)

    def final_manpower(self, state: Campaign, answers: Mapping[Seat, Orders]) -> Mapping[Seat, int]:
        return {seat: income.final_manpower(World(state), seat) for seat in SEATS}

    def influence(self, state: Campaign, seat: Seat, minor: str, claimed: int) -> int:
        return territory.influence(World(state), seat, minor)

    def impose(self, game: Game[Campaign], peaces: Sequence[tuple[Seat, Order, str]]) -> None:
        treaty.impose(game, [(w, order, kept) for w, order, kept in peaces if isinstance(order, Impose)])

    def limit_access(self, state: Campaign, host: Seat, guest: Seat, limits: str) -> None:
        world = World(state)
        if limits:
            world.eu.limits.setdefault(host, {})[guest] = access.opened(world, limits)
        else:
            world.eu.limits.get(host, {}).pop(guest, None)

    def after_politics(self, game: Game[Campaign]) -> None:
        territory.after_politics(game)

    def collect(self, game: Game[Campaign], halved: Sequence[Seat], gold: int) -> None:
        income.collect(game, halved, gold)

    def occupation(self, state: Campaign, seat: Seat, claimed: int) -> int:
        return state.tables.statecraft.occupied_capital * income.capitals_lost(World(state), seat)

    def sheet(self, view: Campaign, seat: Seat | None) -> Sheet:
        return sheet_for(World(view), seat)

    def figures(self, view: Campaign, seat: Seat | None) -> Sequence[Figure]:
        return maps.figures(World(view), seat)

    def fight_ask(self, view: Campaign, fight: Fight | None, seat: Seat, name: str) -> Ask:
        """With the forces known, a fight without chits waits for nobody. Plans can still be sent ahead."""
        ask = Ask(name=name)
        if name == "tactics" and not fight:
            return replace(ask, orders=(Retire, RetireInto, CallOut))
        if name == "tactics" and fight and not fight.shown and seat == (side := fight.side_of(seat)).decider:
            world = World(view)
            retires = fight.city and side is fight.defender
            hints = retiring_hints(world, fight) if retires else []
            ready = dict.fromkeys(each.name for each in on_call(world, fight, side, _front(world).place))
            hints += [f'# You may add "call out the {troops}".' for troops in ready]
            if hints:
                orders = (*((Retire, RetireInto) if retires else ()), *((CallOut,) if ready else ()))
                return replace(ask, orders=orders, form=hints)
        return (
            replace(ask, given=())
            if fight and name in ("tactics", "sea battle") and not fight.has_chits
            else ask
        )

    def known_army(self, view: Campaign, seat: Seat, orders: Orders) -> Army | None:
        world, fight = World(view), view.battle
        side, place = fight.side_of(seat), _front(world).place
        if fight.shown or fight.kind == "sea":
            return side.army
        for call in orders.all(CallOut):
            if not any(each.name == call.troops for each in on_call(world, fight, side, place)):
                raise Refused(f"Your side has no {call.troops} to call out at {fight.place}.")
        order = orders.first(Retire)
        inside = battles.retiring(world, fight, place, order) if order else []
        own = [
            key for key in world.engaged(fight, side, place) if key not in inside and world.eu.corps[key].name
        ]
        if order and not own:
            return None
        army = battles.army_of(world, own)
        army.corps += [] if order else depot_corps(world, fight, side, place)
        return army

    def take(self, game: Game[Campaign], name: str, answers: Mapping[Seat, Orders]) -> None:
        for seat, orders in answers.items():
            for call in orders.all(CallOut):
                world = World(game.state)
                called = dict.fromkeys((*_front(world).called_out, call.troops))
                world.eu.front = _front(world).model_copy(update={"called_out": tuple(called)})
            if order := orders.first(Retire):
                game.reveal("", {seat: [order]})
                world = World(game.state)
                battles.retire(game, world, game.state.battle, _front(world).place, order)

    def muster(self, game: Game[Campaign]) -> None:
        world, fight = World(game.state), game.state.battle
        if fight.kind == "sea":
            voyages.muster_at_sea(world, fight, _front(world))
        elif not fight.shown and not fight.outcome:
            battles.muster(world, fight, _front(world))

    def preview(self, view: Campaign, seat: Seat, order: Order) -> Fight:
        return previews.preview(view, seat, order)

    def retreats(self, view: Campaign, side: Side) -> Sequence[str] | None:
        world, fight = World(view), view.battle
        front = _front(world)
        ways = (
            voyages.havens(world, side, front) if fight.kind == "sea" else ways_out(world, fight, side, front)
        )
        return [world.name(way) for way in ways]

    def settle(self, game: Game[Campaign]) -> None:
        world, fight = World(game.state), game.state.battle
        front, world.eu.front = _front(world), None
        (voyages.settle_at_sea if fight.kind == "sea" else settle_on_land)(game, world, fight, front)
        if fight.outcome == "retired" and front.place in world.eu.depot_garrisons:
            seat = fight.attacker.decider
            game.next(
                battles.GiveBattle(seat=seat, place=front.place, came_from=front.came_from, retired=True)
            )
