"""Retiring into a city instead of giving battle (EIA-15)."""

from collections.abc import Sequence

from pydantic import Field

from adjudicator.engine import Ask, Event, Order, Refused, Seat, Standing, fold

from ..powers import People
from ..state import Campaign

_GO = "(withdraw|retreat|retire|go|fall back|falling back|hide|shelter)"


class Retire(Order):
    forms = (
        "retire into the city[, leaving {corps} corps[ and {factors} factors] outside]",
        f"[(decline|refuse) [a |the ][field ]battle and ]({_GO} (into|inside|behind)|(hide|shelter) in"
        "|retire to) the (city|walls|fortress|town)",
        "no field (battle|combat)[ for (me|us)]",
        "retire[ into [the ]city][, leaving {corps} corps[ and {factors} [garrison ]factors][ outside]]",
    )
    example = "retire into the city, leaving 2 corps outside"
    help = "Go inside the walls. With nobody left outside there is no battle; otherwise add your tactic."
    single = True
    corps: int = Field(0, ge=0, le=30)
    factors: int = Field(0, ge=0, le=99)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        """Whether the city has room is not for an example to promise."""
        return ""

    def subject(self) -> str:
        return "retire"


class RetireInto(Order):
    """The same, with the city's name."""

    forms = (f"[[the ]{{people}} ]{_GO} (into|inside) {{city}}",)
    people: People = ""
    city: str

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        fights = [each for each in (view.fight, *view.coming) if each and each.defender.decider == seat]
        ours = not self.people or view.ruler(self.people) == seat
        if not ours or not fights or fold(fights[0].place) != fold(self.city):
            raise Refused(
                'To go inside the walls where you are attacked, write "retire into the city". '
                f'To say where you go if you are beaten, write "plan: retreat to {self.city}".'
            )
        return [Retire()]


class Retired(Event):
    """The defender has gone into the city, leaving this much outside."""

    rule = "EIA-15"
    place: str
    label: str
    corps: int = 0
    factors: int = 0


class AlwaysRetire(Standing):
    forms = ("always retire into the city[ (at|of) {place}]", "always retire [into cities|at {place}]")
    example = "always retire into the city at Vienna"
    help = "Retire without being asked when attacked there; unnamed, wherever you have a city."
    place: str = ""

    def subject(self) -> str:
        return f"retire {fold(self.place)}"
