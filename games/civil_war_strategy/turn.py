"""The sequence of a turn, with its one sealed call (CWS-7, CWS-51)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import AnyOrder, Ask, Call, Orders, Seat, Step

from . import navy, receipt, upkeep
from .decisions import decide
from .ending import judge
from .events import Began
from .fleet_orders import FLEET_ORDERS, Voyage
from .form import form
from .movement import Marches, Trains
from .muster import offer_places
from .orders import LAND_ORDERS
from .random_events import roll_event
from .state import SEATS, Options, Turn, War, date_name
from .synonyms import SYNONYMS

TURN_ORDERS = (*LAND_ORDERS, *FLEET_ORDERS, *SYNONYMS)


class Outbreak(Step[War]):
    """The game's first step."""

    def run(self, game: Turn) -> None:
        changed = [
            f"{name} {'on' if value else 'off'}"
            for name, value in game.state.options
            if isinstance(value, bool) and value != Options.model_fields[name].default
        ]
        game.emit(Began(balance=game.state.options.balance, options=changed))
        game.next(NewTurn())


class NewTurn(Step[War]):
    """The step that opens a turn and draws its recruiting places."""

    def run(self, game: Turn) -> None:
        for army in game.state.armies.values():
            army.busy = army.moved = army.fought = False
        game.begin_turn(date_name(game.state.date))
        for seat in SEATS:
            offer_places(game, seat)
        game.next(Council())


class Council(Call[War]):
    """The call for both sides' sealed orders."""

    def ask(self, state: War) -> Mapping[Seat, Ask]:
        return {seat: Ask(name="orders", orders=TURN_ORDERS, form=form(state, seat)) for seat in SEATS}

    def notes(self, view: War, seat: Seat, orders: Orders) -> Sequence[str]:
        return receipt.notes(view, seat, list(orders))

    def preview(self, view: War, seat: Seat, orders: Orders) -> War | None:
        return receipt.preview(view, seat, list(orders)) if orders else None

    def resolve(self, game: Turn, answers: Mapping[Seat, Orders]) -> None:
        game.state.trail = []
        game.next(
            *(Decide(seat=seat, orders=tuple(answers[seat])) for seat in SEATS),
            *(FleetAction(seat=seat, orders=tuple(answers[seat].all(Voyage))) for seat in SEATS),
            Trains(),
            Marches(),
            Raids(),
            Upkeep(),
            Reckoning(),
        )


class Decide(Step[War]):
    """The step that carries out one side's decisions."""

    seat: Seat
    orders: tuple[AnyOrder, ...]

    def run(self, game: Turn) -> None:
        decide(game, self.seat, self.orders)


class FleetAction(Step[War]):
    """The step in which one side's fleet acts."""

    seat: Seat
    orders: tuple[AnyOrder, ...]

    def run(self, game: Turn) -> None:
        navy.act(game, self.seat, self.orders)


class Raids(Step[War]):
    """The step in which raiding fleets take their prizes."""

    def run(self, game: Turn) -> None:
        for seat in SEATS:
            navy.raid(game, seat)


class Upkeep(Step[War]):
    """The step that brings the new date, supply and income."""

    def run(self, game: Turn) -> None:
        game.state.year, game.state.month = game.state.next_date
        for seat in SEATS:
            upkeep.supply(game, seat)
        upkeep.settle_accounts(game)


class Reckoning(Step[War]):
    """The step that ends the war, or else rolls for an event and goes on to the next turn."""

    def run(self, game: Turn) -> None:
        if not judge(game):
            roll_event(game)
            game.next(NewTurn())
