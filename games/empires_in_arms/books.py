"""What the judge remembers for a group's own board."""

from typing import Self

from adjudicator.engine import AnyOrder, Model, Seat

from .fight import Corps
from .months import Month
from .powers import SeatId


class Fought(Model):
    """One power's corps as a fight left them, kept so that it may shift its losses among them."""

    seat: SeatId
    place: str
    month: Month
    corps: list[Corps]


class Books(Model):
    """What the judge must remember between steps, though it keeps no map."""

    claims: list[tuple[SeatId, AnyOrder]] = []
    """Conquests that have been claimed, to be announced when all have moved (EIA-25)."""
    beaten: list[SeatId] = []
    """The losers of the last sea battle, whose moves cannot go on as written."""
    objection: AnyOrder | None = None
    """The defender's objection to the attack as it was stated, until the attacker has answered it."""
    mustered: list[SeatId] = []
    """The seats that have been asked for their forces in this fight by a call of its own."""
    fought: list[Fought] = []
    """The fights of this month and the last."""

    def known_to(self, seat: Seat | None) -> Self:
        return type(self)(fought=[each.model_copy(deep=True) for each in self.fought if each.seat == seat])
