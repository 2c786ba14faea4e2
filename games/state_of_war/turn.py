"""One seat's turn in progress: what its units have done so far, and what it can pay."""

from adjudicator.engine import Game, Illegal, Seat

from .state import Arrow, War
from .tables import Goods


class Turn:
    """One seat as it carries out its orders. Its checks raise `Illegal` where a rule forbids."""

    def __init__(self, game: Game[War], seat: Seat) -> None:
        self.game, self.state, self.seat = game, game.state, seat
        self.player = self.state.players[seat]
        self.moved: set[str] = set()
        self.acted: set[str] = set()
        self.charged: set[str] = set()
        self.new: set[str] = set()
        """The units bought in this turn, and the tiles built on."""
        self._began = self.state.occupants()

    def find(self, piece: str) -> str:
        """The seat's unit of that name, or on that tile, or else the one that began the turn there."""
        units = self.state.units
        for name in (piece, self.state.occupants().get(piece), self._began.get(piece)):
            if name and name in units and units[name].seat == self.seat:
                return name
        raise Illegal("SOW-33", f"{self.seat.title()} has no unit at {piece}")

    def ready(self, piece: str) -> str:
        name = self.find(piece)
        if name in self.acted:
            raise Illegal("SOW-12", f"{name} has already attacked or fortified, which ended its turn")
        return name

    def pay(self, price: Goods, rule: str) -> None:
        if not self.player.can_pay(price):
            raise Illegal(rule, f"it takes {price}, and {self.seat.title()} has {self.player.stock}")
        self.player.pay(price)

    def draw(self, *tiles: str, attack: bool = False) -> None:
        self.player.last_turn += (Arrow(tiles=tiles, attack=attack),)
