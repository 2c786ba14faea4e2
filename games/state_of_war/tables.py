"""The game's numbers, from data/rules.toml and a group's house rules."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from adjudicator.engine import File, Frozen, listing

from .land import GOODS, Colour, land_of

Kind = Literal["infantry", "tank", "artillery"]
Building = Literal["barracks", "bunker"]
Stat = Literal["attack", "defence"]

KINDS: tuple[Kind, ...] = ("infantry", "tank", "artillery")
WEATHER_DIE = 10
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Goods(Frozen):
    """An amount of each resource, as a stock or a price."""

    gold: Count = 0
    iron: Count = 0
    oil: Count = 0

    def __str__(self) -> str:
        return listing([f"{count} {good}" for good in GOODS if (count := getattr(self, good))]) or "nothing"


class UnitType(Frozen):
    """The figures of one kind of unit."""

    health: Positive
    attack: Positive
    defence: Percent
    movement: int = Field(ge=0, le=50)
    range: int = Field(ge=1, le=50)


class Upgrades(Frozen):
    """What each upgrade adds, and how many of a kind a unit may have."""

    attack: Count
    defence: Percent
    most: Count


class Abilities(Frozen):
    """The figures for oil, fortifying, charges and barrages."""

    oil_movement: Count
    fortify_percent: Count
    charge_movement: Count
    charge_percent: Count
    barrage_radius: Positive


class Climate(Frozen):
    """How often it rains or snows, and what rain costs."""

    rain_faces: Count
    snow_faces: Count
    rain_movement: Count

    @model_validator(mode="after")
    def _fits_the_die(self) -> Self:
        if self.rain_faces + self.snow_faces > WEATHER_DIE:
            raise ValueError(f"rain and snow together have at most the die's {WEATHER_DIE} faces")
        return self


class Victory(Frozen):
    """What it takes to win."""

    territory_percent: int = Field(ge=1, le=100)
    gold: Positive
    rounds: Positive


class Scoring(Frozen):
    """What the score is made of."""

    kill: Count
    tile: Count
    bonus: Count
    bonus_losses: Count


class Rules(Frozen):
    """All of the tables, with the map and the starting armies."""

    map: str
    terrain: Annotated[dict[Literal["plains", "forest", "river"], Positive], Field(min_length=3)]
    cover: Annotated[dict[Literal["forest", "bunker"], Percent], Field(min_length=2)]
    stock: Goods
    armies: dict[Colour, dict[Kind, tuple[str, ...]]]
    units: Annotated[dict[Kind, UnitType], Field(min_length=3)]
    prices: Annotated[dict[Literal[Kind, Building, Stat], Goods], Field(min_length=7)]
    income: Goods
    yields: Goods
    upgrades: Upgrades
    abilities: Abilities
    weather: Climate
    victory: Victory
    score: Scoring

    @field_validator("map")
    @classmethod
    def _readable(cls, text: str) -> str:
        land_of("hex", text)
        return text


@cache
def standard() -> Rules:
    data = files(__package__).joinpath("data", "rules.toml").read_bytes()
    return File.decode("rules.toml", data).read(Rules)


def amended(rules: Rules, file: File) -> Rules:
    """The rules with the file's values in place of theirs."""
    return file.over(rules, spellings={"defense": "defence"})
