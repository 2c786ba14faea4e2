"""The chance to intercept a fleet, and the roll for it (EIA-9)."""

from collections.abc import Sequence
from typing import Annotated

from adjudicator.engine import Ask, Event, Game, Order, Orders, Refused, Seat, Standing, Words

from ..powers import Power, title
from ..state import Campaign
from ..tables import Interception, Trust


class Intercept(Order):
    forms = (
        "[yes ][(we|I) ][will |wish to |want to ][try to |attempt to ]intercept[ them]"
        "[ {own_area}][ {nelson}]",
        "intercept {nelson} {own_area}",
        "[yes ][(we|I) ][will |wish to |want to ](attempt|try|try for|roll for|make) [an |the ]interception",
        "(roll|go for) [the |an ](interception|intercept)",
        "(roll for it|give it a (try|go|shot)|(go|sail) after (him|them)|[go ](get|catch|stop) (him|them))",
        "(sail|come|go|put) out [to (meet|fight|stop|intercept|engage) (him|them)]",
    )
    example = "intercept in own area with Nelson"
    help = "Roll to intercept. It is easier in your fleet's own sea area, and with Nelson."
    single = True
    own_area: Annotated[bool, Words({True: ("in own area", "in my own area", "own area", "same area")})] = (
        False
    )
    nelson: Annotated[bool, Words({True: ("with Nelson", "Nelson")})] = False

    def subject(self) -> str:
        return "interception"

    def agrees(self) -> bool | None:
        return None if self.own_area or self.nelson else True

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        """On the refereed board the judge knows where the fleet is, and who is aboard."""
        return [Intercept() if view.refereed else self]

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return "intercept"


class FleetIntercepts(Order):
    """The answer with the fleet as its subject."""

    forms = (
        "[yes ](the|my|our) [{fleet} ](fleet|fleets) [will ][try to |attempt to |tries to |attempts to ]"
        "(intercept|intercepts)[ them]",
    )
    fleet: str = ""

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        nations = view.names("nationality")
        if any(self.fleet in names for nation, names in nations.items() if nation != seat):
            raise Refused('That is no fleet of yours. Write "intercept" or "let them pass".')
        return [Intercept()]


class LetPass(Order):
    forms = (
        "[no ]let them (pass|go|through|sail|by)",
        "[no |nah |nope ]let (them|him|it|the enemy) (pass|go|through|sail|by|slip)[ on][ (by|past|through)]",
        "[(the|my|our) (fleet|fleets|ships) ](stay|stays|remain|remains) "
        "(put|home|in port|in harbour|at anchor|where (we|they) are|where it is)",
        "[no ][(we|I) ](do not|don't|will not|won't) [try to |attempt to |wish to |want to ]intercept[ them]",
        "no interception[ attempt]",
        "[no ](the|my|our) (fleet|fleets) (will not|won't|does not) [try to |attempt to ]intercept",
    )
    example = "let them pass"
    help = "Do not intercept."
    single = True

    def subject(self) -> str:
        return "interception"

    def agrees(self) -> bool:
        return False


class AlwaysIntercept(Standing):
    forms = ("{always} intercept[ {enemy}]",)
    example = "always intercept France"
    help = "Answer every chance to intercept that power, or any, without being asked."
    always: Annotated[bool, Words({True: ("always",), False: ("never",)})]
    enemy: Power = ""

    def subject(self) -> str:
        return f"intercept {self.enemy}"


class InterceptionTried(Event):
    """A fleet has rolled to intercept, or has let the enemy pass."""

    rule = "EIA-9"
    seat: Seat
    mover: Seat
    place: str
    needs: int | None
    """`None` if it did not try."""
    die: int = 0
    trust: Trust = "sourced"


def _habit(state: Campaign, seat: Seat, mover: Seat) -> Sequence[Order] | None:
    habits = {order.enemy: order.always for order in state.always(seat, AlwaysIntercept)}
    always = habits.get(mover, habits.get(""))
    return None if always is None else [Intercept() if always else LetPass()]


def interception_ask(state: Campaign, seat: Seat, mover: Seat, about: str) -> Ask:
    tries = [Intercept(own_area=own, nelson=nelson) for nelson in (False, True) for own in (False, True)]
    choices = [LetPass(), *(tries[:1] if state.refereed else tries)]
    given = _habit(state, seat, mover)
    return Ask(name="interception", about=about, choices=choices, orders=(FleetIntercepts,), given=given)


def roll_needed(table: Interception, attempt: Intercept) -> int:
    """The highest die on which this attempt succeeds."""
    return table.needs + (table.own_area if attempt.own_area else 0) + (table.nelson if attempt.nelson else 0)


def intercepts(game: Game[Campaign], seat: Seat, mover: Seat, place: str, orders: Orders) -> bool:
    table, order = game.state.tables.interception, orders.first(Intercept)
    game.reveal("", {seat: orders})
    if order is None:
        game.emit(InterceptionTried(seat=seat, mover=mover, place=place, needs=None))
        return False
    needs = roll_needed(table, order)
    roll = game.roll(
        f"{title(seat)}, interception at {place} on {needs} or less", seat=seat, rule="EIA-9", good="low"
    )
    roll.outcome = "intercepts" if roll.total <= needs else "misses"
    trust = table.trust("needs", "own_area", "nelson")
    game.emit(
        InterceptionTried(seat=seat, mover=mover, place=place, needs=needs, die=roll.total, trust=trust)
    )
    return roll.total <= needs
