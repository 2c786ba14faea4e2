"""The game's numbers, from data/rules.toml and a group's house rules."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from adjudicator.engine import File, Frozen, listing

from .land import COLOURS, Kind, Ship, Thing, land_of

Good = Literal["minerals", "lumber", "fuel", "food"]
Producer = Literal["mine", "camp", "well", "farm"]
Built = Literal[Producer, "factory", "port", "road"]

GOODS: tuple[Good, ...] = ("minerals", "lumber", "fuel", "food")
STOCKS = ("bp", *GOODS)
Count = Annotated[int, Field(ge=0)]
Small = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
Points = Annotated[float, Field(ge=0, multiple_of=0.25, allow_inf_nan=False)]
"""Build points come in quarters, which a float holds exactly."""
Tile = Annotated[str, AfterValidator(lambda tile: "".join(tile.upper().split()))]


def _colour(seat: str) -> str:
    if seat not in COLOURS:
        raise ValueError(f"the seats are {listing(COLOURS)}")
    return seat


class Goods(Frozen):
    """An amount of each stock, as a price or an output."""

    bp: Points = 0
    minerals: Count = 0
    lumber: Count = 0
    fuel: Count = 0
    food: Count = 0

    def __str__(self) -> str:
        names = {"bp": "BP", "minerals": "mineral" if self.minerals == 1 else "minerals"}
        parts = [f"{count:.12g} {names.get(stock, stock)}" for stock, count in self if count]
        return listing(parts) or "nothing"


class Home(Frozen):
    """A seat's zone, by two corners, and the layout that it is offered."""

    zone: tuple[Tile, Tile]
    layout: dict[Thing, tuple[Tile, ...]]


class Start(Frozen):
    """What each nation begins with (HOM-3, HOM-32)."""

    pieces: Annotated[dict[Built, Small], Field(min_length=7)]
    infantry: Small
    stock: Goods
    middle: Goods = Goods()


class Progress(Frozen):
    """A building's progress in a turn, and what each output takes (HOM-10)."""

    connected: Positive
    unconnected: Positive
    targets: Annotated[dict[Literal[Producer, "factory", Ship], Positive], Field(min_length=7)]


class Economy(Frozen):
    """The figures for income, upkeep and food, and the limits on building."""

    income: Points
    factory_income: Points
    upkeep: Small
    ration: Small
    infantry_per_farm: Small
    most_ports: Small
    farms_a_turn: Small


class UnitType(Frozen):
    """The figures of one kind of unit."""

    steps: Positive
    dice: Positive
    hits: Positive
    score: Small
    fuel: Small = 0
    carries: Small = 0


class War(Frozen):
    """The figures for the peace, marches, battles and sight."""

    peace_turns: Small
    road_steps: Positive
    rounds: Positive
    hit_on: Positive
    cover: Small
    want: Small
    sight: Positive


class Victory(Frozen):
    """The last turn, and what the score is made of (HOM-27)."""

    last_turn: int = Field(ge=1, le=1000)
    tile: Small
    building: Small


class Rules(Frozen):
    """All of the tables, with the map and the homes."""

    map: str
    homes: Annotated[dict[Annotated[str, AfterValidator(_colour)], Home], Field(min_length=4)]
    start: Start
    prices: Annotated[dict[Literal[Built, "mountain_road", Ship], Goods], Field(min_length=10)]
    outputs: Annotated[dict[Producer, Goods], Field(min_length=4)]
    progress: Progress
    economy: Economy
    units: Annotated[dict[Kind, UnitType], Field(min_length=3)]
    war: War
    victory: Victory

    @field_validator("map")
    @classmethod
    def _readable(cls, text: str) -> str:
        land_of(text)
        return text


@cache
def standard() -> Rules:
    data = files(__package__).joinpath("data", "rules.toml").read_bytes()
    return File.decode("rules.toml", data).read(Rules)
