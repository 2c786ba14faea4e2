"""A turn being written by a computer player, each order tried under the real rules as it is added."""

from adjudicator.engine import Chance, Game, Illegal, Order, Seat

from ..phases import PROCEDURES
from ..state import War
from ..turn import Turn

# A turn rolls nothing, so every draft can share these.
NO_DICE = Chance()


class Draft(Turn):
    """A turn on a copy of the view, with the orders that made it."""

    def __init__(self, view: War, seat: Seat) -> None:
        super().__init__(Game(view.known_to(view.viewer), NO_DICE), seat)
        self.orders: list[Order] = []

    def add(self, order: Order) -> bool:
        """Carry the order out and keep it, if it is legal."""
        try:
            PROCEDURES[type(order)](self, order)
        except Illegal:
            return False
        self.orders.append(order)
        return True
