"""Civil War Strategy as the judge sees it, and its opening position (CWS-3, CWS-5)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from pydantic import Field

from adjudicator.engine import Figure, File, Order, Ruleset, Seat, Settings, Setup, Step, listing

from . import maps
from .bots.computer import computer
from .bots.random_player import random_player
from .glossary import GLOSSARY
from .odds import BATTLES, odds
from .orders import Retreat
from .rules import Rules, amended, standard
from .standing_orders import STANDING_ORDERS
from .state import SEATS, Army, City, Fleet, Options, Side, War, date_after, date_name
from .turn import TURN_ORDERS, Outbreak
from .upkeep import income_parts

if TYPE_CHECKING:
    from adjudicator.engine.page import Page


class WarSettings(Options, Settings):
    """The options, and a house-rules file."""

    rules: File | None = Field(None, description="A house-rules file that overrides any of the game's data.")


def _side(rules: Rules, seat: Seat, balance: int) -> Side:
    nation, worth = rules.sides[seat], sum(site.value for site in rules.cities.values() if site.side == seat)
    if seat == "union":
        favour = rules.balance.union_cash * balance if balance > 3 else 0
    else:
        favour = rules.balance.rebel_cash * (6 - balance) if balance < 3 else 0
    fleet = Fleet(at=nation.fleet_at, wooden=nation.ships) if nation.ships else None
    return Side(cash=worth + nation.extra_cash + favour, vp=worth, capital=nation.capital, fleet=fleet)


def opening(rules: Rules, options: Options) -> War:
    state = War(
        rules=rules,
        options=options,
        year=rules.calendar.start[0],
        month=rules.calendar.start[1],
        cities={key: City(side=site.side, fort=site.fort) for key, site in rules.cities.items()},
        armies={
            number: Army(number=number, side=seat, rating=dict(nation.leaders)[army.leader], **dict(army))
            for seat, nation in rules.sides.items()
            for number, army in enumerate(nation.armies, nation.first_army)
        },
        sides={seat: _side(rules, seat, options.balance) for seat in SEATS},
    )
    for seat, side in state.sides.items():
        side.income = sum(income_parts(state, seat))
    return state


class CivilWarStrategy(Ruleset[War]):
    """The game's seats, orders, maps and computer players, for the judge."""

    name = "civil-war-strategy"
    title = "Civil War Strategy"
    hides_dice = True
    seats = {
        "union": ("Union", "North", "USA", "Federals"),
        "rebel": ("Rebel", "Rebels", "South", "CSA", "Confederacy", "Confederates"),
    }
    state = War
    settings = WarSettings
    calls = {
        "orders": "Your orders for these two months: recruits, armies and fleet.",
        "retreat": "Where a beaten defender goes, if it has more than one way out.",
    }
    orders = (*TURN_ORDERS, Retreat, *STANDING_ORDERS)
    glossary = GLOSSARY
    battles = BATTLES
    bots = {"random": random_player, "computer": computer}
    size_unit = "cities"

    def start(self, settings: WarSettings, setup: Setup) -> tuple[War, Sequence[Step[War]]]:
        rules = amended(standard(), settings.rules) if settings.rules else standard()
        return opening(rules, Options(**settings.model_dump(exclude={"rules"}))), [Outbreak()]

    def odds(self, view: War, seat: Seat, order: Order) -> Sequence[str]:
        return odds(view, seat, order)

    def figures(self, view: War, seat: Seat | None) -> Sequence[Figure]:
        return maps.figures(view, seat)

    def page(self) -> "type[Page[War]]":
        from .page import WarPage

        return WarPage

    def sizes(self, state: War) -> Mapping[Seat, int]:
        return {seat: len(state.held_by(seat)) for seat in SEATS}

    def calendar(self, state: War) -> Iterable[str]:
        date = state.rules.calendar.start
        yield date_name(date)
        while date < state.rules.calendar.end:
            yield date_name(date := date_after(date))

    def amend(self, state: War, rules: File) -> None:
        new = amended(state.rules, rules)
        for army in state.armies.values():
            if army.number not in new.numbers_of(army.side):
                raise rules.fault(("recruiting", "most_armies"), f"army {army.title} would lose its number.")
        for port in state.sea_ports():
            if new.cities[port].port != "sea" and any(state.fleet_lies(seat, port) for seat in SEATS):
                raise rules.fault(("cities", port, "port"), "a fleet lies there, so it must stay a sea port.")
        for key, site in new.cities.items():
            state.cities.setdefault(key, City(side=site.side, fort=site.fort))
        state.rules = new

    def check_file(self, file: File) -> str | None:
        keys = file.toml().keys()
        if not keys or 2 * len(keys & Rules.model_fields.keys()) < len(keys):
            return None
        new = amended(standard(), file)
        changed = [table for table, value in new if value != getattr(standard(), table)]
        return f"House rules for {self.title}. They change {listing(changed) or 'nothing'}."


RULESET = CivilWarStrategy()
