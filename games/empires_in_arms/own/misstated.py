"""Talk of pieces that only the group can see. It is asked about, and neither passed over nor guessed at."""

from collections.abc import Sequence
from typing import Annotated

from adjudicator.engine import Action, Name, Order, Refused, Seat, Words

from ..state import Campaign
from .forces import Fleets, Named, StatedFleet
from .unlabelled import PlainCorps, PlainFleet

_APOLOGY = "[(sorry|oops|whoops|oh|ok|actually|please) ]"
_THINGS = ("corps", "garrison", "depot", "terrain", "forage", "port", "harbour", "harbor")


class Query(Action):
    """A word of the board by itself. Since a form holds these words, no line with one is small talk."""

    forms = ("({thing}|{word})?",)
    thing: Annotated[str, Words({thing: (thing,) for thing in _THINGS})] = ""
    word: Annotated[str, Name("battle word")] = ""

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        raise Refused('This is no order. To have a term explained, write "help" and the term.')


class OtherLeader(Order):
    """One leader in place of another, with no ratings. He must not inherit the other's."""

    forms = tuple(
        f"{_APOLOGY}{_APOLOGY}{form}[ (please|sorry|thanks|after all)]"
        for form in (
            "[[the |my |our ](leader|commander) is |it is |use ]{new} "
            "(instead of|rather than|in place of|and not|[-]not) {old}",
            "(change|switch|replace|swap) {old} (to|into|with|by|for) {new}",
            "{old} should (be|have been|read) {new}",
            "{old} (was|is) (a typo|a mistake|wrong)[;] (I meant|make it) {new}",
            "(not|instead of) {old}[ but] {new}",
        )
    )
    new: Named
    old: Annotated[str, Name("leader")]

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        old = view.names("leader")[self.old][0]
        raise Refused(f'A new leader needs his own ratings. Send "cancel {old}", and his "force:" line.')


class Recount(Order):
    """`I corps has 14 infantry, not 12`. Taken as the whole corps, it would lose its other factors."""

    forms = ("{corps}, not {before}",)
    corps: PlainCorps
    before: int

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        name = self.corps.name or "I"
        raise Refused(f'State the corps afresh with all its factors, like "force: {name} 14i 2c".')


class ShipRecount(Order):
    """`II has 20, not 18`. A fleet has only one figure, so this states it afresh."""

    forms = (f"{_APOLOGY}{{fleet}}, not {{before}}",)
    fleet: PlainFleet
    before: int

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Fleets(units=(StatedFleet(**dict(self.fleet)),))]
