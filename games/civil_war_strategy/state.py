"""The position, and what each side knows of it (CWS-1, CWS-2, CWS-53)."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from adjudicator.engine import AnyOrder, Frozen, Game, Model, Seat, State

from . import spellings
from .numbers import TOP, Month, Positive, Rating
from .rules import Rules

Team: TypeAlias = Literal["union", "rebel"]
TraceKind: TypeAlias = Literal["move", "rail", "attack", "battle"]
SEATS: tuple[Team, ...] = ("union", "rebel")
RAIDING = "raiding"
"""Where a fleet is when it is in no port."""
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


def enemy_of(seat: Seat) -> Seat:
    return "rebel" if seat == "union" else "union"


class Options(Frozen):
    """The settings that change the rules."""

    balance: int = Field(3, ge=1, le=5, description="1 favours the Rebels most, 5 the Union.")
    january_campaigns: bool = Field(True, description="Off: January marches go only to friendly cities.")
    realism: bool = Field(False, description="Recruits by city value, stronger defence, and more.")
    events: bool = Field(False, description="Random events.")
    end_capital: bool = Field(True, description="Holding the only capital wins.")
    end_cities: bool = Field(True, description="Holding 32 cities wins.")
    end_income: bool = Field(True, description="Having 80% of all income wins.")
    end_strength: bool = Field(True, description="Having over three times the enemy's men wins.")


class Army(Model):
    """A view shows an enemy army's rating, experience and supply as 0."""

    number: int
    side: str
    leader: str
    city: str
    size: Positive
    """In hundreds of men."""
    rating: Rating = 0
    experience: Rating = 0
    supply: Rating = 0
    order: AnyOrder | None = None
    """A march or a rail trip that is still to come."""
    busy: bool = False
    riding: bool = False
    moved: bool = False
    fought: bool = False

    @property
    def title(self) -> str:
        return f"{self.number} {self.leader}"

    def known_to(self, seat: Seat | None) -> "Army":
        if seat == self.side:
            return self.model_copy()
        return Army(number=self.number, side=self.side, leader=self.leader, city=self.city, size=self.size)


class City(Model):
    """Who holds a city now, and its fort."""

    side: Literal["union", "rebel", "neutral"]
    fort: Rating = 0


class Fleet(Model):
    """A side's ships, and where they lie."""

    at: str
    wooden: int = Field(0, ge=0)
    ironclads: int = Field(0, ge=0)

    @property
    def ships(self) -> int:
        return self.wooden + self.ironclads


class Side(Model):
    """What a side has, apart from its cities and armies."""

    cash: int = Field(ge=0)
    vp: int
    income: int = Field(0, ge=0)
    capital: str | None
    fleet: Fleet | None = None
    lost_leaders: list[str] = []
    raided: int = Field(0, ge=0)
    offers: list[str] = []
    """This turn's recruiting places, which are private."""

    def known(self, *, own: bool) -> "Side":
        return Side(
            cash=self.cash,
            vp=self.vp,
            income=self.income,
            capital=self.capital,
            fleet=self.fleet.model_copy() if self.fleet else None,
            lost_leaders=list(self.lost_leaders),
            raided=self.raided,
            offers=list(self.offers) if own else [],
        ).hiding(*() if own else ("offers",))


class Trace(Frozen):
    """Something for the map to show of the last turn."""

    kind: TraceKind
    side: str
    start: str
    end: str


class War(State):
    """The whole position."""

    constants = ("rules",)

    rules: Rules
    options: Options
    year: int
    month: Month
    cities: dict[str, City]
    armies: dict[int, Army]
    sides: dict[str, Side]
    emancipated: bool = False
    trail: list[Trace] = []
    beaten: int | None = None
    """The defender whose side is choosing where it retreats."""

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if self.cities.keys() != self.rules.cities.keys() or set(self.sides) != set(SEATS):
            raise ValueError("the cities and the sides must be those of the rules")
        for number, army in self.armies.items():
            if army.city not in self.cities or army.side not in SEATS or army.number != number:
                raise ValueError(f"army {number} needs its own number, a side and the key of a city")
        if self.beaten is not None and not (
            self.beaten in self.armies and self.ways_out(self.armies[self.beaten])
        ):
            raise ValueError(f"army {self.beaten} is about to retreat, and needs a friendly city to go to")
        for seat, side in self.sides.items():
            if any(city not in self.cities for city in (*side.offers, side.capital) if city is not None):
                raise ValueError(f"the {seat} capital and recruiting places must be keys of cities")
            if side.fleet and not (side.fleet.ships and side.fleet.at in (RAIDING, *self.sea_ports())):
                raise ValueError(f'the {seat} fleet needs a ship, and a sea port or "{RAIDING}"')
        return self

    def known_to(self, seat: Seat | None) -> Self:
        return type(self)(
            rules=self.rules,
            options=self.options,
            year=self.year,
            month=self.month,
            cities={key: City(side=city.side, fort=city.fort) for key, city in self.cities.items()},
            armies={number: army.known_to(seat) for number, army in self.armies.items()},
            sides={key: side.known(own=key == seat) for key, side in self.sides.items()},
            emancipated=self.emancipated,
            trail=list(self.trail),
            beaten=self.beaten,
        )

    def names(self, kind: str) -> Mapping[str, Sequence[str]]:
        if kind == "city":
            return {city: (site.name, *site.nicknames) for city, site in self.rules.cities.items()}
        if kind == "port":
            # To a fleet, Charleston is the one on the coast.
            cities = self.names("city")
            short = {
                key: (*cities[key], re.sub(" [A-Z]{2}$", "", self.name(key))) for key in self.sea_ports()
            }
            return {**cities, **short}
        if kind == "army's city":
            generals = {army.leader for army in self.armies.values()}
            held = {army.city for army in self.armies.values() if self.name(army.city) not in generals}
            return {city: names for city, names in self.names("city").items() if city in held}
        if kind == "leader":
            leaders = (name for nation in self.rules.sides.values() for name, _ in nation.leaders)
            return {name: spellings.of_leader(name) for name in leaders}
        if kind == "army":
            return self._army_names()
        if kind == "enemy army":
            # Where a leader has a city's name, the name alone is read as the city's.
            taken = {site.name for site in self.rules.cities.values()}
            armies = {key: names for key, names in self._army_names().items() if int(key) in self.armies}
            return {key: [name for name in names if name not in taken] for key, names in armies.items()}
        return super().names(kind)

    def _army_names(self) -> dict[str, tuple[str, ...]]:
        """Free numbers count too, so that an army can be ordered in the mail that detaches it."""
        names = {str(n): spellings.of_army(n) for seat in SEATS for n in self.rules.numbers_of(seat)}
        crowds = Counter(army.city for army in self.armies.values())
        for number, army in self.armies.items():
            alone_in = self.name(army.city) if crowds[army.city] == 1 else ""
            names[str(number)] = spellings.of_army(number, army.leader, alone_in)
        return names

    def owned(self, kind: str, seat: Seat) -> Sequence[str]:
        return [str(army.number) for army in self.armies_of(seat)] if kind == "army" else ()

    @property
    def date(self) -> tuple[int, int]:
        return self.year, self.month

    @property
    def next_date(self) -> tuple[int, int]:
        return date_after(self.date)

    def name(self, place: str) -> str:
        return "the raiding zone" if place == RAIDING else self.rules.cities[place].name

    def value(self, city: str) -> int:
        return self.rules.cities[city].value

    def links(self, city: str) -> Sequence[str]:
        return self.rules.board().neighbours(city)

    def held_by(self, seat: Seat) -> list[str]:
        return [key for key, city in self.cities.items() if city.side == seat]

    def friendly_links(self, city: str, seat: Seat) -> list[str]:
        return [end for end in self.links(city) if self.cities[end].side == seat]

    def ways_out(self, army: Army) -> list[str]:
        """Where a beaten defender may go, the most valuable city first (CWS-41, CWS-52)."""
        return sorted(self.friendly_links(army.city, army.side), key=lambda city: -self.value(city))

    def isolated(self, city: str) -> bool:
        return not self.friendly_links(city, self.cities[city].side)

    def sea_ports(self) -> list[str]:
        return [city for city, site in self.rules.cities.items() if site.port == "sea"]

    def yards(self, seat: Seat) -> list[str]:
        """The side's sea ports that are free of the enemy fleet."""
        own = [port for port in self.sea_ports() if self.cities[port].side == seat]
        return [port for port in own if not self.fleet_lies(enemy_of(seat), port)]

    def on_the_line(self, city: str, seat: Seat) -> bool:
        """Whether a train can start or stop here (CWS-11)."""
        near = self.friendly_links(city, seat)
        return len(near) > 1 or any(far != city for each in near for far in self.friendly_links(each, seat))

    def rail_capacity(self, seat: Seat) -> int:
        normal = self.rules.sides[seat].rail
        if not self.options.realism:
            return normal
        gained = len(self.held_by(seat)) - sum(site.side == seat for site in self.rules.cities.values())
        return min(2 * normal, max(normal // 2, normal + gained * self.rules.realism.rail_per_city))

    def fleet_lies(self, seat: Seat, place: str) -> bool:
        fleet = self.sides[seat].fleet
        return fleet is not None and fleet.at == place

    def armies_of(self, seat: Seat) -> list[Army]:
        return [army for _, army in sorted(self.armies.items()) if army.side == seat]

    def armies_in(self, city: str, seat: Seat) -> list[Army]:
        return [army for army in self.armies_of(seat) if army.city == city and not army.riding]

    def strength(self, seat: Seat) -> int:
        return sum(army.size for army in self.armies_of(seat))

    def supply_price(self, army: Army) -> int | None:
        """What the army's next point of supply costs; `None` if it will buy none (CWS-45, CWS-48)."""
        if army.supply == TOP or (self.options.realism and self.isolated(army.city)):
            return None
        return round(army.size * self.rules.upkeep.supply_cost)

    def low_on_supply(self, seat: Seat) -> list[Army]:
        """The armies that may be resupplied (CWS-14, CWS-48)."""
        most = min(self.rules.decisions.resupply_at, self.rules.decisions.resupply_to - 1)
        reached = (a for a in self.armies_of(seat) if not (self.options.realism and self.isolated(a.city)))
        return [army for army in reached if army.supply <= most]

    def supply_bill(self, seat: Seat) -> int:
        return sum(self.supply_price(army) or 0 for army in self.armies_of(seat))

    @property
    def turns_left(self) -> int:
        """Counting the one that is being played."""
        year, month = self.rules.calendar.end
        return max(1, -(-(12 * (year - self.year) + month - self.month) // 2))

    @property
    def last_date(self) -> str:
        return date_name(self.rules.calendar.end)

    def marches_to_capital(self, seat: Seat) -> int | None:
        """How far this side's nearest army is from the enemy's capital, if both exist."""
        goal, board = self.sides[enemy_of(seat)].capital, self.rules.board()
        return min((board.distance(a.city, goal) for a in self.armies_of(seat) if goal), default=None)

    def unemployed(self, seat: Seat) -> dict[str, int]:
        """The leaders who could take a command, in order of call-up, with their ratings."""
        taken = {*(army.leader for army in self.armies_of(seat)), *self.sides[seat].lost_leaders}
        return {name: rating for name, rating in self.rules.sides[seat].leaders if name not in taken}

    def free_number(self, seat: Seat) -> int | None:
        return next((number for number in self.rules.numbers_of(seat) if number not in self.armies), None)


def date_after(date: tuple[int, int]) -> tuple[int, int]:
    year, month = date
    return (year + 1, month - 10) if month > 10 else (year, month + 2)


def date_name(date: tuple[int, int]) -> str:
    return f"{MONTHS[date[1] - 1]} {date[0]}"


Turn: TypeAlias = Game[War]
