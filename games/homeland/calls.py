"""The game's two calls: the sealed layout (HOM-28), and each turn's sealed orders (HOM-16, HOM-29)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Call, Game, Orders, Seat

from . import battle, conquest, layout, movement, receipts, routes, standing
from .construction import change_queue, construct
from .events import LaidOut, WarBegan
from .orders import TURN_ORDERS, Queue
from .placing import PLACINGS
from .production import Production
from .state import World
from .synonyms import Commission, KeepLayout, Pave, PaveTiles


def _next_turn(game: Game[World]) -> None:
    state = game.state
    state.number += 1
    for seat in state.active:
        standing.lapse(game, seat)
    game.begin_turn(f"Turn {state.number}")
    if state.number == state.rules.war.peace_turns + 1:
        game.emit(WarBegan())
    game.next(Turn())


class Layout(Call[World]):
    """The call for every nation's sealed layout."""

    def ask(self, state: World) -> Mapping[Seat, Ask]:
        return {
            seat: Ask(
                name="layout",
                orders=(*PLACINGS, Queue, KeepLayout, Pave, PaveTiles),
                fallback=layout.default(state.rules, seat),
                form=receipts.layout_form(state, seat),
            )
            for seat in state.active
        }

    def check(self, view: World, seat: Seat, orders: Orders) -> None:
        layout.check(view.rules, seat, orders)

    def notes(self, view: World, seat: Seat, orders: Orders) -> Sequence[str]:
        return receipts.layout_notes(self.preview(view, seat, orders), seat, orders)

    def preview(self, view: World, seat: Seat, orders: Orders) -> World:
        drawn = view.view(seat)
        layout.lay_out(drawn, seat, layout.sites_of(view.rules, seat, orders))
        return drawn

    def resolve(self, game: Game[World], answers: Mapping[Seat, Orders]) -> None:
        game.reveal("", {seat: orders.only(*PLACINGS) for seat, orders in answers.items()}, rule="HOM-28")
        for seat, orders in answers.items():
            sites = layout.sites_of(game.state.rules, seat, orders)
            layout.lay_out(game.state, seat, sites)
            game.emit(LaidOut(seat=seat, sites=sites))
            change_queue(game, seat, orders)
        _next_turn(game)


class Turn(Call[World]):
    """The call for every nation's sealed orders, which then runs the whole turn."""

    def ask(self, state: World) -> Mapping[Seat, Ask]:
        return {
            seat: Ask(
                name="orders",
                orders=(*TURN_ORDERS, Pave, PaveTiles, Commission),
                given=() if standing.away(state, seat) else None,
                form=receipts.turn_form(state, seat),
            )
            for seat in state.active
        }

    def notes(self, view: World, seat: Seat, orders: Orders) -> Sequence[str]:
        return receipts.turn_notes(view, seat, orders)

    def preview(self, view: World, seat: Seat, orders: Orders) -> World:
        """Foreign units are drawn where they were last seen."""
        drawn = receipts.rehearse(view, seat, orders).state
        drawn.nations = view.view(seat).nations | {seat: drawn.nations[seat]}
        return drawn

    def resolve(self, game: Game[World], answers: Mapping[Seat, Orders]) -> None:
        state = game.state
        for nation in state.nations.values():
            nation.trails, nation.battles = (), ()
        construct(game, answers)
        ferrying = {seat: routes.assign(game, seat, orders) for seat, orders in answers.items()}
        battle.fight(game, movement.sail(game))
        battle.fight(game, movement.march(game, ferrying))
        conquest.capture(game)
        for seat in state.active:
            Production(game, seat).run()
        if not conquest.ended(game, list(answers)):
            _next_turn(game)
