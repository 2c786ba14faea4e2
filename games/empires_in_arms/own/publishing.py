"""Publishing a turn's orders as they were written."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Event, Game, Order, Seat

from ..state import Campaign


class Published(Event):
    """Free text, as its authors wrote it."""

    what: str
    about: str
    orders: dict[Seat, list[str]]


def publish(
    game: Game[Campaign], what: str, orders: Mapping[Seat, Sequence[Order]], *, about: str = "", rule: str
) -> None:
    game.reveal("", orders)
    lines = {seat: [order.echo for order in given] for seat, given in orders.items()}
    game.emit(Published(what=what, about=about, orders=lines), rule=rule)
