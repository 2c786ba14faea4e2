"""The seam between the rules and a board: where forces come from and where results go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from adjudicator.engine import Ask, Figure, Game, Inquiry, Order, Orders, Seat, State

from .fight import Army, Fight, Side

C = TypeVar("C", bound=State)
"""The campaign. It names its board, so this module cannot name it."""


class Form(Sequence[str]):
    """A form's lines, which are written only for a letter. A question is put far more often."""

    def __init__(self, write: Callable[[], Sequence[str]]) -> None:
        self._write = write

    @cached_property
    def _lines(self) -> Sequence[str]:
        return self._write()

    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]

    def __len__(self) -> int:
        return len(self._lines)

    def __repr__(self) -> str:
        return repr(self._lines)


class Board(ABC, Generic[C]):
    """A board keeps nothing itself; what it must remember is in the state."""

    refereed: bool
    """Whether the judge keeps the map and the forces. Only the wording of letters depends on it."""
    lets_losses_shift: bool
    """Whether a player may move losses between corps after a fight, and so need not be asked during it."""
    orders: Sequence[type[Order]]
    """The order types that are played on this board, besides those of every board."""
    battles: Sequence[type[Order]]
    """Those of them that may follow the command `odds`."""
    inquiries: Sequence[type[Inquiry]] = ()

    @abstractmethod
    def ask(self, view: C, seat: Seat, name: str) -> Ask:
        """The question for `reinforcement`, `naval`, `land`, `economic`, `minor setup` or `peace terms`."""

    @abstractmethod
    def notes(self, view: C, seat: Seat, name: str, orders: Orders) -> Sequence[str]:
        """What the receipt says of a whole answer to that question."""

    @abstractmethod
    def carry_out(self, game: Game[C], ask: Ask, answers: Mapping[Seat, Sequence[Order]]) -> None:
        """Publish and obey the answers. A fight starts with `Engage`; a `Place` is seen to already."""

    @abstractmethod
    def ahead(self, view: C, seat: Seat) -> Sequence[Ask]:
        """The board's own calls that may yet come this month."""

    @abstractmethod
    def may_have_ships(self, view: C, power: Seat) -> bool:
        """False only if it is plain to all that the power commands no fleet."""

    @abstractmethod
    def conquests(self, game: Game[C]) -> None:
        """All have moved: pass each conquest to `politics.minors.conquer` (EIA-25)."""

    @abstractmethod
    def final_manpower(self, state: C, answers: Mapping[Seat, Orders]) -> Mapping[Seat, int]:
        """What each power adds to its points at the campaign's last economic phase."""

    @abstractmethod
    def fight_ask(self, view: C, fight: Fight | None, seat: Seat, name: str) -> Ask:
        """What the board adds to the orders and form of a call that brings forces to a fight.

        These are `tactics`, `sea battle`, `summons`, `capitulation` and `joining`.
        For advance orders there is no fight yet.
        """

    @abstractmethod
    def known_army(self, view: C, seat: Seat, orders: Orders) -> Army | None:
        """Check those orders. Give the part of its side's army that the seat knows with them.

        `None` says that they put the fight off, so that no chit is needed.
        """

    @abstractmethod
    def take(self, game: Game[C], name: str, answers: Mapping[Seat, Orders]) -> None:
        """Obey those orders."""

    @abstractmethod
    def muster(self, game: Game[C]) -> None:
        """When the steps that this schedules have run, both sides' forces must be in `state.fight`.

        Instead they may set the fight's `outcome`, or clear a side's `ready` to have it asked again.
        """

    @abstractmethod
    def retreats(self, view: C, side: Side) -> Sequence[str] | None:
        """Where this side could retreat to; `None` if only the players know."""

    @abstractmethod
    def settle(self, game: Game[C]) -> None:
        """The fight is over: take its survivors, casualties, retreats and outcome from `state.fight`."""

    @abstractmethod
    def preview(self, view: C, seat: Seat, order: Order) -> Fight:
        """For `odds`: the fight that this order would bring, with both sides' forces. May raise `Refused`."""

    # What follows is left to the players, unless the board knows better.

    def is_idle(self, view: C, seat: Seat, name: str, about: str) -> bool:
        """Has the seat nothing to decide in this turn? It is then not waited for."""
        return False

    def check(self, view: C, seat: Seat, name: str, orders: Orders) -> None:
        """Raise `Refused` if a whole answer will not do."""
        return

    def force_notes(self, view: C, seat: Seat, orders: Orders) -> Sequence[str]:
        """What the receipt says of the force that these orders bring to the fight."""
        return ()

    def check_order(self, view: C, seat: Seat, ask: Ask, order: Order) -> None:
        """Raise `Refused` if this board will not take one of the shared rules' orders."""
        return

    def meant(self, view: C, seat: Seat, order: Order) -> Sequence[Order]:
        """`Order.meant`, for an order of this board that needs the map for it."""
        return (order,)

    def example(self, view: C, seat: Seat, ask: Ask, kind: type[Order]) -> str:
        """`Order.example_for`, for the same orders."""
        return kind.example

    def order_notes(self, view: C, seat: Seat, order: Order) -> Sequence[str]:
        """What this board adds to the receipt of one of the shared rules' orders."""
        return ()

    def forecast(self, view: C, seat: Seat, name: str, orders: Orders) -> Sequence[str]:
        """What the receipt says of a whole answer that is sent in advance."""
        return self.notes(view, seat, name, orders)

    def influence(self, state: C, seat: Seat, minor: str, claimed: int) -> int:
        """The modifier to a roll for control of a minor."""
        return claimed

    def impose(self, game: Game[C], peaces: Sequence[tuple[Seat, Order, str]]) -> None:
        """Carry out the terms that one loser has just accepted: each winner, its order, and what is kept."""
        return

    def limit_access(self, state: C, host: Seat, guest: Seat, limits: str) -> None:
        """Hold a guest to the limits with which access has just been granted. Empty, they are lifted."""
        return

    def after_politics(self, game: Game[C]) -> None:
        """Bring the pieces into line with the month's wars, treaties and minors."""
        return

    def collect(self, game: Game[C], halved: Sequence[Seat], gold: int) -> None:
        """Collect the quarter's income, now that its rolls are made (EIA-27)."""
        return

    def occupation(self, state: C, seat: Seat, claimed: int) -> int:
        """The change of status for an occupied capital (EIA-28)."""
        return claimed

    def sheet(self, view: C, seat: Seat | None) -> object | None:
        """The rows that this board adds to a letter's position."""
        return None

    def figures(self, view: C, seat: Seat | None) -> Sequence[Figure]:
        return ()
