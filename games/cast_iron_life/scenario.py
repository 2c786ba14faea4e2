"""What a timeframe and a scale hold (CIL-1). With the shared numbers they make a game's rules."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from adjudicator.engine import Frozen, Seat, fold, listing

from .land import Land, land_of, regions_of
from .pieces import Unit
from .tables import SEASONS, Count, Few, Numbers, Positive, Rating, SeasonName, Small, Supplies, Supply

EVENT_DIE = 20
Element = Literal["land", "sea", "air"]
Trait = Literal["basic", "mans forts", "scouts", "bombards"]
Hex = Annotated[str, AfterValidator(lambda text: "".join(text.upper().replace("–", "-").split()))]
Key = Annotated[str, AfterValidator(lambda text: "_".join(text.lower().split()))]
"""The key of another table, spelt as files' keys are read."""
Title = Annotated[str, Field(pattern=r"^[^\W\d_][\w .'’-]*$", max_length=40)]


class TechField(Frozen):
    """A field of technology: its stages, and the TP above which each later one comes."""

    name: Title
    stages: tuple[str, ...]
    above: tuple[Count, ...]


class Advance(Frozen):
    """One stage of a field."""

    field: Key
    stage: Count = 0


class Item(Advance):
    """Something to buy, with the advance that it needs."""

    name: Title
    plural: str = ""
    pp: Positive
    attack: Small


class UnitType(Item):
    """One kind of unit."""

    element: Element = "land"
    defence: Small
    hits: Few
    needs: Supplies
    traits: tuple[Trait, ...] = ()


class UpgradeType(Item):
    """One kind of upgrade, and the kinds of unit that it fits."""

    fits: tuple[Key, ...]


class EventType(Frozen):
    """A random event, and the faces of the die that bring it."""

    name: str
    faces: tuple[Annotated[int, Field(ge=1, le=EVENT_DIE)], ...]
    ratings: dict[Rating, int] = {}
    pp: Count = 0
    tp: Count = 0
    unit: Key = ""
    fever: bool = False
    morale: int = 0


class RegionType(Frozen):
    """A region as the game begins."""

    name: Title
    superregion: str = ""
    owner: Key
    land: tuple[Hex, ...]
    pp: Count
    potential: Count
    makes: Supplies = {}


class CityType(Frozen):
    """A city as the game begins."""

    name: Title
    at: Hex
    pp: Count
    makes: Supplies = {}
    fort: Small = 0


class Deployed(Frozen):
    """A force as the game begins."""

    at: Hex
    leader: Small = 0
    units: dict[str, Few] = Field(min_length=1)


class NationType(Frozen):
    """A nation as the game begins."""

    names: tuple[Title, ...] = Field(min_length=1)
    code: Annotated[str, Field(pattern="^[A-Za-z]{2,3}$"), AfterValidator(str.upper)]
    capital: Hex
    morale: Small
    threshold: Small
    collapses: bool = False
    pp: Count = 0
    stock: Supplies = {}
    ratings: dict[Rating, Count] = {}
    forces: tuple[Deployed, ...] = ()
    briefing: str = ""


class Rules(Numbers):
    """The shared numbers, with one timeframe and one scale."""

    period: str
    fields: dict[str, TechField] = Field(min_length=1)
    fort_field: Key
    better_mines: Advance
    units: dict[str, UnitType] = Field(min_length=1)
    upgrades: dict[str, UpgradeType]
    events: dict[str, EventType]

    title: str
    year: int = Field(ge=1, le=9000)
    season: Annotated[SeasonName, BeforeValidator(lambda name: fold(str(name)))]
    turns: Positive
    wars: tuple[tuple[Key, Key], ...]
    ties: Key
    map: str
    severe: tuple[Hex, ...]
    regions: dict[str, RegionType]
    cities: dict[str, CityType]
    nations: dict[Seat, NationType] = Field(min_length=2, max_length=7)

    @field_validator("map")
    @classmethod
    def _readable(cls, text: str) -> str:
        land_of(text)
        return text

    @cached_property
    def land(self) -> Land:
        return land_of(self.map)

    @cached_property
    def region_of(self) -> dict[str, str]:
        return regions_of(self.map, tuple((key, region.land) for key, region in self.regions.items()))

    @cached_property
    def city_at(self) -> dict[str, CityType]:
        return {city.at: city for city in self.cities.values()}

    @cached_property
    def items(self) -> dict[str, Item]:
        return {**self.units, **self.upgrades}

    @cached_property
    def hex_names(self) -> dict[str, tuple[str, ...]]:
        cities = {at: (city.name, at, f"{city.name} {at}") for at, city in self.city_at.items()}
        return {place: cities.get(place, (place,)) for place in self.land.grid.places}

    def place(self, at: str) -> str:
        return f"{self.city_at[at].name} ({at})" if at in self.city_at else at

    def home_of(self, place: str) -> Seat:
        return self.regions[self.region_of[place]].owner

    def hexes_of(self, region: str) -> list[str]:
        return [place for place, each in self.region_of.items() if each == region]

    def potential(self, city: str, supply: Supply) -> int:
        """The most of a supply that the city in this hex can come to make (CIL-56)."""
        start, numbers = self.city_at[city].makes.get(supply, 0), self.improvement
        return start * numbers.city_potential_times + numbers.city_potential_plus

    def season_of(self, number: int) -> SeasonName:
        return SEASONS[(SEASONS.index(self.season) + number - 1) % len(SEASONS)]

    def date(self, number: int) -> str:
        season = self.season_of(number)
        year = self.year + (SEASONS.index(self.season) + number - 1) // len(SEASONS)
        return f"{season.title()} {year}" + (f"-{(year + 1) % 100:02}" if season == "winter" else "")

    def goods(self, amounts: Mapping[str, int]) -> str:
        """PP, supplies and upgrades in words."""
        return listing(
            [
                self.tally({good: n})
                if good in self.upgrades
                else f"{n} {'PP' if good == 'pp' else good.title()}"
                for good, n in amounts.items()
            ]
        )

    def needs(self, units: Iterable[Unit]) -> Counter[str]:
        total: Counter[str] = Counter()
        for unit in units:
            for supply, amount in self.units[unit.kind].needs.items():
                total[supply] += amount
        return total

    def roll_call(self, units: Sequence[Unit]) -> str:
        """Units and their upgrades in words: `4 infantry, with 2 rifled muskets`."""
        arms = self.tally(unit.upgrade for unit in units)
        return self.tally(unit.kind for unit in units) + (f", with {arms}" if arms else "")

    def tally(self, kinds: Iterable[str] | Mapping[str, int]) -> str:
        """Units and upgrades in words: `4 infantry and 2 frigates`."""
        counts = Counter(kinds)
        parts = [
            f"{counts[key]} {item.plural if counts[key] > 1 and item.plural else item.name}"
            for key, item in self.items.items()
            if counts[key]
        ]
        return listing(parts)
