"""The agenda's parts: steps, calls, and the question that a call puts to one seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic

from .model import DUMPS_TAGGED, Seat, Tagged, loads_tagged
from .orders import Condition, FreeText, Order, Orders
from .state import S

if TYPE_CHECKING:
    from .game import Game

PREPOSITIONS = ("at", "on", "in", "for", "of", "with", "to", "from", "against")


def heading(name: str, about: str) -> str:
    """How a player names a call: `land`, `tactics at Ulm`, `reinforcement on land`."""
    if about in ("", Ask.ANYWHERE):
        return name
    return f"{name} {about}" if about.split()[0] in PREPOSITIONS else f"{name} at {about}"


@dataclass(frozen=True, kw_only=True)
class Ask:
    """One seat's question. The seat sees all of it, and everyone sees its name and `about`."""

    ANYWHERE = "*"
    """The `about` of a coming call whose place is not yet known."""

    STANDS = "# These lines count as they stand, if you answer in this form."
    """In a `form`: the lines below it need not be changed to be taken."""

    name: str
    about: str = ""
    orders: Sequence[type[Order]] = ()
    choices: Sequence[Order] = ()
    """The answer must hold exactly one of these. A lone choice is taken unasked."""
    text: type[FreeText] | None = None
    sealed: bool = True
    given: Sequence[Order] | None = None
    """An answer that a plan or a standing order has already given, so that nobody waits for it."""
    fallback: Sequence[Order] | None = None
    """What a late seat does. By default the first choice, or nothing."""
    always_ask: bool = False
    """Ask even for a lone choice, because not asking would give away a secret."""
    unless: Sequence[Condition] = ()
    """Conditions that advance orders for this call carry without saying so. A pass carries none."""
    form: Sequence[str] = ()
    """Lines under the heading in the blank form. One that starts with `#` is a hint."""
    listed: bool = True
    """Whether a coming call has a heading in the blank form. Unlisted, it can still be answered."""
    recurs: bool = False
    """Its `about` is `ANYWHERE` only because it comes round several times in the turn."""
    dated: bool = False
    """Its `about` names its turn, so its advance answer is kept from turn to turn until it is due."""
    early: bool = False
    """Set by the engine while it checks advance orders."""

    @property
    def heading(self) -> str:
        return heading(self.name, self.about)

    @property
    def kinds(self) -> tuple[type[Order], ...]:
        return tuple(dict.fromkeys([*map(type, self.choices), *self.orders]))

    @property
    def default(self) -> Sequence[Order]:
        return self.choices[:1] if self.fallback is None else self.fallback


class Step(Tagged, Generic[S]):
    """One small piece of the rules. It changes the state, reports events and schedules more steps."""

    def run(self, game: "Game[S]") -> None:
        raise NotImplementedError


class Call(Step[S], Generic[S]):
    """A step that waits for orders."""

    def ask(self, state: S) -> Mapping[Seat, Ask]:
        """Who must answer what. Pure: it runs again for every mail. Empty, the call resolves at once."""
        raise NotImplementedError

    def check(self, view: S, seat: Seat, orders: Orders) -> None:
        """Raise `Refused` if the answer as a whole will not do. The seat is then not yet in."""

    def due(self, view: S, seat: Seat, orders: Orders) -> Sequence[Order] | None:
        """Those of an advance answer that still apply, now that the call has come. `None` asks afresh."""
        return list(orders)

    def notes(self, view: S, seat: Seat, orders: Orders) -> Sequence[str]:
        """What the receipt says of the answer as a whole: totals, warnings."""
        return ()

    def preview(self, view: S, seat: Seat, orders: Orders) -> S | None:
        """The view as this answer would leave it, if the receipt should draw that."""
        return None

    def resolve(self, game: "Game[S]", answers: Mapping[Seat, Orders]) -> None:
        raise NotImplementedError


if TYPE_CHECKING:
    AnyStep = Step[Any]
else:
    AnyStep = Annotated[Step, loads_tagged(Step), DUMPS_TAGGED]
