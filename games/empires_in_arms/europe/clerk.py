"""One seat's answer, carried out order by order: on a copy for its receipt, and then in earnest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from adjudicator.engine import Game, Order, Refused, Seat

from ..state import Campaign
from .events import Dropped
from .world import World


class Clerk:
    """Carries out one seat's answer to one call.

    `obey` changes nothing if it refuses, so the orders that follow are judged without the faulty one.
    """

    stages: tuple[type[Order], ...] = ()
    """The kinds of order, in the order in which they are carried out."""
    synonyms: tuple[type[Order], ...] = ()
    """Kinds that are only other ways to write those."""

    def __init__(self, game: Game[Campaign], seat: Seat, *, early: bool = False) -> None:
        self.game, self.seat, self.early = game, seat, early
        self.world = World(game.state)
        self.eu, self.tables = self.world.eu, self.world.tables
        self.faults: list[tuple[Order, str]] = []
        self.notes: list[str] = []

    def take(self, orders: Iterable[Order]) -> None:
        given = list(orders)
        self.prepare(given)
        for order in (each for kind in self.stages for each in given if isinstance(each, kind)):
            with self.trying(order):
                self.obey(order)
        self.finish(given)

    @contextmanager
    def trying(self, order: Order) -> Iterator[None]:
        """A refusal in this block drops the order, and is kept among the faults."""
        with self.game.skipping(order, to=self.seat, report=Dropped.of) as attempt:
            yield
        if attempt.fault:
            self.faults.append((order, attempt.fault.why))

    def prepare(self, orders: Sequence[Order]) -> None:
        """Look over the whole answer first."""

    def obey(self, order: Order) -> None:
        raise NotImplementedError

    def finish(self, orders: Sequence[Order]) -> None:
        """See to whatever depends on all the orders."""

    def summary(self) -> list[str]:
        """The receipt's notes."""
        return self.notes

    def close(self) -> None:
        """Roll and report."""

    def key(self, name: str) -> str:
        return self.world.key(self.seat, name)

    def own_corps(self, name: str, *, off_map: bool = False) -> str:
        key, counters = self.key(name), self.tables.forces.counters
        title = self.tables.forces.names["corps"][name][0]
        if key not in counters or counters[key][0] not in self.world.nations(self.seat):
            raise Refused(f'You have no corps called "{title}". Your position lists them.')
        if key not in self.eu.corps and not off_map:
            raise Refused(f"{title} is not on the map.")
        return key

    def own_fleet(self, name: str, *, off_map: bool = False) -> str:
        key, squadrons = self.key(name), self.tables.forces.squadrons
        title = self.tables.forces.names["corps"][name][0]
        if key not in squadrons or squadrons[key][0] not in self.world.nations(self.seat):
            raise Refused(f'You have no fleet called "{title}". Your position lists them.')
        if key not in self.eu.fleets and not off_map:
            raise Refused(f"Fleet {title} is not on the map.")
        return key

    def afford(self, money: int) -> None:
        if money > (left := self.eu.purses[self.seat].money):
            raise Refused(f"This costs ${money}, and you have ${left} left.")
