"""A list of orders in the making, each tried out on the seat's own view before it is kept."""

from adjudicator.engine import Game, Illegal, Order, Seat

from ..decisions import carry_out
from ..fleet_orders import Voyage
from ..headquarters import Headquarters
from ..navy import check_voyage
from ..state import Army, War


class Plan:
    """The orders chosen so far, and the position that they would leave."""

    def __init__(self, view: War, seat: Seat) -> None:
        game = Game.dry_run(view, seat)
        self.state, self.seat = game.state, seat
        self.orders: list[Order] = []
        self.hq = Headquarters(game, seat)

    def add(self, order: Order) -> bool:
        """Keep the order if the rules would carry it out."""
        try:
            if isinstance(order, Voyage):
                check_voyage(self.hq, order)
            carry_out(self.hq, order)
        except Illegal:
            return False
        self.orders.append(order)
        return True

    def idle(self) -> list[Army]:
        return [army for army in self.state.armies_of(self.seat) if not army.busy]
