"""Economic orders: builds, ships, loans, cessions and new states (EIA-29, EIA-31)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Game, Joined, Name, Order, Refused, Seat

from ..economy import Lend, Lent
from ..months import later, spelt
from ..phrases import counted
from ..pieces.factors import read
from ..pieces.units import Build
from ..powers import SEATS, MinorName, Power, title
from ..state import Campaign
from . import income
from .clerk import Clerk
from .events import Happened, Purchased
from .map_order import MapOrder
from .reinforcement_orders import Port
from .territory import Territory, check_cession, form_state, hand_over
from .transfers import SomeFactors


class Recruit(MapOrder):
    forms = ("(build|buy|recruit|raise) {factors}[ for {minor}]",)
    example = "build 6i 2m 1c"
    help = 'Buy factors, which arrive months later. Add "for Holland" for a free state.'
    factors: SomeFactors
    minor: MinorName = ""

    def subject(self) -> str:
        """A power's second list of builds could be meant instead or as well, so the judge asks."""
        return f"builds for {self.minor}" if self.minor else super().subject()


class Keel(MapOrder):
    forms = ("(lay down|build|buy|lay) {ships} (ships|ship) (at|in) {port}[ for {minor}]",)
    example = "lay down 2 ships at Toulon"
    help = "Buy ships in a port of your own. Everyone is told."
    ships: int = Field(ge=1, le=99)
    port: Port
    minor: MinorName = ""

    def subject(self) -> str:
        return f"ships at {self.port} {self.minor}".strip()


class Relinquish(MapOrder):
    forms = ("(cede|hand over) [the province of ]{territory} to {power}",)
    example = "cede Tyrol to France"
    help = "Give a province or a minor to a power that you are not at war with."
    territory: Territory
    power: Power

    def subject(self) -> str:
        return f"cession of {self.territory}"


class Proclaim(MapOrder):
    forms = ("(form|enlarge|proclaim|create) {state}[ with {lands}]",)
    example = "form Kingdom of Italy with Romagna"
    help = "Make a new state of territories that you hold, or add more to it."
    state: Annotated[str, Name("new state")]
    lands: Annotated[tuple[Territory, ...], Joined(" and ")] = ()

    def subject(self) -> str:
        return f"new state {self.state}"


class Treasurer(Clerk):
    """Carries out an economic answer."""

    stages = (Recruit, Keel, Lend, Proclaim, Relinquish)

    def __init__(self, game: Game[Campaign], seat: Seat, *, early: bool = False) -> None:
        super().__init__(game, seat, early=early)
        self.loans: list[Lend] = []

    def prepare(self, orders: Sequence[Order]) -> None:
        """Advance orders are weighed against the income that the position would bring now."""
        if not self.early or self.game.state.phase == "economic":
            return
        traded = income.trade(self.world)
        for nation in self.world.nations(self.seat):
            purse, due = self.eu.purses[nation], income.revenue(self.world, nation, traded.get(nation, 0))
            purse.money = max(0, purse.money + due.money - income.bill(self.world, nation))
            purse.manpower += due.manpower
        purse = self.eu.purses[self.seat]
        self.notes.append(f"as things stand you will have ${purse.money} and {purse.manpower} manpower")

    def obey(self, order: Order) -> None:
        world = self.world
        match order:
            case Recruit():
                self._buy(order.minor, {str(kind): count for kind, count in counted(order.factors).items()})
            case Keel():
                if not world.safe_city(self.seat, order.port):
                    raise Refused(f"{world.name(order.port)} is not an unbesieged port of your own.")
                self._buy(order.minor, {"ship": order.ships}, order.port)
                keels = Happened(
                    what="laid down",
                    place=world.name(order.port),
                    nation=title(self.seat),
                    other=str(order.ships),
                )
                self.game.emit(keels, rule="EIA-29")
            case Lend():
                if order.power == self.seat or self.game.state.at_war(self.seat, order.power):
                    raise Refused("Money goes only to another power that you are not at war with.")
                self.afford(order.money)
                world.book(self.seat, "loans", -order.money)
                self.loans.append(order)
            case Proclaim():
                form_state(self.game, world, self.seat, order.state, order.lands)
            case Relinquish():
                if order.power == self.seat or self.game.state.at_war(self.seat, order.power):
                    raise Refused("Land goes only to another power that you are not at war with.")
                check_cession(world, self.seat, order.territory)
                hand_over(self.game, world, order.territory, order.power)

    def _buy(self, minor: str, counts: dict[str, int], port: str = "") -> None:
        """A free state spends its own manpower and money, and its ruler makes up any money that it lacks."""
        state, nation, prices = self.game.state, minor or self.seat, self.tables.prices.builds
        name, row = state.name_of(nation), self.tables.forces.rows.get(nation)
        if nation not in self.world.nations(self.seat):
            raise Refused(f"{name} is not a free state of yours.")
        held = {str(kind) for corps in (row.corps.values() if row else ()) for kind in read(corps.holds)}
        usable = {"infantry", "militia", *held, *(["ship"] if row and row.fleets else [])}
        if barred := [kind for kind in counts if kind not in prices or kind not in usable]:
            raise Refused(
                f"{name} cannot build {'ships' if barred[0] == 'ship' else barred[0].replace('_', ' ')}."
            )
        purse = self.eu.purses[nation]
        money, manpower = (
            sum(n * getattr(prices[k], part) for k, n in counts.items()) for part in ("money", "manpower")
        )
        if manpower > purse.manpower:
            raise Refused(f"This takes {manpower} manpower, and {name} has {purse.manpower} left.")
        own = 0 if nation in SEATS else min(money, purse.money)
        self.afford(money - own)
        self.world.book(nation, "builds", -own)
        self.world.book(self.seat, "builds", own - money)
        purse.manpower -= manpower
        for kind, count in counts.items():
            price, due = prices[kind], later(state.month, prices[kind].months)
            purse.builds.append(
                Build.model_validate({"kind": kind, "count": count, "due": due, "port": port})
            )
            bought = Purchased(
                nation=name,
                kind=kind,
                count=count,
                money=count * price.money,
                manpower=count * price.manpower,
                due=spelt(due),
            )
            self.game.emit(bought, to=self.seat)
            what = "ships" if kind == "ship" and count > 1 else kind
            self.notes.append(
                f"{count} {what}: ${bought.money} and {bought.manpower} manpower, due {bought.due}"
            )

    def summary(self) -> list[str]:
        purse = self.eu.purses[self.seat]
        fate = "saved" if self.seat == "prussia" else "lost"
        return [*self.notes, f"this leaves ${purse.money}; {purse.manpower} unspent manpower is {fate}"]

    def close(self) -> None:
        """Loans arrive when all have spent. Only Prussia may save manpower."""
        for loan in self.loans:
            self.world.book(loan.power, "loans", loan.money)
            self.game.emit(Lent(seat=self.seat, to=loan.power, money=loan.money), to=(self.seat, loan.power))
        for nation in self.world.nations(self.seat):
            self.eu.purses[nation].manpower *= nation == "prussia"
