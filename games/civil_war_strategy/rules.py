"""A game's own copy of the map, the sides and the numbers, with any house rules laid over them."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from adjudicator.board import LinkedMap
from adjudicator.engine import File, Frozen, Seat, fold

from .numbers import Count, Numbers, Positive, Rating


def _as_key(value: object) -> object:
    """People write "St. Louis" for `st_louis`, and "Union" for `union`."""
    return "_".join(fold(value).replace(".", " ").split()) if isinstance(value, str) else value


_KEYED = BeforeValidator(_as_key)
Key = Annotated[str, _KEYED]
Label = Annotated[str, Field(min_length=1, max_length=24, pattern=r"^[^\W\d][\w .'-]*$")]


class Site(Frozen):
    """A city as the map prints it."""

    name: Label
    nicknames: tuple[Label, ...] = ()
    side: Annotated[Literal["union", "rebel", "neutral"], _KEYED]
    value: Count
    fort: Rating = 0
    port: Annotated[Literal["none", "river", "sea"], _KEYED] = "none"
    at: tuple[Annotated[float, Field(ge=-180, le=180)], Annotated[float, Field(ge=-80, le=80)]]
    links: tuple[Key, ...]


class Muster(Frozen):
    """An army as the war begins."""

    leader: str
    city: Key
    size: Positive
    experience: Rating
    supply: Rating


class Nation(Frozen):
    """A side's fixed figures, leaders and opening forces."""

    capital: Key
    extra_cash: Count
    first_army: Positive
    rail: Count
    recruit_experience: Rating
    recruit_supply: Rating
    off_map_income: Count
    detaches: bool
    fleet_at: Key
    ships: Count
    armies: tuple[Muster, ...]
    leaders: tuple[tuple[Label, Rating], ...]


class Rules(Numbers):
    """The numbers, with the map and the sides."""

    cities: dict[str, Site]
    sides: dict[str, Nation]

    def numbers_of(self, seat: Seat) -> range:
        first = self.sides[seat].first_army
        return range(first, first + self.recruiting.most_armies)

    def board(self) -> LinkedMap:
        return _board(tuple((city, site.links) for city, site in self.cities.items()))


@lru_cache(maxsize=16)
def _board(links: tuple[tuple[str, tuple[str, ...]], ...]) -> LinkedMap:
    return LinkedMap([city for city, _ in links], [(city, to) for city, ends in links for to in ends])


@cache
def standard() -> Rules:
    tables: dict[str, Any] = {}
    for name in ("numbers", "map", "sides"):
        tables |= tomllib.loads(files(__package__).joinpath("data", f"{name}.toml").read_text("utf-8"))
    return Rules.model_validate(tables)


def amended(rules: Rules, file: File) -> Rules:
    """The rules with a house-rules file laid over them. Raises `Refused`, naming the line at fault."""
    new = file.over(rules)
    _check_map(new, file)
    for seat in new.sides:
        _check_side(new, seat, file)
    if set(new.numbers_of("union")) & set(new.numbers_of("rebel")):
        raise file.fault(("sides", "rebel", "first_army"), "the two sides' army numbers overlap.")
    if new.recruiting.most_armies > 99:
        raise file.fault(("recruiting", "most_armies"), "a side can have 99 armies at most.")
    if new.marching.forage == 1:
        raise file.fault(("marching", "forage"), "a roll that is repeated on success must be able to fail.")
    if not 0 < new.decisions.detach_share < 1:
        raise file.fault(("decisions", "detach_share"), "both armies must keep some men.")
    return new


def _check_map(rules: Rules, file: File) -> None:
    names = [site.name.casefold() for site in rules.cities.values()]
    for city, site in rules.cities.items():
        if names.count(site.name.casefold()) > 1:
            raise file.fault(("cities", city, "name"), f"two cities are called {site.name}.")
        for end in site.links:
            if end not in rules.cities or end == city:
                raise file.fault(("cities", city, "links"), f'"{end}" is not the key of another city.')
    if len(regions := rules.board().regions(rules.cities)) > 1:
        stray = sorted(regions, key=len)[0][0]
        raise file.fault(("cities", stray, "links"), "no links join this city to the rest of the map.")


def _check_side(rules: Rules, seat: Seat, file: File) -> None:
    if seat not in ("union", "rebel"):
        raise file.fault(("sides", seat), "the sides are union and rebel.")
    nation = rules.sides[seat]
    places = [("capital", nation.capital), *(("armies", army.city) for army in nation.armies)]
    for key, city in places:
        if city not in rules.cities or rules.cities[city].side != seat:
            raise file.fault(("sides", seat, key), f'"{city}" is not the key of a city of this side.')
    if nation.fleet_at not in rules.cities or rules.cities[nation.fleet_at].port != "sea":
        raise file.fault(("sides", seat, "fleet_at"), f'"{nation.fleet_at}" is not the key of a sea port.')
    if len(nation.armies) > rules.recruiting.most_armies:
        raise file.fault(("sides", seat, "armies"), "these are more armies than a side may have.")
    free = dict(nation.leaders)
    for army in nation.armies:
        if free.pop(army.leader, None) is None:
            raise file.fault(("sides", seat, "armies"), f'"{army.leader}" is not a free leader of this side.')
