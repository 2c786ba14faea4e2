"""Standing orders, which make the choices that arise in mid-turn (CWS-52)."""

from typing import Annotated

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Seat, Standing, Words

from .command import AnyArmy, Command
from .state import War

_RETREAT = "(retreat|retreats|fall back|falls back)"
_IF_BEATEN = "(beaten|defeated)"


class AlwaysRetreat(Command, Standing):
    """Where beaten defenders go. With no cities, they go to the most valuable."""

    forms = (
        f"always {_RETREAT}[ {{army}}] (to|on|towards) {{cities}}",
        f"always {_RETREAT}[ {{army}}] (anywhere|to the most valuable city|without asking [me])",
        f"{{army}} always {_RETREAT} (to|on) {{cities}}",
        f"if [({{army}} is|i am|we are)] {_IF_BEATEN}, {_RETREAT} (to|on) {{cities}}",
        f"if {_IF_BEATEN}, {{army}} {_RETREAT} (to|on) {{cities}}",
        f"[{{army}}] {_RETREAT} (to|on) {{cities}} if {_IF_BEATEN}",
    )
    example = "always retreat to Washington, Harrisburg"
    help = (
        "Where beaten defenders go without your being asked: the first city that is open. Name an army to"
        ' give it its own list. "always retreat anywhere" takes the most valuable city.'
    )
    cities: Annotated[tuple[str, ...], Name("city"), Joined(", ")] = ()
    army: AnyArmy = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        cities = sorted(view.held_by(seat), key=lambda city: -view.value(city))[:2]
        return f"always retreat to {', '.join(map(view.name, cities))}" if cities else ""

    def subject(self) -> str:
        return f"retreat {self.army}"


class AlwaysRaze(Standing):
    """Whether forts that are taken without a fight are levelled."""

    forms = ("{raze} (raze|destroy|burn) [captured] (forts|fort)", "{raze} raze")
    example = "always raze forts"
    help = 'Level any fort that you take without a fight. "never raze forts" is the default.'
    raze: Annotated[bool, Words({True: ("always",), False: ("never",)})]

    def subject(self) -> str:
        return "razing"


class AlwaysWithdraw(Standing):
    """How many ships the fleet may lose before it breaks off."""

    forms = (
        "always (withdraw|break off) after (losing|the loss of) {ships} (ships|ship)",
        "always (withdraw|break off) after [losing] {ships} [(ships|ship)]",
        "never (withdraw|break off)",
    )
    example = "always withdraw after losing 2 ships"
    help = 'Break off a sea battle that you began. "never withdraw" is the default.'
    ships: int | None = Field(None, ge=1, le=200)

    def subject(self) -> str:
        return "withdrawing"


class AlwaysKeep(Standing):
    """Cash that the side's orders may not spend."""

    forms = ("always (keep|reserve|save|hold back|set aside) [$]{cash} [cash] [(for supply|in reserve)]",)
    example = "always keep 150"
    help = "Hold this much cash back from your orders, so that it is there to buy supply."
    cash: int = Field(ge=0)

    def subject(self) -> str:
        return "cash kept back"


def reserve(state: War, seat: Seat) -> int:
    return sum(order.cash for order in state.always(seat, AlwaysKeep))


def spendable(state: War, seat: Seat) -> int:
    return max(0, state.sides[seat].cash - reserve(state, seat))


STANDING_ORDERS: tuple[type[Order], ...] = (AlwaysRetreat, AlwaysRaze, AlwaysWithdraw, AlwaysKeep)
