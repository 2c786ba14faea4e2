"""What players write: an order type is declared once, with its forms, example and help."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar

from .grammar.phrase import Name, Phrase, Prose
from .grammar.words import plain
from .model import DUMPS_TAGGED, Seat, Tagged, loads_tagged

if TYPE_CHECKING:
    from .game import Game
    from .steps import Ask


class Order(Phrase, Tagged):
    """One line of an answer, as the rules understand it."""

    example: ClassVar[str] = ""
    help: ClassVar[str] = ""
    secret: ClassVar[bool] = False
    """Never publish a line that resembles this order as free text."""
    single: ClassVar[bool] = False
    """Two different orders on one subject in one mail are asked about."""
    incidental: ClassVar[bool] = False
    """It rides along with a call that is about something else, and so may stand beside `pass`."""
    unseen: ClassVar[bool] = False
    """It is never revealed. To the other seats, an answer with nothing else is a pass."""

    echo: str = ""
    """The order as its receipt printed it. The judge fills this in, and the seal."""
    seal: str = ""

    @classmethod
    def example_for(cls, view: Any, seat: Seat, ask: "Ask") -> str:
        """An example that this seat could send as it stands, with its own pieces; empty if there is none."""
        return cls.example

    def subject(self) -> str:
        """Its piece or its target. A later order on the same subject corrects this one."""
        return type(self).__name__

    def meant(self, view: Any, seat: Seat) -> Sequence["Order"]:
        """The orders that stand in its place, if this is only another way to say them. May refuse."""
        return (self,)

    def agrees(self) -> bool | None:
        """Among a call's choices, whether a plain "yes" means this one (true), or a plain "no" (false)."""
        return None

    def check(self, view: Any, seat: Seat, ask: "Ask") -> None:
        """Raise `Refused` if the seat cannot give this order. With `ask.early`, it runs again when due."""

    def notes(self, view: Any, seat: Seat) -> Sequence[str]:
        """What the receipt says under the order: its cost, its risk."""
        return ()

    def _meaning(self) -> tuple[object, ...]:
        return (type(self), *[getattr(self, name) for name in _meaningful(type(self))])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Order) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())


@cache
def _meaningful(kind: type[Order]) -> tuple[str, ...]:
    return tuple(name for name in kind.model_fields if name not in ("echo", "seal"))


AnyOrder = Annotated[Order, loads_tagged(Order), DUMPS_TAGGED]


class FreeText(Order):
    """One line of an answer that the judge takes as written."""

    forms = ("{text}",)
    text: Annotated[str, Prose()]

    def subject(self) -> str:
        return "free text"

    @classmethod
    def evident(cls, line: str) -> bool:
        """Is this line plainly meant for the game, not small talk? Such a line is never passed over."""
        return "->" in plain(line)

    @classmethod
    def piece(cls, line: str) -> str:
        """The piece that a line moves, or "" if that is unknown. A later line for it corrects this one."""
        before, arrow, _ = plain(line).partition("->")
        return before.strip() if arrow else ""

    @classmethod
    def continues(cls, before: str, line: str) -> bool:
        """Did a mail client break one line into these two?"""
        left, right = plain(before), plain(line)
        unclosed = any(left.count(a) > left.count(b) and b in right for a, b in ("()", "[]"))
        return unclosed or left.endswith("->") or right.startswith("->")


class Action(Order):
    """An order that a seat may give at any time, and that is carried out at once."""

    def run(self, game: "Game[Any]", seat: Seat) -> None:
        raise NotImplementedError


class Standing(Order):
    """An order, usually `always ...`, that holds until cancelled. Rules read it with `State.always`."""


class Condition(Order):
    """An `unless ...` on advance orders. `Game.signal` with an equal value withdraws them."""


class Attacked(Condition):
    """The condition that the seat is attacked before its advance orders are due."""

    forms = ("unless [(i am|we are)] attacked [first]",)
    example = "unless attacked"
    help = "Drop these advance orders and ask me, if I am attacked before they are due."


class Moves(Condition):
    """The condition that another seat moves first."""

    forms = ("unless {seat} moves [first]",)
    help = "Drop these advance orders and ask me, if that seat moves before they are due."
    seat: Annotated[str, Name("seat")]


O = TypeVar("O", bound=Order)  # noqa: E741


class Orders:
    """One seat's answer to one call, in the order written. Empty means a pass."""

    def __init__(self, orders: Iterable[Order] = (), *, seal: str = "", late: bool = False) -> None:
        self._orders = tuple(orders)
        self._pass_seal = seal
        self.late = late
        """The seat missed its deadline, and this is what the rules do for it."""

    def __iter__(self) -> Iterator[Order]:
        return iter(self._orders)

    def __len__(self) -> int:
        return len(self._orders)

    def all(self, kind: type[O]) -> list[O]:
        return [order for order in self._orders if isinstance(order, kind)]

    def first(self, kind: type[O]) -> O | None:
        return next(iter(self.all(kind)), None)

    def one(self, kind: type[O]) -> O:
        """The order of a kind that the call guarantees, such as one of its `choices`."""
        (order,) = self.all(kind)
        return order

    def seen(self) -> Self:
        """This answer without its `unseen` orders. Revealing it tells nothing of them."""
        return type(self)((o for o in self if not o.unseen), seal=self._pass_seal, late=self.late)

    def only(self, *kinds: type[Order]) -> Self:
        """The part of this answer that has these kinds, for revealing the rest later or never.

        It lacks the seal of a pass, whose opening would show that there is no such rest.
        """
        return type(self)((o for o in self if isinstance(o, kinds)), late=self.late)
