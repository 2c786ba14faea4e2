"""The agenda: season after season, and in each one call for every nation (CIL-3, CIL-57)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Call, Game, Orders, Seat, Step

from . import opening, phases, receipt, repeats, victory
from .form import form
from .state import World
from .turn import Turn


def turn_ask(state: World, seat: Seat) -> Ask:
    return Ask(name="orders", orders=phases.TURN_ORDERS, form=form(state, seat))


class NewSeason(Step[World]):
    """The step that ends the game after its last turn, or else lines up a season's turns."""

    def run(self, game: Game[World]) -> None:
        state = game.state
        if game.is_last_turn or state.number >= state.rules.turns:
            victory.by_margin(game, state.active, "the last turn has ended")
            return
        state.number += 1
        game.begin_turn(state.rules.date(state.number))
        for seat in state.nations if state.number == 1 else ():
            opening.brief(game, seat)
        game.next(*(Opening(seat=seat) for seat in state.active), NewSeason())


class Opening(Step[World]):
    """The step that runs a nation's turn as far as its call."""

    seat: Seat

    def run(self, game: Game[World]) -> None:
        if self.seat in game.state.active:
            phases.begin(game, self.seat)
            game.next(Command(seat=self.seat))


class Command(Call[World]):
    """The call for one nation's whole turn."""

    seat: Seat

    def ask(self, state: World) -> Mapping[Seat, Ask]:
        return {self.seat: turn_ask(state, self.seat)}

    def check(self, view: World, seat: Seat, orders: Orders) -> None:
        repeats.check(view, seat, orders)

    def notes(self, view: World, seat: Seat, orders: Orders) -> Sequence[str]:
        return receipt.notes(view, seat, orders)

    def resolve(self, game: Game[World], answers: Mapping[Seat, Orders]) -> None:
        turn = Turn(game, self.seat)
        phases.obey(turn, answers[self.seat])
        if not turn.over:
            phases.close(turn)
