"""The refereed board's tables. The figures are in `data/europe.toml` and `data/forces.toml`."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Frozen

from ..months import Month
from ..powers import SEATS, Pair, SeatId
from ..tables import Box, Change, Count, Positive, Table, Terrain

Strength = Annotated[str, Field(pattern=r"^(\d{1,2}(i|m|g|c|a|fi|fc|ck)( |$))*$")]
Bonus = Annotated[float, Field(ge=0, le=4)]
_NUMERALS = ("I", "II", "III", "IV", "V")
_ORDINALS = {
    "I": ("1st", "First"), "II": ("2nd", "Second"), "III": ("3rd", "Third"), "IV": ("4th", "Fourth"),
    "V": ("5th", "Fifth"), "VI": ("6th", "Sixth"), "VII": ("7th", "Seventh"), "VIII": ("8th", "Eighth"),
    "IX": ("9th", "Ninth"), "X": ("10th", "Tenth"), "XI": ("11th", "Eleventh"), "XII": ("12th", "Twelfth"),
}  # fmt: skip
_NICKNAMES = {**_ORDINALS, "Guard": ("Guards", "Imperial Guard")}


class Marching(Table):
    """Movement points, and what it costs to enter an area."""

    foot: Positive
    french_foot: Positive
    horse: Positive
    forced_march: Count
    terrain: dict[Terrain, Positive]
    crossing: Count
    river: Count
    forced_access: Change
    scuttling: Change
    factors_per_spire: Positive
    depot_factors: Count = 10
    fleet_points: Positive
    fleet_ships: Positive


class Supply(Table):
    """The price and the reach of depot supply, and the modifiers to forage."""

    depot: Count
    link: Positive
    half_dollars: Annotated[tuple[Count, ...], Field(min_length=1)]
    winter_months: tuple[Annotated[int, Field(ge=1, le=12)], ...]
    most_crowding: Count
    forced_march: Change
    winter: Change
    home: Change


class Price(Frozen):
    """What one factor or ship costs, and how long it takes."""

    money: Count
    manpower: Count
    months: Positive


class Prices(Table):
    """What is bought and kept up, and what trade brings."""

    counter: Count
    upkeep: dict[str, Count]
    colonial_trade: Count
    american_trade: Count
    free_state: Positive
    builds: dict[str, Price]


class Yields(Frozen):
    """A change of money and manpower."""

    money: int
    manpower: int


class Dominance(Frozen):
    """The money that a power's lands must yield for it to be dominant, and the morale that this adds."""

    at_start: bool = False
    gains_with: Count
    keeps_with: Count
    infantry: Bonus = 0
    cavalry: Bonus = 0
    feudal: Bonus = 0


class Statecraft(Table):
    """The figures for manipulation, bankruptcy, new states, dominance and terms of peace."""

    occupied_capital: Change
    bankruptcy: Change
    new_state: Change
    marriage: tuple[Change, Change]
    dominant_from: Box
    lapse_months: Positive
    loan_months: Positive
    long_truce: tuple[Count, Count]
    manipulation: dict[str, Yields]
    dominance: dict[SeatId, Dominance] = {}


class Counter(Frozen):
    """A corps or a fleet, and how it starts the campaign."""

    name: str
    holds: Strength = ""
    has: Strength = ""
    ships: Count = 0
    at: str = ""
    levy: bool = False


class General(Frozen):
    """A leader's counter. An admiral's has no rating."""

    name: str
    rating: Annotated[str, Field(pattern=r"^([0-5]\.[0-5]\.[1-9])?$")] = ""
    seniority: Literal["A", "B", "C", "D"] = "D"
    cavalry: bool = False
    post: str = ""
    enters: Month | None = None


class Establishment(Frozen):
    """One nation's counters and money at the start of the campaign."""

    people: str
    money: Count = 0
    depots: Count = 0
    corps: dict[str, Counter] = {}
    fleets: dict[str, Counter] = {}
    garrisons: dict[str, Strength] = {}
    leaders: dict[str, General] = {}


def _spellings(name: str) -> tuple[str, ...]:
    """Without these, `Cav I` would be read as two corps: a cavalry corps and the First."""
    arm, _, numeral = name.partition(" ")
    if numeral not in _NUMERALS:
        return (name, *_NICKNAMES.get(name, ()))
    arms = (arm, "Cav") if arm == "Cavalry" else (arm,)
    digit = str(_NUMERALS.index(numeral) + 1)
    return (*(f"{a} {n}" for a in arms for n in (numeral, digit)), *(f"{numeral} {a}" for a in arms))


def _in_figures(noun: str) -> dict[str, tuple[str, ...]]:
    """`fleet 3` for the Third. A figure counts only after the noun, since `3 corps` is a number of them."""
    return {numeral.lower(): (f"{noun} {number}",) for number, numeral in enumerate(_ORDINALS, 1)}


class Forces(Table):
    """Each nation's counters and leaders, and where they start."""

    wars: tuple[Pair, ...]
    rows: dict[str, Establishment]

    @cached_property
    def counters(self) -> dict[str, tuple[str, Counter]]:
        """Every corps by its key, such as `france_ii`, with its nation."""
        return {f"{n}_{key}": (n, each) for n, row in self.rows.items() for key, each in row.corps.items()}

    @cached_property
    def squadrons(self) -> dict[str, tuple[str, Counter]]:
        return {f"{n}_{key}": (n, each) for n, row in self.rows.items() for key, each in row.fleets.items()}

    @cached_property
    def officers(self) -> dict[str, tuple[str, General]]:
        return {key: (n, each) for n, row in self.rows.items() for key, each in row.leaders.items()}

    @cached_property
    def names(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """A power's corps and fleets go by their bare names, and a minor's with its adjective."""
        own: dict[str, tuple[str, ...]] = {}
        for nation, row in self.rows.items():
            for key, each in (row.corps | row.fleets).items():
                if nation in SEATS:
                    own[key] = _spellings(each.name)
                else:
                    own[f"{nation}_{key}"] = tuple(f"{row.people} {name}" for name in _spellings(each.name))
        corps = own | {key: (*own[key], *more) for key, more in _in_figures("corps").items() if key in own}
        leaders = {key: each for key, (_, each) in self.officers.items()}
        return {
            "corps": corps,
            "fleet": own
            | {key: (*own[key], *more) for key, more in _in_figures("fleet").items() if key in own},
            "leader": {key: (each.name,) for key, each in leaders.items()},
            "admiral": {key: (each.name,) for key, each in leaders.items() if not each.rating},
            "general": {key: (each.name, f"{each.name}'s") for key, each in leaders.items() if each.rating},
        }
