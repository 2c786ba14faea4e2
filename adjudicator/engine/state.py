"""A game's state, and the view of it that one seat may have."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self, TypeVar

from .cards import Deck
from .model import Model, Seat
from .orders import AnyOrder, Standing

T = TypeVar("T", bound=Standing)


class State(Model):
    """The engine fills in the four fields below, in the state and in every view."""

    constants: ClassVar[tuple[str, ...]] = ()
    """Large `Frozen` fields, such as tables, that games with equal ones share. Never change one in place."""

    seats: dict[Seat, tuple[str, ...]] = {}
    """The seats in play, each with its printed name and then its nicknames."""
    turn: str = ""
    standing: dict[Seat, list[AnyOrder]] = {}
    card_decks: dict[str, Deck] = {}
    """The decks that the rules and the players' commands share. Only a `Dealer` changes them."""

    def known_to(self, seat: Seat | None) -> Self:
        """Build a fresh state of what this seat knows (`None`: the public). Never copy and delete."""
        raise NotImplementedError

    def view(self, seat: Seat | None) -> Self:
        view = self.known_to(seat)
        if view is self:
            raise TypeError("known_to must build a fresh state")
        view.seats, view.turn = self.seats, self.turn
        view.standing = {seat: list(self.standing[seat])} if seat and seat in self.standing else {}
        view.card_decks = {name: deck.known_to(seat) for name, deck in self.card_decks.items()}
        return view

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        """What a `Name(kind)` slot may hold: each id with its printed name, then other spellings."""
        if kind == "seat":
            return self.seats
        raise KeyError(f"{type(self).__name__}.names does not know {kind!r}")

    def owned(self, kind: str, seat: Seat) -> Sequence[str]:
        """The ids among `names(kind)` that are this seat's own pieces, for "everyone else holds"."""
        return ()

    def always(self, seat: Seat, kind: type[T]) -> list[T]:
        """The seat's standing orders of one kind, oldest first."""
        return [order for order in self.standing.get(seat, ()) if isinstance(order, kind)]


S = TypeVar("S", bound=State)
